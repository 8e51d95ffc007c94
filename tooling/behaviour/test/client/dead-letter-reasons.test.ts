import { generateKeyPairSync } from "node:crypto";
import { autoSchema, avroSchema, jsonSchema, primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { bytes, code, readAll, take, takeOne, test } from "./support.ts";

const subscription = "s";
const record = (name, type) => ({ type: "record", name, fields: [{ name: "v", type }] });

/** Dead-letters one message that has these properties, and gives the letter's. */
async function propertiesAfter({ client, topic }, deadLetter, options, properties) {
  const consumer = await client.subscribe({ topic, subscription, deadLetter });
  await (await client.createProducer({ topic })).send({ key: "card", value: "x", properties });
  await consumer.deadLetter(await takeOne(consumer), options);
  const [letter, another] = await readAll(client, `${topic}-s-DLQ`);
  expect(another).toBeUndefined();
  return letter.properties;
}

test("deadLetter moves a message at once, and replaces an older reason", async ({ client, topic, backlogIs }) => {
  const older = { FAILURE_REASON: "older", FAILURE_TIME: "2020-01-01T00:00:00.000Z", colour: "red" };
  const properties = await propertiesAfter({ client, topic }, true, { reason: "no such customer" }, older);
  expect(properties).toMatchObject({ FAILURE_REASON: "no such customer", REAL_SUBSCRIPTION: "s", colour: "red" });
  expect(properties.FAILURE_TIME).not.toBe(older.FAILURE_TIME);
  await backlogIs(0);
});

test("a long reason is cut to 1 KiB, between characters", async ({ client, topic }) => {
  const { FAILURE_REASON } = await propertiesAfter({ client, topic }, true, { reason: "😀".repeat(3_000_000) });
  expect(FAILURE_REASON).toBe(`${"😀".repeat(255)}…`);
});

test.for([
  ["changes it", (reason, { key }) => `${key}: ${reason.replace(/\d/g, "*")}`, "card: **** is blocked"],
  ["drops it", () => undefined, undefined],
  ["throws", (reason) => JSON.parse(reason), "deadLetter.redact threw"],
  ["is async", async (reason) => reason, "deadLetter.redact did not return a string"],
])("no secret is stored when redact %s", async ([, redact, expected], { client, topic }) => {
  const older = { FAILURE_REASON: "4111 was blocked before" };
  const properties = await propertiesAfter({ client, topic }, { redact }, { reason: "4111 is blocked" }, older);
  expect(properties.FAILURE_REASON).toBe(expected);
});

test("a message that runs out of nacks or of retries says so", async ({ client, topic }) => {
  const options = { topic, subscription, nackDelayMs: 0, retry: true, deadLetter: { maxRedeliveries: 0 } };
  const consumer = await client.subscribe({ ...options, type: "shared" });
  const producer = await client.createProducer({ topic });
  for (const key of ["nack", "retry", "reason"]) await producer.send({ key, value: "x" });
  const [nacked, retried, explained] = await take(consumer, 3);
  consumer.nack(nacked);
  await consumer.reconsumeLater(retried, { delayMs: 0 });
  await consumer.reconsumeLater(explained, { delayMs: 0, reason: "declined" });
  await eventually(() => consumer.stats().deadLetteredMessages === 3);
  const letters = await readAll(client, `${topic}-s-DLQ`);
  expect(Object.fromEntries(letters.map(({ key, properties }) => [key, properties.FAILURE_REASON]))).toEqual({
    nack: "No delivery was acked, and maxRedeliveries is 0",
    retry: "No retry is left, as maxRedeliveries is 0",
    reason: "declined",
  });
});

test("deadLetter is refused without a policy, and the message stays", async ({ client, topic, backlogIs }) => {
  const consumer = await client.subscribe({ topic, subscription });
  await (await client.createProducer({ topic })).send({ value: "x" });
  await expect(consumer.deadLetter(await takeOne(consumer))).rejects.toEqual(code("INVALID_OPTION"));
  await consumer.close();
  await backlogIs(1);
});

const WRITERS = [
  [avroSchema(record("A", "int")), { v: 1 }],
  [avroSchema(record("B", "string")), { v: "two" }],
  [jsonSchema({ definition: record("C", "long") }), { v: 3n }],
  [primitiveSchema("Double"), 4.5],
];

test.for([[[0, 1, 2, 3]], [[3, 2, 1, 0]], [[2, 0, 3, 1]]])(
  "letters of clashing schemas share one topic in the order %j, and each is decoded as it was written",
  async ([order], { client, topic }) => {
    const topics = WRITERS.map((_, index) => `${topic}-${index}`);
    const dead = `${topic}-dead`;
    const consumer = await client.subscribe({ topic: topics, subscription, deadLetter: { topic: dead } });
    for (const index of order) {
      const [schema, value] = WRITERS[index];
      await (await client.createProducer({ topic: topics[index], schema })).send({ value });
      await consumer.deadLetter(await takeOne(consumer));
    }
    const letters = await readAll(client, dead, { schema: autoSchema() });
    expect(letters.map(({ value }) => value)).toEqual(order.map((index) => WRITERS[index][1]));
    expect(letters.map(({ schemaVersion }) => schemaVersion !== undefined)).toEqual([true, false, false, false]);
    expect(letters[0].properties).not.toHaveProperty("ORIGIN_SCHEMA_VERSION");
    expect(letters[1].properties).toMatchObject({
      ORIGIN_SCHEMA_TOPIC: `persistent://public/default/${topics[order[1]]}`,
      ORIGIN_SCHEMA_VERSION: "0",
    });
  },
);

test("a chunked, compressed and encrypted message passes a retry topic that refuses its schema", async ({
  client,
  topic,
}) => {
  const pair = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const encryption = { keys: ["k"], publicKey: () => pair.publicKey };
  const decryption = { privateKey: () => pair.privateKey };
  const schema = avroSchema(record("Scan", "bytes"));
  await client.createProducer({ topic: `${topic}-s-RETRY`, schema: primitiveSchema("Double") });
  const options = { topic, subscription, schema, decryption, retry: true, deadLetter: { maxRedeliveries: 1 } };
  const consumer = await client.subscribe({ ...options, type: "shared" });
  const producer = await client.createProducer({ topic, schema, encryption, compression: "zstd", chunking: true });
  const value = { v: bytes(6_000_000) };
  await producer.send({ value });

  await consumer.reconsumeLater(await takeOne(consumer), { delayMs: 0 });
  const retried = await takeOne(consumer);
  expect(retried.schemaVersion).toBeUndefined();
  expect(retried.value.v.equals(value.v)).toBe(true);
  await consumer.reconsumeLater(retried, { delayMs: 0, reason: "unreadable scan" });

  const [letter] = await readAll(client, `${topic}-s-DLQ`, { schema, decryption });
  expect(letter.value.v.equals(value.v)).toBe(true);
  expect(letter.encryption).toMatchObject({ decrypted: true });
  expect(letter.schemaVersion).toBeDefined();
  expect(letter.properties.FAILURE_REASON).toBe("unreadable scan");
  expect(letter.properties).not.toHaveProperty("ORIGIN_SCHEMA_TOPIC");
});

test("a sender cannot have another topic's schema registered for the dead letters", async ({ client, topic }) => {
  const other = await client.createProducer({ topic: `${topic}-other`, schema: primitiveSchema("Double") });
  const forged = { ORIGIN_SCHEMA_TOPIC: other.topic, ORIGIN_SCHEMA_VERSION: "0" };
  await propertiesAfter({ client, topic }, true, {}, forged);
  expect(await client.getSchema(`${topic}-s-DLQ`)).toBeUndefined();
});
