import { getEventListeners } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { createBus, memoryTransport } from "../src/index.ts";

const TOPIC = "test:options";
const ignore = () => {};

async function loggedBus(options) {
  const warnings = [];
  const logger = { debug: ignore, info: ignore, error: ignore, warn: (_, message) => warnings.push(message) };
  const bus = await createBus({ transport: memoryTransport(), service: { name: "a" }, logger, ...options });
  onTestFinished(() => bus.close());
  return { bus, warnings };
}

test("createBus warns its logger of misspelt options", async () => {
  const { warnings } = await loggedBus({ responseTimeout: 5, service: { name: "a", instanceID: "b" } });
  expect(warnings).toEqual([
    'createBus has no option "responseTimeout", and ignores it. Did you mean "responseTimeoutMs"?',
    'createBus.service has no option "instanceID", and ignores it. Did you mean "instanceId"?',
  ]);
});

test("each call warns once of an option that it does not have, and goes on", async () => {
  const { bus, warnings } = await loggedBus();
  const odd = { odd: 1 };
  await bus.serve(TOPIC, (_, responder) => responder.sendAck(odd).then(() => responder.send({ body: 1 })), odd);
  await bus.channels.subscribe("test:via", (envelope) => bus.channels.forward(envelope, odd), odd);
  await bus.requester.prepare(TOPIC, odd);
  for (const via of [undefined, "test:via"]) await bus.requester.request(TOPIC, {}, { ...odd, via });
  await bus.requester.requestMany(TOPIC, {}, { ...odd, waitForResponses: 1 }).next();
  await bus.channels.publish("test:other", {}, odd);
  await bus.close(odd);
  const calls = ["serve", "subscribe", "prepare", "request", "sendAck", "forward", "requestMany", "publish", "close"];
  expect(warnings.map((warning) => warning.split(",")[0])).toEqual(calls.map((call) => `${call} has no option "odd"`));
});

test('the text "false" is false', async () => {
  const { bus } = await loggedBus({ monitorAgent: "false" });
  await bus.serve(TOPIC, (_, responder) => responder.send({ body: 1 }), { tap: "false" });
  expect(Object.keys(bus.stats())).toEqual([TOPIC]);
  expect((await bus.requester.request(TOPIC, {})).body).toBe(1);
});

test("twenty subscriptions that are opening put one listener on their signal, and leave none", async () => {
  const { bus } = await loggedBus();
  const { signal } = new AbortController();
  const opening = Array.from({ length: 20 }, () => bus.channels.subscribe(TOPIC, ignore, { signal }));
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await Promise.all(opening);
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});
