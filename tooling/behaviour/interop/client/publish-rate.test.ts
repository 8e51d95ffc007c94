import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { expect } from "vitest";
import { eventually } from "#harness";
import { rest } from "../../test/broker/wire.ts";
import { bytes, test as clientTest, code, decodeFrame, expectNothingMore, preload } from "../../test/client/support.ts";

/** Takes a producer far beyond its topic's publish rate, so that the broker stops reading its socket for minutes. */
const test = clientTest.extend("throttle", async ({ broker, admin, client: direct, uniqueName }) => {
  const namespace = `public/${uniqueName("limited")}`;
  await admin.namespaces.create(namespace);
  const limit = { publishThrottlingRateInMsg: -1, publishThrottlingRateInByte: 1000 };
  expect((await rest(broker, "POST", `/admin/v2/namespaces/${namespace}/publishRate`, limit)).status).toBe(204);
  const topic = `${namespace}/bulk`;
  await preload(direct, topic);
  return async (client) => (await client.createProducer({ topic })).send({ value: bytes(500_000) });
});

test("on one connection, a topic at its publish rate limit holds up the others", async ({
  client,
  throttle,
  topic,
}) => {
  const other = await client.createProducer({ topic, sendTimeoutMs: 2000 });
  await throttle(client);
  await expect(other.send({ value: "held up" })).rejects.toEqual(code("SEND_TIMEOUT"));
});

test("with connectionsPerBroker, other topics, consumers and lookups go on", async ({
  broker,
  own,
  throttle,
  topic,
}) => {
  const client = await own(connect({ url: broker.url, connectionsPerBroker: 3 }));
  await throttle(client);
  const consumer = await client.subscribe({ topic, subscription: "s" });
  // A producer that has closed leaves its connection to the next, so the limited topic's never comes round again.
  for (const name of ["a", "b", "c"]) await preload(client, `${topic}-${name}`);
  await expectNothingMore(await client.createProducer({ topic }), consumer);
  expect(client.stats().connections).toBe(3);
});

test("a topic at its limit does not make a client fail over", async ({ proxy, own, throttle }) => {
  const standby = await own(startBroker());
  const failover = { secondaries: [standby.url], checkIntervalMs: 20, switchAfterMs: 0 };
  // As with a broker that is reached directly, lookups and messages share a connection.
  proxy.intercept("to-client", (frame) =>
    frame.type === "LOOKUP_RESPONSE" ? encodeCommand({ ...decodeFrame(frame), brokerUrl: proxy.url }) : undefined,
  );
  const client = await own(connect({ url: proxy.url, failover }));
  await throttle(client);
  const answers = proxy.record("to-client", "GET_SCHEMA_RESPONSE");
  await eventually(() => answers.length >= 3);
  expect(client.stats().url).toBe(proxy.url);
  proxy.cut();
});
