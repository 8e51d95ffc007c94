import { SEEDED } from "@pulsekit/fake-clock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { producerBroker } from "./producer-broker.ts";

const valueOf = (number, size) => `${number} `.padEnd(size, "x");
const numbersIn = (broker) => broker.messages().map(({ text }) => Number.parseInt(text, 10));
const range = (count) => Array.from({ length: count }, (_, index) => index);
const outcome = (sent) => sent.then(() => "stored").catch((error) => error.code);

async function sendSizes(broker, producer, sizes, fields = () => ({})) {
  const sends = sizes.map((size, number) =>
    outcome(producer.send({ value: valueOf(number, size), ...fields(number) })),
  );
  await broker.clock.advanceAsync(0);
  await broker.serve();
  return Promise.all(sends);
}

test("a refused batch goes again in pieces, with its ids, and a flush waits for the last piece", async () => {
  const broker = producerBroker({ maxMessageSize: 10_000, deduplication: true });
  const producer = await broker.createProducer();
  for (const number of range(100)) void producer.send({ value: valueOf(number, 200) });
  const storedAtFlush = producer.flush().then(() => producer.stats().sentMessages);
  await broker.serve();
  expect(await storedAtFlush).toBe(100);
  expect(numbersIn(broker)).toEqual(range(100));
  expect(producer.lastSequenceId).toBe(99n);
  expect(broker.memory.used).toBe(0);
});

test("a message that a later one has overtaken fails and names the option; after that, none is overtaken", async () => {
  const broker = producerBroker({ maxMessageSize: 10_000, deduplication: true });
  const producer = await broker.createProducer({ chunking: true, batching: false });
  const overtaken = producer.send({ value: valueOf(7, 90_000) }).catch((error) => error);
  await sendSizes(broker, producer, [10]);
  expect(await overtaken).toMatchObject({
    code: "MESSAGE_TOO_LARGE",
    retriable: true,
    message: expect.stringContaining("`maxMessageBytes`"),
  });
  expect(await sendSizes(broker, producer, [30_000, 10, 11_000, 10])).toEqual(Array(4).fill("stored"));
  expect(numbersIn(broker)).toEqual([0, 0, 1, 2, 3]);
});

test("with maxMessageBytes, nothing is refused", async () => {
  const broker = producerBroker({ maxMessageSize: 10_000 });
  const producer = await broker.createProducer({ chunking: true, maxMessageBytes: 10_000 });
  const sizes = [90_000, ...range(200).map((more) => 9850 + more), ...Array(2000).fill(8)];
  await sendSizes(broker, producer, sizes);
  expect(numbersIn(broker)).toEqual(range(sizes.length));
  expect(broker.refused).toBe(0);
});

test("a batch by key is overtaken only by its own key", async () => {
  const broker = producerBroker({ maxMessageSize: 1000, deduplication: true });
  const producer = await broker.createProducer({ batching: { byKey: true } });
  await sendSizes(broker, producer, [600, 600, 10], (number) => ({ key: number < 2 ? "hot" : "cold" }));
  expect(numbersIn(broker)).toEqual([2, 0, 1]);
});

test("a minute after the last refusal, a raised policy is used", async () => {
  const broker = producerBroker({ maxMessageSize: 10_000 });
  const producer = await broker.createProducer({ chunking: true });
  await sendSizes(broker, producer, [15_000]);
  broker.maxMessageSize = 100_000;
  await broker.clock.advanceAsync(60_000);
  const before = broker.log.length;
  await sendSizes(broker, producer, [15_000]);
  expect([before, broker.log.length]).toEqual([3, 4]);
});

test("of two sends with one sequence id, the refusal is the larger one's", async () => {
  const broker = producerBroker({ maxMessageSize: 1000 });
  const producer = await broker.createProducer();
  expect(await sendSizes(broker, producer, [2000, 10], () => ({ sequenceId: 5 }))).toEqual([
    "MESSAGE_TOO_LARGE",
    "stored",
  ]);
});

test("a refused message is not sent again behind one that has timed out", async () => {
  const broker = producerBroker({ maxMessageSize: 1000 });
  const producer = await broker.createProducer({ chunking: true, batching: false });
  const sends = [2000, 10].map((size, number) => outcome(producer.send({ value: valueOf(number, size) })));
  broker.read();
  broker.answer(1);
  await broker.clock.advanceAsync(30_000);
  await broker.serve();
  expect(await Promise.all(sends)).toEqual(["SEND_TIMEOUT", "SEND_TIMEOUT"]);
  expect(numbersIn(broker)).toEqual([1]);
});

test.each([true, false])(
  "with deduplication %s, a refused message is not sent again behind one that a lost connection may have stored",
  async (deduplication) => {
    const broker = producerBroker({ maxMessageSize: 1000, deduplication });
    const producer = await broker.createProducer({ chunking: true, batching: false });
    const [first] = [4000, 900].map((size, number) => outcome(producer.send({ value: valueOf(number, size) })));
    broker.read();
    broker.answer(1);
    broker.cut();
    broker.maxMessageSize = 700;
    await broker.clock.advanceAsync(100);
    await broker.serve();
    expect(await first).toBe("MESSAGE_TOO_LARGE");
    expect(numbersIn(broker)).toEqual(deduplication ? [1] : [1, 1]);
  },
);

test("a message whose properties are over the policy fails, and the search for a size ends", async () => {
  const broker = producerBroker({ maxMessageSize: 1000 });
  const producer = await broker.createProducer({ chunking: { maxChunkBytes: 100 } });
  const withNote = (length) => () => ({ properties: { note: "x".repeat(length) } });
  expect(await sendSizes(broker, producer, [150], withNote(1000))).toEqual(["MESSAGE_TOO_LARGE"]);
  expect(await sendSizes(broker, producer, [5000], withNote(600))).toEqual(["stored"]);
});

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ send: fc.array(fc.constantFrom(10, 300, 900, 4000), { maxLength: 12 }) }) },
  { weight: 3, arbitrary: fc.record({ read: fc.integer({ min: 1, max: 9 }) }) },
  { weight: 3, arbitrary: fc.record({ answer: fc.integer({ min: 1, max: 9 }) }) },
  fc.record({ policy: fc.constantFrom(700, 1500, 5000, Number.POSITIVE_INFINITY) }),
  fc.constant({ cut: true }),
);
const scenario = fc.record({
  steps: fc.array(step, { maxLength: 30, size: "max" }),
  deduplication: fc.boolean(),
  chosenIds: fc.boolean(),
  options: fc.record({ chunking: fc.boolean(), batching: fc.constantFrom(true, false, { maxMessages: 4 }) }),
});

test("while the policy changes and the connection is cut, every answer is true and the order holds", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async ({ steps, deduplication, chosenIds, options }) => {
      const broker = producerBroker({ maxMessageSize: 1500, deduplication });
      const producer = await broker.createProducer(options);
      const values = [];
      const sends: Promise<string>[] = [];
      for (const { send = [], read, answer, policy, cut } of steps) {
        for (const size of send) {
          const number = values.push(valueOf(values.length, size)) - 1;
          sends.push(outcome(producer.send({ value: values[number], sequenceId: chosenIds ? number : undefined })));
        }
        if (read) broker.read(read);
        if (answer) broker.answer(answer);
        if (policy) broker.maxMessageSize = policy;
        // Without deduplication, any resend after a cut may be stored twice.
        if (cut && deduplication) broker.cut();
        if (send.length > 0 || cut) await broker.clock.advanceAsync(cut ? 100 : 0);
      }
      await broker.serve();
      const outcomes = await Promise.all(sends);
      const stored = numbersIn(broker);
      expect(stored).toEqual([...new Set(stored)].sort((a, b) => a - b));
      expect(broker.messages().map(({ text }) => text)).toEqual(stored.map((number) => values[number]));
      const told = outcomes.flatMap((each, number) => (each === "SEND_UNCONFIRMED" ? [] : [[number, each]]));
      expect(told).toEqual(told.map(([number]) => [number, stored.includes(number) ? "stored" : "MESSAGE_TOO_LARGE"]));
      expect(broker.memory.used).toBe(0);
    }),
    SEEDED,
  );
});
