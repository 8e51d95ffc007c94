import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@pulsekit/client";
import { javaStringHash, murmur3Hash } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import {
  bytes,
  code,
  decodeFrame,
  heard,
  numbers,
  QUICK,
  range,
  readAll,
  sendAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

test.for([true, false])("every field of a message arrives, with batching %s", async (batching, { client, topic }) => {
  const producer = await client.createProducer({ topic, batching, name: "writer" });
  const properties = JSON.parse('{"colour":"rød","__proto__":"kept"}');
  const sends = [
    producer.send({ value: "日本", key: "k", properties, eventTime: 1_700_000_000_000, orderingKey: "o" }),
    producer.send({ value: null, key: Uint8Array.of(0, 255) }),
    producer.send({ value: new Uint8Array(0) }),
  ];
  properties.colour = "changed after the call";
  const ids = await Promise.all(sends);
  const [full, tombstone, empty] = await readAll(client, topic);

  expect(full).toMatchObject({
    key: "k",
    eventTime: 1_700_000_000_000,
    producerName: "writer",
    sequenceId: 0n,
    topic: producer.topic,
  });
  expect([text(full), String(full.orderingKey)]).toEqual(["日本", "o"]);
  expect(Object.entries(full.properties).sort()).toEqual([
    ["__proto__", "kept"],
    ["colour", "rød"],
  ]);
  expect(tombstone).toMatchObject({ value: null, key: "AP8=", keyIsBase64: true });
  expect(empty).toMatchObject({ value: Buffer.alloc(0), key: undefined, properties: {}, eventTime: undefined });
  expect([full.id, tombstone.id, empty.id]).toEqual(ids);
  expect(ids.map((id) => id.batchIndex)).toEqual(batching && !onOldestPulsar ? [0, 1, 2] : [-1, -1, -1]);
});

test("a batch closes at its count, at its size, and on flush", async ({ client, topic }) => {
  const producer = await client.createProducer({
    topic,
    batching: { maxMessages: 3, maxBytes: 100, maxDelayMs: 600_000 },
  });
  const sends = ["a", "b", "c", "x".repeat(60), "y".repeat(60), "d"].map((value) => producer.send({ value }));
  await producer.flush();
  expect(producer.stats()).toMatchObject({ sentMessages: 6, pendingMessages: 0, pendingBytes: 0 });
  expect((await Promise.all(sends)).map((id) => id.batchSize)).toEqual([3, 3, 3, 0, 2, 2]);
});

test("keys go to Java's partitions, or Murmur3's, or the router's", async ({ client, admin, topic }) => {
  await admin.topics.create(topic, { partitions: 7 });
  const keys = ["hello", "customer-42", "日本", "😀", ""];
  const partitionsWith = async (options) => {
    const producer = await client.createProducer({ topic, ...options });
    return (await sendAll(producer, keys, (key) => ({ key }))).map((id) => id.partition);
  };
  expect(await partitionsWith({})).toEqual([0, 6, 3, 2, 0]);
  expect(await partitionsWith({ keyHash: "murmur3" })).toEqual(keys.map((key) => murmur3Hash(key) % 7));
  expect(await partitionsWith({ router: (_message, count) => count - 2 })).toEqual([5, 5, 5, 5, 5]);
  await expect(partitionsWith({ router: () => 7 })).rejects.toEqual(code("INVALID_OPTION"));

  const producer = await client.createProducer({ topic });
  const visited = new Set();
  for (const value of range(7)) visited.add((await producer.send({ value: String(value) })).partition);
  expect(visited.size).toBe(7);
});

test("producers, consumers and readers find new partitions, even after a failed check", async ({
  proxy,
  own,
  admin,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 2 });
  const client = await own(connect({ url: proxy.url, topicRefreshMs: 100, ...QUICK }));
  const producer = await client.createProducer({ topic });
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const reader = await client.createReader({ topic });
  await proxy.next("to-broker", "PARTITIONED_METADATA", ({ connection }) => connection.cut());
  await admin.topics.setPartitionCount(topic, 4);
  await eventually(() => producer.stats().partitions === 4);

  const ids = await sendAll(producer, range(40), (value) => ({ key: `k${value}` }));
  expect(ids.map((id) => id.partition)).toEqual(range(40).map((value) => javaStringHash(`k${value}`) % 4));
  for (const receiver of [consumer, reader]) expect(new Set(numbers(await take(receiver, 40))).size).toBe(40);
});

test("unconfirmed sends are resent in order after a cut, and stored once with deduplication", async ({
  proxied,
  proxy,
  admin,
  topic,
}) => {
  await admin.topics.create(topic);
  await admin.topics.setDeduplication(topic, true);
  const producer = await proxied.createProducer({ topic, batching: { maxMessages: 7 } });
  const [lost, back] = [heard(producer, "disconnected"), heard(producer, "reconnected")];
  const cut = proxy.cutMidFrame(
    "to-client",
    (frame) => frame.type === "SEND_RECEIPT" && decodeFrame(frame).sequenceId === 70,
  );
  await sendAll(producer, range(500));
  await cut;

  expect(numbers(await readAll(proxied, topic))).toEqual(range(500));
  expect(lost).toEqual([{ topic: producer.topic, cause: code("CONNECTION_LOST") }]);
  expect(back).toHaveLength(1);
});

test("sending goes on across unloads", async ({ client, admin, topic }) => {
  const producer = await client.createProducer({ topic });
  for (const round of range(3))
    await Promise.all([sendAll(producer, range(100, round * 100)), admin.topics.unload(topic)]);
  expect([...new Set(numbers(await readAll(client, topic)))]).toEqual(range(300));
});

test("a send that the broker never saw is not passed over", async ({ proxied, proxy, topic }) => {
  const producer = await proxied.createProducer({ topic, batching: false });
  const dropped = proxy.next("to-broker", "SEND", () => "drop");
  await sendAll(producer, range(3));
  await dropped;
  expect(new Set(numbers(await readAll(proxied, topic)))).toEqual(new Set(range(3)));
});

test("a send damaged on the way is sent again, and one whose buffer was changed fails", async ({
  proxied,
  proxy,
  topic,
}) => {
  const producer = await proxied.createProducer({ topic, batching: false });
  void proxy.next("to-broker", "SEND", (frame) => Buffer.concat([frame.bytes.subarray(0, -1), Buffer.from("!")]));
  await producer.send({ value: "intact" });

  const value = Buffer.alloc(5000, 1);
  const sending = producer.send({ value });
  value.fill(2);
  await expect(sending).rejects.toEqual(code("CHECKSUM_MISMATCH"));
  expect((await readAll(proxied, topic)).map(text)).toEqual(["intact"]);
});

test("a send timeout fails every pending send, and the producer goes on", async ({ proxied, proxy, topic }) => {
  const producer = await proxied.createProducer({ topic, batching: false, sendTimeoutMs: 3000 });
  proxy.stall("to-client");
  const results = await Promise.allSettled(range(3).map((value) => producer.send({ value: String(value) })));
  expect(results.map(({ reason }) => reason?.code)).toEqual(["SEND_TIMEOUT", "SEND_TIMEOUT", "SEND_TIMEOUT"]);
  proxy.resume();
  const id = await producer.send({ value: "after" });
  expect((await readAll(proxied, topic)).at(-1).id).toEqual(id);
});

test("a full queue waits in order, fails if told to, and lets an abort withdraw a message", async ({
  proxied,
  proxy,
  topic,
}) => {
  const producer = await proxied.createProducer({ topic, maxPendingMessages: 2, batching: false });
  const impatient = await proxied.createProducer({ topic: `${topic}-other`, maxPendingMessages: 1, whenFull: "fail" });
  const sent = proxy.record("to-broker", "SEND");
  proxy.stall("to-client");
  const abort = new AbortController();
  const first = sendAll(producer, range(4));
  const withdrawn = producer.send({ value: "99" }, { signal: abort.signal });
  const last = sendAll(producer, [4, 5]);
  await eventually(() => sent.length === 2);
  const admitted = impatient.send({ value: "a" });
  await expect(impatient.send({ value: "b" })).rejects.toEqual(code("QUEUE_FULL"));
  abort.abort(new Error("changed my mind"));
  await expect(withdrawn).rejects.toThrow("changed my mind");

  proxy.resume();
  await Promise.all([first, last, admitted]);
  expect(numbers(await readAll(proxied, topic))).toEqual(range(6));
});

test("all producers share the client's memory limit, and a larger message still goes", async ({
  proxy,
  own,
  topic,
}) => {
  const client = await own(connect({ url: proxy.url, memoryLimitBytes: 50_000 }));
  const producers = await Promise.all(range(2).map((index) => client.createProducer({ topic: `${topic}-${index}` })));
  proxy.stall("to-client");
  const sends = range(40).map((index) => producers[index % 2].send({ value: bytes(index === 20 ? 80_000 : 10_000) }));
  expect(client.stats().pendingBytes).toBeGreaterThan(40_000);
  expect(client.stats().pendingBytes).toBeLessThanOrEqual(50_000);
  proxy.resume();
  await Promise.all(sends);
  expect(client.stats().pendingBytes).toBe(0);
});

test("the memory limit counts each entry, beside its messages", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  const sends = range(10).map(() => producer.send({ value: "" }));
  expect(client.stats().pendingBytes).toBeGreaterThan(10 * 2048);
  await Promise.all(sends);
  expect(client.stats().pendingBytes).toBe(0);
});

test("an asynchronous schema keeps the order, and a value that it refuses fails alone", async ({ client, topic }) => {
  const encode = async (value) => {
    await sleep(value % 3 === 0 ? 20 : 0);
    if (value === 4) throw new Error("no fours");
    return String(value);
  };
  const producer = await client.createProducer({ topic, schema: { info: undefined, encode } });
  const results = await Promise.allSettled(range(7).map((value) => producer.send({ value })));
  expect(results[4].reason).toEqual(code("ENCODE_FAILED"));
  expect(numbers(await readAll(client, topic))).toEqual([0, 1, 2, 3, 5, 6]);
});

test.for(["lz4", "zlib", "zstd", "snappy"])(
  "%s shrinks batches and large values, in order",
  async (compression, { proxied, proxy, topic }) => {
    const producer = await proxied.createProducer({ topic, compression });
    const sent = proxy.record("to-broker", "SEND");
    const values = ["a".repeat(500), "b".repeat(500), "c".repeat(6_000_000), bytes(40).toString("latin1"), ""];
    await sendAll(producer, values);
    expect((await readAll(proxied, topic)).map((message, index) => text(message) === values[index])).toEqual(
      values.map(() => true),
    );
    expect(sent.reduce((sum, frame) => sum + frame.bytes.length, 0)).toBeLessThan(600_000);
  },
);

test("a fixed name deduplicates the user's sequence ids across producers", async ({ client, admin, uniqueName }) => {
  const namespace = `public/${uniqueName("dedup")}`;
  await admin.namespaces.create(namespace);
  await admin.namespaces.setRetention(namespace, { timeMinutes: -1, sizeMb: -1 });
  await admin.namespaces.setDeduplication(namespace, true);
  const topic = `${namespace}/orders`;
  const base = 2n ** 60n;
  const withId = (value) => ({ sequenceId: base + BigInt(value) });
  const first = await client.createProducer({ topic, name: "writer" });
  await sendAll(first, range(5), withId);
  await first.close();

  const second = await client.createProducer({ topic, name: "writer" });
  expect(second.lastSequenceId).toBe(base + 4n);
  const ids = await sendAll(second, range(5, 3), withId);
  expect(ids.map((id) => id.duplicate ?? false)).toEqual([true, true, false, false, false]);
  const stored = await readAll(client, topic);
  expect(stored.map((message) => message.sequenceId - base)).toEqual(range(8).map(BigInt));
  const reader = await client.createReader({ topic });
  await expect(reader.seek(ids[0])).rejects.toThrow(/duplicate/);
});

test("a failed sequence id that a later one has passed never reports success", async ({ client, admin, topic }) => {
  await admin.topics.create(topic);
  await admin.topics.setDeduplication(topic, true);
  const producer = await client.createProducer({ topic, name: "writer" });
  await expect(producer.send({ value: bytes(6_000_000), sequenceId: 1 })).rejects.toEqual(code("MESSAGE_TOO_LARGE"));
  await producer.send({ value: "two", sequenceId: 2 });
  await expect(producer.send({ value: "one, smaller", sequenceId: 1 })).rejects.toEqual(code("SEND_UNCONFIRMED"));
});

test("the four access modes", async ({ client, broker, own, topic }) => {
  const other = await own(connect({ url: broker.url, ...QUICK }));
  const holder = await other.createProducer({ topic, accessMode: "exclusive" });
  await expect(client.createProducer({ topic, accessMode: "exclusive" })).rejects.toEqual(code("PRODUCER_FENCED"));
  await expect(client.createProducer({ topic })).rejects.toEqual(code("PRODUCER_BUSY"));

  const waiting = other.createProducer({ topic, accessMode: "wait-for-exclusive" });
  await holder.send({ value: "0" });
  expect(await Promise.race([waiting, sleep(200, "still waiting")])).toBe("still waiting");
  await holder.close();
  const heir = await waiting;
  await heir.send({ value: "1" });

  await heir.close();
  const victim = await other.createProducer({ topic, accessMode: "exclusive" });
  const failures = heard(victim, "failed");
  const usurper = await client.createProducer({ topic, accessMode: "exclusive-with-fencing" });
  await usurper.send({ value: "2" });
  await expect(victim.send({ value: "fenced" })).rejects.toEqual(code("PRODUCER_FENCED"));
  expect(failures).toHaveLength(1);
  expect(numbers(await readAll(client, topic))).toEqual([0, 1, 2]);
});

test("a delayed message waits its whole delay on a shared subscription, even a short one", async ({
  client,
  topic,
}) => {
  const consumer = await client.subscribe({ topic, subscription: "s", type: "shared" });
  const producer = await client.createProducer({ topic });
  for (const delayMs of [400, 1600]) {
    const deliverAt = Date.now() + delayMs;
    await producer.send({ value: "later", deliverAt });
    await takeOne(consumer);
    expect(Date.now()).toBeGreaterThanOrEqual(deliverAt);
  }
});

test("a non-persistent topic delivers every message, although their ids are alike", async ({ client, topic: name }) => {
  const topic = `non-persistent://public/default/${name}`;
  const consumer = await client.subscribe({ topic, subscription: "s", type: "shared" });
  const reader = await client.createReader({ topic });
  const producer = await client.createProducer({ topic, chunking: true });
  await consumer.ackAndWait({ ledgerId: 0n, entryId: 0n });
  for (const round of range(3)) {
    await sendAll(producer, range(2, round * 2));
    for (const message of await take(consumer, 2)) consumer.ack(message);
  }
  expect(numbers(await take(reader, 6))).toEqual(range(6));
  expect(await reader.hasMessageAvailable()).toBe(false);
  await expect(producer.send({ value: bytes(6_000_000) })).rejects.toEqual(code("MESSAGE_TOO_LARGE"));
});

test("a terminated topic ends its producer, and tells consumers that have acked everything", async ({
  client,
  admin,
  topic,
}) => {
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const ends = heard(consumer, "endOfTopic");
  const producer = await client.createProducer({ topic });
  await producer.send({ value: "last" });
  await admin.topics.terminate(topic);
  await expect(producer.send({ value: "too late" })).rejects.toEqual(code("TOPIC_TERMINATED"));
  consumer.ack(await takeOne(consumer));
  await eventually(() => expect(ends[0]).toEqual({ topic: producer.topic }));
});

test("an oversized or malformed message fails alone, and names the cause", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic });
  const bad = [
    undefined,
    {},
    { value: 5 },
    { value: "", key: 5 },
    { value: "", properties: { n: 5 } },
    { value: "", eventTime: new Date() },
    { value: "", sequenceId: -1 },
  ];
  const results = await Promise.allSettled(
    [{ value: "0" }, { value: bytes(5_242_880) }, ...bad, { value: "1" }].map((message) => producer.send(message)),
  );
  expect(results[1].reason.message).toMatch(/over the limit of 5242880 .* chunking: true/);
  expect(results.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    "MESSAGE_TOO_LARGE",
    ...bad.map(() => "INVALID_MESSAGE"),
    undefined,
  ]);
  expect(numbers(await readAll(client, topic))).toEqual([0, 1]);
});
