import { expect, test } from "vitest";
import { clientError } from "../src/errors.ts";
import { Link } from "../src/link/link.ts";
import { modelBroker, TOPIC } from "./model-broker.ts";

/** A link whose role notes each call. Each attach fails with the next of `refusals`, while there are any. */
async function openLink() {
  const broker = modelBroker();
  const [calls, refusals] = [[], []];
  const role = {
    kind: "consumer",
    async attach({ id }) {
      calls.push(`attach ${id}`);
      if (refusals.length > 0) throw refusals.shift();
    },
    attached: ({ id }) => calls.push(`attached ${id}`),
    detached: () => calls.push("detached"),
    failed: ({ code }) => calls.push(`failed ${code}`),
  };
  const link = new Link(broker.context, TOPIC, role, (name) => calls.push(`event ${name}`));
  await link.open();
  calls.length = 0;
  return { ...broker, link, calls, refusals };
}

test("a lost connection is followed by a pause and a channel with a new id, whatever passing refusals come", async () => {
  const { clock, cut, calls, refusals } = await openLink();
  refusals.push(clientError("CONSUMER_BUSY", "our own old consumer"));
  cut();
  await clock.advanceAsync(9);
  expect(calls.splice(0)).toEqual(["detached", "event disconnected"]);
  await clock.advanceAsync(11);
  expect(calls).toEqual(["attach 2", "event error", "attach 3", "attached 3", "event reconnected"]);
});

test("a deleted topic ends the link, and every later use fails with that cause", async () => {
  const { clock, cut, link, calls, refusals } = await openLink();
  refusals.push(clientError("TOPIC_NOT_FOUND", "it is gone"));
  cut();
  await clock.advanceAsync(1000);
  expect(calls.slice(-2)).toEqual(["failed TOPIC_NOT_FOUND", "event failed"]);
  await expect(link.ready()).rejects.toThrow("it is gone");
  expect(clock.pending()).toBe(0);
});

test("a replaced channel is followed by the next only when its wait is over, and raises no event", async () => {
  const { clock, link, calls } = await openLink();
  link.replace(new Promise((resolve) => clock.after(500, resolve)));
  await clock.advanceAsync(499);
  expect(calls).toEqual(["detached"]);
  await clock.advanceAsync(1);
  expect(calls).toEqual(["detached", "attach 2", "attached 2"]);
});

test("a link counts as connected while it replaces its channel, until an attach fails", async () => {
  const { clock, link, refusals } = await openLink();
  refusals.push(clientError("CONNECTION_LOST", "the broker is away", { retriable: true }));
  link.replace(new Promise((resolve) => clock.after(500, resolve)));
  await clock.advanceAsync(499);
  expect([link.channel, link.isConnected]).toEqual([undefined, true]);
  await clock.advanceAsync(1);
  expect(link.isConnected).toBe(false);
  await clock.advanceAsync(1000);
  expect(link.isConnected).toBe(true);
});

test("a link that has lost its connection, or was closed while it replaced its channel, is not connected", async () => {
  const [lost, closed] = [await openLink(), await openLink()];
  lost.cut();
  closed.link.replace();
  await closed.link.close();
  await closed.clock.advanceAsync(1000);
  expect([lost.link.isConnected, closed.link.isConnected]).toEqual([false, false]);
});

test("an operation waits for the next channel, and gives up at the operation timeout", async () => {
  const { clock, link } = await openLink();
  link.replace();
  expect((await link.ready()).id).toBe(2);
  link.replace(new Promise(() => {}));
  const waiting = link.ready().catch((error) => error.code);
  await clock.advanceAsync(30_000);
  expect(await waiting).toBe("TIMEOUT");
});

test("a close during a reconnect makes no further attempt", async () => {
  const { clock, cut, link, calls } = await openLink();
  cut();
  await link.close();
  await clock.advanceAsync(1000);
  expect(calls).toEqual(["detached", "event disconnected"]);
  expect(clock.pending()).toBe(0);
});
