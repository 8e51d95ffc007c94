import type { Schema } from "@pulsekit/contracts";
import {
  autoSchema,
  avroSchema,
  jsonSchema,
  keyValueSchema,
  type PrimitiveValues,
  primitiveSchema,
  protobufNativeSchema,
  protobufSchema,
  schemaFromInfo,
} from "@pulsekit/schema";
import { runJava } from "@pulsekit/testbed";
import { expect } from "vitest";
import { onBothBrokers } from "#harness";

const primitives: Omit<PrimitiveValues, "Bytes"> = {
  String: "é😀",
  Bool: true,
  Int8: -3,
  Int16: -300,
  Int32: -70_000,
  Int64: 2n ** 63n - 1n,
  Float: 1.5,
  Double: -0.1,
  Date: new Date(1_700_000_000_123),
  Time: new Date(45_296_000),
  Timestamp: new Date(1_700_000_000_123),
  Instant: -1_999_999_999n,
  LocalDate: 31,
  LocalTime: 1_000_000_002n,
  LocalDateTime: -999_999_999n,
};

// Java's Order has these fields in another order and one more, so each side reads a version that is not its own.
const optional = (name: string, type: unknown) => ({ name, type: ["null", type], default: null });
const definition: object = {
  type: "record",
  name: "Order",
  namespace: "SchemaPeer",
  fields: [
    { name: "id", type: "long" },
    { name: "total", type: "double" },
    optional("note", "string"),
    optional("absent", "string"),
    optional("hash", "bytes"),
    optional("state", { type: "enum", name: "State", symbols: ["NEW", "PAID"] }),
    optional("lines", {
      type: "array",
      items: { type: "record", name: "Line", fields: [{ name: "count", type: "int" }] },
    }),
    optional("counts", { type: "map", values: "long" }),
  ],
};
const order = {
  id: 1n - 2n ** 63n,
  total: 0.1,
  note: "é😀",
  absent: null,
  hash: Buffer.of(1, 2, 255),
  state: "PAID",
  lines: [{ count: -2 }],
  counts: { a: 2n ** 53n + 1n },
};
const javaOrder = { ...order, added: null };

// Part of a message that protobuf-java ships with, which spares the test a compiler.
const kinds =
  "UNKNOWN DOUBLE FLOAT INT64 UINT64 INT32 FIXED64 FIXED32 BOOL STRING GROUP MESSAGE BYTES UINT32 ENUM SFIXED32 SFIXED64 SINT32 SINT64";
const typeSource = `
  syntax = "proto3"; package google.protobuf;
  option java_package = "com.google.protobuf"; option java_multiple_files = true;
  message Type { string name = 1; repeated Field fields = 2; }
  message Field {
    enum Kind { ${kinds
      .split(" ")
      .map((kind, number) => `TYPE_${kind} = ${number};`)
      .join(" ")} }
    Kind kind = 1; int32 number = 3; string name = 4;
  }`;
const structSource = `
  syntax = "proto3"; package google.protobuf;
  message Struct { map<string, Value> fields = 1; }
  message Value { oneof kind { double number_value = 2; Struct struct_value = 5; } }`;
const shopSource = `
  syntax = "proto3"; package shop; import "google/protobuf/timestamp.proto";
  enum State { NEW = 0; PAID = 1; }
  message Order {
    message Line { sint32 count = 1; Order origin = 2; }
    uint64 order_id = 1; State state = 2; repeated Line lines = 3; map<int64, State> states_by_id = 4;
    optional string note = 5; oneof payment { string card = 6; bytes token = 7; } google.protobuf.Timestamp at = 8;
  }`;

type Case = [name: string, schema: Schema<unknown>, value: unknown, asJavaWritesIt?: unknown];
const cases: Case[] = [
  ...Object.entries(primitives).map(
    ([name, value]): Case => [name, primitiveSchema(name as keyof PrimitiveValues), value],
  ),
  ["json", jsonSchema({ definition }), order, javaOrder],
  ["avro", avroSchema(definition), order, javaOrder],
  [
    "inline",
    keyValueSchema({ key: primitiveSchema("Int64"), value: avroSchema(definition) }),
    { key: primitives.Int64, value: order },
    { key: primitives.Int64, value: javaOrder },
  ],
  [
    "separated",
    keyValueSchema({ key: primitiveSchema("String"), value: jsonSchema({ definition }), encoding: "separated" }),
    { key: "é", value: order },
    { key: "é", value: javaOrder },
  ],
  [
    "protobuf",
    protobufSchema({ source: typeSource, message: "Type" }),
    { name: "T", fields: [{ kind: "TYPE_BOOL", number: -7, name: "f" }] },
    expect.objectContaining({ name: "T", fields: [expect.any(Buffer)] }),
  ],
  [
    "native",
    protobufNativeSchema({ source: structSource, message: "Struct" }),
    { fields: { a: { number_value: 1.5 } } },
  ],
];

onBothBrokers((test) => {
  test("every kind of schema crosses both ways with the Java client, on one topic", async ({
    broker,
    client,
    topic,
  }) => {
    const send = async ([name, schema, value]: Case) =>
      (await client.createProducer({ topic: `${topic}-${name}`, schema })).send({ value });
    await Promise.all(cases.map(send));
    await send([
      "descriptors",
      protobufNativeSchema({ source: shopSource, message: "shop.Order" }),
      {
        order_id: 2n ** 64n - 1n,
        lines: [{ count: -1 }],
        states_by_id: { 5: "PAID" },
        note: "",
        card: "c",
        at: { seconds: 1n },
      },
    ]);
    const plain = avroSchema({ type: "record", name: "Row", fields: [{ name: "id", type: "int" }] });
    const offset = schemaFromInfo({ ...plain.info, properties: { __AVRO_READ_OFFSET__: "5" } });
    await send(["offset", offset, { id: 7 }]);
    await send(["offset-pair", keyValueSchema({ key: plain, value: offset }), { key: { id: 8 }, value: { id: 9 } }]);

    const output = await runJava(new URL("SchemaPeer.java", import.meta.url), [broker.url, topic]);
    expect(output.trim().split("\n")).toEqual([
      ...cases.map(([name]) => `${name} same`),
      '{"orderId":"18446744073709551615","lines":[{"count":-1}],"statesById":{"5":"PAID"},"note":"","card":"c","at":"1970-01-01T00:00:01Z"}',
      '{"id": 7}',
      '{"id": 8}={"id": 9}',
    ]);

    const readSecond = async (name: string, schema: Schema<unknown>) => {
      const reader = await client.createReader({ topic: `${topic}-${name}`, schema, from: "earliest" });
      await reader.receive();
      return [name, (await reader.receive()).value];
    };
    expect(await Promise.all(cases.map(([name, schema]) => readSecond(name, schema)))).toEqual(
      cases.map(([name, , value]) => [name, value]),
    );
    expect(await Promise.all(cases.map(([name]) => readSecond(name, autoSchema())))).toEqual(
      cases.map(([name, , value, written = value]) => [name, written]),
    );
  });
});
