import { getEventListeners } from "node:events";
import { expect } from "vitest";
import { test } from "#harness";

test("the broker is healthy and has a version", async ({ admin }) => {
  await expect(admin.health()).resolves.toBeUndefined();
  expect(await admin.version()).toMatch(/\d+\.\d+/);
});

test.for([0, 2])(
  "a topic with %i partitions and an awkward name lives and dies",
  async (partitions, { admin, topic: unique }) => {
    const [topic, subscription] = [`${unique} a+b%20?é#:`, "s a+b%41é?#"];
    await expect(admin.topics.stats(topic)).rejects.toMatchObject({ code: "NOT_FOUND", status: 404 });
    await admin.topics.create(topic, { partitions });
    await expect(admin.topics.create(topic)).rejects.toMatchObject({ code: "CONFLICT" });
    expect(await admin.topics.getPartitionCount(topic)).toBe(partitions);
    expect((await admin.topics.list()).filter((name) => name.includes(unique))).toEqual([
      `persistent://public/default/${topic}`,
    ]);

    await admin.subscriptions.create(topic, subscription);
    expect(await admin.subscriptions.list(topic)).toEqual([subscription]);
    await admin.subscriptions.delete(topic, subscription);
    expect((await admin.topics.stats(topic)).subscriptions).toEqual({});

    await admin.topics.unload(topic);
    const ids = await admin.topics.terminate(topic);
    expect(ids.map(({ partition }) => partition)).toEqual(partitions === 0 ? [-1] : [0, 1]);
    await admin.topics.delete(topic);
    await expect(admin.topics.delete(topic)).rejects.toMatchObject({ code: "NOT_FOUND" });
  },
);

test("a subscription's name may hold a slash, but not beside awkward text on an older broker", async ({
  admin,
  topic,
}) => {
  const [awkward, subscription] = [`${topic} é`, "s/a b+%41é"];
  const createAndDelete = async (name) => {
    await admin.topics.create(name, { partitions: 2 });
    await admin.subscriptions.create(name, subscription);
    expect(await admin.subscriptions.list(name)).toEqual([subscription]);
    await admin.subscriptions.delete(name, subscription);
    expect(await admin.subscriptions.list(name)).toEqual([]);
  };
  await createAndDelete(topic);
  const isOlder = (await admin.version()).localeCompare("4.2.4", "en", { numeric: true }) < 0;
  expect(await createAndDelete(awkward).catch(({ code }) => code)).toBe(isOlder ? "INVALID_OPTION" : undefined);
});

test("a partitioned topic grows and does not shrink", async ({ admin, topic }) => {
  await admin.topics.create(topic, { partitions: 2 });
  await admin.topics.setPartitionCount(topic, 3);
  await expect(admin.topics.setPartitionCount(topic, 1)).rejects.toMatchObject({ code: "REQUEST_REFUSED" });
  expect(await admin.topics.getPartitionCount(topic)).toBe(3);
});

test("a subscription starts at either end, and skips", async ({ admin, client, topic }) => {
  const producer = await client.createProducer({ topic, batching: false });
  for (const value of ["a", "b", "c"]) await producer.send({ value });
  const backlog = async (name) => (await admin.topics.stats(topic)).subscriptions[name].msgBacklog;
  await admin.subscriptions.create(topic, "old", { from: "earliest" });
  await admin.subscriptions.create(topic, "new");
  expect([await backlog("old"), await backlog("new")]).toEqual([3, 0]);
  await admin.subscriptions.skip(topic, "old", 1);
  expect(await backlog("old")).toBe(2);
  await admin.subscriptions.skip(topic, "old", "all");
  expect(await backlog("old")).toBe(0);
  expect((await admin.topics.internalStats(topic)).numberOfEntries).toBe(3);
  await expect(admin.topics.delete(topic)).rejects.toMatchObject({ code: "PRECONDITION_FAILED" });
});

test.for(["Earliest", "EARLIEST"])(
  "a subscription from %s keeps the backlog",
  async (from, { admin, client, topic }) => {
    await admin.topics.create(topic);
    await admin.subscriptions.create(topic, "keeper");
    await (await client.createProducer({ topic })).send({ value: "a" });
    await admin.subscriptions.create(topic, "old", { from });
    expect((await admin.topics.stats(topic)).subscriptions.old.msgBacklog).toBe(1);
  },
);

test("twelve calls put one listener on their signal, and leave none", async ({ admin }) => {
  const { signal } = new AbortController();
  const calls = Array.from({ length: 12 }, () => admin.version({ signal }));
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  await Promise.all(calls);
  expect(getEventListeners(signal, "abort")).toHaveLength(0);
});

test("compaction has finished when the call resolves", async ({ admin, client, topic }) => {
  await admin.topics.create(topic, { partitions: 2 });
  const producer = await client.createProducer({ topic });
  for (const value of ["old", "new"]) await producer.send({ key: "k", value });
  await admin.topics.compact(topic);
  expect(await admin.topics.compactionStatus(topic)).toMatchObject([{ status: "SUCCESS" }, { status: "SUCCESS" }]);
  const reader = await client.createReader({ topic, from: "earliest", readCompacted: true });
  expect((await reader.receive()).data.toString()).toBe("new");
});

test("compaction with nothing new to compact ends, also after an unload", async ({ admin, client, topic }) => {
  const producer = await client.createProducer({ topic });
  await producer.send({ key: "k", value: "v" });
  await producer.close();
  await admin.topics.compact(topic);
  await admin.topics.unload(topic);
  await expect(admin.topics.compact(topic)).resolves.toBeUndefined();
});

test("a partition has no policies of its own", async ({ admin, topic }) => {
  await admin.topics.create(topic, { partitions: 1 });
  await expect(admin.topics.getRetention(`${topic}-partition-0`)).rejects.toMatchObject({
    code: "PRECONDITION_FAILED",
  });
});

test("deduplication is in force when the call resolves", async ({ admin, client, topic }) => {
  await admin.topics.create(topic);
  await admin.topics.setDeduplication(topic, true);
  const first = await client.createProducer({ topic, name: "p" });
  await first.send({ value: "a", sequenceId: 5 });
  await first.close();
  expect((await client.createProducer({ topic, name: "p" })).lastSequenceId).toBe(5n);
});

test("a topic's retention goes over its namespace's", async ({ admin, client, uniqueName }) => {
  const namespace = `public/${uniqueName("ns")}`;
  const topic = `${namespace}/t`;
  const [wide, own] = [
    { timeMinutes: 5, sizeMb: -1 },
    { timeMinutes: -1, sizeMb: -1 },
  ];
  await admin.namespaces.create(namespace);
  expect(await admin.namespaces.list()).toContain(namespace);
  expect(await admin.namespaces.getRetention(namespace)).toBeUndefined();
  await admin.namespaces.setRetention(namespace, wide);
  await admin.namespaces.setDeduplication(namespace, true);
  await admin.namespaces.setCompactionThreshold(namespace, 0);
  await admin.topics.create(topic);
  expect([await admin.topics.getRetention(topic), await admin.topics.getAppliedRetention(topic)]).toEqual([
    undefined,
    wide,
  ]);
  await admin.topics.setRetention(topic, own);
  await admin.topics.setCompactionThreshold(topic, 0);
  expect(await admin.topics.getAppliedRetention(topic)).toEqual(own);

  // A reader waits until the topic has loaded. Deleting its namespace any sooner can stall all of Pulsar 3.0.0 for 30 s.
  await (await client.createReader({ topic })).close();
  await expect(admin.namespaces.delete(namespace)).rejects.toMatchObject({ code: "CONFLICT" });
  await admin.topics.delete(topic);
  await admin.namespaces.delete(namespace);
  expect(await admin.namespaces.list()).not.toContain(namespace);
});

test("a schema is uploaded, read and deleted", async ({ admin, topic }) => {
  const schema = { type: "AVRO", definition: '{"type":"record","name":"R","fields":[]}', properties: { a: "b" } };
  expect(await admin.schemas.get(topic)).toBeUndefined();
  await admin.schemas.upload(topic, schema);
  expect(await admin.schemas.get(topic)).toEqual({ ...schema, version: 0 });
  await expect(admin.schemas.upload(topic, { type: "INT32", definition: "" })).rejects.toMatchObject({
    code: "CONFLICT",
  });
  await admin.schemas.delete(topic);
  expect(await admin.schemas.get(topic)).toBeUndefined();
});

test("the schema of a topic with an awkward name is the one that clients see", async ({
  admin,
  client,
  topic: unique,
}) => {
  const topic = `${unique} a+b%41é`;
  await admin.topics.create(topic);
  await admin.schemas.upload(topic, { type: "STRING", definition: "" });
  expect(await client.getSchema(topic)).toMatchObject({ type: "String" });
  expect(await admin.schemas.get(topic)).toMatchObject({ type: "STRING" });
});

test("a malformed schema is refused with the broker's reason", async ({ admin, topic }) => {
  await expect(admin.schemas.upload(topic, { type: "AVRO", definition: "{" })).rejects.toMatchObject({
    code: "REQUEST_REFUSED",
    status: 422,
    message: expect.not.stringContaining("admin URL"),
  });
});
