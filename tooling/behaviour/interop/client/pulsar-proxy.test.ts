import { readFileSync } from "node:fs";
import { connect } from "@pulsekit/client";
import { startProxy, startPulsarProxy } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect, inject } from "vitest";
import { expectNothingMore, test } from "../../test/client/support.ts";

let front;
let tls;

beforeAll(async () => {
  front = await startPulsarProxy(inject("pulsar"));
  tls = { ca: readFileSync(front.caFile) };
});
afterAll(() => front?.close());

test("a client that comes by TLS stays on TLS to the proxy, though the broker behind it is plain", async ({
  own,
  topic,
}) => {
  const watched = await own(startProxy(front.tlsUrl));
  const written = watched.record("to-broker");
  const client = await own(connect({ url: watched.url, tls }));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  await expectNothingMore(await client.createProducer({ topic }), consumer);
  // One for lookups and one for messages, and each begins with a TLS handshake record.
  expect(client.stats().connections).toBe(2);
  const firstBytes = watched.connections.map((each) => written.find(({ connection }) => connection === each).bytes[0]);
  expect(firstBytes).toEqual([0x16, 0x16]);
});

test("an HTTPS lookup through the proxy never leads to the broker's plain port", async ({ own, topic }) => {
  const client = await own(connect({ url: front.tlsAdminUrl, tls }));
  expect(await client.getPartitions(topic)).toHaveLength(1);
  await expect(client.createProducer({ topic })).rejects.toMatchObject({
    code: "LOOKUP_FAILED",
    message: expect.stringContaining("an HTTP lookup leads past the proxy"),
  });
  expect(client.stats().connections).toBe(0);
});

test("a plain HTTP lookup through the proxy leads to the broker itself", async ({ own, topic }) => {
  const client = await own(connect(front.adminUrl));
  const consumer = await client.subscribe({ topic, subscription: "s" });
  await expectNothingMore(await client.createProducer({ topic }), consumer);
});
