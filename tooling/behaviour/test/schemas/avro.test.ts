import type { Schema } from "@pulsekit/contracts";
import { autoSchema, avroSchema, keyValueSchema, PreciseDate, schemaFromInfo } from "@pulsekit/schema";
import { openSql } from "@pulsekit/sql";
import { createTableView } from "@pulsekit/tableview";
import { expect } from "vitest";
import { test } from "#harness";

const id = { name: "id", type: "long" };
const record = (...fields: object[]) => ({ type: "record", name: "Row", fields });
const withCity = record(id, { name: "city", type: "string", default: "?" });

/** Writes as a Kafka Connect source does: a magic byte and the schema's id in Kafka's registry, then the value. */
function fromKafka(definition: object): Schema<unknown> {
  const plain = avroSchema(definition);
  return {
    ...plain,
    info: { ...plain.info, properties: { __AVRO_READ_OFFSET__: "5" } },
    encode: (value) => Buffer.concat([Buffer.of(0, 0, 0, 1, 7), plain.encode(value)]),
  };
}

async function send(client, topic: string, schema: Schema<unknown>, value: unknown, key?: string) {
  await (await client.createProducer({ topic, schema })).send({ key, value });
}

async function read(client, topic: string, schema: Schema<unknown>, count: number) {
  const reader = await client.createReader({ topic, schema, from: "earliest" });
  const values = [];
  while (values.length < count) values.push((await reader.receive()).value);
  return values;
}

test("the bytes that a version's read offset names are skipped on every way of reading", async ({
  client,
  own,
  topic,
}) => {
  await send(client, topic, avroSchema(record(id)), { id: 1 }, "a");
  await send(client, topic, fromKafka(withCity), { id: 2, city: "Oslo" }, "b");
  const registered = schemaFromInfo(await client.getSchema(topic));
  await send(client, topic, registered, { id: 3, city: "Lund" }, "c");
  const rows = [
    { id: 1n, city: "?" },
    { id: 2n, city: "Oslo" },
    { id: 3n, city: "Lund" },
  ];

  expect(await read(client, topic, avroSchema(withCity), 3)).toEqual(rows);
  expect(await read(client, topic, registered, 3)).toEqual(rows);
  expect(await read(client, topic, autoSchema(), 3)).toEqual([{ id: 1n }, rows[1], rows[2]]);
  const view = await own(createTableView(client, { topic, schema: avroSchema(withCity) }));
  expect([...view.values()]).toEqual(rows);
  const sql = await own(openSql(client));
  expect(await (await sql.query(`select id, city from "${topic}" order by id`)).toArray()).toEqual(rows);
});

test.for(["inline", "separated"] as const)(
  "each half of a key/value has its own read offset: %s",
  async (encoding, { client, topic }) => {
    const pairs = [
      keyValueSchema({ key: fromKafka(record(id)), value: avroSchema(withCity), encoding }),
      keyValueSchema({ key: avroSchema(record(id)), value: fromKafka(withCity), encoding }),
    ];
    const typed = keyValueSchema({ key: avroSchema(record(id)), value: avroSchema(withCity), encoding });
    const pair = { key: { id: 1n }, value: { id: 2n, city: "Oslo" } };
    for (const [index, schema] of pairs.entries()) {
      await send(client, `${topic}-${index}`, schema, pair);
      for (const reading of [typed, autoSchema()])
        expect(await read(client, `${topic}-${index}`, reading, 1)).toEqual([pair]);
    }
  },
);

test("a payload without the header that its version promises is refused, and the error names the property", async ({
  client,
  topic,
}) => {
  await send(client, topic, { ...fromKafka(record(id)), encode: () => Buffer.of(2) }, {});
  await expect(read(client, topic, autoSchema(), 1)).rejects.toMatchObject({
    code: "DECODE_FAILED",
    message: expect.stringContaining("__AVRO_READ_OFFSET__"),
  });
});

test("a default is left out, a number is sent for a long, and a named record is reused", async ({ client, topic }) => {
  const schema = avroSchema({
    type: "record",
    name: "Trip",
    fields: [
      { name: "from", type: withCity },
      { name: "to", type: "Row" },
      { name: "next", type: ["null", "Trip"], default: null },
    ],
  });
  await send(client, topic, schema, { from: { id: 1 }, to: { id: 2, city: "Oslo" } });
  expect(await read(client, topic, schema, 1)).toEqual([
    { from: { id: 1n, city: "?" }, to: { id: 2n, city: "Oslo" }, next: null },
  ]);
});

test("logical types keep their meaning when a later version has another unit and scale", async ({ client, topic }) => {
  const version = (unit: string, scale: number) =>
    avroSchema(
      record(
        { name: "at", type: { type: "long", logicalType: `timestamp-${unit}` } },
        { name: "amount", type: { type: "bytes", logicalType: "decimal", precision: 22, scale } },
      ),
      { logicalTypes: true },
    );
  const old = { at: new Date("2024-03-01T09:30:00.123Z"), amount: "98765432109876543.21" };
  const fine = { at: new PreciseDate(1_709_285_400_123_456_000n), amount: "0.0001" };
  await send(client, topic, version("millis", 2), old);
  await send(client, topic, version("micros", 4), fine);

  expect(await read(client, topic, version("millis", 2), 2)).toStrictEqual([old, fine]);
  expect(await read(client, topic, version("micros", 4), 2)).toStrictEqual([
    { ...old, amount: `${old.amount}00` },
    fine,
  ]);
  expect(await read(client, topic, autoSchema({ logicalTypes: true }), 2)).toStrictEqual([old, fine]);
});
