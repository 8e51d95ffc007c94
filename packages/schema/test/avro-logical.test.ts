import { describe, expect, test } from "vitest";
import { autoSchema, avroSchema, keyValueSchema, PreciseDate, schemaFromInfo } from "../src/index.ts";
import { cross, failure, infoOf, roundTrip, thrownBy } from "./registry.ts";

const ON = { logicalTypes: true };
const definitionOf = (...fields: object[]) => ({ type: "record", name: "R", fields });
const raw = (type: unknown) => avroSchema<{ v: unknown }>(definitionOf({ name: "v", type }));
const logical = (type: unknown) => avroSchema<{ v: unknown }>(definitionOf({ name: "v", type }), ON);

const int = (logicalType: string) => ({ type: "int", logicalType });
const long = (logicalType: string) => ({ type: "long", logicalType });
const fixed = (size: number, more: object) => ({ ...more, type: "fixed", name: "F", size });
const decimal = (precision: number, scale: number) => ({ type: "bytes", logicalType: "decimal", precision, scale });
const BIG = { type: "bytes", logicalType: "big-decimal" };
const UUID = "00112233-4455-6677-8899-aabbccddeeff";
const hex = (text: string) => Buffer.from(text, "hex");

test.for([
  [int("date"), new Date("1969-12-31"), -1],
  [long("timestamp-millis"), new Date(-1), -1n],
  [long("timestamp-micros"), new Date(1), 1000n],
  [long("timestamp-micros"), new PreciseDate(-1000n), -1n],
  [long("local-timestamp-nanos"), new PreciseDate(2n ** 63n - 1n), 2n ** 63n - 1n],
  [int("time-millis"), "23:59:59.999", 86_399_999],
  [long("time-micros"), "00:00:01.000002", 1_000_002n],
  [decimal(6, 2), "1234.50", hex("01e23a")],
  [decimal(3, 2), "-1.28", hex("80")],
  [decimal(3, 2), "1.28", hex("0080")],
  [decimal(3, 3), "0.000", hex("00")],
  [fixed(3, decimal(4, 0)), "-1", hex("ffffff")],
  [BIG, "1.50", hex("04009604")],
  [BIG, "1e2147483647", hex("0201fdffffff0f")],
  [fixed(16, { logicalType: "uuid" }), UUID, hex(UUID.replaceAll("-", ""))],
  [fixed(12, { logicalType: "duration" }), { months: 1, days: 2, milliseconds: 3 }, hex("010000000200000003000000")],
  [long("date"), 1n, 1n],
  [decimal(2, 3), hex("01"), hex("01")],
])("%j holds %o as %o", async ([type, v, underlying]) => {
  expect(await cross(logical(type), { v }, raw(type))).toStrictEqual({ v: underlying });
  expect(await cross(raw(type), { v: underlying }, logical(type))).toStrictEqual({ v });
});

test.for([
  [decimal(4, 2), "+1.5", "1.50"],
  [decimal(4, 2), "1.2300", "1.23"],
  [decimal(4, 2), "1.5E1", "15.00"],
  [int("time-millis"), "09:30", "09:30:00.000"],
])("%j takes %s for %s", async ([type, sent, v]) => {
  expect(await roundTrip(logical(type), { v: sent })).toStrictEqual({ v });
});

test.for([
  [int("date"), new Date("2024-03-01T00:00+01:00"), "midnight in UTC"],
  [int("date"), 19_783, "a valid Date"],
  [long("timestamp-millis"), new Date(Number.NaN), "a valid Date"],
  [long("timestamp-millis"), new PreciseDate(1000n), "whole milliseconds"],
  [long("timestamp-nanos"), new Date("2263-01-01"), "fits 64 bits"],
  [int("time-millis"), "09:30:00.0001", "whole milliseconds"],
  [int("time-millis"), "24:00:00", "a time of day"],
  [decimal(4, 2), "1.234", "at most 2 digits after the point"],
  [decimal(4, 2), "1e-999999999", "at most 2 digits after the point"],
  [decimal(4, 2), "100", "at most 2 digits before the point"],
  [decimal(4, 2), "1e999999999", "at most 2 digits before the point"],
  [decimal(4, 2), 1.5, "a decimal as text"],
  [decimal(4, 2), "", "a decimal as text"],
  [fixed(1, decimal(4, 0)), "128", "fits 1 bytes"],
  [{ type: "string", logicalType: "uuid" }, "7", "a UUID"],
  [fixed(12, { logicalType: "duration" }), { months: -1, days: 0, milliseconds: 0 }, "value.v.months"],
  [["null", long("timestamp-millis")], 5, "value.v: expected null or a Date"],
])("%j refuses to send %o", ([type, v, text]) => {
  expect(thrownBy(() => logical(type).encode({ v }))).toMatchObject(failure("INVALID_VALUE", text));
});

test.for([
  [long("timestamp-millis"), 2n ** 63n - 1n, "value.v: 9223372036854775807 is beyond what a Date can hold"],
  [int("time-millis"), -1, "within a day"],
  [decimal(4, 2), Buffer.alloc(0), "no bytes"],
])("%j refuses to read %o", async ([type, v, text]) => {
  await expect(cross(raw(type), { v }, logical(type))).rejects.toMatchObject(failure("DECODE_FAILED", text));
});

test("a PreciseDate shows every digit", () => {
  const date = new PreciseDate(-1n);
  expect([date.getTime(), date.epochNanoseconds]).toEqual([-1, -1n]);
  expect(JSON.stringify([date, new PreciseDate(10_000n), new PreciseDate(0n)])).toBe(
    '["1969-12-31T23:59:59.999999999Z","1970-01-01T00:00:00.000010Z","1970-01-01T00:00:00.000Z"]',
  );
});

test.for([
  [["double", int("date")], new Date(0), { int: 0 }],
  [["string", decimal(3, 1)], { bytes: "0.1" }, hex("01")],
  [[int("date"), long("timestamp-millis")], { long: new Date(1) }, 1n],
])("a union %j names its branch only where the converted values look alike", async ([type, v, underlying]) => {
  expect(await roundTrip(logical(type), { v })).toStrictEqual({ v });
  expect(await cross(logical(type), { v }, raw(type))).toStrictEqual({ v: underlying });
});

test("defaults are converted, for a field that is left out and for one that the writer lacks", async () => {
  const fields = [
    { name: "days", type: { type: "map", values: [int("date"), "double"] }, default: { a: 1 } },
    { name: "price", type: decimal(3, 2), default: "d" },
  ];
  const schema = avroSchema<object>(definitionOf(...fields), ON);
  const expected = { days: { a: new Date("1970-01-02") }, price: "1.00" };
  expect(await roundTrip(schema, {})).toStrictEqual(expected);
  expect(await cross(avroSchema<object>(definitionOf()), {}, schema)).toStrictEqual(expected);
});

describe("another writer's", () => {
  test.for([
    [long("timestamp-millis"), new Date(5), ["null", long("timestamp-micros")], new Date(5)],
    [long("timestamp-micros"), new PreciseDate(1000n), long("timestamp-millis"), new PreciseDate(1000n)],
    [int("date"), new Date("2024-03-01"), long("timestamp-millis"), new Date("2024-03-01")],
    [int("time-millis"), "00:00:01.000", ["null", long("time-micros")], "00:00:01.000000"],
    [long("time-micros"), "00:00:00.000000", int("time-millis"), "00:00:00.000"],
    [long("time-micros"), "00:00:01.000100", int("time-millis"), "00:00:01.000100"],
    [decimal(4, 2), "12.34", decimal(6, 4), "12.3400"],
    [decimal(6, 4), "12.3400", decimal(4, 2), "12.34"],
    [decimal(6, 4), "12.3456", ["null", decimal(4, 2)], "12.3456"],
    [fixed(4, decimal(4, 2)), "-0.01", ["null", decimal(6, 3)], "-0.010"],
    ["int", 5, long("timestamp-millis"), new Date(5)],
    [long("timestamp-millis"), new Date(5), "long", 5n],
  ])("%j holding %o is read as %j with the same meaning", async ([written, v, read, expected]) => {
    expect(await cross(logical(written), { v }, logical(read))).toStrictEqual({ v: expected });
  });

  test("time of day is no timestamp", async () => {
    await expect(
      cross(logical(long("time-micros")), { v: "01:00" }, logical(long("timestamp-micros"))),
    ).rejects.toMatchObject(failure("DECODE_FAILED", "written as a time, which cannot be read as a timestamp"));
  });
});

test("schemas from the registry take the option, inside key/value too", async () => {
  const schema = keyValueSchema({ key: logical(int("date")), value: logical(decimal(3, 1)) });
  const pair = { key: { v: new Date(0) }, value: { v: "0.1" } };
  expect(await cross(schema, pair, autoSchema(ON))).toStrictEqual(pair);
  expect(await cross(schema, pair, schemaFromInfo(infoOf(schema), ON))).toStrictEqual(pair);
  expect(await cross(schema, pair, autoSchema())).toStrictEqual({ key: { v: 0 }, value: { v: hex("01") } });
});

test("the option is true or false", () => {
  expect(thrownBy(() => avroSchema('"int"', { logicalTypes: "no" }))).toMatchObject(
    failure("INVALID_SCHEMA", "logicalTypes"),
  );
});
