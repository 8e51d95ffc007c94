import { expect, test } from "vitest";
import { producerBroker } from "./producer-broker.ts";

const TEXT = "Cannot create producer on topic with backlog quota exceeded";
const HOLD = ["ProducerBlockedQuotaExceededError", TEXT];
const EXCEPTION = ["ProducerBlockedQuotaExceededException", TEXT];

const naming = (code, policy) => ({
  code,
  message: expect.stringMatching(`backlog quota.*${policy}.*raise the quota`),
});
const errorsOf = ({ events }) => events.filter(([name]) => name === "error").map(([, error]) => error);

async function overQuota(refusal, options) {
  const broker = producerBroker();
  const producer = await broker.createProducer(options);
  broker.refusal = refusal;
  broker.cut();
  return { broker, producer, send: () => producer.send({ value: "x" }).catch((error) => error) };
}

test.each([HOLD, EXCEPTION])("ten minutes of %s raise one event, and sends resume within 2 s", async (...refusal) => {
  const { broker, producer } = await overQuota(refusal);
  await broker.clock.advanceAsync(600_000);
  expect(errorsOf(broker)).toMatchObject([naming("QUOTA_EXCEEDED", "producer_")]);

  broker.refusal = undefined;
  void producer.send({ value: "x" });
  await broker.clock.advanceAsync(2000);
  await broker.serve();
  expect(producer.stats().sentMessages).toBe(1);
});

test("another refusal in the midst of a quota's does not bring the long pauses back", async () => {
  const { broker, producer } = await overQuota(HOLD);
  await broker.clock.advanceAsync(60_000);
  broker.refusal = ["ServiceNotReady", ""];
  await broker.clock.advanceAsync(1000);
  broker.refusal = undefined;
  await broker.clock.advanceAsync(2000);
  expect(producer.stats().connected).toBe(true);
});

test("held sends time out with the quota as their cause, also while they wait for room", async () => {
  const { broker, send } = await overQuota(HOLD, { maxPendingMessages: 1 });
  const sends = [send(), send(), send()];
  await broker.clock.advanceAsync(60_000);
  const timedOut = { ...naming("SEND_TIMEOUT", "producer_request_hold"), cause: { code: "QUOTA_EXCEEDED" } };
  expect(await Promise.all(sends)).toMatchObject([timedOut, timedOut, timedOut]);
});

test("under producer_exception a send fails within a second, however long the quota has been exceeded", async () => {
  const { broker, producer, send } = await overQuota(EXCEPTION);
  await broker.clock.advanceAsync(120_000);
  const sent = send();
  await broker.clock.advanceAsync(1000);
  expect(producer.stats().failedMessages).toBe(1);
  expect(await sent).toMatchObject(naming("QUOTA_EXCEEDED", "producer_exception"));
});

test("a held createProducer is reported at once, and goes on within 2 s of the backlog's end", async () => {
  const broker = producerBroker();
  broker.refusal = HOLD;
  let producer;
  void broker.createProducer().then((created) => (producer = created));
  await broker.clock.advanceAsync(0);
  expect(errorsOf(broker)).toMatchObject([naming("QUOTA_EXCEEDED", "producer_request_hold")]);
  await broker.clock.advanceAsync(14_000);
  broker.refusal = undefined;
  await broker.clock.advanceAsync(2000);
  expect(producer?.stats().connected).toBe(true);
});
