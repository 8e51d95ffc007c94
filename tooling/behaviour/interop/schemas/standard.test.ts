import { standardSchema } from "@pulsekit/schema";
import { openSql } from "@pulsekit/sql";
import { runJava } from "@pulsekit/testbed";
import { expect } from "vitest";
import { z } from "zod";
import { test } from "#harness";

const schema = standardSchema(
  z.object({
    id: z.string(),
    cents: z.bigint(),
    rate: z.number(),
    at: z.date(),
    hash: z.instanceof(Buffer),
    lines: z.array(z.object({ count: z.int32() })),
    counts: z.map(z.string(), z.bigint()),
    note: z.string().optional(),
    unit: z.string().default("EUR"),
  }),
);
const payment = {
  id: "é😀",
  cents: 2n ** 63n - 1n,
  rate: 2 ** 70,
  at: new Date("2024-02-29T12:00:00.123Z"),
  hash: Buffer.of(1, 255),
  lines: [{ count: -2 }],
  counts: new Map([["a", 5n]]),
};
// Java spells each of these in its own way.
const times = [
  ...["2024-02-29T12:00:00.123456789Z", "2024-02-29T12:00:00Z", "1970-01-01T00:00:00Z", "1970-01-01T00:00:00.001Z"],
  ...["1969-12-31T23:59:59.750Z", "1969-12-31T23:59:58.250Z", "1950-06-01T00:00:00Z", "1950-06-01T00:00:00.999Z"],
];

test("Java reads what a standardSchema writes, as a class and as a record, and it reads what Java writes", async ({
  broker,
  client,
  topic,
}) => {
  await (await client.createProducer({ topic, schema })).send({ value: payment });
  const definition = String(schema.info?.definition);
  const output = await runJava(new URL("StandardPeer.java", import.meta.url), [
    broker.url,
    topic,
    definition,
    ...times,
  ]);
  expect(output.trim().split("\n")).toEqual([
    "[id, cents, rate, at, hash, lines, counts, note, unit] 9223372036854775807 2024-02-29T12:00:00.123Z",
    "é😀 9223372036854775807 1.1805916207174113E21 2024-02-29T12:00:00.123Z [1, -1] -2 {a=5} null EUR",
    "2024-02-29T12:00:00.123Z",
  ]);

  const reader = await client.createReader({ topic, schema, from: "earliest" });
  await reader.receive();
  for (const time of times) {
    const [ofInstant, ofDate] = [await reader.receive(), await reader.receive()];
    const at = new Date(time);
    expect(ofInstant.value).toStrictEqual({ ...payment, at, unit: "EUR" });
    expect(ofDate.value).toMatchObject({ id: "dated", at, unit: "EUR" });
  }
});

test("a Java class that is annotated as the manual says may have an enum, and SQL keeps its timestamps", async ({
  broker,
  client,
  own,
  topic,
}) => {
  const schema = standardSchema(z.object({ state: z.enum(["paid", "lost"]), at: z.date() }));
  const ours = { state: "paid", at: payment.at };
  await (await client.createProducer({ topic, schema })).send({ value: ours });
  await runJava(new URL("AnnotatedPeer.java", import.meta.url), [broker.url, topic]);
  expect(String((await client.getSchema(topic))?.definition)).toContain("AnnotatedPeer");

  const sql = await own(openSql(client));
  const result = await sql.query(`select state, "at" from "${topic}" order by "at"`);
  expect(await result.toArray()).toEqual([{ state: "lost", at: new Date("2020-01-01Z") }, ours]);
});
