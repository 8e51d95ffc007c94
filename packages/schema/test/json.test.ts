import type { Schema } from "@pulsekit/contracts";
import fc from "fast-check";
import { expect, expectTypeOf, test } from "vitest";
import { z } from "zod";
import { describeSchema, jsonSchema } from "../src/index.ts";
import { decodeBytes, failure, infoOf, roundTrip, thrownBy } from "./registry.ts";

const definition = {
  type: "record",
  name: "Reading",
  fields: [
    { name: "id", type: "long" },
    { name: "level", type: "double" },
    { name: "raw", type: ["null", "bytes"] },
    { name: "unit", type: "string", default: "m" },
  ],
} as const;

test("integers beyond 2^53 keep their digits, and nothing else changes", () => {
  const text =
    '{"a":[9007199254740993,-9223372036854775808,9007199254740991],"b":"12345678901234567\\"1234567890123456789"}';
  const value = decodeBytes(jsonSchema(), text);
  expect(value).toStrictEqual({
    a: [9007199254740993n, -9223372036854775808n, 9007199254740991],
    b: '12345678901234567"1234567890123456789',
  });
  expect(jsonSchema().encode(value)).toBe(text);
  expect(decodeBytes(jsonSchema(), "[0.12345678901234567890,12345678901234567890e1]")).toStrictEqual([
    0.12345678901234568, 123456789012345680000,
  ]);
});

test("any JSON value, with large integers in it, comes back the same", async () => {
  const large = fc.bigInt(-(2n ** 70n), 2n ** 70n).filter((n) => !Number.isSafeInteger(Number(n)));
  const plain = fc.jsonValue().map((value): unknown => JSON.parse(JSON.stringify(value)));
  const values = fc.array(fc.oneof(plain, large, fc.constant(1e20), fc.stringMatching(/^[\d"\\]{16,30}$/)));
  await fc.assert(
    fc.asyncProperty(values, async (value) => {
      expect(await roundTrip(jsonSchema(), value)).toStrictEqual(value);
    }),
    { seed: 12 },
  );
});

test.each(["{", "{12345678901234567890:1}", "012345678901234567890", Buffer.of(0x22, 0xe9, 0x22)])(
  "%s does not decode",
  (payload) => {
    expect(thrownBy(() => decodeBytes(jsonSchema(), payload))).toMatchObject(failure("DECODE_FAILED", "as JSON"));
  },
);

test("without a definition nothing is registered", () => {
  expect(jsonSchema().info).toBeUndefined();
  expect(thrownBy(() => jsonSchema().encode(undefined))).toMatchObject(failure("INVALID_VALUE", "undefined"));
});

test("a definition gives the types that JSON lacks, in Java's spelling", () => {
  const schema = jsonSchema({ definition });
  expectTypeOf(schema).toEqualTypeOf<Schema<{ id: bigint; level: number; raw: Buffer | null; unit: string }>>();
  const value = { id: 7n, level: Number.NaN, raw: Buffer.of(1, 2, 255), unit: "km" };
  const text = '{"id":7,"level":"NaN","raw":"AQL/","unit":"km"}';
  expect(schema.encode(value)).toBe(text);
  expect(decodeBytes(schema, text)).toStrictEqual(value);
  expect(decodeBytes(schema, '{"id":1,"level":2,"new":3}')).toStrictEqual({
    id: 1n,
    level: 2,
    raw: null,
    unit: "m",
    new: 3,
  });
  expect(thrownBy(() => schema.encode({ ...value, level: "high" as never }))).toMatchObject(
    failure("INVALID_VALUE", "value.level: expected a number, found 'high'"),
  );
});

test("what Java writes against its own definition is described as any", () => {
  const fields = [
    { name: "at", type: ["null", { type: "long", logicalType: "timestamp-micros" }] },
    { name: "price", type: { type: "string", "java-class": "java.math.BigDecimal" } },
    { name: "old", type: { type: "record", name: "Date", namespace: "java.util", fields: [] } },
    { name: "older", type: "java.util.Date" },
  ];
  const schema = jsonSchema({ definition: { type: "record", name: "R", fields } as object });
  expect(describeSchema(infoOf(schema))).toStrictEqual({
    kind: "record",
    fields: fields.map(({ name }) => ({ name, type: { kind: "any" } })),
  });
  const value = { at: 5.123456, price: 1.5, old: 5, older: 4 };
  expect(decodeBytes(schema, JSON.stringify(value))).toStrictEqual(value);
});

test("a declared decimal that a number would round is its exact text", () => {
  const decimal = { type: "string", "java-class": "java.math.BigDecimal" };
  const fields = [
    { name: "all", type: { type: "array", items: ["null", decimal] } },
    { name: "by", type: { type: "map", values: { type: "bytes", logicalType: "decimal", precision: 30, scale: 2 } } },
    { name: "rate", type: "double" },
  ];
  const schema = jsonSchema({ definition: { type: "record", name: "R", fields } });
  const long = "12345678901234567.89";
  const text = `{"all":[${long},9.50,null,0.30000000000000004,1E+999,9007199254740993],"by":{"a":-${long}},"rate":${long}}`;
  expect(decodeBytes(schema, text)).toStrictEqual({
    all: [long, 9.5, null, 0.1 + 0.2, "1E+999", 2n ** 53n + 1n],
    by: { a: `-${long}` },
    rate: Number(long),
  });
});

test("a validator checks both directions and gives the type", () => {
  const schema = jsonSchema({ validator: z.object({ user: z.object({ age: z.number() }) }) });
  expectTypeOf(schema).toEqualTypeOf<Schema<{ user: { age: number } }>>();
  expect(decodeBytes(schema, '{"user":{"age":3},"other":1}')).toStrictEqual({ user: { age: 3 } });
  expect(thrownBy(() => decodeBytes(schema, '{"user":{}}'))).toMatchObject(failure("DECODE_FAILED", "value.user.age"));
  expect(thrownBy(() => schema.encode({} as never))).toMatchObject(failure("INVALID_VALUE", "value.user"));
});

test("a validator's transform applies once", async () => {
  expect(await roundTrip(jsonSchema({ validator: z.number().transform((n) => n * 2) }), 3)).toBe(6);
});

test("a validator may be asynchronous", async () => {
  const schema = jsonSchema({ validator: z.string().refine(async (text) => text === "good") });
  expect(await roundTrip(schema, "good")).toBe("good");
  await expect(schema.encode("bad")).rejects.toMatchObject({ code: "INVALID_VALUE" });
  await expect(decodeBytes(schema, '"bad"')).rejects.toMatchObject({ code: "DECODE_FAILED" });
});

test.each([z.string(), definition, { validator: {} }, { definition: "{" }])(
  "misplaced options are refused",
  (options) => {
    expect(thrownBy(() => jsonSchema(options as never))).toMatchObject({ code: "INVALID_SCHEMA" });
  },
);

test("a validator is offered the type that JSON lacks, where it refuses what JSON has", async () => {
  const validator = z.object({ at: z.array(z.date()), cents: z.bigint(), text: z.string() });
  const value = { at: [new Date(5)], cents: 1n, text: new Date(5).toISOString() };
  expect(await roundTrip(jsonSchema({ validator }), value)).toStrictEqual(value);
  expect(thrownBy(() => decodeBytes(jsonSchema({ validator }), '{"at":[],"cents":1,"text":5}'))).toMatchObject(
    failure("DECODE_FAILED", "as JSON: value.text: Invalid input: expected string, received number."),
  );

  const narrow = z.object({ id: z.number(), level: z.number(), raw: z.instanceof(Buffer).optional() });
  expect(await roundTrip(jsonSchema({ validator: narrow, definition }), { id: 1, level: 2 })).toStrictEqual({
    id: 1,
    level: 2,
  });
});

test("what a validator accepts in its JSON form is read in that form", async () => {
  const schema = jsonSchema({ validator: z.object({ a: z.any(), b: z.date().or(z.string()) }) });
  const text = new Date(5).toISOString();
  expect(await roundTrip(schema, { a: new Date(5), b: new Date(5) })).toStrictEqual({ a: text, b: text });
});

test.for([
  [z.set(z.string()), new Set(["a"])],
  [z.map(z.string(), z.string()), new Map([["a", "b"]])],
  [z.array(z.string().optional()), [undefined]],
])("a value that its own validator could not read is refused: %#", ([part, a]) => {
  expect(thrownBy(() => jsonSchema({ validator: z.object({ a: part }) }).encode({ a }))).toMatchObject(
    failure("INVALID_VALUE", "it would not be read back from its JSON (value.a"),
  );
});

test.for([5n, 2n ** 53n - 1n, 2n ** 53n, 2n ** 53n + 1n, -(2n ** 63n)])("the long %s keeps its digits", (long) => {
  const schema = jsonSchema({ definition: { type: "array", items: "long" } });
  expect(schema.encode([1, long])).toBe(`[1,${long}]`);
});
