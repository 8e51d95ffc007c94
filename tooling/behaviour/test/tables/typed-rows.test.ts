// Tables of values that the built-in schemas decode.
import { readCompacted } from "@pulsekit/compacted-reader";
import { autoSchema, avroSchema, keyValueSchema, PreciseDate, primitiveSchema } from "@pulsekit/schema";
import { openSql } from "@pulsekit/sql";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { expect } from "vitest";
import { test } from "../client/support.ts";
import { watch } from "./rows.ts";
import { ownFolder } from "./stores.ts";

const record = (...fields) => ({ type: "record", name: "Row", fields });
const TIMED = record({ name: "at", type: { type: "long", logicalType: "timestamp-micros" } });

test("a timestamp keeps its microseconds in a store and in an index", async ({ client, own, topic }) => {
  const schema = avroSchema(TIMED, { logicalTypes: true });
  const rows = { fine: { at: new PreciseDate(1_001_000n) }, whole: { at: new Date(1) } };
  const producer = await client.createProducer({ topic, schema });
  for (const [key, value] of Object.entries(rows)) await producer.send({ key, value });
  const options = { topic, schema, indexes: { at: ({ at }) => at }, version: "1" };
  const stored = { ...options, store: lmdbStore(ownFolder(own)) };
  await (await watch(client, own, stored)).view.close();
  for (const { view, reported } of [await watch(client, own, options), await watch(client, own, stored)]) {
    expect([Object.fromEntries(view), reported]).toStrictEqual([rows, []]);
    expect(view.find("at", rows.fine.at)).toStrictEqual([["fine", rows.fine]]);
    expect(view.find("at", new PreciseDate(1_000_000n))).toStrictEqual([["whole", rows.whole]]);
    await view.close();
  }
});

const pair = (options) => keyValueSchema({ key: primitiveSchema("String"), value: avroSchema(TIMED, options) });

test.for([
  { name: "avroSchema", schemaWith: (options) => avroSchema(TIMED, options), wrap: (row) => row },
  { name: "autoSchema", schemaWith: autoSchema, writer: avroSchema(TIMED), wrap: (row) => row },
  { name: "keyValueSchema", schemaWith: pair, wrap: (value) => ({ key: "k", value }) },
])("a store is rebuilt when $name gains logicalTypes", async ({ schemaWith, writer, wrap }, { client, own, topic }) => {
  const producer = await client.createProducer({ topic, schema: writer ?? schemaWith({}) });
  await producer.send({ key: "a", value: wrap({ at: 1000n }) });
  const store = lmdbStore(ownFolder(own));
  const start = async (options) => {
    const { view, rows, reported } = await watch(client, own, { topic, store, schema: schemaWith(options) });
    const result = [rows(), reported];
    await view.close();
    return result;
  };
  expect(await start({})).toEqual([{ a: wrap({ at: 1000n }) }, []]);
  expect(await start({ logicalTypes: true })).toEqual([{ a: wrap({ at: new Date(1) }) }, ["STORE_REBUILT"]]);
  expect(await start({ logicalTypes: true })).toEqual([{ a: wrap({ at: new Date(1) }) }, []]);
});

test("a dead letter without its schema is read by its origin's version", async ({ client, own, topic }) => {
  const [first, second] = ["first", "second"].map((name) => ({ name, type: "int" }));
  const writer = avroSchema(record(second, first));
  const schema = avroSchema(record(first, second));
  const value = { first: 1, second: 2 };
  const origin = await client.createProducer({ topic: `${topic}-origin`, schema: writer });
  await client.createProducer({ topic, schema });
  const properties = { ORIGIN_SCHEMA_TOPIC: origin.topic, ORIGIN_SCHEMA_VERSION: "0" };
  await (await client.createProducer({ topic })).send({ key: "a", value: writer.encode(value), properties });

  const read = [];
  for await (const message of readCompacted(client, { topic, schema })) read.push(message.value);
  await using sql = await openSql(client);
  expect({
    view: [...(await watch(client, own, { topic, schema })).view.values()],
    read,
    query: await (await sql.query(`select "first", "second" from "${topic}"`)).toArray(),
  }).toEqual({ view: [value], read: [value], query: [value] });
});
