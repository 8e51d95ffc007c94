import { expect, test, vi } from "vitest";
import { memoryTransport } from "../src/index.ts";
import { gate, network, TOPIC, until } from "./network.ts";

test("a throwing handler answers 500 with nothing of the error, and the server goes on", async () => {
  const { join, logger } = network();
  const bus = await join("service");
  const error = Object.assign(new Error("secret"), { statusCode: 404 });
  await bus.serve(TOPIC, ({ body }, responder) => {
    if (body === "throw") throw error;
    // Not awaited, and not JSON.
    void responder.send({ body: body === "unsendable" ? 1n : body });
  });
  for (const body of ["throw", "unsendable"]) {
    const { payload } = await bus.requester.request(TOPIC, { body }).catch((failure) => failure);
    expect(payload).toEqual({ statusCode: 500, statusMessage: "Internal Server Error", body: null });
  }
  expect(await bus.requester.request(TOPIC, { body: "fine" })).toEqual({ body: "fine" });
  expect(logger.error.mock.calls[0][0].err).toBe(error);
  await until(() => expect(bus.stats()[TOPIC]).toMatchObject({ requests: 3, errors: 2, rejected: 0 }));
});

test("middleware runs in order, and can replace the request, answer alone or catch", async () => {
  const order = [];
  const outer = async (request, responder, next) => {
    order.push("bus");
    await (request.blocked
      ? responder.send({ statusCode: 403 })
      : next().catch(() => responder.send({ statusCode: 409 })));
  };
  const bus = await network().join("service", { middleware: [outer] });
  const forgetful = (request, _, next) => {
    order.push("server");
    void next({ body: request.body + 1 });
  };
  const handler = async ({ body }, responder) => {
    await new Promise(setImmediate);
    if (body > 2) throw new Error("too many");
    await responder.send({ body });
  };
  await bus.serve(TOPIC, handler, { middleware: [forgetful] });
  expect(await bus.requester.request(TOPIC, { body: 1 })).toEqual({ body: 2 });
  expect(order).toEqual(["bus", "server"]);
  await expect(bus.requester.request(TOPIC, { blocked: true })).rejects.toMatchObject({ statusCode: 403 });
  await expect(bus.requester.request(TOPIC, { body: 2 })).rejects.toMatchObject({ statusCode: 409 });
});

test("close waits for a running handler, whose nested request still gets its reply", async () => {
  const { join } = network();
  const [caller, service] = await Promise.all([join("caller"), join("service")]);
  const [started, closing] = [gate(), gate()];
  await caller.serve("inner:v1", (_, responder) => responder.send({ body: "nested" }));
  await service.serve(TOPIC, async (_, responder) => {
    started.open();
    await closing.opened;
    await responder.send(await service.requester.request("inner:v1", {}));
  });
  const response = caller.requester.request(TOPIC, {});
  await started.opened;
  const closed = service.close();
  expect(service.healthy).toBe(false);
  closing.open();
  await closed;
  expect(await response).toEqual({ body: "nested" });
});

test.for([
  ["throws", (signal) => new Promise((_, reject) => signal.addEventListener("abort", reject))],
  ["returns early", (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve))],
  ["pays no heed", () => new Promise(() => {})],
])("a request whose interrupted handler %s is answered by another instance", async ([, wait]) => {
  const { join } = network();
  const [caller, first, second] = await Promise.all([join("caller"), join("service"), join("service")]);
  const handler = vi.fn((_, { signal }) => wait(signal));
  const server = await first.serve(TOPIC, handler);
  const response = caller.requester.request(TOPIC, {});
  await until(() => expect(handler).toHaveBeenCalled());
  await second.serve(TOPIC, (_, responder) => responder.send({ body: "second" }));
  void server.close();
  await server.close({ signal: AbortSignal.abort() });
  expect(await response).toEqual({ body: "second" });
});

test("a tap sees expired messages, never replies, and is hidden from the counts", async () => {
  const { join, inject } = network();
  const [caller, watcher] = await Promise.all([join("caller"), join("watcher")]);
  const handler = vi.fn(() => Promise.reject(new Error("oops")));
  await watcher.serve(TOPIC, handler, { tap: true });
  await inject(
    TOPIC,
    JSON.stringify({ id: "1", correlationId: "1", meta: { createdAt: "2000-01-01T00:00:00Z", ttl: 1 } }),
  );
  const response = caller.requester.request(TOPIC, {}, { responseTimeoutMs: 200 });
  await expect(response).rejects.toMatchObject({ code: "REQUEST_TIMEOUT" });
  await until(() => expect(handler).toHaveBeenCalledTimes(2));
  expect(watcher.stats()).toEqual({});
});

test("a raw handler that throws is counted, and its message does not come again", async () => {
  const bus = await network().join("service");
  const seen = [];
  await bus.channels.subscribe(TOPIC, ({ payload }) => {
    seen.push(payload.body);
    if (payload.body === 1) throw new Error("oops");
  });
  for (const body of [1, 2]) await bus.channels.publish(TOPIC, { body });
  await until(() => expect(bus.stats()[TOPIC]).toMatchObject({ requests: 2, errors: 1 }));
  expect(seen).toEqual([1, 2]);
});

function countingPublishers(failFirst = false) {
  const inner = memoryTransport();
  const counts = { open: 0, most: 0, opened: 0 };
  const connect = async (options) => {
    const connection = await inner.connect(options);
    const openPublisher = async (topic) => {
      counts.most = Math.max(counts.most, ++counts.open);
      const publisher = await connection.openPublisher(topic, {});
      const dead = failFirst && counts.opened === 0;
      counts.opened++;
      return {
        publish: (text) => (dead ? Promise.reject(new Error("dead")) : publisher.publish(text)),
        close: async () => counts.open--,
      };
    };
    return { ...connection, openPublisher };
  };
  return { counts, inner, transport: { connect } };
}

test("a responder's reply producers are capped, and close when idle", async () => {
  const { counts, inner, transport } = countingPublishers();
  const service = await network(transport).join("service", { maxProducers: 3, producerIdleMs: 50 });
  await service.serve(TOPIC, async ({ body }, responder) => {
    await responder.sendAck();
    await responder.send({ body });
  });
  const callers = await Promise.all(Array.from({ length: 20 }, () => network(inner).join("caller")));
  const answers = await Promise.all(callers.map(({ requester }, body) => requester.request(TOPIC, { body })));
  expect(answers).toEqual(callers.map((_, body) => ({ body })));
  expect(counts.most).toBe(3);
  await until(() => expect(counts.open).toBe(0));
});

test("a publisher that failed is replaced", async () => {
  const bus = await network(countingPublishers(true).transport).join("service");
  await expect(bus.channels.publish(TOPIC, {})).rejects.toThrow("dead");
  await expect(bus.channels.publish(TOPIC, {})).resolves.toBeUndefined();
});

test("the monitor agent announces new topics and answers heartbeats in the form of msb 0.8", async () => {
  const { join } = network();
  const monitor = await join("monitor");
  const announcements = [];
  await monitor.channels.subscribe("_channels:announce", (envelope) => announcements.push(envelope), { group: false });
  const service = await join("service", { monitorAgent: undefined });
  await service.serve(TOPIC, (_, responder) => responder.send({}));
  await until(() => expect(announcements).toHaveLength(1));
  expect(announcements[0].topics).toEqual({ to: "_channels:announce" });
  expect(announcements[0].payload.body).toEqual({
    [TOPIC]: { producers: false, consumers: true, lastProducedAt: null, lastConsumedAt: null },
  });

  await monitor.requester.request(TOPIC, {});
  const { body, stats } = await monitor.requester.request("_channels:heartbeat", {});
  expect(body).toEqual({
    [TOPIC]: { producers: false, consumers: true, lastProducedAt: null, lastConsumedAt: expect.any(String) },
    [`${TOPIC}:response:${monitor.service.instanceId}`]: {
      producers: true,
      consumers: false,
      lastProducedAt: expect.any(String),
      lastConsumedAt: null,
    },
  });
  expect(stats).toEqual({ [TOPIC]: { requests: 1, errors: 0, rejected: 0, latencyMs: [[expect.any(Number), 1]] } });
});
