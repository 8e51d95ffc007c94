import { readFileSync } from "node:fs";
import { inspect, isDeepStrictEqual } from "node:util";
import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import {
  autoSchema,
  avroSchema,
  jsonSchema,
  protobufNativeSchema,
  protobufSchema,
  schemaFromInfo,
} from "@pulsekit/schema";
import { expect } from "vitest";
import { test } from "#harness";
import { avroDefinition, evolvedDefinition } from "./avro-definitions.ts";
import { type Case, preparePeer, REFUSED, type Readings } from "./peer.ts";
import { protoSource } from "./proto-sources.ts";

const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 1);
const FACTOR = Number(process.env.FUZZ_FACTOR ?? 1);
const SEEDS = Array.from({ length: 6 * FACTOR }, (_, i) => FIRST_SEED + i);
const VALUES = 25;
const LOGICAL = { logicalTypes: true };

function casesFor(topic: string): Case[] {
  const text = (definition: object) => Buffer.from(avroSchema(definition).info.definition).toString();
  const generated = SEEDS.flatMap((seed) => {
    const [name, avro] = [`seed${seed}`, avroDefinition(seed, "avro")];
    return [
      { kind: "avro", name, seed, definition: text(avro), evolved: text(evolvedDefinition(avro, seed)) },
      {
        kind: "native",
        name,
        seed,
        definition: protoSource(seed, name, false),
        evolved: protoSource(seed, `later.${name}`, true),
      },
      ...(seed % 3 === 0 ? [{ kind: "json", name, seed, definition: text(avroDefinition(seed, "json")) }] : []),
    ];
  });
  const written = SEEDS.filter((_, i) => i % 30 === 0).flatMap((seed) => [
    ...["Scalars", "Node", "Containers", "Library"].flatMap((name) => [
      { kind: "avro-class", name, seed },
      { kind: "json-class", name, seed },
    ]),
    ...["older2", "older3"].map((name) => {
      return { kind: "older", name, seed, definition: readFileSync(new URL(`${name}.proto`, import.meta.url), "utf8") };
    }),
  ]);
  return [...generated, ...written].map((each, i) => ({ ...each, topic: `${topic}-${i}` }));
}

type Reader = [name: string, schema: Schema<unknown>, javaReading: string];

/** Every way to read a case. The first also writes the values back. */
function readersOf({ kind, definition, evolved }: Case, info: SchemaInfo): Reader[] {
  const text = definition ?? Buffer.from(info.definition).toString();
  const registered = (reading: string, options?: object): Reader[] => [
    ["autoSchema", autoSchema(options), reading],
    ["schemaFromInfo", schemaFromInfo(info, options), reading],
  ];
  if (kind.startsWith("json"))
    return [["jsonSchema", jsonSchema({ definition: text }), "value"], ...registered("value")];
  if (kind === "older") {
    return [["protobufSchema", protobufSchema({ source: text, message: "Root" }), "value"], ...registered("outermost")];
  }
  if (kind === "native") {
    return [
      ["protobufNativeSchema", protobufNativeSchema({ source: text, message: "Root" }), "value"],
      ["protobufNativeSchema", protobufNativeSchema({ source: evolved, message: "Root" }), "evolved"],
      ...registered("value"),
    ];
  }
  const later: Reader[] = evolved
    ? [
        ["avroSchema", avroSchema(evolved), "evolved"],
        ["avroSchema", avroSchema(evolved, LOGICAL), "evolvedLogical"],
      ]
    : [];
  return [
    ["avroSchema", avroSchema(text, LOGICAL), "logical"],
    ["avroSchema", avroSchema(text), "value"],
    ...registered("value"),
    ...registered("logical", LOGICAL),
    ...later,
  ];
}

/** A source that imports `google.protobuf.Value` has its fields in camel case, as protobufjs names them. */
function asImported(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asImported);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.replace(/_value$/, "Value"), asImported(item)]),
  );
}

/** What must survive being written back. `protobufNativeSchema` writes extensions, but does not register them. */
function lasting({ value, unset }: Readings): unknown {
  const withoutExtensions = (item: unknown) => {
    if (Array.isArray(item)) return item.map(withoutExtensions);
    if (!isObject(item)) return item;
    const fields = Object.entries(item).filter(([key]) => !key.startsWith("."));
    return Object.fromEntries(fields.map(([key, field]) => [key, withoutExtensions(field)]));
  };
  return withoutExtensions({ value, unset });
}

function isObject(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The paths at which two values differ, with both sides. */
function differences(ours: unknown, java: unknown, path = "value"): string[] {
  if (isDeepStrictEqual(ours, java)) return [];
  // Where bytes that are not UTF-8 are read as a string, decoders differ in how many marks they put in their place.
  const marked = (text: string) => text.replace(/\ufffd+/g, "\ufffd");
  if (typeof ours === "string" && typeof java === "string" && marked(ours) === marked(java)) return [];
  const isTree = (value: unknown) => Array.isArray(value) || isObject(value);
  const own = (value: object, key: string) => (Object.hasOwn(value, key) ? value[key] : Symbol.for("absent"));
  const keys = isTree(ours) && isTree(java) ? [...new Set([...Object.keys(ours), ...Object.keys(java)])] : [];
  const inner = keys.flatMap((key) => differences(own(ours, key), own(java, key), `${path}.${key}`));
  const show = (value: unknown) => inspect(value, { depth: 1, breakLength: Infinity, compact: true }).slice(0, 200);
  return keys.length > 0 && Array.isArray(ours) === Array.isArray(java)
    ? inner
    : [`${path}: ${show(ours)}, and in Java ${show(java)}`];
}

test("generated Avro, JSON and Protobuf values are read as Java reads them, and written back unchanged", {
  timeout: 180_000 * FACTOR,
}, async ({ annotate, broker, client, own, topic }) => {
  const cases = casesFor(topic);
  const peer = await own(preparePeer(broker.url, cases, VALUES));
  const written = await peer.run("write");
  const problems: string[] = [];
  let compared = 0;
  let refused = 0;

  for (const [index, each] of cases.entries()) {
    const reader = await client.createReader({ topic: each.topic, from: "earliest" });
    const readers = readersOf(each, await client.getSchema(each.topic));
    const [[, writing, writtenReading]] = readers;
    for (const readings of written[index]) {
      const message = await reader.receive();
      for (const [name, schema, reading] of readers) {
        const value = await (async () => schema.decode(message, client))().catch((error) =>
          readings[reading] === REFUSED && error.code === "DECODE_FAILED" ? REFUSED : error.message,
        );
        const expected = name === "protobufNativeSchema" ? asImported(readings[reading]) : readings[reading];
        if (value === REFUSED) refused++;
        else compared++;
        problems.push(
          ...differences(value, expected).map((text) => `${each.kind} ${each.name}, ${name}, ${reading}: ${text}`),
        );
      }
    }
    await reader.close();
    try {
      const producer = await client.createProducer({ topic: `${each.topic}-back`, schema: writing });
      await Promise.all(
        written[index].map((readings) => producer.send({ value: asImported(readings[writtenReading]) })),
      );
      await producer.close();
    } catch (error) {
      problems.push(`${each.kind} ${each.name}, writing: ${error.message}`);
    }
  }
  expect(problems.slice(0, 30)).toEqual([]);
  expect(refused).toBeLessThan(compared / 10);

  const reread = await peer.run("reread");
  const changed = cases.flatMap(({ kind, name }, index) =>
    differences(reread[index].map(lasting), written[index].map(lasting), "readings").map(
      (text) => `${kind} ${name}, written back: ${text}`,
    ),
  );
  expect(changed.slice(0, 30)).toEqual([]);
  await annotate(`${cases.length} cases of ${VALUES} values: ${compared} readings agree, and both refuse ${refused}`);
});
