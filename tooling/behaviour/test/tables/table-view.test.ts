import { jsonSchema } from "@pulsekit/schema";
import { createTableView } from "@pulsekit/tableview";
import { expect, expectTypeOf } from "vitest";
import { z } from "zod";
import { eventually, test } from "#harness";
import { pausing, send, sendEach, text, watch } from "./rows.ts";

test("a listener given at creation hears every message once, in order", async ({ client, topic, own }) => {
  await sendEach(client, topic, "a=1", "a=2");
  const source = pausing(client, 1, () => sendEach(client, topic, "b=1"));
  const { heard } = await watch(source, own, { topic });
  await sendEach(client, topic, "a=3");
  await eventually(() => expect(heard).toEqual(["a=1", "a=2", "b=1", "a=3"]));
});

test("with both kinds of listener, each message goes to exactly one", async ({ client, topic, own }) => {
  await sendEach(client, topic, "a=1", "a=2");
  const existing: string[] = [];
  const source = pausing(client, 1, () => sendEach(client, topic, "b=1"));
  const { view, heard } = await watch(source, own, {
    topic,
    existingMessageListeners: [(key, value) => existing.push(`${key}=${value}`)],
  });
  await sendEach(client, topic, "a=3");
  await view.refresh();
  expect([existing, heard]).toEqual([
    ["a=1", "a=2"],
    ["b=1", "a=3"],
  ]);
});

test("creation resolves on a busy topic, and empty partitions do not delay it", async ({
  client,
  admin,
  topic,
  own,
}) => {
  await admin.topics.create(topic, { partitions: 3 });
  const producer = await client.createProducer({ topic: `${topic}-partition-1` });
  const keys = Array.from({ length: 1000 }, (_, i) => `k${i}`);
  await send(producer, ...keys.map((key) => `${key}=1`));
  // Every hundredth message that the view reads waits until two hundred more are stored.
  let decoded = 0;
  const flood = () => send(producer, ...Array<string>(200).fill("busy=1")).then(() => "1");
  const schema = { ...text, decode: () => (++decoded % 100 === 0 ? flood() : "1") };
  const { view } = await watch(client, own, { topic, schema });
  expect([...view.keys()].slice(0, 1000)).toEqual(keys);
});

test("both kinds of tombstone delete, are heard, and are not decoded", async ({ client, topic, own }) => {
  const schema = jsonSchema<string>();
  const live = await watch(client, own, { topic, schema });
  await sendEach(client, topic, 'a="1"', "a=", 'c="1"');
  await (await client.createProducer({ topic })).send({ key: "c", value: "" });
  await sendEach(client, topic, 'b="1"');
  await live.view.refresh();
  for (const { rows, heard, reported } of [live, await watch(client, own, { topic, schema })]) {
    expect([rows(), heard, reported]).toEqual([{ b: "1" }, ["a=1", "a=", "c=1", "c=", "b=1"], []]);
  }
});

test("refresh waits until the value is in the table", async ({ client, topic, own }) => {
  let release: ((value: string) => void) | undefined;
  const schema = { ...text, decode: () => new Promise<string>((resolve) => (release = resolve)) };
  const { view } = await watch(client, own, { topic, schema });
  await sendEach(client, topic, "a=2");
  const refreshed = view.refresh().then(() => view.get("a"));
  await eventually(() => release !== undefined);
  // A second view's creation takes more round trips than a refresh that did not wait would.
  await watch(client, own, { topic });
  release?.("2");
  expect(await refreshed).toBe("2");
});

test("refresh does not hang on a keyless last message, or inside a listener", async ({ client, topic, own }) => {
  const { view, rows } = await watch(client, own, { topic });
  const inside: Promise<void>[] = [];
  view.listen(() => inside.push(view.refresh()));
  await sendEach(client, topic, "a=1");
  await (await client.createProducer({ topic })).send({ value: "keyless" });
  await view.refresh();
  expect([await Promise.all(inside), rows()]).toEqual([[undefined], { a: "1" }]);
});

test("one failed check does not end the search for partitions", async ({ client, admin, topic, own }) => {
  await admin.topics.create(topic, { partitions: 2 });
  let checks = 0;
  const source = pausing(client, 0, async () => {});
  source.getPartitions = (name, options) =>
    ++checks === 2 ? Promise.reject(new Error("no answer")) : client.getPartitions(name, options);
  const { rows, reported } = await watch(source, own, { topic, createTopic: false, refreshIntervalMs: 100 });
  await eventually(() => expect(reported).toEqual(["READ_FAILED"]));
  await admin.topics.setPartitionCount(topic, 4);
  await sendEach(client, `${topic}-partition-2`, "a=1");
  await sendEach(client, `${topic}-partition-3`, "b=1");
  await eventually(() => expect(rows()).toEqual({ a: "1", b: "1" }));
});

test("cuts and unloads neither lose nor repeat a change", async ({
  client,
  proxiedClient,
  proxy,
  admin,
  topic,
  own,
}) => {
  const { view, heard } = await watch(proxiedClient, own, { topic });
  const producer = await client.createProducer({ topic });
  const rows = Array.from({ length: 400 }, (_, i) => `k${i % 7}=${i}`);
  for (let round = 0; round < 4; round++) {
    await send(producer, ...rows.slice(round * 100, round * 100 + 100));
    if (round % 2 === 0) proxy.cut();
    else await admin.topics.unload(topic);
  }
  await view.refresh();
  expect(heard).toEqual(rows);
});

test("a delete that is compacted away during an outage still reaches the view", async ({
  client,
  proxiedClient,
  proxy,
  admin,
  topic,
  own,
}) => {
  await sendEach(client, topic, "a=1", "b=1");
  const { view, rows, heard } = await watch(proxiedClient, own, { topic });
  proxy.refuse();
  proxy.cut();
  await sendEach(client, topic, "a=", "c=1", "b=");
  await admin.topics.compact(topic);
  await proxy.accept();
  await view.refresh();
  expect([rows(), heard]).toEqual([{ c: "1" }, ["a=1", "b=1", "a=", "c=1", "b="]]);
});

test("values are typed, and one that does not decode is reported and stops nothing", async ({ client, topic, own }) => {
  await sendEach(client, topic, 'a={"n":1}', 'b={"n":"two"}', 'c={"n":3}');
  const reported: unknown[] = [];
  const schema = jsonSchema({ validator: z.object({ n: z.number() }) });
  const view = await own(createTableView(client, { topic, schema, onError: (_, { key }) => reported.push(key) }));
  expectTypeOf(view).toExtend<ReadonlyMap<string, { n: number }>>();
  expect([Object.fromEntries(view), reported]).toEqual([{ a: { n: 1 }, c: { n: 3 } }, ["b"]]);
});

test("kept bytes do not pin the buffer that they came in", async ({ client, topic, own }) => {
  await send(await client.createProducer({ topic }), "a=12345", `b=${"x".repeat(200)}`);
  const view = await own(createTableView(client, { topic }));
  expect([...view.values()].map((value) => value.buffer.byteLength)).toEqual([5, 200]);
});

test("changes can be iterated until the client closes", async ({ client, topic, own }) => {
  const { view, reported } = await watch(client, own, { topic });
  const changes = view.changes();
  await sendEach(client, topic, "a=1");
  expect((await changes.next()).value).toEqual({ key: "a", value: "1" });
  await client.close();
  expect([(await changes.next()).done, view.get("a"), reported]).toEqual([true, "1", []]);
});

test("with createTopic off, a missing topic is an error and stays missing", async ({ client, admin, topic }) => {
  await expect(createTableView(client, { topic, createTopic: false })).rejects.toMatchObject({
    code: "TOPIC_NOT_FOUND",
  });
  await expect(admin.topics.stats(topic)).rejects.toMatchObject({ code: "NOT_FOUND" });
});
