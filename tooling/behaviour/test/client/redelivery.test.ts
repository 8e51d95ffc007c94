// Redelivery on exclusive and failover subscriptions, where every unacked message comes again.
import { expect } from "vitest";
import { eventually } from "#harness";
import {
  bytes,
  decodeFrame,
  expectNothingMore,
  heard,
  numbers,
  range,
  sendAll,
  take,
  takeOne,
  test,
  text,
} from "./support.ts";

const subscription = "s";
/** With this queue, a hundred unacked entries are more than the consumer keeps. */
const TOO_SMALL_FOR_MEMORY = 20_000;

const subscribes = (frames) => frames.filter((frame) => decodeFrame(frame).subscription === subscription).length;

test.for([
  ["exclusive", false],
  ["exclusive", { maxMessages: 100 }],
  ["failover", false],
])(
  "nacks on %s, with batching %j, fetch nothing twice",
  async ([type, batching], { proxied, proxy, topic, backlogIs }) => {
    const ids = await sendAll(await proxied.createProducer({ topic, batching }), range(3000));
    const [deliveries, requests] = [proxy.record("to-client", "MESSAGE"), proxy.record("to-broker", "SUBSCRIBE")];
    const consumer = await proxied.subscribe({ topic, subscription, type, from: "earliest", nackDelayMs: 0 });
    const acked = [];
    while (acked.length < 3000) {
      const message = await takeOne(consumer);
      const value = Number(text(message));
      if (value % 20 === 0 && message.redeliveryCount === 0) consumer.nack(message);
      else {
        consumer.ack(message);
        acked.push(value);
      }
    }
    await backlogIs(0);
    expect(acked.sort((a, b) => a - b)).toEqual(range(3000));
    expect(deliveries).toHaveLength(new Set(ids.map(({ ledgerId, entryId }) => `${ledgerId}:${entryId}`)).size);
    expect(subscribes(requests)).toBe(1);
  },
);

test("an ack timeout brings back plain, batched, compressed and chunked messages from memory, in order", async ({
  proxied,
  proxy,
  topic,
}) => {
  const producer = await proxied.createProducer({ topic, compression: "zlib", chunking: { maxChunkBytes: 1000 } });
  const values = [bytes(10), bytes(20), bytes(3500), bytes(30)];
  await Promise.all(values.map((value) => producer.send({ value })));
  const deliveries = proxy.record("to-client", "MESSAGE");
  const consumer = await proxied.subscribe({ topic, subscription, from: "earliest", ackTimeoutMs: 200 });
  await eventually(() => consumer.stats().queuedMessages === 4);
  const [fetched, first] = [deliveries.length, range(4).map(() => consumer.tryReceive())];
  consumer.ack(first[1]);
  const again = await take(consumer, 3);
  expect(again.map(({ value }) => value)).toEqual([values[0], values[2], values[3]]);
  expect(again[0].redeliveryCount).toBe(1);
  expect(first[0].redeliveryCount, "the message that the application still holds").toBe(0);
  expect(deliveries).toHaveLength(fetched);
});

// Without the wait for the broker's read, about one in seven of its rewinds skips entries on Apache Pulsar.
test.for([
  ["exclusive", false, "memory"],
  ["failover", false, "memory"],
  ["exclusive", true, "memory"],
  ["exclusive", false, "the broker"],
  ["failover", false, "the broker"],
  ["exclusive", true, "the broker"],
])(
  "redeliveries in a backlog skip nothing on %s, with readCompacted %s, from %s",
  async ([type, readCompacted, source], { proxied, proxy, topic }) => {
    await sendAll(await proxied.createProducer({ topic, batching: false }), range(2000));
    const requests = proxy.record("to-broker", "REDELIVER_UNACKNOWLEDGED_MESSAGES");
    const receiverQueueBytes = source === "memory" ? undefined : TOO_SMALL_FOR_MEMORY;
    const options = { topic, subscription, type, readCompacted, receiverQueueBytes, from: "earliest" };
    const consumer = await proxied.subscribe(options);
    for (const round of range(40)) {
      if (round > 0) consumer.redeliverAll();
      const count = 110 + ((round * 37) % 200);
      expect(numbers(await take(consumer, count))).toEqual(range(count));
    }
    if (source === "memory") expect(requests).toEqual([]);
    else expect(requests.length).toBeGreaterThanOrEqual(39);
  },
);

test("a redelivery by the broker keeps the counts, and the delays of other nacks", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  await sendAll(producer, range(200));
  const consumer = await client.subscribe({
    topic,
    subscription,
    from: "earliest",
    receiverQueueBytes: TOO_SMALL_FOR_MEMORY,
    nackDelayMs: 1,
    nackBackoff: { multiplier: 600_000 },
  });
  const first = await take(consumer, 200);
  consumer.nack(first[0]);
  const second = await take(consumer, 200);
  expect(second.slice(0, 2).map(({ redeliveryCount }) => redeliveryCount)).toEqual([1, 0]);
  // The first of these now waits ten minutes, and the second one millisecond.
  for (const message of second.slice(0, 2)) consumer.nack(message);
  expect(numbers(await take(consumer, 199))).toEqual(range(199, 1));
});

test("a message that the application has written to comes again as it was stored", async ({
  client,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({ topic, subscription, nackDelayMs: 0 });
  await sendAll(await client.createProducer({ topic }), ["intact"]);
  for (const _round of range(3)) {
    const message = await takeOne(consumer);
    expect(text(message)).toBe("intact");
    expect(message.properties).toEqual({});
    message.value.fill(0);
    message.properties.touched = "yes";
    consumer.nack(message);
  }
  await backlogIs(1);
});

test("a message that an operator skips stops coming back", async ({ client, admin, topic }) => {
  const consumer = await client.subscribe({ topic, subscription, nackDelayMs: 20 });
  const producer = await client.createProducer({ topic, batching: false });
  await sendAll(producer, ["poison", "probe"]);
  const seen = [];
  void consumer.run((message) => {
    seen.push(text(message));
    consumer.nack(message);
  });
  await eventually(() => seen.length > 4);
  await admin.subscriptions.skip(topic, subscription, 1);
  await eventually(() => expect(seen.slice(-10)).toEqual(Array(10).fill("probe")));
});

test("a nack does not bring back what an open transaction has acked", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription, nackDelayMs: 0 });
  const producer = await client.createProducer({ topic });
  await sendAll(producer, range(3));
  const [held, nacked] = await take(consumer, 3);
  await client.transaction(async (transaction) => {
    await consumer.ackAndWait(held, { transaction });
    consumer.nack(nacked);
    const again = await take(consumer, 2);
    expect(numbers(again)).toEqual([1, 2]);
    for (const message of again) consumer.ack(message, { transaction });
  });
  await backlogIs(0);
});

test.for([true, false])(
  "an abort keeps the consumer attached, and brings back only what is unacked, with durable %s",
  async (durable, { proxied, proxy, topic }) => {
    const consumer = await proxied.subscribe({ topic, subscription, durable });
    const producer = await proxied.createProducer({ topic, batching: false });
    await sendAll(producer, range(5));
    const [first, ...rest] = await take(consumer, 5);
    await Promise.all(rest.map((message) => consumer.ackAndWait(message)));
    const closes = proxy.record("to-broker", "CLOSE_CONSUMER");
    const transaction = await proxied.beginTransaction();
    await consumer.ackAndWait(first, { transaction });
    await transaction.abort();
    expect(text(await takeOne(consumer))).toBe("0");
    consumer.redeliverAll();
    expect(text(await takeOne(consumer)), "from memory, now that no transaction holds it").toBe("0");
    await expectNothingMore(producer, consumer);
    expect(closes).toEqual([]);
  },
);

test("an abort while the consumer is subscribing again does not stall it", async ({
  client,
  proxied,
  proxy,
  topic,
}) => {
  const consumer = await proxied.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic }), ["order"]);
  const transaction = await client.beginTransaction();
  await consumer.ackAndWait(await takeOne(consumer), { transaction });
  const aborted = proxy.next("to-broker", "SUBSCRIBE", () => transaction.abort());
  proxy.cut();
  await aborted;
  expect(text(await takeOne(consumer))).toBe("order");
});

test("a failover consumer that has lost its role redelivers nothing", async ({ client, admin, topic }) => {
  await admin.topics.create(topic, { partitions: 1 });
  const options = { topic, subscription, type: "failover", nackDelayMs: 0 };
  const first = await client.subscribe({ ...options, name: "b" });
  const roles = heard(first, "activeChanged");
  const producer = await client.createProducer({ topic });
  await sendAll(producer, ["unacked"]);
  const message = await takeOne(first);
  const second = await client.subscribe({ ...options, name: "a" });
  await eventually(() => roles.at(-1)?.active === false);
  first.nack(message);
  first.redeliverAll();
  expect(first.tryReceive()).toBeUndefined();
  second.ack(await takeOne(second));
  await second.close();
  await expectNothingMore(producer, first);
});

test("a redelivery from memory keeps to the queue's size, and waits while the consumer is paused", async ({
  client,
  topic,
}) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(50));
  const consumer = await client.subscribe({ topic, subscription, from: "earliest", receiverQueueSize: 5 });
  await take(consumer, 50);
  consumer.pause();
  consumer.redeliverAll();
  await consumer.lastMessageIds();
  expect(consumer.tryReceive()).toBeUndefined();
  consumer.resume();
  await eventually(() => consumer.stats().queuedMessages === 5);
  expect(numbers(await take(consumer, 50))).toEqual(range(50));
});

test("a redelivery from memory serves a queue of zero", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  await sendAll(producer, range(3));
  const consumer = await client.subscribe({ topic, subscription, from: "earliest", receiverQueueSize: 0 });
  await take(consumer, 3);
  consumer.redeliverAll();
  expect(numbers(await take(consumer, 3))).toEqual(range(3));
  await expectNothingMore(producer, consumer);
});

test("a nack works although an earlier consumer has acked the topic's end", async ({ client, topic }) => {
  const first = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic, batching: false }), range(2));
  await first.ackAndWait((await take(first, 2))[1]);
  await first.close();
  const second = await client.subscribe({ topic, subscription, nackDelayMs: 0 });
  second.nack(await takeOne(second));
  expect(await takeOne(second)).toMatchObject({ value: Buffer.from("0"), redeliveryCount: 1 });
});

test.for(["ack", "ackCumulative"])("an aborted %s in a backlog skips nothing", async (ack, { client, topic }) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(2000));
  const consumer = await client.subscribe({ topic, subscription, from: "earliest" });
  for (const round of range(15)) {
    const count = 110 + ((round * 37) % 200);
    const messages = await take(consumer, count);
    expect(numbers(messages)).toEqual(range(count));
    const transaction = await client.beginTransaction();
    consumer[ack](messages.at(-1), { transaction });
    await transaction.abort();
  }
});
