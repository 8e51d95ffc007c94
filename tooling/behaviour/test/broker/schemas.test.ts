import { test } from "./fixtures.ts";
import { fullName, rest } from "./wire.ts";

const record = (fields) => JSON.stringify({ type: "record", name: "Order", fields });
const avro = (text) => ({ schema: { name: "", type: "Avro", definition: Buffer.from(text) } });
const versionOf = ({ schemaVersion }) => Number(Buffer.from(schemaVersion).readBigInt64BE());
const pathOf = (topic) => `/admin/v2/schemas/public/default/${topic}/schema`;

const ID = { name: "id", type: "int" };
const NOTE = { name: "note", type: ["null", "string"], default: null };
const NEXT = { name: "next", type: ["null", "Order"], default: null };
const item = (name) => ({ name: "item", type: ["null", { type: "record", name, fields: [ID] }] });
const colour = (symbols, more = {}) => ({ name: "colour", type: { type: "enum", name: "Colour", symbols, ...more } });

test("partitions share versions, and a known schema keeps its own", async ({ broker, wire, topic, expect }) => {
  await rest(broker, "PUT", `${topic}/partitions`, 2);
  const getSchema = (more) => wire.request({ type: "getSchema", topic: fullName(topic), ...more });
  expect((await getSchema({})).error).toBe("TopicNotFound");
  const { reply } = await wire.producer(`${topic}-partition-0`, avro(record([ID])));
  const partition = fullName(`${topic}-partition-0`);
  const evolved = await wire.request({ type: "registerSchema", topic: partition, ...avro(record([ID, NOTE])) });
  const again = await wire.producer(`${topic}-partition-1`, avro(` ${record([ID])}`));
  expect([reply, evolved, again.reply].map(versionOf)).toEqual([0, 1, 0]);
  expect(versionOf(await getSchema({}))).toBe(1);
  const first = await getSchema({ schemaVersion: reply.schemaVersion });
  expect(Buffer.from(first.schema.definition).toString()).toBe(record([ID]));
  expect((await getSchema({ schemaVersion: new Uint8Array() })).error).toBe("IncompatibleSchema");
  expect((await wire.producer(partition)).reply.schemaVersion).toHaveLength(0);
});

test.for([
  ["a new field with a default", [ID], [ID, NOTE], "both"],
  ["a recursive type", [ID, NEXT], [ID, NEXT, NOTE], "both"],
  ["a new symbol", [colour(["A"])], [colour(["A", "B"])], "both"],
  ["a renamed record in a union", [item("Old")], [item("New")], "both"],
  ["a removed field", [ID, NOTE], [NOTE], "consumer"],
  ["a wider number", [ID], [{ ...ID, type: "long" }], "consumer"],
  ["a field made optional", [ID], [{ ...ID, type: ["null", "int"] }], "consumer"],
  ["a new field without a default", [ID], [ID, { name: "x", type: "int" }], "neither"],
  ["an alias", [ID], [{ ...ID, name: "key", aliases: ["id"] }], "consumer"],
  ["a renamed enum", [colour(["A"])], [colour(["A"], { name: "Hue" })], "neither"],
])("who may use a schema that differs by %s", async ([, before, after, who], { wire, topic, expect }) => {
  await wire.producer(topic, avro(record(before)));
  const consumer = await wire.consumer(topic, avro(record(after)));
  const producer = await wire.producer(topic, avro(record(after)));
  expect(consumer.reply.error).toBe(who === "neither" ? "IncompatibleSchema" : undefined);
  expect(producer.reply.error).toBe(who === "both" ? undefined : "IncompatibleSchema");
});

test("a consumer's schema is adopted by an idle topic alone", async ({ broker, wire, topic, uniqueName, expect }) => {
  await wire.consumer(topic, avro(record([ID])));
  expect((await rest(broker, "GET", pathOf(topic))).body).toMatchObject({ version: 0, type: "AVRO" });
  const used = uniqueName();
  await (await wire.producer(used)).send("raw");
  expect((await wire.consumer(used, avro(record([ID])))).reply.error).toBe("IncompatibleSchema");
});

test("REST uploads, refuses, reads and deletes", async ({ broker, topic, expect }) => {
  const upload = (type, schema) => rest(broker, "POST", pathOf(topic), { type, schema, properties: { a: "b" } });
  expect((await upload("JSON", "{")).status).toBe(422);
  expect(await upload("JSON", record([ID]))).toEqual({ status: 200, body: { version: { version: 0 } } });
  expect((await upload("JSON", record([NOTE]))).status).toBe(409);
  expect((await upload("STRING", "")).status).toBe(409);
  const expected = { version: 0, type: "JSON", data: record([ID]), properties: { a: "b" } };
  expect((await rest(broker, "GET", `${pathOf(topic)}/0`)).body).toMatchObject(expected);
  expect((await rest(broker, "DELETE", pathOf(topic))).body).toEqual({ version: 1 });
  expect((await rest(broker, "GET", pathOf(topic))).status).toBe(404);
  expect((await upload("LOCAL_DATE", "")).body).toEqual({ version: { version: 2 } });
});

test("a key/value schema is JSON over REST", async ({ broker, topic, expect }) => {
  const properties = { "key.schema.type": "STRING", "value.schema.type": "AVRO", "kv.encoding.type": "INLINE" };
  const schemaOf = (fields) => ({ key: "", value: JSON.parse(record(fields)) });
  const upload = (fields) =>
    rest(broker, "POST", pathOf(topic), { type: "KEY_VALUE", schema: JSON.stringify(schemaOf(fields)), properties });
  expect((await upload([ID])).status).toBe(200);
  expect((await upload([NOTE])).status).toBe(409);
  expect(JSON.parse((await rest(broker, "GET", pathOf(topic))).body.data)).toEqual(schemaOf([ID]));
});
