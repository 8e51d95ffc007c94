import { readCompactedKeys } from "@pulsekit/compacted-reader";
import { expect } from "vitest";
import { eventually, test } from "#harness";
import { readAll, text } from "../client/support.ts";
import { pausing, readRows, send, sendEach, watch } from "./rows.ts";

test("every reading equals the latest per key: before compaction, after it, and with a tail", async ({
  client,
  admin,
  topic,
  own,
}) => {
  await admin.topics.create(topic, { partitions: 3 });
  const producer = await client.createProducer({ topic, batching: { maxMessages: 20 } });
  const latest = new Map<string, string>();
  const write = async (from: number, to: number) => {
    const rows: string[] = [];
    for (let i = from; i < to; i++) {
      const key = i % 97 === 0 ? "" : `k${(i * i) % 211}`;
      if (i % 5 === 0) latest.delete(key);
      else latest.set(key, `v${i}`);
      rows.push(`${key}=${latest.get(key) ?? ""}`);
    }
    await Promise.all([send(producer, ...rows), producer.send({ value: "keyless" })]);
  };
  const live = await watch(client, own, { topic });
  const check = async () => {
    const expected = Object.fromEntries(latest);
    expect(await readRows(client, topic)).toEqual(expected);
    expect((await watch(client, own, { topic })).rows()).toEqual(expected);
    await live.view.refresh();
    expect(live.rows()).toEqual(expected);
    const keys: unknown[] = [];
    for await (const batch of readCompactedKeys(client, { topic })) keys.push(...batch.map(({ key }) => key));
    expect([keys.length, new Set(keys)]).toEqual([latest.size, new Set(latest.keys())]);
  };
  await write(0, 1000);
  await check();
  await admin.topics.compact(topic);
  await check();
  await write(1000, 1100);
  await check();
});

test.for([
  { name: "first", rows: ["a=1", "a=", "b=1"], left: { b: "1" } },
  { name: "last", rows: ["b=1", "a=1", "a="], left: { b: "1" } },
  { name: "of every key", rows: ["a=1", "b=1", "a=", "b="], left: {} },
])("no read waits for a removed tombstone: $name", async ({ rows, left }, { client, admin, topic, own }) => {
  const batched = `${topic}-batched`;
  await sendEach(client, topic, ...rows);
  await send(await client.createProducer({ topic: batched }), ...rows);
  for (const name of [topic, batched]) {
    await admin.topics.compact(name);
    expect(await readRows(client, name)).toEqual(left);
    const { view, heard } = await watch(client, own, { topic: name });
    await sendEach(client, name, "c=1");
    await view.refresh();
    expect(heard).toEqual([...Object.entries(left).map((row) => row.join("=")), "c=1"]);
  }
});

test("a key on two partitions appears once, with its later value", async ({ client, admin, topic, own }) => {
  await admin.topics.create(topic, { partitions: 2 });
  await sendEach(client, `${topic}-partition-1`, "moved=old", "gone=old");
  const written = Date.now();
  await eventually(() => Date.now() > written);
  await sendEach(client, `${topic}-partition-0`, "moved=new", "gone=");
  expect(await readRows(client, topic)).toEqual({ moved: "new" });
  expect((await watch(client, own, { topic })).rows()).toEqual({ moved: "new" });
});

test("chunked values survive compaction while they are retained", async ({ client, admin, topic, own }) => {
  const producer = await client.createProducer({ topic, chunking: { maxChunkBytes: 1000 } });
  const expected = { big: "b".repeat(3500), small: "1", last: "l".repeat(2500) };
  await send(producer, "big=older", ...Object.entries(expected).map((row) => row.join("=")));
  for (const compacted of [false, true]) {
    if (compacted) await admin.topics.compact(topic);
    expect(await readRows(client, topic)).toEqual(expected);
    const { rows, reported } = await watch(client, own, { topic });
    expect([rows(), reported]).toEqual([expected, []]);
  }
});

// Each of the twelve messages is waited for once a pass.
test.for([
  { pass: "first", nth: 2 },
  { pass: "second", nth: 14 },
])(
  "a rewrite, a delete and a compaction during the $pass pass lose no key",
  async ({ pass, nth }, { client, admin, topic }) => {
    const keys = Array.from({ length: 12 }, (_, i) => `k${i}`);
    await sendEach(client, topic, ...keys.map((key) => `${key}=old`));
    const source = pausing(client, nth, async () => {
      await sendEach(client, topic, "k9=new", "k11=");
      await admin.topics.compact(topic);
    });
    const untouched = Object.fromEntries(keys.slice(0, -1).map((key) => [key, "old"]));
    // Pulsar 5 still gives the second pass the entries that it came for, so the answer is the one as of the read's start.
    const isAsOfStart = pass === "second" && Number.parseInt(await admin.version(), 10) >= 5;
    expect(await readRows(source, topic)).toEqual({ ...untouched, ...(isAsOfStart ? { k11: "old" } : { k9: "new" }) });
  },
);

test("a key that is rewritten and compacted during a view's load is there at creation", async ({
  client,
  admin,
  topic,
  own,
}) => {
  await sendEach(client, topic, ...Array.from({ length: 12 }, (_, i) => `k${i}=old`));
  const source = pausing(client, 2, async () => {
    await sendEach(client, topic, "k9=new", "k11=new");
    await admin.topics.compact(topic);
  });
  const { view } = await watch(source, own, { topic });
  expect([view.size, view.get("k9"), view.get("k11")]).toEqual([12, "new", "new"]);
});

test("empty topics and deleted partitions read as empty, and nothing is created or left", async ({
  client,
  admin,
  topic,
  own,
}) => {
  await expect(readRows(client, topic)).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
  await admin.topics.create(topic, { partitions: 2 });
  expect(await readRows(client, topic)).toEqual({});
  await sendEach(client, `${topic}-partition-0`, "a=1");
  await admin.topics.delete(`${topic}-partition-1`);
  expect(await readRows(client, topic)).toEqual({ a: "1" });
  await eventually(async () => expect(await admin.subscriptions.list(`${topic}-partition-0`)).toEqual([]));
  expect((await watch(client, own, { topic, createTopic: false })).rows()).toEqual({ a: "1" });
  await expect(admin.topics.stats(`${topic}-partition-1`)).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("no read waits for a transaction's marker or its aborted messages", async ({ client, topic, own }) => {
  const producer = await client.createProducer({ topic });
  await client.transaction((transaction) => producer.send({ key: "a", value: "kept" }, { transaction }));
  const aborted = await client.beginTransaction();
  await producer.send({ key: "b", value: "never" }, { transaction: aborted });
  await aborted.abort();
  await eventually(async () => Object.keys(await readRows(client, topic)).length > 0);
  expect(await readRows(client, topic)).toEqual({ a: "kept" });
  expect((await watch(client, own, { topic })).rows()).toEqual({ a: "kept" });
});

// The first topic of a namespace is the slowest to load its transaction buffer.
test("a compaction right after a new topic's first sends covers them, and hides none", async ({
  client,
  admin,
  uniqueName,
}) => {
  const namespace = `public/${uniqueName("cold")}`;
  const topic = `${namespace}/t`;
  await admin.namespaces.create(namespace);
  const producer = await client.createProducer({ topic, batching: false });
  await Promise.all(["1", "2"].map((value) => producer.send({ key: "k", value })));
  await admin.topics.compact(topic);
  expect((await readAll(client, topic, { readCompacted: true })).map(text)).toEqual(["2"]);
});
