import { autoSchema, jsonSchema, standardSchema } from "@pulsekit/schema";
import { createTableView } from "@pulsekit/tableview";
import { type } from "arktype";
import * as v from "valibot";
import { expect } from "vitest";
import { z } from "zod";
import { test } from "../sql/fixtures.ts";

const at = new Date("2024-02-29T12:00:00.123Z");
const longId = { type: "record", name: "Order", fields: [{ name: "id", type: "long" }] };

async function firstMessage(client, topic, schema?) {
  return (await client.createReader({ topic, schema, from: "earliest" })).receive();
}

test.for([
  ["a date", z.object({ id: z.date() }), at, undefined],
  ["a bigint", z.object({ id: z.bigint() }), 5n, undefined],
  ["a number with a long definition", z.object({ id: z.number() }), 5, longId],
])("%s is read back by the schema that sent it", async ([, validator, id, definition], { client, uniqueName }) => {
  for (const schema of [jsonSchema({ validator, definition }), standardSchema(validator, { definition })]) {
    const topic = uniqueName();
    await (await client.createProducer({ topic, schema })).send({ value: { id } });
    expect((await firstMessage(client, topic, schema)).value).toStrictEqual({ id });
  }
});

test("a Set is refused by jsonSchema and not stored, and standardSchema reads it back", async ({ client, topic }) => {
  const validator = z.object({ tags: z.set(z.string()) });
  const value = { tags: new Set(["a", "b"]) };
  const plain = await client.createProducer({ topic, schema: jsonSchema({ validator }) });
  await expect(plain.send({ value })).rejects.toMatchObject({
    code: "INVALID_VALUE",
    message: expect.stringContaining("value.tags"),
  });
  await plain.close();
  const schema = standardSchema(validator);
  await (await client.createProducer({ topic, schema })).send({ value });
  expect((await firstMessage(client, topic, schema)).value).toStrictEqual(value);
});

const double = (n) => n * 2;
const libraries = Object.entries({
  Zod: z.object({ n: z.number().transform(double), unit: z.string().default("kg"), payer: z.object({ at: z.date() }) }),
  Valibot: v.object({
    n: v.pipe(v.number(), v.transform(double)),
    unit: v.optional(v.string(), "kg"),
    payer: v.object({ at: v.date() }),
  }),
  ArkType: type({ n: type("number").pipe(double), unit: "string = 'kg'", payer: { at: "Date" } }),
});

test.for(libraries)(
  "with %s, a transform applies once, a default is filled in, and a card number is not published",
  async ([, validator], { client, topic, own }) => {
    const schema = standardSchema(validator);
    const value = { n: 3, card: "4111", payer: { at, card: "4111" } };
    await (await client.createProducer({ topic, schema })).send({ key: "k", value });
    const message = await firstMessage(client, topic, schema);
    expect(String(message.data)).toBe('{"n":3,"unit":"kg","payer":{"at":"2024-02-29T12:00:00.123Z"}}');
    expect(message.value).toStrictEqual({ n: 6, unit: "kg", payer: { at } });
    expect((await own(createTableView(client, { topic, schema }))).get("k")).toStrictEqual(message.value);
  },
);

test("jsonSchema publishes a field that its validator strips, as the manual warns", async ({ client, topic }) => {
  const schema = jsonSchema({ validator: z.object({ n: z.number() }) });
  await (await client.createProducer({ topic, schema })).send({ value: { n: 1, card: "4111" } });
  const message = await firstMessage(client, topic, schema);
  expect({ value: message.value, data: String(message.data) }).toEqual({
    value: { n: 1 },
    data: '{"n":1,"card":"4111"}',
  });
});

test("bytes that Python wrote as text are taken for base64 if they can be, as the manual warns", async ({
  client,
  topic,
}) => {
  const definition = { type: "record", name: "Ping", fields: ["a", "b"].map((name) => ({ name, type: "bytes" })) };
  const schema = jsonSchema({ definition });
  const python = { ...schema, encode: () => '{"a":"ping","b":"ping!"}' };
  await (await client.createProducer({ topic, schema: python })).send({ value: {} });
  expect((await firstMessage(client, topic, schema)).value).toEqual({
    a: Buffer.of(0xa6, 0x29, 0xe0),
    b: Buffer.from("ping!"),
  });
});

const address = z.object({ city: z.string() });
const order = z.object({ id: z.string(), state: z.enum(["new"]), home: address.optional() });

test.for<[string, z.ZodType, object]>([
  ["an optional field", order.extend({ at: z.date().optional() }), {}],
  ["a nullable field", order.extend({ note: z.string().nullable() }), { note: null }],
  ["a field with a default", order.extend({ cents: z.bigint().default(7n) }), { cents: 7n }],
  ["another use of an object, before the first", z.object({ work: address.optional() }).extend(order.shape), {}],
  [
    "an optional field in an object",
    order.extend({ home: address.extend({ zip: z.int().optional() }).optional() }),
    {},
  ],
  ["another value of an enum", order.extend({ state: z.enum(["new", "in-progress"]) }), {}],
])("the broker accepts %s, and old messages are read", async ([, next, added], { client, topic }) => {
  const value = { id: "a", state: "new", home: { city: "Oslo" } };
  await (await client.createProducer({ topic, schema: standardSchema(order) })).send({ value });
  const schema = standardSchema(next);
  await client.createProducer({ topic, schema });
  expect((await firstMessage(client, topic, schema)).value).toStrictEqual({ ...value, ...added });
});

test.for([
  ["a new required field", order.extend({ at: z.date() })],
  ["a new required field in an object", order.extend({ home: address.extend({ zip: z.int() }).optional() })],
  ["another type", order.extend({ id: z.number() })],
  ["the loss of a required field", order.omit({ id: true })],
  ["an optional field that becomes required", order.required()],
])("the broker refuses %s", async ([, next], { client, topic }) => {
  await client.createProducer({ topic, schema: standardSchema(order) });
  await expect(client.createProducer({ topic, schema: standardSchema(next) })).rejects.toMatchObject({
    code: "INCOMPATIBLE_SCHEMA",
  });
});

const tree = z.object({
  é: z.union([z.string(), z.number(), z.array(z.date()), z.array(z.boolean())]),
  extra: z.json(),
  get kids() {
    return z.array(tree);
  },
});

test.for([
  ["recursion, unions and any JSON", tree, { é: [at], extra: { a: [1] }, kids: [{ é: 1, extra: null, kids: [] }] }],
  ["a value that is no object", z.array(z.date()), [at]],
])("the broker takes the definition of %s", async ([, validator, value], { client, topic }) => {
  const schema = standardSchema(validator);
  await (await client.createProducer({ topic, schema })).send({ value });
  expect((await firstMessage(client, topic, schema)).value).toStrictEqual(value);
  expect((await firstMessage(client, topic, autoSchema())).error).toBeUndefined();
});

test("SQL has a typed column for each field of a validator", async ({ publish, rows, topic }) => {
  const common = { at: z.date(), cents: z.bigint(), lines: z.array(z.object({ n: z.int32(), due: z.date() })) };
  const schema = standardSchema(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("paid"), ...common, rate: z.number() }),
      z.object({ kind: z.literal("lost"), ...common, final: z.boolean() }),
    ]),
  );
  const value = { at, cents: 2n ** 53n + 1n, lines: [{ n: 1, due: at }] };
  const sent = [
    { ...value, kind: "paid", rate: 0.5 },
    { ...value, kind: "lost", final: true, at: new Date(0) },
  ];
  await publish(
    topic,
    sent.map((value) => ({ value })),
    { schema },
  );
  const columns = ["kind", "at", "cents", "lines", "rate", "final"].map((name) => `typeof("${name}")`);
  expect(await rows(`select distinct [${columns.join()}] as types from "${topic}"`)).toEqual([
    { types: ["VARCHAR", "TIMESTAMP", "BIGINT", "STRUCT(n INTEGER, due TIMESTAMP)[]", "DOUBLE", "BOOLEAN"] },
  ]);
  expect(await rows(`select "at", cents, lines, rate from "${topic}" where "at" > timestamp '2000-01-01'`)).toEqual([
    { ...value, rate: 0.5 },
  ]);
});

test("SQL has both the integers and the dates of a field that takes either", async ({ publish, rows, topic }) => {
  const schema = standardSchema(z.object({ due: z.int().or(z.date()) }));
  await publish(topic, [{ value: { due: 30 } }, { value: { due: at } }], { schema });
  expect(await rows(`select due->>'$' as due from "${topic}" order by __sequence_id__`)).toEqual([
    { due: "30" },
    { due: at.toISOString() },
  ]);
});

test("in SQL, a message from before a default has NULL, unless a definition states that default", async ({
  publish,
  rows,
  topic,
}) => {
  const before = z.object({ id: z.int() });
  const after = before.extend({ unit: z.string().default("EUR") });
  const units = () => rows(`select unit from "${topic}" order by id`);
  await publish(topic, [{ value: { id: 1 } }], { schema: standardSchema(before) });
  await publish(topic, [{ value: { id: 2 } }], { schema: standardSchema(after) });
  expect(await units()).toEqual([{ unit: null }, { unit: "EUR" }]);

  const unit = { name: "unit", type: ["string", "null"], default: "EUR" };
  const definition = { ...longId, fields: [...longId.fields, unit] };
  await publish(topic, [], { schema: standardSchema(after, { definition }) });
  expect(await units()).toEqual([{ unit: "EUR" }, { unit: "EUR" }]);
});

const event = (paid) =>
  z.discriminatedUnion("kind", [z.object({ kind: z.literal("paid"), ...paid }), z.object({ kind: z.literal("lost") })]);

test.for<[string, z.ZodType, object, z.ZodType]>([
  ["a required field in one branch of a union", event({}), { kind: "paid" }, event({ at: z.date() })],
  ["a date that becomes an integer", z.object({ at: z.date() }), { at }, z.object({ at: z.int() })],
])("the broker misses %s, as the manual warns", async ([, before, value, after], { client, publish, topic }) => {
  await publish(topic, [{ value }], { schema: standardSchema(before) });
  await publish(topic, [], { schema: standardSchema(after) });
  expect((await firstMessage(client, topic, standardSchema(after))).error).toMatchObject({ code: "DECODE_FAILED" });
});

test("a topic of jsonSchema moves to standardSchema, producers first", async ({ client, publish, topic }) => {
  const validator = z.object({ at: z.date() });
  const schema = standardSchema(validator);
  await (await client.createProducer({ topic, schema: jsonSchema({ validator }) })).send({ value: { at } });
  await expect(firstMessage(client, topic, schema)).rejects.toMatchObject({ code: "INCOMPATIBLE_SCHEMA" });
  await publish(topic, [], { schema });
  expect((await firstMessage(client, topic, schema)).value).toStrictEqual({ at });
});
