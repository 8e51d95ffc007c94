import { randomBytes } from "node:crypto";
import { primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { jsonLines, test } from "./run-cli.ts";

/** Nacks until `count` messages are dead letters. */
async function giveUpOn(consumer, count) {
  const stop = new AbortController();
  let left = count;
  consumer.on("deadLettered", () => --left === 0 && stop.abort());
  await consumer.run(() => Promise.reject(new Error("no")), { signal: stop.signal });
}

const FAILING = {
  subscription: "billing",
  type: "shared",
  nackDelayMs: 10,
  deadLetter: { maxRedeliveries: 1 },
} as const;

test("letters of all partitions are listed with their origin, and replayed once", async ({
  pulsekit,
  client,
  admin,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 2 });
  const consumer = await client.subscribe({ topic, ...FAILING });
  const producer = await client.createProducer({ topic, batching: false, chunking: true });
  const large = randomBytes(6_000_000);
  const id = await producer.send({ key: "a", value: "small", properties: { trace: "1" }, eventTime: 7 });
  await producer.send({ key: "b", value: large });
  await giveUpOn(consumer, 2);

  const source = [topic, "--subscription", "billing"];
  const listed = await pulsekit(["dlq", "list", ...source]);
  expect(listed).toMatchObject({ code: 0, stderr: "2 dead letters\n" });
  expect(listed.stdout).toMatch(new RegExp(`Z +a +5 +${topic}-partition-1 +billing +${id.toString()}\n`));
  expect(listed.stdout).toMatch(new RegExp(`Z +b +6000000 +${topic}-partition-0 `));

  expect(await pulsekit(["dlq", "replay", ...source])).toMatchObject({ code: 0, stderr: "Replayed 2 dead letters\n" });
  const again = [await consumer.receive(), await consumer.receive()].sort((x, y) => x.key.localeCompare(y.key));
  expect(again[0]).toMatchObject({ value: Buffer.from("small"), eventTime: 7, redeliveryCount: 0 });
  expect(again[0].properties).toEqual({ trace: "1" });
  expect(again[1].data.equals(large)).toBe(true);
  expect(await pulsekit(["dlq", "list", ...source, "--wait", "300"])).toEqual({
    code: 0,
    stdout: "",
    stderr: "0 dead letters\n",
  });
});

test("--to and --count choose what goes where, and the schema goes along", async ({
  pulsekit,
  client,
  topic,
  uniqueName,
}) => {
  const schema = primitiveSchema("Int32");
  const consumer = await client.subscribe({ topic, schema, ...FAILING });
  const producer = await client.createProducer({ topic, schema });
  for (const value of [1, 2]) {
    await producer.send({ value });
    await giveUpOn(consumer, 1);
  }
  const [letters, target] = [`${topic}-billing-DLQ`, uniqueName()];
  expect(await pulsekit(["dlq", "replay", letters, "--to", target, "--count", "1"])).toMatchObject({ code: 0 });
  expect(jsonLines((await pulsekit(["consume", target, "--to-end"])).stdout)).toMatchObject([{ value: 1 }]);
  const { stdout } = await pulsekit(["dlq", "list", letters, "--format", "ndjson"]);
  expect(jsonLines(stdout)).toMatchObject([{ value: 2, properties: { REAL_SUBSCRIPTION: "billing" } }]);
});

test("a letter that cannot be replayed stays", async ({ pulsekit, client, admin, topic, uniqueName }) => {
  const closed = uniqueName();
  await admin.topics.create(closed);
  await admin.topics.terminate(closed);
  const producer = await client.createProducer({ topic, batching: false });
  for (const properties of [{}, { REAL_TOPIC: "public/elsewhere/t" }, { REAL_TOPIC: closed }]) {
    await producer.send({ value: "x", properties });
  }
  const { code, stderr } = await pulsekit(["dlq", "replay", topic]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/not name its origin.*another namespace.*terminated.*Replayed 0.*3 dead letters could not/is);
  await eventually(async () => (await admin.topics.stats(topic)).subscriptions["dead-letters"].msgBacklog === 3);
});
