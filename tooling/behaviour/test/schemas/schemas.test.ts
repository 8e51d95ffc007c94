import { readCompacted } from "@pulsekit/compacted-reader";
import type { Message, Schema } from "@pulsekit/contracts";
import {
  autoSchema,
  avroSchema,
  jsonSchema,
  keyValueSchema,
  primitiveSchema,
  protobufNativeSchema,
  protobufSchema,
} from "@pulsekit/schema";
import { createTableView } from "@pulsekit/tableview";
import { expect, expectTypeOf } from "vitest";
import { z } from "zod";
import { test } from "#harness";

const id = 2n ** 63n - 1n;
const first = { type: "record", name: "User", fields: [{ name: "id", type: "long" }] } as const;
const second = { ...first, fields: [{ name: "city", type: "string", default: "unknown" }, ...first.fields] } as const;
const proto = { source: 'syntax = "proto3"; package shop; message User { int64 id = 1; }', message: "User" };
const halves = { key: primitiveSchema("Int32"), value: avroSchema(first) };

test.for<[string, Schema<unknown>, unknown]>([
  ["Int64", primitiveSchema("Int64"), id],
  ["Instant", primitiveSchema("Instant"), id],
  ["JSON", jsonSchema({ definition: first }), { id }],
  ["Avro", avroSchema(first), { id }],
  ["Protobuf", protobufSchema(proto), { id }],
  ["ProtobufNative", protobufNativeSchema(proto), { id }],
  ["inline key/value", keyValueSchema(halves), { key: 1, value: { id } }],
  ["separated key/value", keyValueSchema({ ...halves, encoding: "separated" }), { key: 1, value: { id } }],
])("%s is read back by its schema and from the registry", async ([, schema, value], { client, topic }) => {
  await (await client.createProducer({ topic, schema })).send({ value });
  for (const reading of [schema, autoSchema()]) {
    const reader = await client.createReader({ topic, schema: reading, from: "earliest" });
    expect((await reader.receive()).value).toStrictEqual(value);
  }
});

test("evolved Avro is read with each writer's version, by consumer, view and compacted read", async ({
  client,
  admin,
  topic,
  own,
}) => {
  await admin.topics.create(topic, { partitions: 2 });
  const schema = avroSchema(second);
  await (await client.createProducer({ topic, schema: avroSchema(first) })).send({ key: "a", value: { id } });
  await (await client.createProducer({ topic, schema })).send({ key: "b", value: { id: 2n, city: "Oslo" } });
  const expected = { a: { id, city: "unknown" }, b: { id: 2n, city: "Oslo" } };
  const rowsOf = (messages: Message<unknown>[]) => Object.fromEntries(messages.map((m) => [m.key, m.value]));

  const consumer = await client.subscribe({ topic, schema, subscription: "new", from: "earliest" });
  const received = [await consumer.receive(), await consumer.receive()] as const;
  expectTypeOf(received[0].value).toEqualTypeOf<{ id: bigint; city: string } | null>();
  expect(rowsOf([...received])).toEqual(expected);

  const view = await own(createTableView(client, { topic, schema: avroSchema(first) }));
  expectTypeOf(view.get("a")).toEqualTypeOf<{ id: bigint } | undefined>();
  expect(Object.fromEntries(view)).toEqual({ a: { id }, b: { id: 2n } });

  const winners: Message<unknown>[] = [];
  for await (const message of readCompacted(client, { topic, schema: autoSchema() })) winners.push(message);
  expect(rowsOf(winners)).toEqual({ a: { id }, b: expected.b });
});

test("a value that does not fit is refused, and the producer goes on", async ({ client, topic }) => {
  const schema = avroSchema(first);
  const producer = await client.createProducer({ topic, schema });
  await expect(producer.send({ value: { id: "1" as never } })).rejects.toMatchObject({ code: "INVALID_VALUE" });
  await producer.send({ value: { id } });
  expect((await (await client.createReader({ topic, schema, from: "earliest" })).receive()).value).toEqual({ id });
});

test("a message that will not decode can be acked, nacked and dead-lettered", async ({ client, topic }) => {
  const schema = jsonSchema({ validator: z.object({ n: z.number() }) });
  const options = { topic, schema, subscription: "s", type: "shared", nackDelayMs: 10 } as const;
  const consumer = await client.subscribe({ ...options, deadLetter: { maxRedeliveries: 1 } });
  const letters = await client.createReader({ topic: `${topic}-s-DLQ`, from: "earliest" });
  const producer = await client.createProducer({ topic, batching: false });
  await producer.send({ value: "not JSON" });
  const broken = await consumer.receive();
  expect(broken.error?.code).toBe("DECODE_FAILED");
  expect(() => broken.value).toThrow("cannot be read as JSON");
  await consumer.ackAndWait(broken);

  await producer.send({ value: '{"n":"one"}' });
  for (const redeliveryCount of [0, 1]) {
    const invalid = await consumer.receive();
    expect([invalid.redeliveryCount, invalid.error?.message]).toEqual([
      redeliveryCount,
      expect.stringContaining("value.n"),
    ]);
    consumer.nack(invalid);
  }
  expect(String((await letters.receive()).value)).toBe('{"n":"one"}');
});

test("a separated pair with a null value deletes its row", async ({ client, admin, topic, own }) => {
  const schema = keyValueSchema({ ...halves, encoding: "separated" });
  const producer = await client.createProducer({ topic, schema });
  for (const key of [1, 2]) await producer.send({ value: { key, value: { id } } });
  await producer.send({ value: { key: 1, value: null } });
  await admin.topics.compact(topic);
  const view = await own(createTableView(client, { topic, schema }));
  expect([...view.values()]).toEqual([{ key: 2, value: { id } }]);
});
