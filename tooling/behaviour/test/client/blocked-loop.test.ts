// The client runs in a process of its own, since a block there must not stop the broker or the other tests.
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { run } from "@pulsekit/testbed";
import { expect } from "vitest";
import { test } from "#harness";
import { preload } from "./support.ts";

const PROGRAM = fileURLToPath(new URL("fixtures/blocked-loop.js", import.meta.url));

test("no deadline blames the broker for an event loop that was blocked", async ({ broker, client, topic, own }) => {
  await preload(client, topic);
  const bus = await own(
    createBus({ transport: pulsarTransport(client), service: { name: topic }, monitorAgent: false }),
  );
  // The delay puts the response inside the block.
  await bus.serve(`blocked:${topic}`, (_request, responder) => setTimeout(200).then(() => responder.send({})));
  const output = await run([process.execPath, PROGRAM, broker.url, broker.adminUrl, topic]);
  expect(JSON.parse(output)).toEqual({
    "a written send": "done",
    "an unwritten send": "done",
    "a send in an open batch": "done",
    "a send that waits for room": "done",
    "an operation": "done",
    "a connect": "done",
    "an admin call": "done",
    "a request on the bus": "done",
    disconnects: 0,
  });
});
