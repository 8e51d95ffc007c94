import { expect, test } from "vitest";
import { autoSchema, avroSchema, jsonSchema, primitiveSchema } from "../src/index.ts";
import { FakeRegistry } from "./registry.ts";

const RECORD = { type: "record", name: "R", fields: [{ name: "data", type: "bytes" }] } as const;

test.for([
  ["bytes", primitiveSchema("Bytes"), Buffer.from("abc")],
  ["Avro", avroSchema(RECORD), { data: Buffer.from("abc") }],
  ["JSON", jsonSchema({ definition: RECORD }), { data: Buffer.from("abc") }],
])("a schema of %s says that it detaches, and its value outlives the payload", async ([, schema, value]) => {
  const registry = new FakeRegistry();
  const message = await registry.write(schema, value);
  const decoded = await schema.decode(message, registry);
  message.data.fill(0);
  expect([schema.detaches, decoded]).toEqual([true, value]);
});

test("autoSchema detaches only if its fallback does", () => {
  const fallback = { info: undefined, encode: String, decode: ({ data }) => data };
  expect([autoSchema().detaches, autoSchema({ fallback }).detaches]).toEqual([true, undefined]);
});
