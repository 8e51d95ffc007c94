import fc from "fast-check";
import { expect, test } from "vitest";
import { avroSchema, jsonSchema, keyValueSchema, primitiveSchema, protobufNativeSchema } from "../src/index.ts";
import { decodeBytes } from "./registry.ts";

const runs = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: 300 * Number(process.env.FUZZ_FACTOR ?? 1) };
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });

const avro = avroSchema({
  type: "record",
  name: "Node",
  fields: [
    { name: "ids", type: { type: "array", items: "long" } },
    { name: "tags", type: { type: "map", values: "string" } },
    { name: "next", type: ["null", "Node"] },
  ],
});
const source =
  'syntax = "proto3"; message Node { repeated int64 ids = 1; map<string, string> tags = 2; Node next = 3; }';
const value = { ids: [1n, 2n ** 62n], tags: { a: "b" }, next: { ids: [], tags: {}, next: null } };

test.for([
  ["Avro", avro, value],
  ["JSON", jsonSchema(), value],
  ["Protobuf", protobufNativeSchema({ source, message: "Node" }), value],
  ["key/value", keyValueSchema({ key: primitiveSchema("Int32"), value: avro }), { key: 7, value }],
])("damaged %s is read or refused with a typed error", async ([, schema, sample]) => {
  const intact = await schema.encode(sample);
  const outcomes = new Set();
  const property = fc.property(damage, fc.constantFrom(0, 0, 1, 5), (changes, cut) => {
    const bytes = Buffer.from(intact);
    for (const [offset, byte] of changes) bytes[offset % bytes.length] = byte;
    try {
      void decodeBytes(schema, bytes.subarray(0, bytes.length - cut));
    } catch (error) {
      outcomes.add(error.code);
    }
  });
  fc.assert(property, runs);
  expect([...outcomes]).toEqual(["DECODE_FAILED"]);
});
