import { AsyncLocalStorage } from "node:async_hooks";
import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { reasonOf } from "../src/consumer/run/errors.ts";
import { FatalMessageError } from "../src/index.ts";
import { modelBroker } from "./model-broker.ts";

const valueOf = (message) => Number(String(message.data));
const range = (count) => Array.from({ length: count }, (_, index) => index);
const never = () => new Promise(() => {});
const refuse = () => Promise.reject(new Error("refused"));

/** A consumer of one message for each key, whose values count from 0. `pass` lets time go by and the broker send. */
async function setUp(keys, options = {}) {
  const broker = modelBroker();
  for (const [value, key] of keys.entries()) broker.storePlain(value, { key });
  const consumer = await broker.subscribe({ ackGroupingMs: 0, nackDelayMs: 3_600_000, ...options });
  const errors = [];
  consumer.on("error", (error) => errors.push(error));
  const pass = async (ms = 0) => {
    await broker.clock.advanceAsync(0);
    while (broker.permits > 0 && broker.hasMore) {
      broker.dispatch();
      await broker.clock.advanceAsync(0);
    }
    await broker.clock.advanceAsync(ms);
  };
  const unacked = () => broker.log.filter(({ open }) => open.size > 0).flatMap(({ values }) => values);
  return { broker, clock: broker.clock, consumer, errors, pass, unacked };
}

test("the pause doubles up to its maximum, less the jitter, and the last failure is a nack", async () => {
  const { clock, consumer, errors, pass } = await setUp(["a"]);
  const times = [];
  const retries = { attempts: 5, delayMs: 100, maxDelayMs: 500 };
  void consumer.run(() => times.push(clock.now()) && refuse(), { retries });
  await pass(10_000);
  expect(times).toHaveLength(5);
  for (const [index, fullMs] of [100, 200, 400, 500].entries()) {
    expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(fullMs * 0.8);
    expect(times[index + 1] - times[index]).toBeLessThanOrEqual(fullMs);
  }
  expect(errors.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4, 5]);
  expect(consumer.stats()).toMatchObject({ nacks: 1, acks: 0, retriedAttempts: 4, messagesWaitingForRetry: 0 });
});

test("with one handler, other keys pass a backoff, and messages without a key do not pass each other", async () => {
  const { consumer, pass } = await setUp([undefined, "a", undefined, "a", "b"]);
  const done = [];
  const handler = (message, { attempt }) =>
    valueOf(message) < 2 && attempt === 1 ? refuse() : done.push(valueOf(message));
  void consumer.run(handler, { retries: { delayMs: 100 } });
  await pass();
  expect(done).toEqual([4]);
  expect(consumer.stats()).toMatchObject({ messagesWaitingForRetry: 2, messagesWaitingForKey: 2, runningHandlers: 0 });
  await pass(100);
  expect(done.filter((value) => value % 2 === 0)).toEqual([4, 0, 2]);
  expect(done.filter((value) => value % 2 === 1)).toEqual([1, 3]);
});

test("an outage draws no more than a receiver queue of messages into their backoff", async () => {
  const { consumer, pass } = await setUp(range(100).map(String), { receiverQueueSize: 10 });
  let isDown = true;
  void consumer.run(() => isDown && refuse(), { concurrency: 2, retries: { attempts: Infinity, delayMs: 1000 } });
  await pass(500);
  expect(consumer.stats().receivedMessages).toBeLessThanOrEqual(12);
  isDown = false;
  await pass(500);
  await pass();
  expect(consumer.stats().acks).toBe(100);
});

test("each call has its own time limit, and only the signal of one that is late aborts", async () => {
  const { broker, clock, consumer, errors, pass } = await setUp(["hangs", "quick"]);
  const signals = [];
  const handler = (message, { signal }) => signals.push(signal) && (message.key === "quick" || never());
  void consumer.run(handler, { concurrency: 3, timeoutMs: 1000 });
  await pass(600);
  broker.storePlain(2, { key: "later" });
  await pass(399);
  expect(consumer.stats()).toMatchObject({ runningHandlers: 2, oldestHandlerAgeMs: 999, timedOutAttempts: 0 });
  await pass(1);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false, false]);
  expect(consumer.stats()).toMatchObject({ runningHandlers: 1, oldestHandlerAgeMs: 400, nacks: 1 });
  await pass(600);
  expect(clock.now()).toBe(1600);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false, true]);
  expect(errors.map(({ key, cause }) => [key, cause])).toEqual([
    ["hangs", signals[0].reason],
    ["later", signals[2].reason],
  ]);
});

test.for(["returns", "throws"])("an abandoned attempt that %s later settles nothing", async (ending) => {
  const { consumer, errors, pass } = await setUp(["a"]);
  const ends = [];
  const handler = () => new Promise((resolve, reject) => ends.push(ending === "returns" ? resolve : reject));
  void consumer.run(handler, { timeoutMs: 100, retries: { delayMs: 0 } });
  await pass(150);
  ends[0](new Error("too late"));
  await pass();
  expect(errors).toHaveLength(1);
  expect(consumer.stats()).toMatchObject({ acks: 0, nacks: 0, runningHandlers: 1 });
});

test("a signal that is first read after the timeout has aborted", async () => {
  const { consumer, pass } = await setUp(["a"]);
  let context;
  void consumer.run((_message, given) => (context = given) && never(), { timeoutMs: 100 });
  await pass(100);
  expect(context.signal.reason).toMatchObject({ code: "TIMEOUT", message: "The handler timed out after 100 ms" });
});

test("a close that has stopped waiting for a handler aborts its signal", async () => {
  const { consumer, pass } = await setUp(["a"]);
  let context;
  void consumer.run((_message, given) => (context = given) && never());
  await pass();
  const closing = consumer.close();
  await pass(1000);
  expect(context.signal.aborted).toBe(false);
  await pass(10_000);
  await closing;
  expect(context.signal.reason).toMatchObject({ code: "CLOSED" });
});

test("a close abandons a hung attempt, and leaves no timer", async () => {
  const { clock, consumer, pass } = await setUp(["a"]);
  const running = consumer.run(never, { timeoutMs: 3_600_000 });
  await pass();
  const closing = consumer.close();
  await pass(10_000);
  await Promise.all([running, closing]);
  expect(clock.pending()).toBe(0);
});

test("a reconnect that brings the message again keeps its count of attempts", async () => {
  const { broker, consumer, errors, pass } = await setUp(["a"]);
  void consumer.run(refuse, { retries: { attempts: 2, delayMs: 1000 } });
  await pass();
  broker.cut();
  await pass(100);
  await pass(1000);
  expect(errors.map(({ attempt }) => attempt)).toEqual([1, 2]);
});

test.for([
  ["text", "text"],
  [undefined, "undefined"],
  [new RangeError(), "RangeError"],
  [new TypeError("fetch failed", { cause: new Error("connect ECONNREFUSED") }), "fetch failed: connect ECONNREFUSED"],
  [new Error("cannot pay: no funds", { cause: new Error("no funds") }), "cannot pay: no funds"],
  [new AggregateError([new Error("no route")]), "AggregateError: no route"],
  [new FatalMessageError("card is blocked", { cause: new Error("code 62") }), "card is blocked"],
  [new Error("cents: too small", { cause: [{ path: ["cents"] }] }), "cents: too small"],
  [{ status: 402, headers: { authorization: "secret" } }, "{ status: 402, headers: [Object] }"],
])("the reason of throw number %# is readable", ([thrown, reason]) => {
  expect(reasonOf(thrown)).toBe(reason);
});

test("a handler that has settled its message, or that throws FatalMessageError, gets no retry", async () => {
  const { consumer, pass } = await setUp(["acks", "nacks", "fatal"]);
  let calls = 0;
  const handler = (message) => {
    calls++;
    if (message.key === "fatal") throw new FatalMessageError("no");
    consumer[message.key === "acks" ? "ack" : "nack"](message);
    throw new Error("afterwards");
  };
  void consumer.run(handler, { retries: true });
  await pass(60_000);
  expect(calls).toBe(3);
  expect(consumer.stats()).toMatchObject({ acks: 1, nacks: 2 });
});

test("the ack timeout does not run during a backoff", async () => {
  const { consumer, pass } = await setUp(["a"], { ackTimeoutMs: 100 });
  void consumer.run((_message, { attempt }) => attempt === 1 && refuse(), { retries: { delayMs: 1000 } });
  await pass(500);
  expect(consumer.stats()).toMatchObject({ queuedMessages: 0, messagesWaitingForRetry: 1 });
  await pass(500);
  expect(consumer.stats()).toMatchObject({ receivedMessages: 1, acks: 1 });
});

test.for(["run", "runBatch"])(
  "%s gives handlers no more than the rate in any window, retries included",
  async (call) => {
    const { clock, consumer, pass } = await setUp(range(20).map(String));
    const starts = [];
    const handler = (subject, { attempt }) => {
      starts.push(...[subject].flat().map(() => clock.now()));
      return attempt === 1 && refuse();
    };
    void consumer[call](handler, { concurrency: 8, retries: { delayMs: 30 }, rateLimit: { messages: 5, perMs: 100 } });
    await pass(800);
    expect(starts).toHaveLength(40);
    for (const [index, time] of starts.slice(5).entries()) expect(time - starts[index]).toBeGreaterThanOrEqual(100);
  },
);

test("a batch ends at its count, its bytes or its time", async () => {
  const { broker, clock, consumer, pass } = await setUp(range(14).map(() => "a"));
  const batches = [];
  const handler = (messages) => batches.push([clock.now(), messages.map(valueOf)]);
  void consumer.runBatch(handler, { maxMessages: 6, maxBytes: 7, maxWaitMs: 50 });
  await pass(30);
  broker.storePlain(4, { key: "b" });
  await pass(1000);
  expect(batches).toEqual([
    [0, [0, 1, 2, 3, 4, 5]],
    [0, [6, 7, 8, 9, 10]],
    [30, [11, 12, 13, 4]],
  ]);
  broker.storePlain(5, { key: "b" });
  await pass(1000);
  expect(batches.at(-1)).toEqual([1080, [5]]);
});

test("a batch may be larger than the receiver queue", async () => {
  const { consumer, pass } = await setUp(range(50).map(String), { receiverQueueSize: 4 });
  const sizes = [];
  void consumer.runBatch((messages) => sizes.push(messages.length), { maxMessages: 25, maxWaitMs: 60_000 });
  await pass();
  expect(sizes).toEqual([25, 25]);
});

test("one bad message among 512 is found in a number of calls that grows with the logarithm", async () => {
  const { consumer, pass, unacked } = await setUp(range(512).map(String));
  const sizes = [];
  const handler = (messages) => sizes.push(messages.length) && messages.map(valueOf).includes(300) && refuse();
  void consumer.runBatch(handler, { maxMessages: 512, retries: { attempts: 3, delayMs: 10 } });
  await pass(1000);
  expect(sizes.slice(0, 4)).toEqual([512, 512, 512, 256]);
  expect(sizes).toHaveLength(3 + 2 * 9 + 2);
  expect(unacked()).toEqual([300]);
});

test.for([
  [{ retries: { attempts: 0 } }, "run.retries.attempts must be an integer from 1"],
  [{ retries: 3 }, "run.retries takes an object of options, not"],
  [{ retries: { delayMs: 500, maxDelayMs: 100 } }, "run.retries.maxDelayMs must not be less than delayMs"],
  [{ rateLimit: { perMs: 10 } }, "run.rateLimit.messages is required"],
  [{ timeout: 5 }, "timeoutMs"],
  [{ maxMessages: 5 }, "run.maxMessages is not an option"],
  [{ reconsumeLater: true }, "run.reconsumeLater needs a consumer with retry: true"],
])("run refuses %j", async ([options, words]) => {
  const { consumer } = await setUp([]);
  await expect(consumer.run(never, options)).rejects.toMatchObject({
    code: "INVALID_OPTION",
    message: expect.stringContaining(words),
  });
});

const scenario = fc.record({
  messages: fc.array(
    fc.record({
      key: fc.constantFrom("a", "b", "c", "d"),
      failures: fc.constantFrom(0, 0, 0, 1, 2),
      hangs: fc.boolean(),
    }),
    { minLength: 1, maxLength: 30, size: "max" },
  ),
  steps: fc.array(
    fc.tuple(fc.constantFrom("dispatch", "wait", "wait", "cut", "restart", "redeliverAll", "pause"), fc.nat(40)),
    {
      maxLength: 40,
      size: "max",
    },
  ),
  maxMessages: fc.constantFrom(undefined, 1, 3, 8),
  concurrency: fc.constantFrom(1, 2, 5),
  receiverQueueSize: fc.constantFrom(0, 2, 1000),
  rateLimit: fc.constantFrom(undefined, { messages: 4, perMs: 30 }),
});

test("each key succeeds in order and in one place, over failures, timeouts, reconnects and restarts of the run", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async ({ messages, steps, maxMessages, receiverQueueSize, ...options }) => {
      const keys = messages.map(({ key }) => key);
      const { broker, clock, consumer, pass, unacked } = await setUp(keys, { receiverQueueSize });
      const failuresLeft = messages.map(({ failures }) => failures);
      const [succeeded, busy, problems] = [[], new Set(), []];
      const handler = async (subject, { signal }) => {
        const values = [subject].flat().map(valueOf);
        const own = new Set(values.map((value) => keys[value]));
        const free = () => own.forEach((key) => busy.delete(key));
        for (const key of own) if (busy.size === busy.add(key).size) problems.push(`${key} is in two calls`);
        const bad = values.find((value) => failuresLeft[value] > 0);
        if (bad !== undefined) failuresLeft[bad]--;
        if (messages[bad]?.hangs) return new Promise(() => signal.addEventListener("abort", free));
        await new Promise((resolve) => clock.after(values[0] % 7, resolve));
        free();
        if (bad !== undefined) throw new Error("refused");
        succeeded.push(...values);
      };
      const all = { ...options, maxMessages, timeoutMs: 20, retries: { attempts: 3, delayMs: 10 } };
      let stop;
      let running = Promise.resolve();
      const start = () => {
        stop = new AbortController();
        const given = { ...all, signal: stop.signal };
        running = maxMessages ? consumer.runBatch(handler, { ...given, maxWaitMs: 5 }) : consumer.run(handler, given);
      };
      start();
      for (const [step, amount] of steps) {
        if (step === "dispatch") broker.dispatch(amount % 8);
        else if (step === "cut") broker.cut();
        else if (step === "redeliverAll") consumer.redeliverAll();
        else if (step === "pause") consumer[amount % 2 ? "pause" : "resume"]({ handlers: true });
        else if (step === "restart") {
          stop.abort();
          await clock.advanceAsync(20);
          start();
        }
        await clock.advanceAsync(step === "wait" ? amount : 0);
      }
      consumer.resume();
      for (let round = 0; round < 300 && unacked().length > 0; round++) await pass(20);
      stop.abort();
      await pass(100);
      await running;

      expect(problems).toEqual([]);
      expect(unacked()).toEqual([]);
      // An ack that a cut has swallowed brings its message again, which is no breach of order.
      const firsts = steps.some(([step]) => step === "cut") ? [...new Set(succeeded)] : succeeded;
      for (const key of new Set(keys))
        expect(firsts.filter((value) => keys[value] === key)).toEqual(
          range(keys.length).filter((value) => keys[value] === key),
        );
      expect(consumer.stats()).toMatchObject({ nacks: 0, runningHandlers: 0, messagesWaitingForRetry: 0 });
    }),
    SEEDED,
  );
});

test.for([1, 16])(
  "with concurrency %i, handlers that never wait still let the event loop turn",
  async (concurrency) => {
    const { broker, consumer, pass } = await setUp(range(5000).map(String), { receiverQueueSize: 5000 });
    await pass();
    expect(broker.hasMore).toBe(false);
    let handled = 0;
    void consumer.run(async () => handled++, { concurrency });
    // The real event loop turns once no promise is pending, while the test's clock stands still.
    await new Promise((resolve) => setImmediate(resolve));
    expect(handled).toBeGreaterThan(0);
    expect(handled).toBeLessThan(5000);
    await pass();
    expect(handled).toBe(5000);
  },
);

test("every handler runs in the asynchronous context of the call of run", async () => {
  const { broker, consumer, pass } = await setUp(["a", "b", "a"]);
  const storage = new AsyncLocalStorage();
  const seen = [];
  const handler = async () => {
    seen.push(storage.getStore());
    await storage.run("handler", () => Promise.resolve());
  };
  void storage.run("run", () => consumer.run(handler, { concurrency: 2 }));
  await pass();
  broker.storePlain(3, { key: "c" });
  await storage.run("socket", pass);
  expect(seen).toEqual(["run", "run", "run", "run"]);
});
