import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@pulsekit/client";
import { expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import { skipReaders, store } from "./reader-support.ts";
import { code, heard, numbers, preload, range, readAll, take, test } from "./support.ts";

async function rest(reader) {
  const messages = [];
  while (await reader.hasMessageAvailable()) messages.push(reader.tryReceive());
  return messages;
}

test.for([
  { entries: "all", readCompacted: false },
  { entries: 60, readCompacted: false },
  { entries: "all", readCompacted: true },
  { entries: 60, readCompacted: true },
])(
  "a reader gets what a skip passes over in mid-read: %j",
  async ({ entries, readCompacted }, { client, admin, topic }) => {
    await store(client, topic, range(100));
    if (readCompacted) await admin.topics.compact(topic);
    const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 10, readCompacted });
    const first = await take(reader, 5);
    await skipReaders(admin, topic, entries);
    expect(numbers([...first, ...(await rest(reader))])).toEqual(range(100));
  },
);

test("a reader that is skipped before its first message starts at the first", async ({ client, admin, topic }) => {
  await store(client, topic, range(10));
  const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 0 });
  await skipReaders(admin, topic, 4);
  expect(numbers(await take(reader, 10))).toEqual(range(10));
});

test("a paused reader whose backlog is cleared gets it all, though nothing more is sent", async ({
  client,
  admin,
  topic,
}) => {
  await store(client, topic, [0]);
  const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 2 });
  await take(reader, 1);
  reader.pause();
  await store(client, topic, range(30, 1));
  await skipReaders(admin, topic, "all");
  reader.resume();
  expect(numbers(await take(reader, 30))).toEqual(range(30, 1));
});

test("a cleared backlog is not the end of a terminated topic", async ({ client, admin, topic }) => {
  await store(client, topic, range(30));
  const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 2 });
  const fetchedAtEnd = [];
  reader.on("endOfTopic", () => fetchedAtEnd.push(reader.stats().receivedMessages + reader.stats().queuedMessages));
  await admin.topics.terminate(topic);
  await skipReaders(admin, topic, "all");
  expect(numbers(await take(reader, 30))).toEqual(range(30));
  await eventually(() => fetchedAtEnd.length > 0);
  expect(new Set(fetchedAtEnd)).toEqual(new Set([30]));
});

test("reading without gaps asks the broker nothing after the start", async ({ client, proxied, proxy, topic }) => {
  await store(client, topic, range(2000));
  const frames = proxy.record("to-broker", ({ type }) => type === "SUBSCRIBE" || type === "GET_LAST_MESSAGE_ID");
  const began = performance.now();
  await take(await proxied.createReader({ topic, from: "earliest", receiverQueueSize: 20 }), 2000);
  // A busy machine can bring half a second of silence, after which the reader does ask.
  const silences = Math.floor((performance.now() - began) / 500);
  expect(frames.filter(({ type }) => type === "SUBSCRIBE")).toHaveLength(1);
  expect(frames.length - 1).toBeLessThanOrEqual(1 + silences);
});

test("the gaps of compaction and of a new ledger need no new subscription", async ({
  client,
  admin,
  proxied,
  proxy,
  topic,
}) => {
  const producer = await client.createProducer({ topic, batching: false });
  const sendPairs = (values) =>
    Promise.all(values.flatMap((n) => ["old", String(n)].map((value) => producer.send({ key: `k${n}`, value }))));
  await sendPairs(range(100));
  await admin.topics.unload(topic);
  await sendPairs(range(100, 100));
  await admin.topics.compact(topic);
  const subscribes = proxy.record("to-broker", "SUBSCRIBE");
  const reader = await proxied.createReader({ topic, from: "earliest", readCompacted: true, receiverQueueSize: 20 });
  expect(numbers(await take(reader, 200))).toEqual(range(200));
  expect(subscribes).toHaveLength(1);
});

test("the markers of a slow run of transactions cost at most one new subscription", async ({
  client,
  proxied,
  proxy,
  topic,
}) => {
  const producer = await client.createProducer({ topic });
  const subscribes = proxy.record("to-broker", "SUBSCRIBE");
  const reader = await proxied.createReader({ topic, from: "earliest" });
  for (const n of range(8)) {
    await client.transaction((transaction) => producer.send({ value: String(n) }, { transaction }));
    expect(numbers(await take(reader, 1))).toEqual([n]);
    const aborted = await client.beginTransaction();
    await producer.send({ value: "never" }, { transaction: aborted });
    await aborted.abort();
    // Long enough for the reader to ack, which is what lets a marker move its cursor.
    await sleep(150);
  }
  expect(subscribes.length).toBeLessThanOrEqual(2);
});

test("a log that begins with an aborted transaction is read", async ({ client, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  const transaction = await client.beginTransaction();
  await Promise.all(range(5).map(() => producer.send({ value: "never" }, { transaction })));
  await transaction.abort();
  await store(client, topic, range(3));
  await eventually(async () => expect(numbers(await readAll(client, topic))).toEqual(range(3)));
});

test("a paused reader that is behind fails with TIMEOUT", async ({ client, broker, own, topic }) => {
  await store(client, topic, range(3));
  const hasty = await own(connect({ url: broker.url, operationTimeoutMs: 2000 }));
  const reader = await hasty.createReader({ topic, from: "earliest", receiverQueueSize: 0 });
  reader.pause();
  await expect(reader.hasMessageAvailable()).rejects.toMatchObject({ code: "TIMEOUT", message: /paused/ });
});

test("a read whose messages never come ends with TIMEOUT", async ({ client, proxy, own, topic }) => {
  await store(client, topic, range(3));
  proxy.intercept("to-client", ({ type }) => (type === "MESSAGE" ? "drop" : undefined));
  const hasty = await own(connect({ url: proxy.url, operationTimeoutMs: 1500 }));
  await expect(readAll(hasty, topic, { receiverQueueSize: 2 })).rejects.toEqual(code("TIMEOUT"));
});

// Pulsar 3.0.0 counts the messages of an open transaction in its last id, and a read then waits for them.
test.skipIf(onOldestPulsar)(
  "findEnds sees behind an open transaction, and can wait for it",
  async ({ client, broker, own, topic }) => {
    await preload(client, topic);
    const reader = await (await own(connect(broker.url))).createReader({ topic, from: "earliest" });
    const errors = heard(reader, "error");
    const entries = async (options) => {
      const [{ stored, readable, openTransaction }] = await reader.findEnds(options);
      return { stored: stored.entryId, readable: readable.entryId, openTransaction };
    };
    expect(await entries()).toEqual({ stored: -1n, readable: -1n, openTransaction: false });
    const producer = await client.createProducer({ topic });
    await producer.send({ value: "before" });
    const transaction = await client.beginTransaction();
    await producer.send({ value: "inside" }, { transaction });
    await producer.send({ value: "behind" });
    expect(await entries()).toEqual({ stored: 2n, readable: 0n, openTransaction: true });

    const waiting = entries({ waitForTransactions: true });
    await expect(entries({ waitForTransactions: true, signal: AbortSignal.timeout(1000) })).rejects.toThrow("timeout");
    await transaction.abort();
    expect(await waiting).toEqual({ stored: 2n, readable: 2n, openTransaction: false });
    expect(await entries()).toEqual({ stored: 3n, readable: 2n, openTransaction: false });
    expect(errors).toEqual([]);
  },
);

test("a reader that is skipped with half a chunked message undecoded gets all of it", async ({
  client,
  admin,
  topic,
}) => {
  await store(client, topic, range(200));
  const producer = await client.createProducer({ topic, batching: false, chunking: { maxChunkBytes: 400 } });
  await producer.send({ value: "200".padStart(150_000, "0") });
  await producer.send({ value: "201" });
  const queue = { receiverQueueSize: 250, receiverQueueBytes: 2 ** 20 };
  const reader = await client.createReader({ topic, from: "earliest", ...queue });
  await eventually(async () =>
    Object.values((await admin.topics.stats(topic)).subscriptions).some(({ msgOutCounter }) => msgOutCounter > 200),
  );
  await skipReaders(admin, topic, "all");
  await reader.lastMessageIds();
  expect(numbers(await take(reader, 202))).toEqual(range(202));
});
