import { autoSchema, avroSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { heard, readAll, take, takeOne } from "../../test/client/support.ts";
import { test } from "./policies.ts";

const subscription = "s";
const version = (...fields) => avroSchema({ type: "record", name: "Order", fields });
const [id, city] = [
  { name: "id", type: "int" },
  { name: "city", type: "string" },
];
// Each can read the one before it, and not the one after it.
const VERSIONS = [
  [version(city, { name: "cents", type: "int" }, id), { city: "Oslo", cents: 250, id: 0 }],
  [version(city, id), { city: "Bergen", id: 1 }],
  [version(id), { id: 2 }],
];
const [[oldest], , [newest]] = VERSIONS;

async function writeVersions(client, topic) {
  for (const [schema, value] of VERSIONS) await (await client.createProducer({ topic, schema })).send({ value });
}

test.for([
  [
    [0, 1, 2],
    [true, true, true],
  ],
  [
    [2, 1, 0],
    [true, false, false],
  ],
  [
    [1, 0, 2],
    [true, false, true],
  ],
])(
  "versions that die in the order %j all move under BACKWARD",
  async ([order, keepsSchema], { client, rest, topicUnder }) => {
    const { namespace, topic } = await topicUnder({});
    await rest("PUT", `namespaces/${namespace}/schemaCompatibilityStrategy`, "BACKWARD");
    const consumer = await client.subscribe({ topic, subscription, type: "shared", deadLetter: true });
    await writeVersions(client, topic);
    const messages = await take(consumer, 3);
    for (const index of order) await consumer.deadLetter(messages[index]);

    const dead = `${topic}-s-DLQ`;
    const letters = await readAll(client, dead, { schema: autoSchema() });
    expect(letters.map(({ value }) => value)).toEqual(order.map((index) => VERSIONS[index][1]));
    expect(letters.map(({ schemaVersion }) => schemaVersion !== undefined)).toEqual(keepsSchema);
    const typed = await client.subscribe({ topic: dead, subscription: "typed", from: "earliest", schema: newest });
    expect((await take(typed, 3)).map(({ value }) => value)).toEqual(order.map((index) => ({ id: index })));
  },
);

test("where no schema may be added, a typed consumer still retries, dead-letters and reads its letters", async ({
  client,
  rest,
  topicUnder,
}) => {
  const { namespace, topic } = await topicUnder({});
  await rest("PUT", `namespaces/${namespace}/schemaCompatibilityStrategy`, "BACKWARD");
  await writeVersions(client, topic);
  await rest("POST", `namespaces/${namespace}/isAllowAutoUpdateSchema`, false);
  const typed = { schema: newest, from: "earliest" };
  const consumer = await client.subscribe({
    topic,
    subscription,
    ...typed,
    retry: true,
    deadLetter: { maxRedeliveries: 1 },
  });
  const seen = [];
  void consumer.run((message) => Promise.reject(new Error(`call ${seen.push(message.value.id)}`)), {
    reconsumeLater: { delayMs: 0 },
  });
  await eventually(() => consumer.stats().deadLetteredMessages === 3);
  const sorted = (ids) => ids.toSorted((a, b) => a - b);
  expect(sorted(seen)).toEqual([0, 0, 1, 1, 2, 2]);

  const dead = `${topic}-s-DLQ`;
  const consumed = await take(await client.subscribe({ topic: dead, subscription: "typed", ...typed }), 3);
  for (const letters of [consumed, await readAll(client, dead, typed)]) {
    expect(sorted(letters.map(({ value }) => value.id))).toEqual([0, 1, 2]);
    for (const { value, properties } of letters)
      expect(properties).toMatchObject({ ORIGIN_SCHEMA_TOPIC: topic, ORIGIN_SCHEMA_VERSION: String(value.id) });
  }
});

test("where a copy without a schema is refused too, the message stays and the error names the policy", async ({
  client,
  admin,
  topicUnder,
}) => {
  const { topic } = await topicUnder({ schemaValidationEnforced: true });
  const dead = `${topic}-s-DLQ`;
  await client.createProducer({ topic: dead, schema: version(city) });
  const consumer = await client.subscribe({ topic, subscription, type: "shared", deadLetter: true, nackDelayMs: 0 });
  const errors = heard(consumer, "error");
  await (await client.createProducer({ topic, schema: newest })).send({ value: { id: 2 } });
  const refusal = { code: "REPUBLISH_FAILED", message: expect.stringContaining("policy schemaValidationEnforced") };
  await expect(consumer.deadLetter(await takeOne(consumer))).rejects.toMatchObject(refusal);

  const stop = new AbortController();
  const fail = () => Promise.reject(new Error("refused"));
  consumer.on("error", ({ code }) => code === "REPUBLISH_FAILED" && stop.abort());
  await consumer.run(fail, { retries: { attempts: 1 }, signal: stop.signal });
  expect(errors.slice(0, 2)).toMatchObject([{ code: "HANDLER_FAILED" }, refusal]);
  expect((await admin.topics.stats(topic)).subscriptions.s.msgBacklog).toBe(1);
  expect(await readAll(client, dead)).toEqual([]);
  await expect(client.createReader({ topic: dead, schema: oldest })).rejects.toMatchObject({
    code: "INCOMPATIBLE_SCHEMA",
  });
});
