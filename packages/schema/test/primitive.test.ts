import type { Schema } from "@pulsekit/contracts";
import { expect, expectTypeOf, test } from "vitest";
import { autoSchema, type PrimitiveValues, primitiveSchema, schemaFromInfo } from "../src/index.ts";
import { cross, decodeBytes, FakeRegistry, failure, infoOf, messageOf, thrownBy } from "./registry.ts";

const cases: [keyof PrimitiveValues, PrimitiveValues[keyof PrimitiveValues], string][] = [
  ["Bytes", Buffer.of(0, 255), "00ff"],
  ["String", "é😀", "c3a9f09f9880"],
  ["Bool", true, "01"],
  ["Int8", -128, "80"],
  ["Int16", 258, "0102"],
  ["Int32", -2, "fffffffe"],
  ["Int64", 2n ** 63n - 1n, "7fffffffffffffff"],
  ["Float", 1.5, "3fc00000"],
  ["Double", -2, "c000000000000000"],
  ["Date", new Date(256), "0000000000000100"],
  ["Time", new Date(1), "0000000000000001"],
  ["Timestamp", new Date(-1), "ffffffffffffffff"],
  ["Instant", -1n, "ffffffffffffffff3b9ac9ff"],
  ["LocalDate", -1, "ffffffffffffffff"],
  ["LocalTime", 258n, "0000000000000102"],
  ["LocalDateTime", 86_400_000_000_002n, "00000000000000010000000000000002"],
];

test.each(cases)("%s has Pulsar's layout", async (name, value, hex) => {
  const schema = primitiveSchema(name);
  expect((await new FakeRegistry().write(schema, value)).data.toString("hex")).toBe(hex);
  expect(decodeBytes(schema, Buffer.from(hex, "hex"))).toStrictEqual(value);
  expect(await cross(schema, value, autoSchema())).toStrictEqual(value);
});

test.each<[keyof PrimitiveValues, unknown]>([
  ["Int8", 128],
  ["Int32", 1.5],
  ["Int64", 2n ** 63n],
  ["Int64", 2 ** 53],
  ["String", 1],
  ["Bool", "true"],
  ["Double", "1"],
  ["Bytes", "text"],
  ["Date", new Date(Number.NaN)],
  ["LocalTime", -1n],
  ["Instant", 1],
])("%s refuses %s", (name, value) => {
  expect(thrownBy(() => primitiveSchema(name).encode(value as never))).toMatchObject(failure("INVALID_VALUE", name));
});

test("a payload of the wrong size names the topic and both sizes", () => {
  expect(thrownBy(() => decodeBytes(primitiveSchema("Int32"), "abc"))).toMatchObject(
    failure("DECODE_FAILED", "public/default/t cannot be read as Int32: it has 3 bytes, not 4"),
  );
});

test("bytes share no memory with the payload or with a pool", async () => {
  const bytes = await primitiveSchema("Bytes").decode(messageOf("abc"), new FakeRegistry());
  expect(bytes.buffer.byteLength).toBe(3);
});

test("a registered string is read in its charset", () => {
  const inCharset = (charset: string) =>
    schemaFromInfo({ ...infoOf(primitiveSchema("String")), properties: { __charset: charset } });
  expect(decodeBytes(inCharset("ISO-8859-1"), Buffer.of(0xe9, 0x80))).toBe("é\u0080");
  expect(decodeBytes(inCharset("UTF-16"), Buffer.of(0xfe, 0xff, 0, 0xe9))).toBe("é");
});

test("the name gives the type, and an unknown name lists the known ones", () => {
  expectTypeOf(primitiveSchema("Int64")).toEqualTypeOf<Schema<bigint, bigint | number>>();
  expect(thrownBy(() => primitiveSchema("string" as "String"))).toMatchObject(
    failure("INVALID_SCHEMA", "Bytes, String"),
  );
});
