import { once } from "node:events";
import { connect as connectSocket, createServer } from "node:net";
import { pipeline } from "node:stream";
import { amqpTransport } from "@pulsekit/bus-amqp";
import { startRabbitMq } from "@pulsekit/testbed";
import { afterAll, beforeAll, describe, expect } from "vitest";
import { eventually, target } from "#harness";
import { defineConformance } from "../../test/services/conformance.ts";
import { echo, serviceTest } from "../../test/services/service-test.ts";
import { inspectRabbit } from "./amqp-behaviour.ts";

let rabbit;
beforeAll(async () => {
  // The default from RabbitMQ 4.3.
  const settings = { "deprecated_features.permit.transient_nonexcl_queues": false };
  rabbit = await startRabbitMq({ version: target.rabbitMq, settings });
});
afterAll(() => rabbit?.close());

const test = serviceTest(({ task: _ }, use) => use(() => amqpTransport(rabbit.url)));

/** Passes connections on to RabbitMQ, at most `maxConnections` at a time, with what clients send changed by `rewrite`. */
async function startRelay(own, { maxConnections = 10, rewrite = (text) => text }) {
  const server = createServer((client) => {
    const broker = connectSocket(Number(new URL(rabbit.url).port), "127.0.0.1");
    client.on("data", (bytes) => broker.write(rewrite(bytes.toString("latin1")), "latin1"));
    client.on("close", () => broker.destroy());
    pipeline(broker, client, () => client.destroy());
  });
  server.maxConnections = maxConnections;
  await once(own(server).listen(0, "127.0.0.1"), "listening");
  return `amqp://127.0.0.1:${server.address().port}`;
}

describe("conformance", () => defineConformance(test));

test("a service and its caller work with no reconnect, and their queues go with them", async ({ join, namespace }) => {
  const warnings = [];
  const logger = { debug() {}, info() {}, warn: (_, message) => warnings.push(message), error() {} };
  const bus = await join("dates", { logger, service: { name: "dates", instanceId: "one" } });
  await bus.serve(namespace, echo);
  expect(await bus.requester.request(namespace, { body: 1 })).toEqual({ body: 1 });
  expect(warnings).toEqual([]);
  const queues = [`${namespace}.dates.t`, `${namespace}:response:one.dates.t`];
  const look = (queue) => inspectRabbit(rabbit.url, (channel) => channel.checkQueue(queue));
  for (const queue of queues) expect(await look(queue)).toMatchObject({ consumerCount: 1 });
  await bus.close();
  for (const queue of queues) await eventually(async () => expect(await look(queue)).toBe(404));
});

test("they also work where a second connection is refused", async ({ join, namespace, own }) => {
  // The second instance finds the queue that the first has made.
  for (const body of [1, 2]) {
    const bus = await join("dates", { transport: amqpTransport(await startRelay(own, { maxConnections: 1 })) });
    await bus.serve(namespace, echo);
    expect(await bus.requester.request(namespace, { body })).toEqual({ body });
  }
});

test("any other refusal that closes the connection fails serve, with RabbitMQ's reason", async ({
  join,
  namespace,
  own,
}) => {
  // One bit of Basic.Qos is changed, to ask for a limit in bytes. RabbitMQ answers that with 540.
  const rewrite = (text) => text.replace("\x00\x3c\x00\x0a\x00\x00\x00\x00", "\x00\x3c\x00\x0a\x00\x00\x00\x01");
  const bus = await join("dates", { transport: amqpTransport(await startRelay(own, { rewrite })) });
  await expect(bus.serve(namespace, echo)).rejects.toMatchObject({
    code: "AMQP_REFUSED",
    message: expect.stringContaining("prefetch_size"),
  });
});
