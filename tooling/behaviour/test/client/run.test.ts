import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { eventually } from "#harness";
import { bytes, code, heard, numbers, range, sendAll, take, test, text } from "./support.ts";

const subscription = "s";

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

test("run keeps the order of each key while it handles several at once", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared" });
  await sendAll(await client.createProducer({ topic }), range(200), (value) => ({ key: `k${Math.floor(value / 25)}` }));
  const [active, done, stop] = [new Set(), [], new AbortController()];
  let [mostAtOnce, overlaps] = [0, 0];
  const handler = async (message) => {
    if (active.has(message.key)) overlaps++;
    mostAtOnce = Math.max(mostAtOnce, active.add(message.key).size);
    await sleep(Math.random() * 3);
    active.delete(message.key);
    if (done.push(message) === 200) stop.abort();
  };
  await consumer.run(handler, { concurrency: 4, signal: stop.signal });
  expect([mostAtOnce, overlaps]).toEqual([4, 0]);
  for (const key of range(8))
    expect(numbers(done.filter((message) => message.key === `k${key}`))).toEqual(range(25, key * 25));
  await backlogIs(0);
});

test.for(["shared", "exclusive"])(
  "a throw on %s is reported and nacked, and repeats no other message",
  async (type, { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type, nackDelayMs: 10 });
    const errors = heard(consumer, "error");
    await sendAll(await client.createProducer({ topic }), range(30));
    const calls = [];
    const running = consumer.run(
      async (message) => {
        calls.push(Number(text(message)));
        if (text(message) === "2" && message.redeliveryCount === 0) throw new Error("not yet");
        await sleep(15);
      },
      { concurrency: 3 },
    );
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);
    expect(calls.sort((a, b) => a - b)).toEqual([0, 1, 2, ...range(28, 2)]);
    expect(errors).toEqual([code("HANDLER_FAILED")]);
  },
);

test("a slow handler takes in only its queue, and leaves the rest to others", async ({ client, admin, topic }) => {
  await sendAll(await client.createProducer({ topic, batching: false }), range(500), () => ({ key: "one key" }));
  const options = { topic, subscription, type: "shared", from: "earliest", receiverQueueSize: 10 };
  const slow = await client.subscribe({ ...options, name: "slow" });
  const { open, opened } = gate();
  const running = slow.run(() => opened, { concurrency: 4 });
  await eventually(() => slow.stats().receivedMessages === 1);
  expect(await take(await client.subscribe(options), 485)).toHaveLength(485);
  const { consumers } = (await admin.topics.stats(topic)).subscriptions.s;
  expect(consumers.find(({ consumerName }) => consumerName === "slow").unackedMessages).toBeLessThanOrEqual(14);
  open();
  await Promise.all([slow.close(), running]);
});

test.for([
  ["exclusive", "before"],
  ["key-shared", "before"],
  ["exclusive", "among"],
  ["shared", "among"],
])(
  "on %s, a busy key whose messages lie %s the others' holds up no other key",
  async ([type, place], { client, topic }) => {
    const isHot = (value) => (place === "before" ? value < 3000 : value % 2 === 0);
    const producer = await client.createProducer({ topic, batching: false });
    await sendAll(producer, range(6000), (value) => ({ key: isHot(value) ? "hot" : `key-${value}` }));
    const consumer = await client.subscribe({ topic, subscription, type, from: "earliest" });
    const [{ open, opened }, hot] = [gate(), []];
    let others = 0;
    const handler = (message) => (message.key === "hot" ? hot.push(message) && opened : others++);
    const running = consumer.run(handler, { concurrency: 1000 });
    await eventually(() => expect(others).toBe(3000));
    expect(consumer.stats()).toMatchObject({ queuedMessages: 2999, messagesWaitingForKey: 2999 });
    open();
    await eventually(() => expect(numbers(hot)).toEqual(range(6000).filter(isHot)));
    expect(consumer.stats()).toMatchObject({ queuedMessages: 0, messagesWaitingForKey: 0 });
    await Promise.all([consumer.close(), running]);
  },
);

test("the messages that wait for a busy key stay within the queue's bytes", async ({ client, admin, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  await Promise.all(range(300).map(() => producer.send({ key: "hot", value: bytes(10_000) })));
  const limits = { receiverQueueSize: 10, receiverQueueBytes: 1_000_000 };
  const consumer = await client.subscribe({ topic, subscription, from: "earliest", ...limits });
  const { open, opened } = gate();
  const running = consumer.run(() => opened, { concurrency: 4 });
  await eventually(async () => {
    const { messagesWaitingForKey } = consumer.stats();
    const [{ availablePermits }] = (await admin.topics.stats(topic)).subscriptions.s.consumers;
    await consumer.lastMessageIds();
    expect(availablePermits).toBe(0);
    expect(consumer.stats().messagesWaitingForKey).toBe(messagesWaitingForKey);
    expect(messagesWaitingForKey).toBeGreaterThan(50);
  });
  expect(consumer.stats().messagesWaitingForKey).toBeLessThan(100);
  open();
  await eventually(() => consumer.stats().acks === 300);
  await Promise.all([consumer.close(), running]);
});

test.for(["abort", "close"])(
  "%s stops intake, waits for handlers and keeps their acks",
  async (ending, { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, ackGroupingMs: 600_000 });
    await sendAll(await client.createProducer({ topic, batching: false }), range(6), (value) => ({
      key: `k${value >> 1}`,
    }));
    await eventually(() => consumer.stats().queuedMessages === 6);
    const [{ open, opened }, stop, started] = [gate(), new AbortController(), []];
    const running = consumer.run((message) => started.push(message) && opened, { concurrency: 2, signal: stop.signal });
    await eventually(() => started.length === 2);
    const closing = ending === "abort" ? stop.abort() : consumer.close();
    expect(await Promise.race([running, sleep(50, "still running")])).toBe("still running");
    open();
    await Promise.all([running, closing]);
    expect(numbers(started)).toEqual([0, 2]);
    await backlogIs(4);
    const rest = ending === "abort" ? consumer : await client.subscribe({ topic, subscription });
    expect(numbers(await take(rest, 4))).toEqual([1, 3, 4, 5]);
  },
);

test("a handler's nack by a stored id is not overruled by an ack", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription, type: "shared", nackDelayMs: 10 });
  await sendAll(await client.createProducer({ topic }), range(2));
  const calls = [];
  void consumer.run((message) => {
    if (calls.push(Number(text(message))) === 1) consumer.nack({ ...message.id });
  });
  await backlogIs(0);
  expect(calls).toEqual([0, 1, 0]);
});

test.for(["an aborted wait", "an ended transaction"])(
  "a message comes again if its handler's own ack fails on %s",
  async (cause, { client, topic }) => {
    const consumer = await client.subscribe({ topic, subscription, type: "shared", nackDelayMs: 10 });
    const transaction = await client.beginTransaction();
    await transaction.abort();
    const options = cause === "an aborted wait" ? { signal: AbortSignal.abort() } : { transaction };
    await sendAll(await client.createProducer({ topic }), [1]);
    let calls = 0;
    void consumer.run((message) => ++calls === 1 && consumer.ackAndWait(message, options));
    await eventually(() => calls === 2);
    expect(consumer.stats().nacks).toBe(1);
  },
);

test("a handler that ends after a seek does not ack its message out of the replay", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  await sendAll(await client.createProducer({ topic, batching: false }), range(2));
  const calls = [];
  void consumer.run(async (message) => {
    if (calls.push(Number(text(message))) !== 1) return;
    consumer.pause();
    await consumer.seek(message.id);
    setTimeout(() => consumer.resume());
  });
  await eventually(() => calls.includes(1));
  expect(calls).toEqual([0, 0, 1]);
});
