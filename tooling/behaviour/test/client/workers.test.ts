import { setTimeout as sleep } from "node:timers/promises";
import { connect, FatalMessageError } from "@pulsekit/client";
import { expect } from "vitest";
import { eventually } from "#harness";
import { heard, numbers, QUICK, range, readAll, sendAll, take, test, text } from "./support.ts";

const subscription = "s";
const PAYMENT = ["authorise", "capture", "refund"];
const TYPES = ["exclusive", "failover", "shared", "key-shared"];
const BY_KEY = { batching: { byKey: true } };
const never = () => new Promise(() => {});
const lettersOf = (client, topic) => readAll(client, `${topic}-s-DLQ`);
const reasonsOf = (letters) => letters.map((letter) => [text(letter), letter.properties.FAILURE_REASON]);

test.for(TYPES)(
  "on %s, retries keep a key's order while other keys go on",
  async (type, { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type });
    const errors = heard(consumer, "error");
    const producer = await client.createProducer({ topic, ...BY_KEY });
    const [id] = await sendAll(producer, PAYMENT, () => ({ key: "card" }));
    await producer.send({ key: "another card", value: "other" });
    const done = [];
    const running = consumer.run(
      (message) => {
        if (text(message) === "authorise" && !done.includes("other")) throw new Error("the bank is away");
        done.push(text(message));
      },
      { retries: { attempts: Infinity, delayMs: 5, maxDelayMs: 20 } },
    );
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);
    expect(done).toEqual(["other", ...PAYMENT]);
    expect(errors[0]).toMatchObject({ code: "HANDLER_FAILED", topic: producer.topic, key: "card", attempt: 1 });
    expect(String(errors[0].id)).toBe(String(id));
    expect(consumer.stats()).toMatchObject({ nacks: 0, retriedAttempts: errors.length });
  },
);

test.for(TYPES)(
  "on %s, a reconnect during a backoff keeps the order",
  async (type, { proxied, proxy, topic, backlogIs }) => {
    const consumer = await proxied.subscribe({ topic, subscription, type });
    const reconnects = heard(consumer, "reconnected");
    await sendAll(await proxied.createProducer({ topic, batching: false }), PAYMENT, () => ({ key: "card" }));
    const done = [];
    const isBack = () => reconnects.length > 0 && consumer.stats().messagesWaitingForKey === 2;
    const running = consumer.run(
      (message) => {
        if (text(message) === "authorise" && !isBack()) throw new Error("the bank is away");
        done.push(text(message));
      },
      { concurrency: 4, retries: { attempts: Infinity, delayMs: 5, maxDelayMs: 20 } },
    );
    await eventually(() => consumer.stats().messagesWaitingForKey === 2);
    proxy.cut();
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);
    expect(done).toEqual(PAYMENT);
  },
);

test("the last attempt, a fatal error and a timeout each give a dead letter with the reason", async ({
  client,
  topic,
  backlogIs,
}) => {
  const consumer = await client.subscribe({ topic, subscription, type: "key-shared", deadLetter: true });
  const values = ["throws", "fatal", "hangs", "fine"];
  await sendAll(await client.createProducer({ topic }), values, () => ({ key: "card" }));
  const [calls, startedAt] = [[], Date.now()];
  const running = consumer.run(
    async (message, { attempt }) => {
      calls.push(`${text(message)} ${attempt}`);
      if (text(message) === "throws") throw new Error(`refused on attempt ${attempt}`);
      if (text(message) === "fatal") throw new FatalMessageError("card is blocked");
      if (text(message) === "hangs") await never();
    },
    { concurrency: 4, retries: { attempts: 2, delayMs: 1 }, timeoutMs: 50 },
  );
  await backlogIs(0);
  await Promise.all([consumer.close(), running]);
  const letters = await lettersOf(client, topic);
  expect(calls).toEqual(["throws 1", "throws 2", "fatal 1", "hangs 1", "hangs 2", "fine 1"]);
  expect(reasonsOf(letters)).toEqual([
    ["throws", "refused on attempt 2"],
    ["fatal", "card is blocked"],
    ["hangs", "The handler timed out after 50 ms"],
  ]);
  for (const { properties, publishTime } of letters) {
    expect(Date.parse(properties.FAILURE_TIME)).toBeGreaterThanOrEqual(startedAt);
    expect(Date.parse(properties.FAILURE_TIME)).toBeLessThanOrEqual(publishTime);
  }
  expect(consumer.stats()).toMatchObject({ deadLetteredMessages: 3, timedOutAttempts: 2, runningHandlers: 0 });
});

test("without retries, the dead letter has the last throw's reason, whichever consumer had it", async ({
  client,
  topic,
  backlogIs,
}) => {
  const options = { topic, subscription, type: "shared", nackDelayMs: 0, deadLetter: { maxRedeliveries: 2 } };
  const consumers = [await client.subscribe(options), await client.subscribe(options)];
  await sendAll(await client.createProducer({ topic, batching: false }), range(10));
  let calls = 0;
  for (const consumer of consumers)
    void consumer.run((message) => {
      calls++;
      throw new Error(`delivery ${message.redeliveryCount + 1} failed`);
    });
  await backlogIs(0);
  const letters = await lettersOf(client, topic);
  expect(letters.map(({ properties }) => properties.FAILURE_REASON)).toEqual(range(10).map(() => "delivery 3 failed"));
  expect(calls).toBe(30);
  expect(consumers[0].stats().nacks + consumers[1].stats().nacks).toBe(30);
});

test("with reconsumeLater a throw goes to the retry topic, and a fatal error past it", async ({
  client,
  topic,
  backlogIs,
}) => {
  const deadLetter = { maxRedeliveries: 2 };
  const consumer = await client.subscribe({ topic, subscription, type: "shared", retry: true, deadLetter });
  await sendAll(await client.createProducer({ topic }), ["throws", "fatal"]);
  const rounds = [];
  const running = consumer.run(
    (message) => {
      if (text(message) === "fatal") throw new FatalMessageError("card is blocked");
      throw new Error(`round ${rounds.push(message.properties.RECONSUMETIMES)}`);
    },
    { reconsumeLater: { delayMs: 0 }, retries: { attempts: 2, delayMs: 0 } },
  );
  await eventually(() => consumer.stats().deadLetteredMessages === 2);
  await Promise.all([backlogIs(0), backlogIs(0, `${topic}-s-RETRY`)]);
  await Promise.all([consumer.close(), running]);
  expect(rounds).toEqual([undefined, undefined, "1", "1", "2", "2"]);
  expect(Object.fromEntries(reasonsOf(await lettersOf(client, topic)))).toEqual({
    fatal: "card is blocked",
    throws: "round 6",
  });
});

test.for([
  ["abort", "a backoff"],
  ["close", "a backoff"],
  ["abort", "a hung attempt"],
  ["close", "a hung attempt"],
])("%s during %s lets no later message of the key pass", async ([ending, state], { client, topic }) => {
  const options = { topic, subscription, type: "key-shared", deadLetter: true };
  const consumer = await client.subscribe(options);
  await sendAll(await client.createProducer({ topic, batching: false }), PAYMENT, () => ({ key: "card" }));
  await eventually(() => consumer.stats().queuedMessages === 3);
  const [calls, stop] = [[], new AbortController()];
  const running = consumer.run(
    (message) => calls.push(text(message)) && (state === "a backoff" ? Promise.reject(new Error("away")) : never()),
    { concurrency: 4, retries: { delayMs: 3_600_000 }, timeoutMs: 200, signal: stop.signal },
  );
  await eventually(() => consumer.stats().messagesWaitingForKey === 2);
  await Promise.all([ending === "abort" ? stop.abort() : consumer.close(), running]);
  expect(calls).toEqual(["authorise"]);
  const next = ending === "abort" ? consumer : await client.subscribe(options);
  expect((await take(next, 3)).map(text)).toEqual(PAYMENT);
});

test.for(["exclusive", "key-shared"])(
  "on %s, runBatch dead-letters only the bad messages, and keeps each key's order",
  async (type, { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type, deadLetter: true });
    await sendAll(await client.createProducer({ topic, batching: false }), range(200), (value) => ({
      key: `k${value % 5}`,
    }));
    const stored = [];
    const running = consumer.runBatch(
      async (messages) => {
        const values = numbers(messages);
        await sleep(1);
        if (values.includes(17)) throw new Error("bad row");
        if (values.includes(120)) throw new FatalMessageError("bad key");
        stored.push(...values);
      },
      { maxMessages: 64, maxWaitMs: 10, concurrency: 3, retries: { attempts: 2, delayMs: 5 } },
    );
    await backlogIs(0);
    await Promise.all([consumer.close(), running]);
    for (const key of range(5))
      expect(stored.filter((value) => value % 5 === key)).toEqual(
        range(200).filter((value) => value % 5 === key && value !== 17 && value !== 120),
      );
    expect(reasonsOf(await lettersOf(client, topic)).toSorted(([a], [b]) => a - b)).toEqual([
      ["17", "bad row"],
      ["120", "bad key"],
    ]);
  },
);

test.for(["shared", "exclusive"])(
  "on %s, an ack timeout neither frees a slow handler's key nor runs it again after its ack",
  async (type, { client, topic, backlogIs }) => {
    const consumer = await client.subscribe({ topic, subscription, type, ackTimeoutMs: 100 });
    const producer = await client.createProducer({ topic, batching: false });
    await sendAll(producer, ["slow", "next"], () => ({ key: "card" }));
    const calls = [];
    const running = consumer.run(
      async (message) => {
        // The second that waits is the slow message's own redelivery.
        if (calls.push(text(message)) === 1) await eventually(() => consumer.stats().messagesWaitingForKey === 2);
      },
      { concurrency: 4 },
    );
    await backlogIs(0);
    await producer.send({ key: "card", value: "last" });
    await eventually(() => calls.includes("last"));
    await Promise.all([consumer.close(), running]);
    expect(calls).toEqual(["slow", "next", "last"]);
  },
);

test.for([
  [undefined, 300],
  [{ handlers: true }, 1],
])(
  "after pause(%j) from a handler, %i of 300 queued messages have run",
  async ([options, expected], { client, topic }) => {
    const consumer = await client.subscribe({ topic, subscription });
    await sendAll(await client.createProducer({ topic }), range(300));
    await eventually(() => consumer.stats().queuedMessages === 300);
    const done = [];
    void consumer.run(async (message) => done.push(message) === 1 && consumer.pause(options), { concurrency: 8 });
    await consumer.lastMessageIds();
    expect(done).toHaveLength(expected);
    consumer.resume();
    await eventually(() => expect(numbers(done)).toEqual(range(300)));
  },
);

test("stats show a stuck worker, and do not claim a lag that the consumer cannot know", async ({ client, topic }) => {
  const consumer = await client.subscribe({ topic, subscription });
  expect(consumer.stats()).toMatchObject({ lagMs: 0, runningHandlers: 0, oldestHandlerAgeMs: 0 });
  const sentFrom = Date.now();
  await sendAll(await client.createProducer({ topic }), range(3), (value) => ({ key: `k${value % 2}` }));
  const sentBy = Date.now();
  const ends = [];
  void consumer.run(() => ends.length < 2 && new Promise((resolve) => ends.push(resolve)), { concurrency: 4 });
  await eventually(() => consumer.stats().oldestHandlerAgeMs >= 50);
  const [before, stats, after] = [Date.now(), consumer.stats(), Date.now()];
  expect(stats).toMatchObject({ runningHandlers: 2, messagesWaitingForKey: 1 });
  expect(stats.lagMs).toBeGreaterThanOrEqual(before - sentBy);
  expect(stats.lagMs).toBeLessThanOrEqual(after - sentFrom);
  for (const end of ends) end();
  await eventually(() => expect(consumer.stats()).toMatchObject({ lagMs: 0, runningHandlers: 0, acks: 3 }));
  consumer.pause();
  expect(consumer.stats().lagMs).toBeUndefined();
});

test.for([
  ["key-shared", true, 1],
  ["key-shared", { byKey: true }, 0],
  ["shared", true, 0],
])(
  "a %s consumer of a producer with batching %j warns %i times of mixed keys",
  async ([type, batching, count], { broker, own, topic }) => {
    const warnings = [];
    const warn = (fields, message) => warnings.push({ ...fields, message });
    const client = await own(
      connect({ url: broker.url, ...QUICK, logger: { debug() {}, info() {}, warn, error() {} } }),
    );
    const consumer = await client.subscribe({ topic, subscription, type });
    const producer = await client.createProducer({ topic, batching });
    for (const _round of range(3)) await sendAll(producer, range(20), (value) => ({ key: `k${value % 4}` }));
    await take(consumer, 60);
    const expected = { code: "MIXED_KEY_BATCH", message: expect.stringContaining("batching: { byKey: true }") };
    expect(warnings).toEqual(range(count).map(() => expected));
  },
);
