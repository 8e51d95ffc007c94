import avsc from "avsc";
import fc from "fast-check";
import { describe, expect, expectTypeOf, test } from "vitest";
import { avroSchema, describeSchema, jsonSchema } from "../src/index.ts";
import { cross, decodeBytes, FakeRegistry, failure, infoOf, roundTrip, thrownBy } from "./registry.ts";

const record = (...fields: object[]) => avroSchema<Record<string, unknown>>({ type: "record", name: "R", fields });
const holding = (type: unknown) => record({ name: "v", type });

const order = avroSchema({
  type: "record",
  name: "Order",
  namespace: "shop",
  fields: [
    { name: "id", type: "long" },
    { name: "note", type: ["null", "string"], default: null },
    { name: "state", type: { type: "enum", name: "State", symbols: ["NEW", "PAID"] } },
    { name: "hash", type: { type: "fixed", name: "Hash", size: 2 } },
    { name: "tags", type: { type: "map", values: "bytes" } },
    {
      name: "lines",
      type: { type: "array", items: { type: "record", name: "Line", fields: [{ name: "n", type: "int" }] } },
    },
  ],
});
const value = {
  id: -(2n ** 52n) - 3n,
  note: null,
  state: "PAID" as const,
  hash: Buffer.of(1, 2),
  tags: { a: Buffer.of(3) },
  lines: [{ n: 1 }, { n: -2 }],
};

test("values are plain objects of the inferred type", async () => {
  expectTypeOf(await roundTrip(order, value)).toEqualTypeOf<{
    id: bigint;
    note: string | null;
    state: "NEW" | "PAID";
    hash: Buffer;
    tags: Record<string, Buffer>;
    lines: { n: number }[];
  }>();
  const decoded = await roundTrip(order, value);
  expect(decoded).toStrictEqual(value);
  expect(decoded.hash.buffer.byteLength).toBe(2);
});

test("every long is exact, and written as avsc writes those that it can", async () => {
  const schema = holding("long");
  const reference = avsc.Type.forSchema("long");
  await fc.assert(
    fc.asyncProperty(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(0n, 63n), async (full, shift) => {
      const v = full >> shift;
      expect(await roundTrip(schema, { v })).toStrictEqual({ v });
      const small = Number(BigInt.asIntN(52, v));
      expect(schema.encode({ v: small })).toStrictEqual(reference.toBuffer(small));
    }),
    { seed: 12, numRuns: 500, examples: [[-(2n ** 63n), 0n]] },
  );
});

test("a union is wrapped only where two branches look alike", async () => {
  for (const v of [null, 1, 2n, "a"]) {
    expect(await roundTrip(holding(["null", "int", "long", "string"]), { v })).toStrictEqual({ v });
  }
  const named = (name: string) => ({ type: "record", name, fields: [] });
  for (const v of [null, { "a.A": {} }, { B: {} }, { long: 1n }]) {
    expect(await roundTrip(holding(["null", named("a.A"), named("B"), "long"]), { v })).toStrictEqual({ v });
  }
});

test("recursive types and Java's nested class names work", async () => {
  const node = {
    type: "record",
    name: "Node",
    namespace: "a.Outer$",
    fields: [{ name: "next", type: ["null", "Node"] }],
  };
  const list = { next: { next: { next: null } } };
  expect(await roundTrip(avroSchema(JSON.stringify(node)), list)).toStrictEqual(list);
});

test("names that Java allows and avsc does not are written as any others", async () => {
  const schemaWith = ([a, b, symbol, field]) => {
    const state = { type: "enum", name: "E", symbols: ["x", symbol] };
    const first = { type: "record", name: a, fields: [{ name: field, type: ["null", state] }] };
    return holding({
      type: "array",
      items: { type: "map", values: ["null", first, { type: "record", name: b, fields: [] }] },
    });
  };
  const valueWith = ([a, b, symbol, field]) => ({ v: [{ k: { [a]: { [field]: symbol } }, l: { [b]: {} }, m: null }] });
  const plain = ["A", "B", "S", "f"];
  for (const names of [
    ["订单", "用户", "ÉTÉ", "größe"],
    ["constructor", "toString", "valueOf", "__proto__"],
    ["A", "B", "_0x41", "this$0"],
  ]) {
    expect(await roundTrip(schemaWith(names), valueWith(names))).toEqual(valueWith(names));
    expect(schemaWith(names).encode(valueWith(names))).toEqual(schemaWith(plain).encode(valueWith(plain)));
  }
});

test("text is always written as UTF-8", () => {
  expect(holding("string").encode({ v: "😀\ud83d" })).toEqual(holding("bytes").encode({ v: Buffer.from("😀\ufffd") }));
  const encodeKey = () => holding({ type: "map", values: "int" }).encode({ v: { "\ud83d": 1 } });
  expect(thrownBy(encodeKey)).toMatchObject(failure("INVALID_VALUE", "surrogate"));
});

test.each([
  ["long", "date", "int64"],
  ["long", "time-millis", "int64"],
  ["int", "timestamp-millis", "int32"],
  ["int", "time-micros", "int32"],
])("on %s, the logical type %s is ignored", (type, logicalType, kind) => {
  expect(describeSchema(infoOf(holding({ type, logicalType })))).toMatchObject({ fields: [{ type: { kind } }] });
});

test.each([
  [{ lines: [{ n: 1 }, { n: 2n }] }, "value.lines[1].n: expected an integer"],
  [{ id: 2 ** 60 }, "value.id: expected a signed 64-bit bigint"],
  [{ state: "LOST" }, "one of NEW, PAID"],
  [{ hash: Buffer.of(1) }, "2 bytes"],
  [{ tags: new Map([["a", 1]]) }, "a plain object"],
  [{ note: 1 }, "null or string"],
  [{ id: undefined }, "value.id"],
  [{ noet: "x" }, "value.noet: shop.Order has no such field"],
])("a wrong value is refused by its path: %o", (change, text) => {
  expect(thrownBy(() => order.encode({ ...value, ...change } as never))).toMatchObject(failure("INVALID_VALUE", text));
});

test.each([
  ["{", "the Avro definition"],
  [{ type: "record", name: "R" }, "list of fields"],
  [{ type: "array", items: "Missing" }, '"Missing" is not defined'],
  [["int", "int"], "appears twice"],
])("a wrong definition is refused: %j", (definition, text) => {
  expect(thrownBy(() => avroSchema(definition))).toMatchObject(failure("INVALID_SCHEMA", text));
});

test("bytes that are not Avro fail at once, whatever counts they claim", () => {
  const huge = Buffer.from("feffffffffffffff7f", "hex");
  for (const type of [{ type: "array", items: "null" }, { type: "map", values: "int" }, "string"]) {
    expect(thrownBy(() => decodeBytes(holding(type), huge))).toMatchObject({ code: "DECODE_FAILED" });
  }
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 12 }), (bytes) => {
      const damaged = Buffer.concat([bytes, huge]);
      expect(thrownBy(() => decodeBytes(order, damaged))).toMatchObject({ code: "DECODE_FAILED" });
    }),
    { seed: 12, numRuns: 500 },
  );
});

test("records that take no bytes cannot multiply without limit", () => {
  let type: object = { type: "record", name: "R0", fields: [] };
  for (let level = 1; level <= 18; level++) {
    const fields = [
      { name: "a", type },
      { name: "b", type: `R${level - 1}` },
    ];
    type = { type: "record", name: `R${level}`, fields };
  }
  expect(thrownBy(() => decodeBytes(holding(type), ""))).toMatchObject(failure("DECODE_FAILED", "empty records"));
});

test.for([
  [0, 0],
  [2, 3],
  [2, -1],
  [2.5, 1],
])("a decimal of precision %d and scale %d is invalid, and so plain bytes", ([precision, scale]) => {
  const schema = holding({ type: "bytes", logicalType: "decimal", precision, scale });
  expect(describeSchema(infoOf(schema))).toEqual({ kind: "record", fields: [{ name: "v", type: { kind: "bytes" } }] });
});

describe("evolution", () => {
  test("fields are added, dropped, renamed and reordered", async () => {
    const writer = record({ name: "gone", type: "string" }, { name: "old", type: "int" }, { name: "id", type: "int" });
    const reader = record(
      { name: "id", type: "long" },
      { name: "new", aliases: ["old"], type: ["null", "int"] },
      { name: "big", type: "long", default: 2n ** 63n - 1n },
      { name: "second", type: ["null", "string"], default: "x" },
      { name: "list", type: { type: "array", items: "bytes" }, default: ["ÿ"] },
    );
    expect(await cross(writer, { gone: "x", old: 1, id: 2 }, reader)).toStrictEqual({
      id: 2n,
      new: 1,
      big: 2n ** 63n - 1n,
      second: "x",
      list: [Buffer.of(255)],
    });
  });

  test.each([
    ["long", -(2n ** 52n) - 3n, "double", -(2 ** 52) - 3],
    ["long", 2n ** 62n + 1n, ["double", "long"], 2n ** 62n + 1n],
    ["long", 2n ** 53n + 2n ** 29n + 1n, "float", 2 ** 53 + 2 ** 30],
    ["int", 1, ["null", "long"], 1n],
    [["null", "int"], 1, "int", 1],
    [["int", "double"], { int: 1 }, "double", 1],
    ["float", 0.5, ["int", "double"], { double: 0.5 }],
    ["bytes", Buffer.from("é"), "string", "é"],
    [
      { type: "enum", name: "E", symbols: ["A", "B"] },
      "B",
      { type: "enum", name: "E", symbols: ["A"], default: "A" },
      "A",
    ],
  ])("%j holding %s is read as %j", async (written, v, read, expected) => {
    expect(await cross(holding(written), { v }, holding(read))).toStrictEqual({ v: expected });
  });

  test("what cannot be resolved names the field", async () => {
    await expect(cross(holding("string"), { v: "a" }, holding("int"))).rejects.toMatchObject(
      failure("DECODE_FAILED", "value.v: written as string, which cannot be read as int"),
    );
    await expect(cross(record(), {}, holding("int"))).rejects.toMatchObject(failure("DECODE_FAILED", "no default"));
    const json = jsonSchema({ definition: '{"type":"record","name":"R","fields":[]}' });
    await expect(cross(json, {}, record())).rejects.toMatchObject(failure("DECODE_FAILED", "a Json schema"));
  });
});

describe("writers' schemas", () => {
  test("are fetched once for all partitions, and then decode without a promise", async () => {
    const registry = new FakeRegistry();
    const reader = holding("long");
    const writer = holding("int");
    const messages = await Promise.all([0, 1, 1].map((v) => registry.write(writer, { v }, `t-partition-${v}`)));
    await Promise.all(messages.map(async (message) => reader.decode(message, registry)));
    expect(messages.map((message) => reader.decode(message, registry))).toEqual([{ v: 0n }, { v: 1n }, { v: 1n }]);
    expect(registry.requests).toEqual(["persistent://public/default/t 0"]);
  });

  test("are kept apart by registry and by topic", async () => {
    const reader = holding("string");
    const [first, second] = [new FakeRegistry(), new FakeRegistry()];
    const padded = record({ name: "pad", type: "int" }, { name: "v", type: "string" });
    expect(await reader.decode(await first.write(reader, { v: "a" }), first)).toEqual({ v: "a" });
    expect(await reader.decode(await second.write(padded, { pad: 1, v: "b" }), second)).toEqual({ v: "b" });
    await reader.decode(await first.write(reader, { v: "a" }, "other"), first);
    expect(first.requests).toHaveLength(2);
  });

  test("are asked for again after a failure", async () => {
    const registry = new FakeRegistry();
    const schema = holding("int");
    const message = await registry.write(schema, { v: 1 });
    const answers = [() => Promise.reject(new Error("down")), () => Promise.resolve(undefined)];
    const flaky = { getSchema: () => (answers.shift() ?? (() => Promise.resolve(schema.info)))() };
    await expect(schema.decode(message, flaky)).rejects.toThrow("down");
    await expect(schema.decode(message, flaky)).rejects.toMatchObject(failure("SCHEMA_NOT_FOUND", "version 0"));
    expect(await schema.decode(message, flaky)).toEqual({ v: 1 });
  });
});

test("the description has nested and logical types, and ends where a type recurs", () => {
  const schema = record(
    { name: "at", type: ["null", { type: "long", logicalType: "local-timestamp-micros" }] },
    { name: "price", type: { type: "bytes", logicalType: "decimal", precision: 9, scale: 2 } },
    { name: "days", type: { type: "map", values: { type: "array", items: { type: "int", logicalType: "date" } } } },
    { name: "either", type: ["int", "string"] },
    { name: "parent", type: ["null", "R"] },
  );
  expect(describeSchema(infoOf(schema))).toStrictEqual({
    kind: "record",
    fields: [
      { name: "at", type: { kind: "timestamp", unit: "micros", local: true } },
      { name: "price", type: { kind: "decimal", precision: 9, scale: 2 } },
      { name: "days", type: { kind: "map", values: { kind: "list", items: { kind: "date" } } } },
      { name: "either", type: { kind: "any" } },
      { name: "parent", type: { kind: "any" } },
    ],
  });
});
