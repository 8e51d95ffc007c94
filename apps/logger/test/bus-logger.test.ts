import { createBus, memoryTransport } from "@pulsekit/bus";
import { NONE, startHost } from "@pulsekit/microservlet";
import { expect, onTestFinished, test, vi } from "vitest";
import { BusLogger } from "../src/index.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });

async function setUp(config = {}) {
  const transport = memoryTransport();
  const join = async (name, options = {}) => {
    const bus = await createBus({ transport, service: { name }, producerIdleMs: 100, ...options });
    onTestFinished(() => bus.close());
    return bus;
  };
  const lines = [];
  const tapped = [];
  const log = { debug() {}, info: ({ topic }) => tapped.push(topic), warn() {}, error() {} };
  // The same name as the service: even then it must take nothing away.
  const host = await startHost({ bus: await join("dates", { logger: log }) });
  onTestFinished(() => host.close());
  const settings = { monitor: { heartbeatIntervalMs: 300 }, write: (line) => lines.push(line), ...config };
  return {
    join,
    host,
    lines,
    tapped,
    logger: await host.manager.initMicroservice(NONE, BusLogger, { config: settings }),
  };
}

test("logs the requests, acks and responses of topics that it learns of, and lets go of a departed requester", async () => {
  const { join, lines, tapped, logger } = await setUp();
  const [service, caller] = await Promise.all([join("dates"), join("caller")]);
  await service.serve("dates:v1", async ({ body }, responder) => {
    await responder.sendAck();
    await responder.send({ body });
  });
  await caller.requester.prepare("dates:v1");
  await until(() => expect(tapped).toHaveLength(2));
  for (let body = 0; body < 20; body++) expect(await caller.requester.request("dates:v1", { body })).toEqual({ body });
  await until(() => expect(lines).toHaveLength(60));
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries.filter(({ correlationId }) => correlationId === entries[0].correlationId)).toMatchObject([
    { kind: "request", topic: "dates:v1", service: "caller", payload: { body: 0 } },
    { kind: "ack", service: "dates" },
    { kind: "response", payload: { body: 0 } },
  ]);
  await caller.close();
  await until(() => expect(logger.topics).toEqual(["dates:v1"]));
});

test("logs listed topics, hides logins and terminal controls, and takes its taps with it", async () => {
  const { join, host, lines, logger } = await setUp({ topics: ["quiet:v1"] });
  const sender = await join("sender", { monitorAgent: false });
  const body = "\u001b[2J\u009b\n";
  await sender.channels.publish("quiet:v1", { headers: { Authorization: "secret", accept: "x" }, body });
  await until(() => expect(lines).toHaveLength(1));
  expect(lines[0]).toMatch(/^[ -~]+$/);
  expect(JSON.parse(lines[0])).toMatchObject({
    kind: "message",
    payload: { headers: { Authorization: "[hidden]", accept: "x" }, body },
  });
  await host.manager.shutdownMicroservice(logger);
  for (const namespace of ["quiet:v1", NONE])
    await expect(host.manager.shutdownMicroservice(namespace)).rejects.toMatchObject({
      code: "MICROSERVLET_NOT_FOUND",
    });
});

test("can leave payloads out", async () => {
  const { join, lines } = await setUp({ topics: ["quiet:v1"], payloads: false });
  await (await join("sender")).channels.publish("quiet:v1", { body: "private" });
  await until(() => expect(lines).toHaveLength(1));
  expect(lines[0]).not.toContain("private");
});
