import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { connect } from "@pulsekit/client";
import { primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { test } from "#harness";

const ignore = () => {};

async function connectLogged(broker, own) {
  const warnings = [];
  const warn = ({ code }, message) => code === "IGNORED_OPTION" && warnings.push(message);
  const logger = { debug: ignore, info: ignore, warn, error: ignore };
  return { client: await own(connect({ url: broker.url, logger })), warnings };
}

test("a program with misspelt options runs to its end, and hears of each once", async ({ broker, topic }) => {
  const program = `
    import { createAdmin } from "@pulsekit/admin";
    import { createBus, pulsarTransport } from "@pulsekit/bus";
    import { connect } from "@pulsekit/client";
    const [url, adminUrl, topic] = process.argv.slice(1);
    const client = await connect(url);
    const bus = await createBus({ transport: pulsarTransport(client), service: { name: "a" }, monitorAgent: false });
    await bus.serve(topic + ":echo", (_, responder) => responder.send({ body: "pong" }));
    for (const name of [topic + "-1", topic + "-2"]) {
      const admin = createAdmin({ url: adminUrl, token: "hunter2" });
      await admin.topics.create(name, { partition: 4 });
      const { body } = await bus.requester.request(topic + ":echo", {}, { timeoutMs: 50, responseTimeoutMs: 30000 });
      console.log(await admin.topics.getPartitionCount(name), body);
    }
    await bus.close();
    await client.close();`;
  const args = ["--input-type=module", "-e", program, broker.url, broker.adminUrl, topic];
  // Nothing else of the environment, which could turn warnings off.
  const env = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  expect(stdout).toBe("0 pong\n0 pong\n");
  expect(stderr.match(/(?<=\[IGNORED_OPTION\] PulsekitWarning: ).*/g)).toEqual([
    'createAdmin has no option "token", and ignores it. It belongs under auth, as in { url, auth: { token } }',
    'topics.create has no option "partition", and ignores it. Did you mean "partitions"?',
    'request has no option "timeoutMs", and ignores it. Did you mean "responseTimeoutMs"?',
  ]);
});

test("each method of the client warns its logger of an unknown option, and goes on", async ({ broker, own, topic }) => {
  const { client, warnings } = await connectLogged(broker, own);
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic });
  const reader = await client.createReader({ topic, from: "earliest" });
  const message = () => producer.send({ value: "a" }).then(() => consumer.receive());
  const calls = {
    getPartitions: (options) => client.getPartitions(topic, options),
    listTopics: (options) => client.listTopics("public/default", options),
    getSchema: (options) => client.getSchema(topic, options),
    send: (options) => producer.send({ value: "a" }, options),
    flush: (options) => producer.flush(options),
    receive: (options) => consumer.receive(options),
    ack: async (options) => consumer.ack(await message(), options),
    ackCumulative: async (options) => consumer.ackCumulative(await message(), options),
    ackAndWait: async (options) => consumer.ackAndWait(await message(), options),
    hasMessageAvailable: (options) => reader.hasMessageAvailable(options),
    lastMessageIds: (options) => reader.lastMessageIds(options),
    commit: async (options) => (await client.beginTransaction()).commit(options),
    abort: async (options) => (await client.beginTransaction()).abort(options),
    unsubscribe: (options) => consumer.unsubscribe(options),
  };
  await client.transaction(ignore, { timeoutMs: 30_000 });
  for (const call of Object.values(calls)) await call({ odd: 1 });
  expect(warnings.map((warning) => warning.split(",")[0])).toEqual(
    Object.keys(calls).map((name) => `${name} has no option "odd"`),
  );
});

test("a misspelt field of a message is named, but a received one can be sent on", async ({ broker, own, topic }) => {
  const { client, warnings } = await connectLogged(broker, own);
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic });
  await producer.send({ value: "a", deliverAfter: 60_000, partitionKey: "k" });
  await producer.send(await consumer.receive());
  expect(warnings).toEqual([
    'The message of send has no option "deliverAfter", and ignores it. Did you mean "deliverAfterMs"?',
    'The message of send has no option "partitionKey", and ignores it. Did you mean "key"?',
  ]);
});

test('the text "false" acks no earlier message, and creates no topic', async ({ client, topic, uniqueName }) => {
  const consumer = await client.subscribe({ topic, subscription: "s" });
  const producer = await client.createProducer({ topic, batching: false });
  for (const value of ["a", "b"]) await producer.send({ value });
  await consumer.receive();
  await consumer.ackAndWait(await consumer.receive(), { cumulative: "false" });
  await consumer.close();
  const next = await client.subscribe({ topic, subscription: "s" });
  await producer.send({ value: "c" });
  expect((await next.receive()).data.toString()).toBe("a");
  await expect(client.getPartitions(uniqueName(), { createTopic: "false" })).rejects.toMatchObject({
    code: "TOPIC_NOT_FOUND",
  });
});

test("a schema's version may be given as a number", async ({ client, topic }) => {
  await client.createProducer({ topic, schema: primitiveSchema("String") });
  expect((await client.getSchema(topic, { version: 0 })).type).toBe("String");
  expect(await client.getSchema(topic, { version: 1 })).toBeUndefined();
});
