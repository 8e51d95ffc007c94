import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@pulsekit/client";
import {
  decodeMessageId,
  encodeMessageId,
  formatMessageId,
  messageIdFromJson,
  parseMessageId,
} from "@pulsekit/messageid";
import { encodeCommand, encodeEntry, murmur3Hash } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually } from "#harness";
import {
  bytes,
  code,
  decodeFrame,
  expectNothingMore,
  heard,
  numbers,
  QUICK,
  range,
  sendAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

const subscription = "s";

test("an exclusive subscription has one consumer, and iteration survives a break and ends at close", async ({
  client,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({ topic, subscription, receiverQueueSize: 10 });
  await expect(client.subscribe({ topic, subscription })).rejects.toEqual(code("CONSUMER_BUSY"));
  await sendAll(await client.createProducer({ topic, batching: { maxMessages: 25 } }), range(300));
  const seen = [];
  for await (const message of consumer) {
    consumer.ack(message);
    if (seen.push(message) === 100) break;
  }
  for await (const message of consumer) {
    consumer.ack(message);
    if (seen.push(message) === 300) await consumer.close();
  }
  expect(numbers(seen)).toEqual(range(300));
  await backlogIs(0);
});

test("failover tells each consumer its role, and hands over what was not acked", async ({ client, topic }) => {
  const roles = new Map();
  for (const name of ["a", "b"]) {
    const consumer = await client.subscribe({ topic, subscription, type: "failover", name });
    consumer.on("activeChanged", ({ active }) => roles.set(consumer, active));
  }
  // Which of them is active is the broker's choice.
  await eventually(() => expect([...roles.values()].sort()).toEqual([false, true]));
  const [standby, active] = [...roles.keys()].sort((a, b) => roles.get(a) - roles.get(b));
  await sendAll(await client.createProducer({ topic, batching: false }), range(3));
  await active.ackAndWait((await take(active, 3))[0]);
  await active.close();
  expect(numbers(await take(standby, 2))).toEqual([1, 2]);
  await eventually(() => roles.get(standby));
});

test("a shared subscription serves the higher priority first", async ({ client, admin, topic }) => {
  const low = await client.subscribe({ topic, subscription, type: "shared", priority: 1 });
  const high = await client.subscribe({ topic, subscription, type: "shared", receiverQueueSize: 5, name: "high" });
  await eventually(async () =>
    (await admin.topics.stats(topic)).subscriptions.s.consumers.every((each) => each.availablePermits > 0),
  );
  const producer = await client.createProducer({ topic });
  for (const value of range(8)) await producer.send({ value: String(value) });
  expect(numbers(await take(low, 3))).toEqual([5, 6, 7]);
  expect(numbers(await take(high, 5))).toEqual(range(5));
});

test.for(["automatic", "sticky"])(
  "key-shared with %s ranges keeps each key on one consumer, in order",
  async (mode, { client, topic }) => {
    const halves = [
      { start: 0, end: 32_767 },
      { start: 32_768, end: 65_535 },
    ];
    const consumers = await Promise.all(
      halves.map((half) =>
        client.subscribe({
          topic,
          subscription,
          type: "key-shared",
          keyShared: mode === "sticky" ? { ranges: [half] } : {},
        }),
      ),
    );
    const seen = [];
    const runs = consumers.map((consumer, index) => consumer.run((message) => void seen.push({ index, message })));
    const ids = await sendAll(
      await client.createProducer({ topic, batching: { byKey: true } }),
      range(400),
      (value) => ({ key: `key-${value % 40}` }),
    );
    await eventually(() => seen.length === 400);

    expect(new Set(ids.map((id) => id.batchSize))).toEqual(new Set([10]));
    expect(new Set(seen.map(({ index }) => index)).size).toBe(2);
    for (const remainder of range(40)) {
      const key = `key-${remainder}`;
      const ofKey = seen.filter(({ message }) => message.key === key);
      expect(numbers(ofKey.map(({ message }) => message))).toEqual(range(10).map((step) => remainder + 40 * step));
      expect(new Set(ofKey.map(({ index }) => index))).toEqual(
        new Set([mode === "sticky" ? (murmur3Hash(key) % 65_536) >> 15 : ofKey[0].index]),
      );
    }
    await Promise.all([client.close(), ...runs]);
  },
);

test("a list of topics is one stream, and acks find their topic", async ({ client, admin, topic, backlogIs }) => {
  const other = `${topic}-other`;
  await admin.topics.create(other, { partitions: 2 });
  const consumer = await client.subscribe({ topic: [topic, other, topic], subscription });
  for (const name of [topic, other])
    await sendAll(await client.createProducer({ topic: name }), range(10), (value) => ({ key: String(value) }));
  for (const message of await take(consumer, 20)) consumer.ack(decodeMessageId(encodeMessageId(message.id)));
  expect(consumer.topics).toHaveLength(3);
  await Promise.all([backlogIs(0), backlogIs(0, other)]);
});

test("a pattern takes in new topics from their start, and lets deleted ones go", async ({
  broker,
  own,
  admin,
  topic,
}) => {
  const client = await own(connect({ url: broker.url, topicRefreshMs: 200, ...QUICK }));
  await admin.topics.create(`${topic}-a`, { partitions: 2 });
  const consumer = await client.subscribe({
    topic: new RegExp(`persistent://public/default/${topic}-[a-c]`),
    subscription,
  });
  for (const suffix of ["a", "ab", "b"]) {
    const producer = await client.createProducer({ topic: `${topic}-${suffix}` });
    await producer.send({ value: suffix });
    await producer.close();
  }
  const messages = await take(consumer, 2);
  expect(messages.map(text).sort()).toEqual(["a", "b"]);
  expect(consumer.topics).toHaveLength(3);

  await admin.topics.delete(`${topic}-b`, { force: true });
  await eventually(() => consumer.topics.length === 2);
  for (const message of messages) consumer.ack(message);
  await expectNothingMore(await client.createProducer({ topic: `${topic}-c` }), consumer);
});

const RESTORERS = {
  bytes: (id) => decodeMessageId(encodeMessageId(id)),
  json: (id) => messageIdFromJson(JSON.parse(JSON.stringify(id))),
  text: (id) => parseMessageId(formatMessageId(id)),
};

test.for(Object.keys(RESTORERS))(
  "ids restored from %s ack a batch, on the same consumer and on the next",
  async (form, { client, admin, topic, backlogIs }) => {
    await admin.topics.create(topic, { partitions: 2 });
    const producer = await client.createProducer({ topic });
    let consumer = await client.subscribe({ topic, subscription });
    for (const reopen of [false, true]) {
      await sendAll(producer, range(10), (value) => ({ key: String(value % 2) }));
      const ids = (await take(consumer, 10)).map(({ id }) => RESTORERS[form](id));
      if (reopen) {
        await consumer.close();
        consumer = await client.subscribe({ topic, subscription });
      }
      for (const id of ids) consumer.ack(id);
      await backlogIs(0);
    }
  },
);

test("a user's own id acks and seeks, and one that cannot be routed is refused", async ({
  client,
  admin,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic }), range(3));
  const { ledgerId, entryId } = (await take(consumer, 3))[1].id;
  await consumer.ackAndWait({ ledgerId, entryId });
  await backlogIs(0);
  await consumer.seek({ ledgerId, entryId });
  expect(numbers(await take(consumer, 3))).toEqual([0, 1, 2]);

  await admin.topics.create(`${topic}-p`, { partitions: 2 });
  const partitioned = await client.subscribe({ topic: `${topic}-p`, subscription });
  for (const id of [
    { ledgerId, entryId },
    { ledgerId, entryId, partition: 2 },
    { ledgerId, entryId, partition: 0, topic },
    { ledgerId: 1, entryId: 2 },
    null,
  ]) {
    expect(() => partitioned.ack(id)).toThrow(code("INVALID_MESSAGE_ID"));
  }
});

test("acks are grouped, and only unacked members of a batch come again", async ({
  proxied,
  proxy,
  topic,
  backlogIs,
}) => {
  const first = await proxied.subscribe({ topic, subscription, type: "shared" });
  const producer = await proxied.createProducer({ topic, batching: { maxMessages: 100 } });
  const acks = proxy.record("to-broker", "ACK");
  await sendAll(producer, range(200));
  for (const message of await take(first, 200)) if (!["3", "170"].includes(text(message))) first.ack(message);
  await first.close();
  expect(acks).toHaveLength(1);

  const second = await proxied.subscribe({ topic, subscription, type: "shared" });
  const rest = await take(second, 2);
  expect(numbers(rest)).toEqual([3, 170]);
  for (const message of [...rest, await expectNothingMore(producer, second)]) second.ack(message);
  await backlogIs(0);
});

test("a cumulative ack in mid-batch keeps the rest, and a shared type refuses one", async ({
  client,
  topic,
  backlogIs,
}) => {
  const first = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic, batching: { maxMessages: 5 } }), range(15));
  const messages = await take(first, 15);
  first.ackCumulative(messages[7]);
  first.ackCumulative(messages[2]);
  await first.close();

  const second = await client.subscribe({ topic, subscription });
  const rest = await take(second, 7);
  expect(numbers(rest)).toEqual(range(7, 8));
  const { ledgerId, entryId } = rest[2].id;
  await second.ackAndWait({ ledgerId, entryId }, { cumulative: true });
  await backlogIs(0);
  const shared = await client.subscribe({ topic, subscription: "other", type: "shared" });
  expect(() => shared.ackCumulative(messages[0])).toThrow(code("UNSUPPORTED"));
});

test.for(["unwritten", "lost on the way"])(
  "a cumulative ack that is %s at a cut hides nothing",
  async (fate, { proxied, proxy, topic, backlogIs }) => {
    // On a busy machine, a short grouping time could end before the client has noticed the cut.
    const ackGroupingMs = fate === "unwritten" ? 600_000 : 0;
    const consumer = await proxied.subscribe({ topic, subscription, ackGroupingMs });
    await sendAll(await proxied.createProducer({ topic, batching: false }), range(10));
    const messages = await take(consumer, 10);
    const dropped = fate === "unwritten" ? undefined : proxy.next("to-broker", "ACK", () => "drop");
    consumer.ackCumulative(messages[9]);
    if (dropped) await dropped;
    proxy.cut();
    if (dropped) consumer.ackCumulative((await take(consumer, 10))[9]);
    await backlogIs(0);
  },
);

test("ackAndWait outlasts a cut connection", async ({ proxied, proxy, topic, backlogIs }) => {
  const consumer = await proxied.subscribe({ topic, subscription, type: "shared" });
  await sendAll(await proxied.createProducer({ topic }), range(3));
  const messages = await take(consumer, 3);
  const cut = proxy.cutMidFrame("to-broker", "ACK");
  await Promise.all([cut, ...messages.map((message) => consumer.ackAndWait(message))]);
  await backlogIs(0);
});

test.for(["shared", "key-shared", "exclusive"])(
  "a nack on %s brings back that message, later each time, and counts it",
  async (type, { client, topic }) => {
    const consumer = await client.subscribe({
      topic,
      subscription,
      type,
      nackDelayMs: 100,
      nackBackoff: { multiplier: 3 },
    });
    const producer = await client.createProducer({ topic });
    await sendAll(producer, range(3));
    const [before, middle, after] = await take(consumer, 3);
    let message = middle;
    consumer.ack(before);
    // On a shared type, a member that is still being worked on does not come again with its batch.
    if (type === "exclusive") consumer.ack(after);
    for (const [count, delayMs] of [
      [1, 100],
      [2, 300],
    ]) {
      const nackedAt = performance.now();
      consumer.nack(message);
      message = await takeOne(consumer);
      expect(performance.now() - nackedAt).toBeGreaterThanOrEqual(delayMs);
      expect([text(message), message.redeliveryCount]).toEqual(["1", count]);
    }
    await expectNothingMore(producer, consumer);
  },
);

test.for(["shared", "exclusive"])(
  "redeliverAll and the ack timeout on %s bring back what is unacked, once",
  async (type, { client, topic, backlogIs }) => {
    const producer = await client.createProducer({ topic, batching: false });
    const consumer = await client.subscribe({ topic, subscription, type });
    const timed = await client.subscribe({ topic, subscription: "timed", type, ackTimeoutMs: 300 });
    await sendAll(producer, range(4));
    await eventually(() => consumer.stats().queuedMessages === 4 && timed.stats().queuedMessages === 4);
    for (const each of [consumer, timed]) {
      each.ack((await take(each, each === timed ? 4 : 2))[0]);
      if (each === consumer) each.redeliverAll();
      const again = [];
      while (again.length < 3) each.ack(again[again.push(await takeOne(each)) - 1]);
      expect(numbers(again)).toEqual([1, 2, 3]);
    }
    await backlogIs(0, topic, "timed");
    await expectNothingMore(producer, consumer);
  },
);

test("a paused consumer grants no permits, even after a reconnect", async ({ proxied, proxy, topic }) => {
  const consumer = await proxied.subscribe({ topic, subscription, receiverQueueSize: 4 });
  const producer = await proxied.createProducer({ topic, batching: false });
  consumer.pause();
  const reconnects = heard(consumer, "reconnected");
  proxy.cut();
  await eventually(() => reconnects.length === 1);
  const flows = proxy.record("to-broker", "FLOW");
  await sendAll(producer, range(10));
  await consumer.lastMessageIds();
  expect([flows.length, consumer.tryReceive()]).toEqual([0, undefined]);
  consumer.resume();
  expect(numbers(await take(consumer, 10))).toEqual(range(10));
});

test("a queue of zero fetches one message for each receive", async ({ client, admin, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared", receiverQueueSize: 0 });
  await sendAll(await client.createProducer({ topic, batching: false }), range(5));
  expect(numbers(await take(consumer, 2))).toEqual([0, 1]);
  expect((await admin.topics.stats(topic)).subscriptions.s.consumers[0]).toMatchObject({
    availablePermits: 0,
    unackedMessages: 2,
  });
});

test("the queue is bounded in bytes too", async ({ client, admin, topic }) => {
  const producer = await client.createProducer({ topic });
  await Promise.all(range(30).map(() => producer.send({ value: bytes(200_000) })));
  const consumer = await client.subscribe({
    topic,
    subscription,
    type: "shared",
    from: "earliest",
    receiverQueueBytes: 1_100_000,
  });
  await eventually(() => consumer.stats().queuedMessages === 5);
  expect((await admin.topics.stats(topic)).subscriptions.s.consumers[0]).toMatchObject({
    availablePermits: 0,
    unackedMessages: 5,
  });
  expect(await take(consumer, 30)).toHaveLength(30);
});

test("receiveBatch stops at a count, a size or a time", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  expect(await consumer.receiveBatch({ maxWaitMs: 20 })).toEqual([]);
  const waiting = consumer.receiveBatch({ maxMessages: 4, maxWaitMs: 60_000 });
  await sendAll(await client.createProducer({ topic }), range(10));
  expect(numbers(await waiting)).toEqual([0, 1, 2, 3]);
  expect(numbers(await consumer.receiveBatch({ maxBytes: 2, maxWaitMs: 60_000 }))).toEqual([4, 5]);
  expect(numbers(await consumer.receiveBatch({ maxWaitMs: 20 }))).toEqual([6, 7, 8, 9]);
});

test("a non-durable subscription misses nothing over an unload, and leaves nothing behind", async ({
  client,
  admin,
  topic,
}) => {
  const producer = await client.createProducer({ topic, batching: false });
  await producer.send({ value: "before it began" });
  const consumer = await client.subscribe({ topic, subscription, durable: false });
  await Promise.all([admin.topics.unload(topic), sendAll(producer, range(3))]);
  const seen = new Set();
  while (seen.size < 3) seen.add(text(await takeOne(consumer)));
  expect([...seen]).toEqual(["0", "1", "2"]);
  await consumer.close();
  await eventually(async () => expect(await admin.subscriptions.list(topic)).toEqual([]));
});

test("overlapping reconnects lose nothing and never grant more than the queue", async ({
  proxied,
  proxy,
  client,
  topic,
}) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(2000));
  const [subscribes, flows] = [proxy.record("to-broker", "SUBSCRIBE"), proxy.record("to-broker", "FLOW")];
  const consumer = await proxied.subscribe({ topic, subscription, from: "earliest", receiverQueueSize: 100 });
  const seen = new Set(numbers(await take(consumer, 150)));
  const { connection } = subscribes.at(-1);
  void proxy.next("to-client", "LOOKUP_RESPONSE", () => sleep(300));
  connection.inject(
    "to-client",
    encodeCommand({ type: "closeConsumer", consumerId: decodeFrame(subscribes.at(-1)).consumerId, requestId: -1 }),
  );
  await eventually(() => !consumer.stats().connected);
  connection.cut();
  while (seen.size < 2000) {
    seen.add(Number(text(await takeOne(consumer))));
    expect(consumer.stats().queuedMessages).toBeLessThanOrEqual(100);
  }
  expect(Math.max(...flows.map((frame) => decodeFrame(frame).permits))).toBeLessThanOrEqual(100);
});

test("corrupt entries are reported, and stall nothing", async ({ client, raw, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription, receiverQueueSize: 1, maxMessageBytes: 1000 });
  const discarded = heard(consumer, "discarded");
  await raw.store("not lz4 at all", { compression: 1, uncompressedSize: 100 });
  await raw.store("not a batch of twenty", { batchSize: 20 });
  await raw.store("a bomb", { compression: 2, uncompressedSize: 4_000_000_000 });
  await raw.store("from the future", { compression: 99, uncompressedSize: 10 });
  await raw.store("fine");
  const message = await takeOne(consumer);
  consumer.ack(message);
  expect(text(message)).toBe("fine");
  await eventually(() => discarded.length === 4);
  expect(discarded.map(({ cause, acked }) => [cause.code, acked])).toEqual([
    ["CORRUPT_MESSAGE", true],
    ["CORRUPT_MESSAGE", true],
    ["MESSAGE_TOO_LARGE", false],
    ["UNSUPPORTED", false],
  ]);
  await backlogIs(2);
});

test("a message damaged on the way is fetched again, not dropped", async ({ proxied, proxy, topic }) => {
  const consumer = await proxied.subscribe({ topic, subscription });
  const damaged = proxy.next("to-client", "MESSAGE", (frame) =>
    Buffer.concat([frame.bytes.subarray(0, -1), Buffer.from("!")]),
  );
  await (await proxied.createProducer({ topic })).send({ value: "intact" });
  await damaged;
  expect(text(await takeOne(consumer))).toBe("intact");
});

test("a value that will not decode throws when read, and can still be acked", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({
    topic,
    subscription,
    schema: { info: undefined, decode: async ({ data }) => JSON.parse(String(data)) },
  });
  await sendAll(await client.createProducer({ topic }), ["1", "{", "3"]);
  const [first, broken, last] = await take(consumer, 3);
  expect([first.value, String(broken.data), last.value]).toEqual([1, "{", 3]);
  expect(() => broken.value).toThrow(code("DECODE_FAILED"));
  for (const message of [first, broken, last]) consumer.ack(message);
  await backlogIs(0);
});

test("a consumer that joins a non-durable subscription drops none of its backlog", async ({ client, topic }) => {
  const options = { topic, subscription, type: "shared", durable: false };
  await client.subscribe({ ...options, receiverQueueSize: 0 });
  const producer = await client.createProducer({ topic });
  await producer.send({ value: "waiting" });
  const second = await client.subscribe(options);
  await producer.send({ value: "later" });
  expect(text(await takeOne(second))).toBe("waiting");
});

test("a timeout in the official client's way is refused, not ignored", async ({ client, topic }) => {
  for (const receiver of [await client.subscribe({ topic, subscription: "s" }), await client.createReader({ topic })])
    await expect(receiver.receive(100)).rejects.toThrow("AbortSignal.timeout");
});

test("a consumer whose clock is an hour behind holds delayed messages only briefly", async ({
  proxied,
  proxy,
  topic,
}) => {
  // Moving each due time an hour ahead is the same to the consumer, and leaves this process's clock alone.
  proxy.intercept("to-client", (frame) => {
    if (frame.type !== "MESSAGE") return undefined;
    const { metadata, payload, ...command } = decodeFrame(frame);
    const entry = encodeEntry({ ...metadata, deliverAt: Number(metadata.deliverAt) + 3_600_000 }, payload);
    return Buffer.concat([encodeCommand(command, entry.length), entry]);
  });
  const consumer = await proxied.subscribe({ topic, subscription, type: "shared", receiverQueueSize: 2 });
  await sendAll(await proxied.createProducer({ topic }), range(5), () => ({ deliverAfterMs: 10 }));
  expect(numbers(await take(consumer, 5)).sort()).toEqual(range(5));
});
