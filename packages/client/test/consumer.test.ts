import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelBroker } from "./model-broker.ts";

const valueOf = (message) => Number(String(message.data));
const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
const takeAll = (consumer) => {
  const messages = [];
  for (let message = consumer.tryReceive(); message; message = consumer.tryReceive()) messages.push(message);
  return messages;
};

/** Stores the entries, with the chunks of a message around the entry that follows it. Gives the values in log order. */
function store(broker, shapes) {
  const values = [];
  let [next, unfinished] = [0, undefined];
  const finish = () => {
    if (unfinished === undefined) return;
    broker.storeChunk(unfinished, 1);
    values.push(unfinished);
    unfinished = undefined;
  };
  for (const shape of shapes) {
    if (shape === "chunked") {
      const value = next++;
      broker.storeChunk(value, 0);
      finish();
      unfinished = value;
      continue;
    }
    const members = range(shape, next);
    next += shape;
    if (shape === 1) broker.storePlain(members[0]);
    else broker.storeBatch(members);
    values.push(...members);
    finish();
  }
  finish();
  return values;
}

const STEPS = [
  "dispatch",
  "dispatch",
  "receive",
  "receive",
  "ack",
  "cumulative",
  "nack",
  "nack",
  "redeliverAll",
  "wait",
  "pause",
];
const scenario = (steps, queueBytes) =>
  fc.record({
    shapes: fc.array(fc.constantFrom(1, 1, 3, 7, "chunked"), { minLength: 1, maxLength: 25, size: "max" }),
    steps: fc.array(fc.tuple(fc.constantFrom(...steps), fc.nat(20)), { maxLength: 80, size: "max" }),
    receiverQueueSize: fc.constantFrom(1, 4, 1000),
    receiverQueueBytes: fc.constantFrom(...queueBytes),
    slowSchema: fc.boolean(),
  });

/** Runs the steps, and then acks all that comes. It checks what must hold whatever the application and the network do. */
async function play({ shapes, steps, slowSchema, ...limits }) {
  const broker = modelBroker();
  const { clock } = broker;
  const values = store(broker, shapes);
  const later = ({ data }) => new Promise((resolve) => clock.after(3, () => resolve(data)));
  const schema = slowSchema ? { info: undefined, decode: later } : undefined;
  const consumer = await broker.subscribe({ ...limits, schema, nackDelayMs: 30 });
  const [held, acked, firsts] = [[], new Set(), []];
  const receive = () => {
    const message = consumer.tryReceive();
    if (message && !firsts.includes(valueOf(message))) firsts.push(valueOf(message));
    if (message) held.push(message);
  };
  const pick = (index) => held.splice(index % Math.max(1, held.length), 1);
  const ack = (message) => {
    acked.add(valueOf(message));
    consumer.ack(message);
  };
  const actions = {
    dispatch: (count) => broker.dispatch(count),
    receive: (count) => range(count).forEach(receive),
    ack: (index) => pick(index).forEach(ack),
    nack: (index) => pick(index).forEach((message) => consumer.nack(message)),
    cumulative(index) {
      for (const message of pick(index)) {
        for (const value of values.slice(0, values.indexOf(valueOf(message)) + 1)) acked.add(value);
        consumer.ackCumulative(message);
      }
    },
    redeliverAll: () => consumer.redeliverAll(),
    wait: (ms) => clock.advanceAsync(ms * 10),
    pause: (choice) => (choice % 2 ? consumer.pause() : consumer.resume()),
    cut: () => broker.cut(),
  };
  const ackedAtBroker = () => broker.log.flatMap(({ values: own, open }) => own.filter((_, index) => !open.has(index)));
  for (const [name, argument] of steps) {
    await actions[name](argument);
    expect(
      ackedAtBroker().filter((value) => !acked.has(value)),
      "acked by the client alone",
    ).toEqual([]);
  }
  consumer.resume();
  for (let round = 0; round < 500 && broker.log.some(({ open }) => open.size > 0); round++) {
    broker.dispatch();
    range(10).forEach(receive);
    held.splice(0).forEach(ack);
    await clock.advanceAsync(50);
  }
  expect(
    broker.log.filter(({ open }) => open.size > 0),
    "never acked",
  ).toEqual([]);
  expect(firsts, "the order of first deliveries").toEqual(values);
  await consumer.close();
  await clock.advanceAsync(3 * 7);
  expect(clock.pending(), "timers after the close").toBe(0);
  return broker;
}

test("with room in memory, every message is handled and nothing is fetched twice", async () => {
  await fc.assert(
    fc.asyncProperty(scenario(STEPS, [2 ** 26]), async (given) => {
      const { log, subscribes, rewinds } = await play(given);
      expect(log.filter(({ sent }) => sent > 1)).toEqual([]);
      expect({ subscribes, rewinds }).toEqual({ subscribes: 1, rewinds: 0 });
    }),
    SEEDED,
  );
});

test("cuts and a full redelivery buffer lose nothing and stall nothing", async () => {
  await fc.assert(
    fc.asyncProperty(scenario([...STEPS, "cut"], [1, 3000, 20_000, 2 ** 26]), async (given) => {
      await play(given);
    }),
    SEEDED,
  );
});

test("a nack brings back the unacked messages in order, and not before its delay", async () => {
  const broker = modelBroker();
  store(broker, [1, 3, "chunked", 1]);
  const consumer = await broker.subscribe({ nackDelayMs: 100 });
  broker.dispatch();
  const first = takeAll(consumer);
  expect(first.map(valueOf)).toEqual([0, 1, 2, 3, 5, 4]);
  consumer.ack(first[2]);
  consumer.nack(first[1]);
  await broker.clock.advanceAsync(60);
  consumer.nack(first[4]);
  await broker.clock.advanceAsync(39);
  expect(takeAll(consumer)).toEqual([]);
  await broker.clock.advanceAsync(1);
  const counts = (messages) =>
    Object.fromEntries(messages.map((each) => [`value ${valueOf(each)}`, each.redeliveryCount]));
  const second = takeAll(consumer);
  expect(second.map(valueOf), "all but the acked one and the one that is not due").toEqual([0, 1, 3, 4]);
  expect(counts(second)).toMatchObject({ "value 0": 0, "value 1": 1 });
  await broker.clock.advanceAsync(60);
  expect(takeAll(consumer).map(valueOf)).toEqual([0, 1, 3, 5, 4]);
});

test("a message in a handler of run does not come again with the others", async () => {
  const broker = modelBroker();
  store(broker, [3]);
  const consumer = await broker.subscribe({ nackDelayMs: 20 });
  const calls = [];
  const handler = (message) => {
    calls.push(valueOf(message));
    if (calls.length === 2) throw new Error("not yet");
    return valueOf(message) === 0 ? new Promise(() => {}) : undefined;
  };
  void consumer.run(handler, { concurrency: 2 });
  broker.dispatch();
  await broker.clock.advanceAsync(1000);
  expect(calls).toEqual([0, 1, 2, 1]);
});

test("an entry that is still being decoded at a reconnect is dropped, and comes once", async () => {
  const broker = modelBroker();
  store(broker, [1, 1]);
  const decode = ({ data }) => new Promise((resolve) => broker.clock.after(50, () => resolve(data)));
  const consumer = await broker.subscribe({ schema: { info: undefined, decode } });
  broker.dispatch();
  broker.cut();
  await broker.clock.advanceAsync(20);
  broker.dispatch();
  await broker.clock.advanceAsync(200);
  expect(takeAll(consumer).map(valueOf)).toEqual([0, 1]);
});

test("a chunked message that is acked while it waits for its redelivery does not come again", async () => {
  const broker = modelBroker();
  store(broker, ["chunked"]);
  const consumer = await broker.subscribe({});
  broker.dispatch();
  const [message] = takeAll(consumer);
  consumer.pause();
  consumer.redeliverAll();
  consumer.ack(message);
  await broker.clock.advanceAsync(1000);
  consumer.resume();
  await broker.clock.advanceAsync(1000);
  expect(takeAll(consumer)).toEqual([]);
});

test("with a queue of zero, run fetches nothing past a message that waits for its key", async () => {
  const broker = modelBroker();
  for (const value of range(10)) broker.storePlain(value, { key: "busy" });
  const consumer = await broker.subscribe({ receiverQueueSize: 0 });
  void consumer.run(() => new Promise(() => {}), { concurrency: 4 });
  for (const _round of range(10)) {
    await broker.clock.advanceAsync(10);
    broker.dispatch();
  }
  expect(broker.log.filter(({ sent }) => sent > 0)).toHaveLength(2);
});

test("a backlog is decoded only a little ahead, and a caller that never waits still gets all of it", async () => {
  const broker = modelBroker();
  store(broker, Array(10).fill(50));
  let decoded = 0;
  const schema = { info: undefined, decode: () => ++decoded };
  const consumer = await broker.subscribe({ schema, receiverQueueBytes: 1_000_000 });
  broker.dispatch();
  expect(decoded).toBe(150);
  expect(consumer.stats().queuedMessages).toBe(500);
  expect(takeAll(consumer).map(valueOf)).toEqual(range(500));
});
