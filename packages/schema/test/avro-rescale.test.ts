import { expect, test } from "vitest";
import { avroSchema, schemaFromInfo } from "../src/index.ts";
import { cross, failure, infoOf } from "./registry.ts";

const schemaOf = (type) => avroSchema({ type: "record", name: "R", fields: [{ name: "a", type }] });
const registered = (type) => schemaFromInfo(infoOf(schemaOf(type)));
const long = (logicalType) => ({ type: "long", logicalType });
const int = (logicalType) => ({ type: "int", logicalType });
const decimal = (scale) => ({ type: "bytes", logicalType: "decimal", precision: 9, scale });
const fixed = (scale) => ({ ...decimal(scale), type: "fixed", name: "F", size: 4 });

test.for([
  ["a finer timestamp", long("timestamp-millis"), 5n, ["null", long("timestamp-micros")], 5000n],
  ["a coarser timestamp", ["null", long("timestamp-nanos")], -5000n, long("timestamp-micros"), -5n],
  ["a timestamp for a date", int("date"), 2, long("timestamp-millis"), 172_800_000n],
  ["a finer time", int("time-millis"), 5, long("time-micros"), 5000n],
  ["a larger scale", decimal(1), Buffer.of(5), decimal(2), Buffer.of(50)],
  ["a smaller scale", fixed(2), Buffer.of(0, 0, 0, 50), fixed(1), Buffer.of(0, 0, 0, 5)],
  ["the same unit", long("timestamp-millis"), 2n ** 63n - 1n, long("local-timestamp-millis"), 2n ** 63n - 1n],
  ["a unit that the writer lacks", "long", 5n, long("timestamp-micros"), 5n],
])("schemaFromInfo gives a number in its own version's terms: %s", async ([, written, sent, wanted, read]) => {
  expect(await cross(schemaOf(written), { a: sent }, registered(wanted))).toStrictEqual({ a: read });
});

test.for([
  [long("timestamp-micros"), 5n, long("timestamp-millis")],
  [decimal(2), Buffer.of(55), decimal(1)],
])("schemaFromInfo refuses a number that would lose digits: %#", async ([written, sent, wanted]) => {
  await expect(cross(schemaOf(written), { a: sent }, registered(wanted))).rejects.toMatchObject(
    failure("DECODE_FAILED", "value.a"),
  );
});
