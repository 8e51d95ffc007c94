import { expect, test } from "vitest";
import { asWritten, originSchemaProperties } from "../src/index.ts";

const ORIGIN = "persistent://shop/orders/placed";
const letter = (properties, schemaVersion) => ({
  topic: `${ORIGIN}-billing-DLQ`,
  data: Buffer.from("{}"),
  key: "k",
  keyIsBase64: false,
  schemaVersion,
  properties,
});

test("a copy without a schema is decoded by the version that its properties name", () => {
  const version = Buffer.from([0, 0, 0, 0, 0, 0, 1, 2]);
  const properties = originSchemaProperties(ORIGIN, version);
  expect(properties).toEqual({ ORIGIN_SCHEMA_TOPIC: ORIGIN, ORIGIN_SCHEMA_VERSION: "258" });
  expect(asWritten(letter(properties))).toMatchObject({ topic: ORIGIN, schemaVersion: version, key: "k" });
});

test("a message's own version comes before its properties", () => {
  const message = letter(originSchemaProperties(ORIGIN, Buffer.alloc(8)), Buffer.alloc(8, 1));
  expect(asWritten(message)).toBe(message);
});

test.each(["", "-1", "1.5", "0x1", "9".repeat(19)])("the version %j names no schema", (version) => {
  const message = letter({ ORIGIN_SCHEMA_TOPIC: ORIGIN, ORIGIN_SCHEMA_VERSION: version });
  expect(asWritten(message)).toBe(message);
});
