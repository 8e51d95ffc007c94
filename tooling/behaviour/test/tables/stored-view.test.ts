import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startBroker } from "@pulsekit/broker";
import { connect } from "@pulsekit/client";
import { avroSchema, jsonSchema, protobufSchema } from "@pulsekit/schema";
import { lmdbStore } from "@pulsekit/store-lmdb";
import { createTableView } from "@pulsekit/tableview";
import { describe, expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import { duringOutage } from "../client/reader-support.ts";
import { range, test } from "../client/support.ts";
import { send, sendEach, text, watch } from "./rows.ts";
import { ownFolder, restarts } from "./stores.ts";

describe("a stored view at its start", () => {
  test("reads only what is new, with a delete that compaction has removed", async ({ client, admin, own, topic }) => {
    const start = restarts(own, client, topic);
    await send(await client.createProducer({ topic }), "a=1", "b=1", "c=1");
    expect(await start()).toEqual({ rows: { a: "1", b: "1", c: "1" }, decoded: ["a", "b", "c"], reported: [] });
    await admin.topics.unload(topic);
    await sendEach(client, topic, "c=", "d=1", "a=");
    await admin.topics.compact(topic);
    expect(await start()).toEqual({ rows: { b: "1", d: "1" }, decoded: ["d"], reported: [] });
    expect(await start()).toEqual({ rows: { b: "1", d: "1" }, decoded: [], reported: [] });
  });

  test("goes on inside a batch", async ({ client, own, topic }) => {
    const store = lmdbStore(ownFolder(own));
    const { view } = await watch(client, own, { topic, store });
    const closed = new Promise((resolve) => view.listen((key) => key === "b" && resolve(view.close())));
    await send(await client.createProducer({ topic }), "a=1", "b=1", "a=2", "c=1");
    await closed;
    const { heard, reported } = await watch(client, own, { topic, store });
    expect({ heard, reported }).toEqual({ heard: ["a=1", "b=1", "a=2", "c=1"], reported: [] });
  });

  test("goes on after a chunked message, also once compaction has cut it", async ({ client, admin, own, topic }) => {
    const start = restarts(own, client, topic);
    const big = "b".repeat(3500);
    const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 1000 } });
    await send(producer, `a=${big}`);
    await start();
    await send(producer, `b=${big}`);
    expect(await start()).toEqual({ rows: { a: big, b: big }, decoded: ["b"], reported: [] });
    await send(producer, `c=${big}`);
    await admin.topics.compact(topic);
    expect(await start()).toEqual({ rows: { a: big, b: big, c: big }, decoded: ["c"], reported: [] });
  });

  test("reads new partitions from their start", async ({ client, admin, own, topic }) => {
    const start = restarts(own, client, topic);
    await admin.topics.create(topic, { partitions: 2 });
    await sendEach(client, `${topic}-partition-0`, "a=1", "b=1");
    await start();
    await admin.topics.setPartitionCount(topic, 3);
    await sendEach(client, `${topic}-partition-2`, "a=2");
    await sendEach(client, `${topic}-partition-1`, "c=1");
    expect(await start()).toMatchObject({ rows: { a: "2", b: "1", c: "1" }, decoded: { length: 2 }, reported: [] });
  });

  // Pulsar 3.0.0 gives a compacted reader the messages of an open transaction.
  test.skipIf(onOldestPulsar)(
    "has what a transaction commits, and not what one aborts",
    async ({ client, own, topic }) => {
      const start = restarts(own, client, topic);
      const producer = await client.createProducer({ topic });
      const [aborted, committed] = [await client.beginTransaction(), await client.beginTransaction()];
      await send(producer, "a=1");
      await producer.send({ key: "x", value: "1" }, { transaction: aborted });
      await producer.send({ key: "b", value: "1" }, { transaction: committed });
      await aborted.abort();
      expect(await start()).toMatchObject({ rows: { a: "1" }, reported: ["OPEN_TRANSACTION", "OPEN_TRANSACTION"] });
      await committed.commit();
      expect(await start()).toEqual({ rows: { a: "1", b: "1" }, decoded: ["b"], reported: [] });
      expect(await start()).toEqual({ rows: { a: "1", b: "1" }, decoded: [], reported: [] });
    },
  );

  test("needs no rebuild under another URL of its cluster", async ({ client, proxied, own, topic }) => {
    const start = restarts(own, client, topic);
    await sendEach(client, topic, "a=1");
    await start();
    expect(await start({ source: proxied })).toEqual({ rows: { a: "1" }, decoded: [], reported: [] });
  });
});

describe("a stored view is rebuilt, and says why,", () => {
  const rebuilt = (reason, rows) => ({ rows, decoded: Object.keys(rows), reported: [`STORE_REBUILT: ${reason}`] });

  test("when its topic is gone", async ({ client, admin, own, topic }) => {
    const start = restarts(own, client, topic);
    await sendEach(client, topic, "a=1");
    await start();
    await admin.topics.delete(topic, { force: true });
    await expect(start({ createTopic: false })).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
    expect(await start()).toEqual(rebuilt("topic-gone", {}));
  });

  test("when its topic was made anew", async ({ client, admin, own, topic }) => {
    const start = restarts(own, client, topic);
    await sendEach(client, topic, "a=1");
    await start();
    await admin.topics.delete(topic, { force: true });
    await sendEach(client, topic, "b=1", "c=1");
    // Its ids are higher, which retention would explain too.
    expect(await start()).toEqual(rebuilt("trimmed", { b: "1", c: "1" }));
  });

  test("on another cluster, and on a broker that has lost its data", async ({ client, own, topic }) => {
    const start = restarts(own, client, topic);
    await sendEach(client, topic, "a=1");
    await start();
    const other = await own(startBroker());
    const source = await own(connect(other.url));
    await sendEach(source, topic, "b=1");
    expect(await start({ source })).toEqual(rebuilt("cluster", { b: "1" }));
    await other.close();
    await own(startBroker({ port: Number(new URL(other.url).port) }));
    await sendEach(source, topic, "c=1");
    expect(await start({ source })).toEqual(rebuilt("log-replaced", { c: "1" }));
  });

  test("for another version, schema or topic", async ({ client, own, topic, uniqueName }) => {
    const start = restarts(own, client, topic);
    const other = uniqueName();
    await Promise.all([sendEach(client, topic, "a=1"), sendEach(client, other, "b=1")]);
    await start({ version: "1", map: ({ value }) => `${value} of one` });
    const second = { version: "2", map: ({ value }) => `${value} of two` };
    expect(await start(second)).toEqual(rebuilt("version", { a: "1 of two" }));
    expect(await start({ ...second, topic: other })).toEqual(rebuilt("topic", { b: "1 of two" }));
    const { reported } = await start({ ...second, topic: other, schema: jsonSchema() });
    expect(reported).toEqual(["STORE_REBUILT: schema"]);
  });

  test("once it has the key that it lacked", async ({ client, own, topic }) => {
    const start = restarts(own, client, topic);
    const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const encryption = { keys: ["k"], publicKey: () => publicKey };
    const producer = await client.createProducer({ topic, encryption, batching: { byKey: true } });
    await send(producer, "a=1", "b=1");
    expect(await start()).toMatchObject({ decoded: [], reported: ["DECRYPTION_FAILED", "DECRYPTION_FAILED"] });
    const decryption = { privateKey: () => privateKey };
    expect(await start({ decryption })).toEqual(rebuilt("unreadable", { a: "1", b: "1" }));
    await send(producer, "a=", "c=1");
    expect(await start({ decryption })).toEqual({ rows: { b: "1", c: "1" }, decoded: ["c"], reported: [] });
  });
});

test("a creation that fails in a misspelt namespace leaves the store as it is", async ({ client, own, topic }) => {
  const start = restarts(own, client, topic);
  await sendEach(client, topic, "a=1");
  await start();
  await expect(start({ topic: `public/misspelt/${topic}` })).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
  expect(await start()).toEqual({ rows: { a: "1" }, decoded: [], reported: [] });
});

test("a stored view whose log is replaced while it is open needs no second rebuild", async ({
  client,
  admin,
  proxied,
  proxy,
  own,
  topic,
}) => {
  const store = lmdbStore(ownFolder(own));
  await sendEach(client, topic, "same=1", "deleted=1");
  const { view, heard, reported } = await watch(proxied, own, { topic, store });
  await duringOutage(proxy, async () => {
    await eventually(() => !view.stats().connected);
    await admin.topics.delete(topic, { force: true });
    await sendEach(client, topic, "same=1", "added=1");
  });
  await view.refresh();
  expect([heard.slice(2), reported]).toEqual([["deleted=", "added=1"], ["LOG_REPLACED"]]);
  expect(view.stats()).toMatchObject({ connected: true, keys: 2 });
  await view.close();
  expect(await watch(client, own, { topic, store })).toMatchObject({ heard: ["added=1", "same=1"], reported: [] });
});

test("a process that is killed in mid-load leaves the rows and index of exactly its position", async ({
  client,
  broker,
  own,
  topic,
}) => {
  const folder = ownFolder(own);
  const log = range(3000).map((i) => [`k${(i * 7) % 400}`, i % 11 === 0 ? "" : `${i}`]);
  const producer = await client.createProducer({ topic, batching: { maxMessages: 70 } });
  await send(producer, ...log.map((row) => row.join("=")));
  const program = fileURLToPath(new URL("stored-view-process.mjs", import.meta.url));
  for (const killAt of ["700", "500"]) {
    const child = spawn(process.execPath, [program, broker.url, topic, folder], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    own({ close: () => child.kill("SIGKILL") });
    createInterface(child.stdout).on("line", (line) => line === killAt && child.kill("SIGKILL"));
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  }

  const [stored, rest] = [[], []];
  let isPastStore = false;
  const { view, reported } = await watch(client, own, {
    topic,
    store: lmdbStore(folder),
    version: "1",
    indexes: { value: (row) => row },
    map: ({ value }) => {
      isPastStore = true;
      return value;
    },
    messageListeners: [(key, row) => (isPastStore || row === null ? rest : stored).push([key, row ?? ""])],
  });
  const position = log.length - rest.length;
  const fold = (rows) => new Map([...new Map(rows)].filter(([, value]) => value !== ""));
  expect(position).toBeGreaterThan(0);
  expect(rest).toEqual(log.slice(position));
  expect(stored.toSorted()).toEqual([...fold(log.slice(0, position))].toSorted());
  expect([new Map(view), reported]).toEqual([fold(log), []]);
  expect(new Map(log.flatMap(([, value]) => view.find("value", value)))).toEqual(fold(log));
});

test("rows of every kind of schema come back from a store, under keys of any length", async ({
  client,
  own,
  uniqueName,
}) => {
  const fields = [
    { name: "cents", type: "long" },
    { name: "raw", type: "bytes" },
    { name: "tags", type: { type: "map", values: { type: "array", items: "string" } } },
  ];
  const proto =
    'syntax = "proto3"; message Row { int64 cents = 1; bytes raw = 2; map<string, string> tags = 3; Row next = 4; }';
  const base = { cents: 2n ** 60n, raw: Buffer.of(0, 255) };
  for (const [schema, value] of [
    [avroSchema({ type: "record", name: "Row", fields }), { ...base, tags: { a: ["b"] } }],
    [protobufSchema({ source: proto, message: "Row" }), { ...base, tags: { a: "b" }, next: base }],
    [jsonSchema(), { list: [1, null] }],
    [undefined, Buffer.of(0, 255)],
  ]) {
    const [topic, key] = [uniqueName(), "é".repeat(3000)];
    const map = (message) => ({
      value: message.value,
      at: new Date(message.publishTime),
      properties: message.properties,
    });
    const options = { topic, schema, map, indexes: { key: (_, ownKey) => ownKey }, version: "1" };
    const stored = { ...options, store: lmdbStore(ownFolder(own)) };
    await (await client.createProducer({ topic, schema })).send({ key, value, properties: { a: "1" } });
    await (await createTableView(client, stored)).close();
    const [memory, restarted] = await Promise.all([options, stored].map((each) => own(createTableView(client, each))));
    expect(memory.size).toBe(1);
    expect([[...restarted], restarted.find("key", key)]).toEqual([[...memory], [...memory]]);
  }
});

test("waitFor reads a send back, on any partition and behind a transaction", async ({ client, admin, own, topic }) => {
  await admin.topics.create(topic, { partitions: 3 });
  const view = await own(createTableView(client, { topic, schema: text, indexes: { value: (row) => row } }));
  const producer = await client.createProducer({ topic });
  await Promise.all(
    range(30).map(async (i) => {
      await view.waitFor(await producer.send({ key: `k${i}`, value: `${i}` }));
      expect(view.find("value", `${i}`)).toEqual([[`k${i}`, `${i}`]]);
    }),
  );
  await view.waitFor(await producer.send({ value: "keyless" }));
  await view.waitFor(
    await client.transaction((transaction) => producer.send({ key: "k0", value: null }, { transaction })),
  );
  expect(view.has("k0")).toBe(false);
  const transaction = await client.beginTransaction();
  const waiting = view.waitFor(await producer.send({ key: "k1", value: "aborted" }, { transaction }));
  await transaction.abort();
  await waiting;
  expect(view.stats()).toMatchObject({ connected: true, keys: 29, lastPublishTime: expect.any(Number) });
});
