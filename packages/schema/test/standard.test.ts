import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { scope, type } from "arktype";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { autoSchema, describeSchema, keyValueSchema, PreciseDate, standardSchema } from "../src/index.ts";
import { cross, decodeBytes, failure, infoOf, roundTrip, thrownBy } from "./registry.ts";

const at = new Date("2024-02-29T12:00:00.123Z");
const definitionOf = (validator) => JSON.parse(String(infoOf(standardSchema(validator)).definition));
const refusal = (validator, value) => thrownBy(() => standardSchema(validator).encode(value));
const field = (validator) => z.object({ a: validator });

describe("the definition", () => {
  const payments = {
    Zod: z.object({
      id: z.string(),
      cents: z.bigint(),
      at: z.date(),
      count: z.int(),
      note: z.string().optional(),
      unit: z.string().default("EUR"),
      state: z.enum(["new", "in-progress"]),
      lines: z.array(z.object({ price: z.number(), gift: z.boolean().nullable() })),
      seen: z.record(z.string(), z.date()),
      hash: z.instanceof(Buffer),
    }),
    Valibot: v.object({
      id: v.string(),
      cents: v.bigint(),
      at: v.date(),
      count: v.pipe(v.number(), v.brand("Count"), v.integer()),
      note: v.optional(v.string()),
      unit: v.optional(v.string(), "EUR"),
      state: v.picklist(["new", "in-progress"]),
      lines: v.array(v.object({ price: v.number(), gift: v.nullable(v.boolean()) })),
      seen: v.record(v.string(), v.date()),
      hash: v.instance(Buffer),
    }),
    ArkType: type({
      id: "string",
      cents: "bigint",
      at: "Date",
      count: "number.integer",
      "note?": "string",
      unit: "string = 'EUR'",
      state: "'new' | 'in-progress'",
      lines: type({ price: "number", gift: "boolean | null" }).array(),
      seen: { "[string]": "Date" },
      hash: type.instanceOf(Buffer),
    }),
  };
  const stored = JSON.parse(readFileSync(new URL("fixtures/standard-version-1.json", import.meta.url), "utf8"));
  const value = {
    ...{ id: "p", cents: 2n ** 63n - 1n, at, count: 2, unit: "EUR", state: "in-progress" },
    ...{ lines: [{ price: 0.5, gift: null }], seen: { web: at }, hash: Buffer.of(1, 255) },
  };

  test.for(Object.entries(payments))("and the payload from %s are those of version 1", ([, validator]) => {
    const schema = standardSchema(validator);
    expect(definitionOf(validator)).toEqual(stored.definition);
    expect(infoOf(schema)).toMatchObject({ type: "Json", properties: stored.properties });
    expect(schema.encode(value)).toBe(stored.payload);
    expect(decodeBytes(schema, stored.payload)).toStrictEqual(value);
  });

  test("is enough for a reader without the validator", async () => {
    const schema = standardSchema(payments.Zod);
    expect(await cross(schema, value, autoSchema())).toStrictEqual({ ...value, count: 2n, note: null });
    expect(describeSchema(infoOf(schema)).fields[2]).toEqual({
      name: "at",
      type: { kind: "timestamp", unit: "millis", local: false },
    });
  });

  test("keeps its names when a field is added before another of the same type", () => {
    const address = z.object({ city: z.string() });
    const before = definitionOf(z.object({ home: address }));
    expect(definitionOf(z.object({ work: address.optional(), home: address })).fields[1]).toEqual(before.fields[0]);
  });

  test("joins the objects of a union into one record", () => {
    const event = z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("paid"), id: z.string(), at: z.date() }),
      z.object({ kind: z.literal("lost"), id: z.int32() }),
    ]);
    expect(definitionOf(event).fields).toEqual([
      { name: "kind", type: "string" },
      { name: "id", type: ["string", "int"] },
      { name: "at", type: ["null", expect.objectContaining({ logicalType: "timestamp-millis" })], default: null },
    ]);
  });

  test.for([
    ["an integer", z.union([z.int(), z.date()]), 1],
    ["a bigint", z.union([z.bigint(), z.date()]), 1n],
  ])("does not call a date a long because it shares its place with %s", async ([, validator, other]) => {
    const schema = standardSchema(field(z.array(validator)));
    expect(describeSchema(infoOf(schema)).fields[0].type).toEqual({ kind: "list", items: { kind: "any" } });
    expect(await roundTrip(schema, { a: [other, at] })).toStrictEqual({ a: [other, at] });
  });

  test("stays small when each object uses the next one twice", () => {
    let validator = z.object({ n: z.number() });
    for (let level = 0; level < 40; level++) validator = z.object({ a: validator, b: validator });
    expect(definitionOf(validator).fields).toHaveLength(2);
  });

  test("leaves a nested object undescribed if Avro cannot name its fields", async () => {
    const validator = z.object({ headers: z.object({ "last-seen": z.date() }) });
    expect(definitionOf(validator).fields[0].type.fields).toEqual([]);
    const sent = { headers: { "last-seen": at } };
    expect(await roundTrip(standardSchema(validator), sent)).toStrictEqual(sent);
  });
});

describe("a recursive validator", () => {
  const zod = z.object({
    at: z.date(),
    get kids() {
      return z.array(zod);
    },
  });
  const zod3 = z3.lazy(() => z3.object({ at: z3.date(), kids: z3.array(zod3) }));
  const valibot = v.object({ at: v.date(), kids: v.array(v.lazy(() => valibot)) });
  const ark = scope({ node: { at: "Date", kids: "node[]" } }).export().node;

  test.for(Object.entries({ zod, zod3, valibot, ark }))("of %s refers to its own record", async ([, validator]) => {
    expect(definitionOf(validator).fields[1].type).toEqual({ type: "array", items: "Value" });
    const read = await roundTrip(standardSchema(validator), { at, kids: [{ at, kids: [], card: "4111" }] });
    expect(read).toStrictEqual({ at, kids: [{ at, kids: [] }] });
  });

  test("may have no object in its cycle", async () => {
    const sent = { a: { list: [1, "two", null, [{}]] } };
    expect(await roundTrip(standardSchema(field(z.json())), sent)).toStrictEqual(sent);
  });

  test("takes 200 levels, and refuses more, as it does a value that holds itself", async () => {
    const chain = z.object({ next: z.lazy(() => chain).optional() });
    const nest = (levels) => (levels === 0 ? {} : { next: nest(levels - 1) });
    expect(await roundTrip(standardSchema(chain), nest(200))).toStrictEqual(nest(200));
    const cycle = { next: {} };
    cycle.next = cycle;
    for (const value of [nest(201), cycle]) {
      expect(refusal(chain, value)).toMatchObject(failure("INVALID_VALUE", "more than 200 levels"));
    }
  });
});

class Account {
  readonly secret = "4111";
  get a() {
    return "from a getter";
  }
}

test.for<[string, unknown, unknown, unknown?]>([
  ["a Set", z.set(z.date()), new Set([at])],
  ["a Map", v.map(v.string(), v.bigint()), new Map([["__proto__", 1n]])],
  ["a tuple", z.tuple([z.bigint(), z.date()], z.string()), [1n, at, "x"]],
  ["what is not finite", v.array(v.union([v.number(), v.nan()])), [Number.NaN, Number.NEGATIVE_INFINITY, -0, 2 ** 70]],
  ["a Date or a string", z.array(z.union([z.string(), z.date()])), [at, "soon"]],
  ["a Date or a number", type("(Date | number)[]"), [at, 5]],
  ["null, missing and undefined", z.array(field(z.string().nullish())), [{ a: null }, {}]],
  ["a key that must be there", type({ a: "string | undefined" }), { a: undefined }],
  ["an instance, as its declared fields", field(z.string()), new Account(), { a: "from a getter" }],
  ["a field with an inherited name", type({ valueOf: "bigint" }), { valueOf: 1n }],
  ["the other keys of a loose object", z.looseObject({ a: z.date() }), { a: at, b: [1] }],
  [
    "a loose record",
    z.looseRecord(z.string().startsWith("x"), field(z.date())),
    { x1: { a: at, card: "4111" }, y: [1] },
    { x1: { a: at }, y: [1] },
  ],
  ["a loose record with numbers as keys", z.looseRecord(z.number(), z.date()), { 1: at, y: "" }],
  [
    "an intersection of loose records",
    z.looseRecord(z.string().startsWith("x"), z.string()).and(z.looseRecord(z.string().startsWith("n"), z.number())),
    { x: "", n: 1, other: true },
  ],
  ["a refined instance", field(z.instanceof(Buffer).refine((bytes) => bytes.length < 9)), { a: Buffer.of(1) }],
  ["a described instance", field(z.instanceof(Date).describe("When").meta({ title: "At" })), { a: at }],
  ["a missing unknown of Zod 3", z3.object({ a: z3.unknown(), b: z3.any() }), {}],
  ["keys of a pattern", type({ "[/^x/]": "Date" }), { x1: at, card: "4111" }, { x1: at }],
  ["an intersection", z.intersection(field(z.date()), z.object({ b: z.bigint() })), { a: at, b: 1n }],
  [
    "an intersection with a union",
    v.intersect([v.object({ a: v.date() }), v.union([v.object({ b: v.bigint() }), v.object({ c: v.date() })])]),
    { a: at, c: at, card: "4111" },
    { a: at, c: at },
  ],
  [
    "the branch that a refinement chooses",
    z.union([field(z.int().max(1)), z.object({ a: z.int(), b: z.date() })]),
    { a: 2, b: at },
  ],
  ["the fuller of two strict branches", z.union([z.strictObject({}), z.strictObject({ a: z.date() })]), { a: at }],
  ["a coerced value", z.tuple([z.coerce.date(), z.coerce.bigint()]), [at.toISOString(), "7"], [at, 7n]],
  ["a transform", field(z.number().transform((n) => n * 2)), { a: 3 }, { a: 6 }],
  ["a morph", type({ a: "string.date.parse" }), { a: at.toISOString() }, { a: at }],
  ["a preprocessed value", z.preprocess((text) => `${text}!`, z.string()), "a", "a!"],
  ["a default that its validator refuses", field(z.string().min(1).default("")), {}, { a: "" }],
  [
    "a default after a transform",
    field(
      z
        .number()
        .transform((n) => n * 2)
        .default(3),
    ),
    {},
    { a: 3 },
  ],
  ["an asynchronous check", field(z.date().refine(async () => true)), { a: at }],
  ["a TypeScript enum", z3.nativeEnum({ A: 0, 0: "A" }), 0],
])("%s comes back", async ([, validator, sent, read = sent]) => {
  const schema = standardSchema(validator);
  expect(await schema.encode(sent)).not.toContain("4111");
  expect(await roundTrip(schema, sent)).toStrictEqual(read);
});

test.for(
  [
    field(z.string().default(randomUUID)),
    field(z.string().default(randomUUID).optional()),
    z3.object({ a: z3.string().default(randomUUID) }),
    v.object({ a: v.optional(v.string(), () => randomUUID()) }),
    type({ a: ["string", "=", () => randomUUID()] }),
  ].map((validator) => [validator]),
)("a default is sent, so that every reader gets the same one: %#", ([validator]) => {
  const schema = standardSchema(validator);
  const payload = schema.encode({});
  expect(payload).toMatch(/^{"a":".{36}"}$/);
  expect(decodeBytes(schema, payload)).toStrictEqual(JSON.parse(payload));
});

test.for<[string, unknown, unknown]>([
  ["value.a: an instance of Date would not be read back", field(z.any()), { a: at }],
  ["value.a[0]: an instance of Account would not", field(z.unknown()), { a: [new Account()] }],
  ["value.a: NaN would not", field(z.custom()), { a: Number.NaN }],
  ["value.a[0]: an instance of Date", type({ a: "Set" }), { a: new Set([at]) }],
  ["value.a[1]: JSON has no undefined", field(z.array(z.int().optional())), { a: [1, undefined] }],
  ["value.a: a bigint must fit", field(z.bigint()), { a: 2n ** 63n }],
  ["value.a: expected a safe integer", v.object({ a: v.pipe(v.number(), v.integer()) }), { a: 1e30 }],
  ["value.a: the Date has digits below a millisecond", field(z.date()), { a: new PreciseDate(1_000_001n) }],
  ["value.a: the Date is invalid", field(z.instanceof(Date)), { a: new Date(Number.NaN) }],
  ["value.a: it would be read back as another type", field(z.string().or(z.date())), { a: at.toISOString() }],
  ["value.a: it would be read back as another type", field(z.number().or(z.bigint())), { a: 5n }],
  ["the fields of several branches", type({ a: "string" }).or({ b: "string" }), { a: "", b: "" }],
  ["value.old: no such field", z.preprocess(({ old }) => ({ a: old }), field(z.int().optional())), { old: 1 }],
  ["Unrecognized key", z.strictObject({}), { a: 1 }],
  ["value.a: my own words", field(z.string("my own words")), { a: 1 }],
  ["value.a: Too small", field(z.string().min(2)), { a: "" }],
  ["JSON cannot hold undefined", z.string().optional(), undefined],
])("a value is refused with: %s", ([text, validator, value]) => {
  expect(refusal(validator, value)).toMatchObject(failure("INVALID_VALUE", text));
});

const endless = () => z.object({ next: z.lazy(endless) });
const foreign = (validator) => ({ "~standard": { ...validator["~standard"], vendor: "other" } });

test.for<[string, unknown, unknown?]>([
  ["value.a.a: JSON cannot hold an instance of URL", field(field(z.instanceof(URL)))],
  ["value.a: JSON cannot hold an instance of URL", field(z.instanceof(URL).describe("Home"))],
  ["value.a: JSON cannot hold Valibot's symbol", v.object({ a: v.symbol() })],
  ["value.a: JSON cannot hold an instance of RegExp", type({ a: "RegExp" })],
  ["value.a: JSON has only strings as the keys", field(z.map(z.number(), z.string()))],
  ["a lazy schema must be known without a value", v.lazy((input) => (input ? v.string() : v.number()))],
  ["the validator has no end", endless()],
  ['the field "a-b" cannot be registered', z.object({ "a-b": z.string() })],
  ["no value but null", z.null()],
  ["for other, pass { definition }", foreign(z.string())],
  ["not a Standard Schema", { validator: z.string() }],
  ["not a Standard Schema", undefined],
  ["then { definition }", z.string(), { definiton: "" }],
  ["the Avro definition", z.string(), { definition: "{" }],
])("a schema is refused with: %s", ([text, validator, options]) => {
  expect(thrownBy(() => standardSchema(validator, options))).toMatchObject(failure("INVALID_SCHEMA", text));
});

describe("what another writer sent", () => {
  const schema = standardSchema(
    z.strictObject({ at: z.date().optional(), note: z.string().nullable(), n: z.number().default(1) }),
  );

  test("may have nulls, fewer fields and more", () => {
    expect(decodeBytes(schema, '{"at":null,"n":null,"new":1}')).toStrictEqual({ note: null, n: 1 });
  });

  test.for([
    ["1709208000123", at],
    ["1709208000.123456789", at],
    ["-1.750000000", new Date(-250)],
    ["1709208000.000000000", new Date(1_709_208_000_000)],
    ['"2024-02-29T13:00:00.123+0100"', at],
  ])("may spell a date as %s", ([json, date]) => {
    expect(decodeBytes(schema, `{"at":${json}}`).at).toStrictEqual(date);
  });

  test.for([
    '"at":"2024-02-29T12:00:00"',
    '"at":"2023-02-29T12:00:00Z"',
    '"at":1e30',
    '"at":1709208000123.5',
    '"n":9007199254740993',
  ])("is not guessed at or rounded: %s", (member) => {
    expect(thrownBy(() => decodeBytes(schema, `{${member}}`))).toMatchObject({ code: "DECODE_FAILED" });
  });
});

describe("with a definition", () => {
  const fields = [
    { name: "count", type: "long" },
    { name: "cents", type: "long" },
    { name: "at", type: { type: "long", logicalType: "timestamp-micros" } },
    { name: "note", type: ["null", "string"], default: null },
    { name: "unit", type: "string", default: "EUR" },
  ];
  const definition = { type: "record", name: "Payment", fields };
  const validator = z.object({
    ...{ count: z.number(), cents: z.bigint(), at: z.date() },
    ...{ note: z.string().optional(), unit: z.string().default("EUR") },
  });
  const sent = { count: 1, cents: 2n, at };

  test.for([
    ["a known", validator],
    ["any other", foreign(validator)],
  ])("%s validator sends its declared fields, and is held to the definition", ([, given]) => {
    const schema = standardSchema(given, { definition });
    expect(JSON.parse(String(infoOf(schema).definition))).toEqual(definition);
    const payload = schema.encode({ ...sent, card: "4111" });
    expect(payload).toBe('{"count":1,"cents":2,"at":"2024-02-29T12:00:00.123Z","unit":"EUR"}');
    expect(decodeBytes(schema, payload)).toStrictEqual({ ...sent, unit: "EUR" });
    expect(thrownBy(() => schema.encode({ ...sent, count: 1.5 }))).toMatchObject(
      failure("INVALID_VALUE", "value.count"),
    );
  });

  test.for([
    ["timestamp-millis", "1709208000123", at],
    ["timestamp-micros", "1709208000123456", at],
    ["timestamp-nanos", "1709208000123456789", at],
    ["timestamp-nanos", "-9100000000000001", new Date(-9_100_000_001)],
    ["local-timestamp-micros", "1709208000123456", at],
    ["date", "19782", new Date("2024-02-29")],
  ])("another writer's %s %s is read in its own unit, at any depth", ([logicalType, count, date]) => {
    const type = { type: logicalType === "date" ? "int" : "long", logicalType };
    const nested = ["null", { type: "map", values: { type: "array", items: ["string", type] } }];
    const schema = standardSchema(z.object({ a: z.date(), b: z.record(z.string(), z.array(z.date())).nullable() }), {
      definition: {
        ...definition,
        fields: Object.entries({ a: type, b: nested }).map(([name, type]) => ({ name, type })),
      },
    });
    expect(decodeBytes(schema, `{"a":${count},"b":{"k":[${count}]}}`)).toStrictEqual({ a: date, b: { k: [date] } });
  });

  test("any other validator gets a timestamp in the definition's unit, and its default", () => {
    const schema = standardSchema(foreign(validator.extend({ unit: z.string() })), { definition });
    expect(decodeBytes(schema, '{"count":1,"cents":2,"at":1709208000123000}')).toStrictEqual({ ...sent, unit: "EUR" });
  });
});

test("it can be either half of a key/value schema", async () => {
  const half = standardSchema(field(z.date()));
  const pair = { key: { a: at }, value: { a: at } };
  expect(await roundTrip(keyValueSchema({ key: half, value: half, encoding: "separated" }), pair)).toStrictEqual(pair);
});
