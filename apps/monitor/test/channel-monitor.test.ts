import { createBus, memoryTransport } from "@pulsekit/bus";
import { startHost } from "@pulsekit/microservlet";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildView } from "../src/channel-view.ts";
import { ChannelMonitor } from "../src/index.ts";

const until = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 5 });

async function setUp(config) {
  const transport = memoryTransport();
  const join = async (name, options = {}) => {
    const bus = await createBus({ transport, service: { name }, ...options });
    onTestFinished(() => bus.close());
    return bus;
  };
  const bus = await join("monitor", { monitorAgent: false });
  const host = await startHost({ bus });
  onTestFinished(() => host.close());
  return { join, bus, monitor: await host.manager.initMicroservice("monitor:view", ChannelMonitor, { config }) };
}

test("sums the instances of a service, and forgets one that has gone", async () => {
  const { join, bus, monitor } = await setUp({ heartbeatIntervalMs: 100 });
  const instances = await Promise.all([join("dates"), join("dates")]);
  for (const each of instances)
    await each.serve("dates:v1", ({ body }, responder) => responder.send({ statusCode: body }));
  for (const body of [200, 200, 200, 500]) await bus.requester.request("dates:v1", { body }).catch(() => {});
  const ids = instances.map(({ service }) => service.instanceId);
  await until(async () => {
    const { body } = await bus.requester.request("monitor:view", {});
    expect(body.services).toMatchObject([{ name: "dates", instances: [{}, {}] }]);
    expect(body.topics[0]).toMatchObject({
      topic: "dates:v1",
      consumers: expect.arrayContaining(ids),
      requests: 4,
      errors: 1,
      p99Ms: expect.any(Number),
    });
  });
  await instances[0].close();
  await until(() => expect(monitor.view().topics[0].consumers).toEqual([ids[1]]));
});

test("takes an announcement between heartbeats, with Java's omissions, and ignores nonsense", async () => {
  const { join, monitor } = await setUp({ heartbeatIntervalMs: 600_000 });
  const [noise, java] = await Promise.all([
    join("noise", { monitorAgent: false }),
    join("java", { monitorAgent: false }),
  ]);
  for (const payload of [{}, { body: 1 }, { body: { "a:b": null } }, { body: {}, stats: { "a:b": { requests: "x" } } }])
    await noise.channels.publish("_channels:announce", payload);
  await java.channels.publish("_channels:announce", {
    body: { "a:b": { producers: true, lastProducedAt: "2020-01-01T00:00:00Z" } },
  });
  await until(() =>
    expect(monitor.view().topics).toMatchObject([
      { topic: "a:b", consumers: [], lastProducedAt: Date.UTC(2020, 0), p50Ms: undefined },
    ]),
  );
  expect(monitor.view().services.map(({ name }) => name)).toEqual(["java"]);
});

test("percentiles are those of all instances together", () => {
  const report = (instanceId, latencyMs) => ({
    sender: { name: "s", version: "1", instanceId },
    topics: { "a:b": { consumers: true } },
    stats: { "a:b": { requests: 0, errors: 0, rejected: 0, latencyMs } },
  });
  const { topics } = buildView([
    report("slow", [
      [80, 9],
      [900, 1],
    ]),
    report("quick", [
      [1, 40],
      [2, 50],
    ]),
  ]);
  expect(topics).toMatchObject([{ p50Ms: 2, p99Ms: 80 }]);
});

test("refuses a misspelt setting", async () => {
  await expect(setUp({ heartbeatInterval: 1 })).rejects.toThrow("config.heartbeatInterval");
});
