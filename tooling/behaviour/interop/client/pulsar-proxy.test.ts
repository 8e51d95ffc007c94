// The proxy is of Pulsar 3.0.0, and the broker behind it is a recent one.
import { readFileSync } from "node:fs";
import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { encodeCommand } from "@pulsekit/proto";
import { startProxy, startPulsarProxy } from "@pulsekit/testbed";
import { afterAll, beforeAll, describe, expect, inject } from "vitest";
import { eventually } from "#harness";
import { rest } from "../../test/broker/wire.ts";
import { bytes, code, decodeFrame, expectNothingMore, QUICK, readAll, test, text } from "../../test/client/support.ts";

let front;
let tls;
/** Fault proxies on the ways by which Pulsar's proxy asks its broker. */
let behind;

beforeAll(async () => {
  const pulsar = inject("pulsar");
  behind = { url: await startProxy(pulsar.url), adminUrl: await startProxy(pulsar.adminUrl) };
  front = await startPulsarProxy({ url: behind.url.url, adminUrl: behind.adminUrl.url });
  tls = { ca: readFileSync(front.caFile) };
});
afterAll(() => Promise.all([front, ...Object.values(behind)].map((server) => server?.close())));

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

test("a read ends before an open transaction, as the broker's age has it and not the proxy's", async ({
  own,
  topic,
}) => {
  const client = await own(connect({ url: front.url, operationTimeoutMs: 15_000 }));
  const producer = await client.createProducer({ topic });
  await producer.send({ value: "plain" });
  const transaction = await client.beginTransaction();
  await producer.send({ value: "open" }, { transaction });
  expect((await readAll(client, topic)).map(text)).toEqual(["plain"]);
  await transaction.abort();
});

const FOUND = { type: "partitionsResponse", outcome: "Found", partitions: 0 };
const FAILED = { type: "error", error: "MetadataError", message: "disk on fire" };

test.for([
  { broker: "says that it is new", outcome: "sent" },
  { broker: "answers as an old one", answer: FOUND, outcome: "UNSUPPORTED" },
  { broker: "cannot tell its age", answer: FAILED, outcome: "UNSUPPORTED" },
  { broker: "is stated to be old", brokerVersion: "3.2.4", outcome: "UNSUPPORTED" },
  { broker: "is stated to be new", brokerVersion: "4.0.7", answer: FAILED, outcome: "sent" },
])(
  "chunks with a sequence id, to a broker that $broker: $outcome",
  async ({ answer, brokerVersion, outcome }, { own, topic }) => {
    const watched = await own(startProxy(front.url));
    watched.intercept("to-broker", (frame) => {
      const { type, topic: asked, requestId } = decodeFrame(frame);
      if (!answer || type !== "partitions" || !asked.includes("-partition-")) return undefined;
      frame.connection.inject("to-client", encodeCommand({ ...answer, requestId }));
      return "drop";
    });
    const client = await own(connect({ url: watched.url, brokerVersion }));
    const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 1000 } });
    const sending = producer.send({ value: bytes(2500), sequenceId: 1 });
    expect(
      await sending.then(
        () => "sent",
        (error) => error.code,
      ),
    ).toBe(outcome);
  },
);

test("a missing topic or namespace is named at once, and nothing is created or listed", async ({
  broker,
  admin,
  own,
  uniqueName,
}) => {
  const namespace = `public/${uniqueName("closed")}`;
  const topic = `${namespace}/missing`;
  const watched = await own(startProxy(front.url));
  const listings = watched.record("to-broker", "GET_TOPICS_OF_NAMESPACE");
  const client = await own(connect(watched.url));
  await expect(client.createProducer({ topic })).rejects.toEqual(code("TOPIC_NOT_FOUND"));
  await admin.namespaces.create(namespace);
  await expect(client.getPartitions(topic, { createTopic: false })).rejects.toEqual(code("TOPIC_NOT_FOUND"));
  await rest(broker, "POST", `/admin/v2/namespaces/${namespace}/autoTopicCreation`, { allowAutoTopicCreation: false });
  await expect(client.createProducer({ topic })).rejects.toEqual(code("TOPIC_NOT_FOUND"));
  expect(await admin.topics.list(namespace)).toEqual([]);
  expect(listings).toEqual([]);
});

describe.sequential("with a proxy whose brokers go down", () => {
  test.for(["url", "adminUrl"])("a client of its %s moves to the standby, and back", async (kind, { own }) => {
    const standby = await own(startBroker());
    const failover = { secondaries: [standby.url], checkIntervalMs: 50, switchAfterMs: 100, switchBackAfterMs: 100 };
    const options = { url: front[kind], failover, ...QUICK };
    const client = await own(connect(options));
    expect(client.stats().url).toBe(front[kind]);

    behind[kind].refuse();
    behind[kind].cut();
    own({ close: () => behind[kind].accept() });
    await eventually(() => expect(client.stats().url).toBe(standby.url));
    expect((await own(connect(options))).stats().url).toBe(standby.url);

    await behind[kind].accept();
    await eventually(() => expect(client.stats().url).toBe(front[kind]));
  });
});
