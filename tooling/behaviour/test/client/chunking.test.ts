import { setTimeout as sleep } from "node:timers/promises";
import { decodeMessageId, encodeMessageId } from "@pulsekit/messageid";
import { expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import {
  bytes,
  code,
  decodeFrame,
  expectNothingMore,
  heard,
  joined,
  range,
  readAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

const subscription = "s";
const chunking = { maxChunkBytes: 1000 };
const TYPES = ["exclusive", "shared", "key-shared"];

async function deduplicate(admin, topic, options) {
  await admin.topics.create(topic, options);
  await admin.topics.setDeduplication(topic, true);
}

test.for(TYPES)(
  "one producer batches and chunks in order, compressed and deduplicated, for %s",
  async (type, { client, admin, topic, backlogIs }) => {
    await deduplicate(admin, topic, { partitions: 2 });
    const consumer = await client.subscribe({ topic, subscription, type, receiverQueueSize: 2 });
    const producer = await client.createProducer({ topic, chunking, compression: "zstd", router: () => 1 });
    const values = [bytes(10), bytes(10), Buffer.from(bytes(9000).toString("hex")), bytes(10), bytes(10), bytes(2500)];
    const ids = await Promise.all(values.map((value) => producer.send({ value })));
    const messages = [];
    while (messages.length < values.length)
      consumer.ack(decodeMessageId(encodeMessageId(messages[messages.push(await takeOne(consumer)) - 1].id)));

    expect(messages.map((message) => message.value)).toEqual(values);
    expect(messages.map((message) => message.id)).toEqual(ids);
    expect(ids.map((id) => id.batchSize)).toEqual([2, 2, 0, 2, 2, 0]);
    expect(messages[5]).toMatchObject({
      orderingKey: undefined,
      key: undefined,
      id: { chunkMessageIds: { length: 3 } },
    });
    await backlogIs(0);
  },
);

test("a 100 MB message arrives whole", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared" });
  const value = Buffer.alloc(100_000_000, bytes(1_000_003));
  await (await client.createProducer({ topic, chunking: true, sendTimeoutMs: 0 })).send({ value });
  const message = await takeOne(consumer);
  expect(message.value.equals(value)).toBe(true);
  consumer.ack(message);
  await backlogIs(0);
});

const RETURNS = {
  nack: { options: { nackDelayMs: 10 }, act: (consumer, message) => consumer.nack(message) },
  "ack timeout": { options: { ackTimeoutMs: 200 }, act: () => {} },
  redeliverAll: { options: {}, act: (consumer) => consumer.redeliverAll() },
};

test.for(TYPES.flatMap((type) => Object.keys(RETURNS).map((way) => [type, way])))(
  "on %s, %s brings the whole message back once",
  async ([type, way], { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type, ...RETURNS[way].options });
    const producer = await client.createProducer({ topic, chunking });
    const value = bytes(2500);
    await producer.send({ value });
    RETURNS[way].act(consumer, await takeOne(consumer));
    const again = await takeOne(consumer);
    consumer.ack(again);
    expect(again.value).toEqual(value);
    consumer.ack(await expectNothingMore(producer, consumer));
    await backlogIs(0);
  },
);

test("a resend after a cut numbers the chunks from 0, and leaves no orphan", async ({
  proxied,
  proxy,
  client,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared" });
  const producer = await proxied.createProducer({ topic, chunking });
  const sent = proxy.record("to-broker", "SEND");
  const stored = proxy.next(
    "to-client",
    (frame) => frame.type === "SEND_RECEIPT" && decodeFrame(frame).sequenceId === 1,
  );
  void proxy.next(
    "to-broker",
    (frame) => frame.type === "SEND" && decodeFrame(frame).metadata.chunkIndex === 2,
    async ({ connection }) => {
      await stored;
      connection.cut();
      return "drop";
    },
  );
  const value = bytes(2500);
  const id = await producer.send({ value });
  expect(
    sent.slice(-3).map((frame) => [decodeFrame(frame).metadata.chunkIndex, decodeFrame(frame).sequenceId]),
  ).toEqual([
    [0, 0],
    [1, 1],
    [2, 2],
  ]);

  const message = await takeOne(consumer);
  expect([message.value, message.id]).toEqual([value, id]);
  consumer.ack(message);
  consumer.ack(await expectNothingMore(producer, consumer));
  await backlogIs(0);
});

/** Lets two of a message's three chunks be stored, and then unloads the topic. */
function unloadInMidMessage({ proxy, admin, topic }) {
  let receipts = 0;
  const stored = proxy.next("to-client", (frame) => frame.type === "SEND_RECEIPT" && ++receipts === 2);
  return proxy.next(
    "to-broker",
    (frame) => frame.type === "SEND" && decodeFrame(frame).metadata.chunkIndex === 2,
    async () => {
      await stored;
      await admin.topics.unload(topic);
      return "drop";
    },
  );
}

test("with deduplication, an unload in mid-message loses nothing and stores each chunk once", async ({
  proxied,
  proxy,
  client,
  admin,
  topic,
  backlogIs,
}) => {
  await deduplicate(admin, topic);
  await admin.subscriptions.create(topic, subscription);
  const producer = await proxied.createProducer({ topic, chunking });
  const value = bytes(2500);
  const [id] = await Promise.all([producer.send({ value }), unloadInMidMessage({ proxy, admin, topic })]);
  await backlogIs(3);
  const [message] = await readAll(client, topic);
  expect([message.value, message.id]).toEqual([value, id]);
});

// An old broker's refusal is in old-brokers.test.ts.
test.skipIf(onOldestPulsar)(
  "with the user's sequence id, a chunked send that may not be stored does not report success",
  async ({ proxied, proxy, client, admin, topic }) => {
    await deduplicate(admin, topic);
    const producer = await proxied.createProducer({ topic, chunking, name: "writer" });
    const value = bytes(2500);
    const [result] = await Promise.allSettled([
      producer.send({ value, sequenceId: 7 }),
      unloadInMidMessage({ proxy, admin, topic }),
    ]);
    // Apache Pulsar drops the last chunk here. A broker that keeps it may confirm the send.
    const stored = (await readAll(client, topic)).map((message) => message.value);
    expect({ stored, error: result.reason }).toEqual(
      result.reason ? { stored: [], error: code("SEND_UNCONFIRMED") } : { stored: [value], error: undefined },
    );
    await producer.send({ value, sequenceId: 8 });
    expect((await readAll(client, topic)).at(-1)).toMatchObject({ value, sequenceId: 8n });
  },
);

test("close lets a message that is being sent finish", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, chunking, compression: "zlib" });
  const value = bytes(300_000);
  const [id] = await Promise.all([producer.send({ value }), producer.close()]);
  expect((await readAll(client, topic)).map((message) => [message.value.equals(value), message.id])).toEqual([
    [true, id],
  ]);
});

test("a shared consumer that closes in mid-message does not strand it", async ({ client, admin, raw, topic }) => {
  const leaving = await client.subscribe({ topic, subscription, type: "shared", receiverQueueSize: 1 });
  await raw.chunks(10, [0]);
  await eventually(async () =>
    (await admin.topics.stats(topic)).subscriptions.s.consumers.some(
      (each) => each.unackedMessages === 1 && each.availablePermits === 1,
    ),
  );
  const staying = await client.subscribe({ topic, subscription, type: "shared" });
  const closing = leaving.close();
  await sleep(100);
  await raw.chunks(10, [1, 2]);
  await closing;
  expect(text(await takeOne(staying))).toBe(joined(10));
});

test.for([[[0, 1, 1, 2]], [[0, 1, 0, 1, 2]]])(
  "Java's chunks stored as %j come once, and all are acked",
  async ([indexes], { client, admin, raw, topic, backlogIs }) => {
    // With deduplication, Pulsar 3.0.0 stores only the first of Java's chunks.
    await admin.topics.setDeduplication(topic, !onOldestPulsar);
    const consumer = await client.subscribe({ topic, subscription, type: "shared" });
    await raw.chunks(10, indexes);
    await raw.store("small");
    const messages = await take(consumer, 2);
    expect(messages.map(text)).toEqual([joined(10), "small"]);
    for (const message of messages) consumer.ack(message);
    await backlogIs(0);
  },
);

test.for(["memory", "the broker"])(
  "a first chunk that comes again from %s is not taken for a resend",
  async (source, { proxied, proxy, raw, topic }) => {
    const consumer = await proxied.subscribe({ topic, subscription });
    const deliveries = proxy.record("to-client", "MESSAGE");
    await raw.chunks(10, [0, 1]);
    await eventually(() => deliveries.length === 2);
    // An answer comes behind the chunks, and so shows that the consumer has them.
    await consumer.lastMessageIds();
    if (source === "memory") consumer.redeliverAll();
    else for (const frame of deliveries.slice()) frame.connection.inject("to-client", frame.bytes);
    await consumer.lastMessageIds();
    await consumer.close();
    await raw.chunks(10, [2]);
    expect(text(await takeOne(await proxied.subscribe({ topic, subscription })))).toBe(joined(10));
  },
);

test("a cumulative ack does not take the first chunks of a later message with it", async ({
  client,
  raw,
  topic,
  backlogIs,
}) => {
  const first = await client.subscribe({ topic, subscription });
  await raw.chunks(10, [0]);
  await raw.store("between");
  await first.ackAndWait(await takeOne(first), { cumulative: true });
  await first.close();
  await raw.chunks(10, [1, 2]);
  const second = await client.subscribe({ topic, subscription });
  const message = await takeOne(second);
  expect(text(message)).toBe(joined(10));
  second.ackCumulative(message);
  await backlogIs(0);
});

const RECEIVERS = { shared: { subscription, type: "shared" }, exclusive: { subscription }, reader: undefined };

test.for(
  Object.keys(RECEIVERS).flatMap((kind) => [
    [kind, { maxMessages: 2 }],
    [kind, { maxBytes: 25 }],
    [kind, { maxAgeMs: 20 }],
  ]),
)("a %s over %j reports it, and still gets every message", async ([kind, chunks], { client, raw, topic }) => {
  const options = { topic, chunks, receiverQueueSize: 10, ...RECEIVERS[kind] };
  const receiver = await (kind === "reader" ? client.createReader(options) : client.subscribe(options));
  const discarded = heard(receiver, "discarded");
  const ids = range(6, 10);
  for (const id of ids) await raw.chunks(id, [0, 1]);
  await eventually(() => discarded.length >= 4);
  for (const id of ids) await raw.chunks(id, [2]);
  const seen = new Set();
  while (seen.size < ids.length) {
    const message = await takeOne(receiver);
    seen.add(text(message));
    receiver.ack?.(message);
  }
  expect([...seen].sort()).toEqual(ids.map(joined));
  expect(discarded[0]).toMatchObject({ key: "k", acked: false, cause: code("INCOMPLETE_CHUNKS") });
});

test("chunks that are given up are reported, acked, and give their permits back", async ({
  client,
  raw,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({
    topic,
    subscription,
    receiverQueueSize: 10,
    chunks: { maxAgeMs: 1, discardAfterMs: 1 },
  });
  const discarded = heard(consumer, "discarded");
  for (const id of range(20, 10)) await raw.chunks(id, [0]);
  await eventually(() => discarded.length === 20);
  for (const id of range(20, 10)) await raw.chunks(id, [2]);
  await raw.store("small");
  const message = await takeOne(consumer);
  expect(text(message)).toBe("small");
  expect(discarded.filter(({ acked }) => acked)).toHaveLength(40);
  consumer.ack(message);
  await backlogIs(0);
});

test.for(["exclusive", "key-shared"])(
  "an orphan chunk on %s is reported and acked, and what follows arrives",
  async (type, { client, raw, topic, backlogIs }) => {
    const first = await client.subscribe({ topic, subscription, type, receiverQueueSize: 0 });
    const positions = await raw.chunks(10, [0, 1, 2]);
    await raw.store("small");
    await Promise.all(positions.slice(0, 2).map((position) => first.ackAndWait(position)));
    await first.close();

    const second = await client.subscribe({ topic, subscription, type, chunks: { maxAgeMs: 500 } });
    const discarded = heard(second, "discarded");
    const message = await takeOne(second);
    expect(text(message)).toBe("small");
    second.ack(message);
    await backlogIs(0);
    expect(discarded).toMatchObject([{ acked: true, key: "k", cause: code("INCOMPLETE_CHUNKS") }]);
  },
);

test.for(["reconnect", "rewind"])(
  "a cumulative ack after a %s still spares the chunks that have yet to come again",
  async (event, { proxied, proxy, raw, topic, backlogIs }) => {
    const consumer = await proxied.subscribe({ topic, subscription, receiverQueueSize: 0 });
    const discarded = heard(consumer, "discarded");
    await raw.chunks(10, [0]);
    await raw.store("between");
    const between = await takeOne(consumer);
    if (event === "rewind") consumer.redeliverAll();
    else {
      const disconnects = heard(consumer, "disconnected");
      proxy.cut();
      await eventually(() => disconnects.length > 0);
    }
    await consumer.ackAndWait(between, { cumulative: true });
    await consumer.close();

    await raw.chunks(10, [1, 2]);
    await raw.store("after");
    const next = await proxied.subscribe({ topic, subscription });
    expect(text(await takeOne(next))).toBe(joined(10));
    next.ackCumulative(await takeOne(next));
    await backlogIs(0);
    expect(discarded).toEqual([]);
  },
);

test("a message does not expire while its consumer is too busy to ask for the rest", async ({ client, raw, topic }) => {
  const chunks = { maxAgeMs: 500, discardAfterMs: 500 };
  await raw.store("first");
  await raw.chunks(10, [0]);
  await raw.store("second");
  await raw.chunks(10, [1, 2]);
  const consumer = await client.subscribe({ topic, subscription, from: "earliest", receiverQueueSize: 1, chunks });
  await takeOne(consumer);
  await eventually(() => consumer.stats().queuedMessages === 1);
  await sleep(1200);
  expect(consumer.stats().discardedMessages).toBe(0);
  expect((await take(consumer, 2)).map(text)).toEqual(["second", joined(10)]);
});

test("a key that moves to a new consumer in mid-message takes the whole message along", async ({
  client,
  raw,
  topic,
  backlogIs,
}) => {
  const options = { topic, subscription, type: "key-shared", chunks: { maxAgeMs: 3000 } };
  const [ids, seen] = [range(20, 10), []];
  const consume = async () => void (await client.subscribe(options)).run((message) => seen.push(text(message)));
  await consume();
  for (const id of ids) await raw.chunks(id, [0, 1], { key: `k${id}` });
  await consume();
  for (const id of ids) await raw.chunks(id, [2], { key: `k${id}` });
  await backlogIs(0);
  expect(seen.sort()).toEqual(ids.map(joined));
});

test("on key-shared, a last chunk that overtakes the first ones is not taken for an orphan", async ({
  proxied,
  proxy,
  raw,
  topic,
  backlogIs,
}) => {
  const held = [];
  const stop = proxy.intercept("to-client", ({ type, bytes: frame }) => {
    if (type !== "MESSAGE") return undefined;
    if (held.push(Buffer.from(frame)) < 3) return "drop";
    stop();
    return Buffer.concat([held[2], held[0], held[1]]);
  });
  await raw.chunks(10, [0, 1, 2]);
  const consumer = await proxied.subscribe({ topic, subscription, type: "key-shared", from: "earliest" });
  const message = await takeOne(consumer);
  expect(text(message)).toBe(joined(10));
  consumer.ack(message);
  await backlogIs(0);
});

test("close waits for a message whose chunks the broker is still confirming", async ({ proxied, proxy, topic }) => {
  const producer = await proxied.createProducer({ topic, chunking: { maxChunkBytes: 100 } });
  proxy.intercept("to-client", ({ type }) => (type === "SEND_RECEIPT" ? sleep(1000) : undefined));
  const [id] = await Promise.all([producer.send({ value: bytes(1000) }), producer.close()]);
  expect(id.chunkMessageIds).toHaveLength(10);
});
