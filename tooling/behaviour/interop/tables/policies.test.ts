// Policies that only Apache Pulsar has: message TTL, a dispatch rate limit, and retention by time.
import { connect } from "@pulsekit/client";
import { readCompacted } from "@pulsekit/compacted-reader";
import { openSql } from "@pulsekit/sql";
import { expect } from "vitest";
import { eventually } from "#harness";
import { readerSubscriptions, store } from "../../test/client/reader-support.ts";
import { code, heard, numbers, range, readAll, sendAll, take, test } from "../../test/client/support.ts";
import { COUNTS, catalogOf, pausing, sendEach, watch } from "../../test/tables/rows.ts";
import { compactAgainIfForgotten } from "./forgotten-compaction.ts";

async function post({ adminUrl }, path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${adminUrl}/admin/v2/${path}`, request);
  expect(response.ok, await response.text()).toBe(true);
}

/** Does what the broker's periodic check does under a TTL of one second, until every reader has lost its backlog. */
function expire(broker, admin, topic) {
  return eventually(async () => {
    for (const name of await readerSubscriptions(admin, topic)) {
      if ((await admin.topics.stats(topic)).subscriptions[name].msgBacklog === 0) continue;
      await post(broker, `persistent/public/default/${topic}/subscription/${name}/expireMessages/1`);
      expect((await admin.topics.stats(topic)).subscriptions[name].msgBacklog).toBe(0);
    }
  });
}

/** Has the broker delete every ledger but the one that it is writing. */
async function trim(broker, admin, topic) {
  await admin.topics.setRetention(topic, { timeMinutes: 0, sizeMb: 0 });
  await compactAgainIfForgotten(admin, topic);
  await eventually(async () => {
    await post(broker, `persistent/public/default/${topic}/trim`);
    return (await admin.topics.internalStats(topic)).ledgers.length === 1;
  });
}

test.for(Object.keys(COUNTS))(
  "%s is whole when messages expire in mid-read",
  async (read, { client, admin, broker, topic }) => {
    await admin.subscriptions.create(topic, "durable");
    await store(client, topic, range(40));
    expect(
      await COUNTS[read](
        pausing(client, 5, () => expire(broker, admin, topic)),
        topic,
      ),
    ).toBe(40);
  },
);

test("a reader gets the messages that expire under it, though nothing more is sent", async ({
  client,
  admin,
  broker,
  topic,
}) => {
  await store(client, topic, range(100));
  const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 10 });
  const first = await take(reader, 5);
  await expire(broker, admin, topic);
  expect(numbers([...first, ...(await take(reader, 95))])).toEqual(range(100));
});

test("a read under a dispatch rate limit is slow, and whole", async ({ client, admin, broker, own, uniqueName }) => {
  const namespace = `public/${uniqueName("limited")}`;
  const topic = `${namespace}/batches`;
  await admin.namespaces.create(namespace);
  const rate = { dispatchThrottlingRateInMsg: 200, dispatchThrottlingRateInByte: -1, ratePeriodInSecond: 1 };
  await post(broker, `namespaces/${namespace}/dispatchRate`, rate);
  const producer = await client.createProducer({ topic });
  for (const batch of range(3)) await sendAll(producer, range(1000, batch * 1000));
  // Each batch uses up five seconds of the rate, which is longer than this client waits for an answer.
  const hasty = await own(connect({ url: broker.url, operationTimeoutMs: 3000 }));
  expect(numbers(await readAll(hasty, topic, { receiverQueueSize: 1 }))).toEqual(range(3000));
});

/** How many rows each kind of read finds, followed by its warnings. */
async function countEachWay(client, own, topic) {
  const result = await (await own(openSql(client))).query(`select count(*)::int as n from "${topic}"`);
  const sql = [(await result.toArray())[0].n, ...result.warnings.map((warning) => warning.code)];
  const [keys, warnings] = [[], []];
  const onWarning = (warning) => warnings.push(warning.code);
  for await (const { key } of readCompacted(client, { topic, onWarning })) keys.push(key);
  const { view, reported } = await watch(client, own, { topic });
  await view.refresh();
  return { sql, compacted: [keys.length, ...warnings], view: [view.size, ...reported] };
}

test.for(["maxConsumersPerTopic", "maxSubscriptionsPerTopic"])(
  "reads need no second subscription under a %s of 1",
  async (policy, { client, admin, broker, own, uniqueName }) => {
    const namespace = `public/${uniqueName("single")}`;
    const topic = `${namespace}/rows`;
    await admin.namespaces.create(namespace);
    await post(broker, `namespaces/${namespace}/${policy}`, 1);
    await sendEach(client, topic, "a=1", "b=1");
    expect(await countEachWay(client, own, topic)).toEqual({ sql: [2], compacted: [2], view: [2] });
  },
);

test("a dispatch rate limit does not make a committed transaction look open", async ({
  client,
  admin,
  broker,
  own,
  uniqueName,
}) => {
  const namespace = `public/${uniqueName("limited")}`;
  const topic = `${namespace}/committed`;
  await admin.namespaces.create(namespace);
  const rate = { dispatchThrottlingRateInMsg: 200, dispatchThrottlingRateInByte: -1, ratePeriodInSecond: 1 };
  await post(broker, `namespaces/${namespace}/dispatchRate`, rate);
  const producer = await client.createProducer({ topic });
  await client.transaction((transaction) =>
    Promise.all(range(600).map((n) => producer.send({ key: `k${n}`, value: "1" }, { transaction }))),
  );
  expect(await countEachWay(client, own, topic)).toEqual({ sql: [600], compacted: [600], view: [600] });
});

test("a reader and SQL say that retention has overtaken them", async ({ client, admin, broker, own, topic }) => {
  await store(client, topic, range(50));
  await admin.topics.unload(topic);
  await store(client, topic, [50]);
  const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 2 });
  const trimmed = heard(reader, "trimmed");
  await take(reader, 1);
  const sql = await own(openSql(pausing(client, 5, () => trim(broker, admin, topic))));
  const result = await sql.query(`select count(*)::int as n from "${topic}"`);
  expect((await result.toArray())[0].n).toBeLessThan(51);
  expect(result.warnings).toEqual([code("TOPIC_TRIMMED")]);
  await eventually(async () => numbers(await take(reader, 1))[0] === 50);
  expect(trimmed).toEqual([{ topic: reader.topic, cause: code("TOPIC_TRIMMED") }]);
});

test("a view keeps the rows that retention removed while it watched, across a reconnect", async ({
  client,
  admin,
  broker,
  own,
  topic,
}) => {
  await sendEach(client, topic, "a=1");
  const { view, rows, reported } = await watch(client, own, { topic });
  await admin.topics.unload(topic);
  await view.refresh();
  await trim(broker, admin, topic);
  await view.refresh();
  await admin.topics.unload(topic);
  await sendEach(client, topic, "b=1");
  await view.refresh();
  // An empty topic that is made anew during the last unload would look the same.
  expect({ rows: rows(), reported }).toEqual({ rows: { a: "1", b: "1" }, reported: ["TOPIC_TRIMMED"] });
});

/** Two unloads with a trim between them. `reconnected` waits until the readers are back. */
async function unloadAroundTrim(broker, admin, topic, reconnected) {
  await admin.topics.unload(topic);
  await reconnected();
  await trim(broker, admin, topic);
  await admin.topics.unload(topic);
  await reconnected();
}

test("retention takes no row from a view, which warns once", async ({ client, admin, broker, own, topic }) => {
  await sendEach(client, topic, "a=1");
  let reader;
  const source = catalogOf(client, async (options) => {
    const created = await client.createReader(options);
    reader ??= created;
    return created;
  });
  const { view, rows, reported } = await watch(source, own, { topic });
  const reconnects = heard(reader, "reconnected");
  let unloads = 0;
  // A refresh would show the view the empty topic.
  const reconnected = async () => {
    unloads++;
    await eventually(() => reconnects.length >= unloads);
  };
  await unloadAroundTrim(broker, admin, topic, reconnected);
  await unloadAroundTrim(broker, admin, topic, reconnected);
  await view.refresh();
  expect({ rows: rows(), reported }).toEqual({ rows: { a: "1" }, reported: ["TOPIC_TRIMMED"] });
});

test("a compacted topic that ends in a tombstone needs no retention", async ({ client, admin, broker, own, topic }) => {
  await sendEach(client, topic, "a=1", "b=1", "b=");
  const { view, rows, reported } = await watch(client, own, { topic });
  await admin.topics.compact(topic);
  await unloadAroundTrim(broker, admin, topic, () => view.refresh());
  expect({ rows: rows(), reported }).toEqual({ rows: { a: "1" }, reported: [] });
});

test.for([
  { read: 50, events: 0 },
  { read: 1, events: 1 },
])(
  "a reader that has read $read of 50 trimmed messages finds no new log",
  async ({ read, events }, { client, admin, broker, topic }) => {
    await store(client, topic, range(50));
    const reader = await client.createReader({ topic, from: "earliest", receiverQueueSize: 2 });
    const [trimmed, replaced] = [heard(reader, "trimmed"), heard(reader, "logReplaced")];
    await take(reader, read);
    await unloadAroundTrim(broker, admin, topic, () => reader.lastMessageIds());
    await store(client, topic, [50]);
    await eventually(async () => numbers(await take(reader, 1))[0] === 50);
    expect({ trimmed: trimmed.length, replaced }).toEqual({ trimmed: events, replaced: [] });
  },
);

test("a query warns of a trim that comes with an unload", async ({ client, admin, broker, own, topic }) => {
  await store(client, topic, range(50));
  let reader;
  const paused = pausing(client, 5, () => unloadAroundTrim(broker, admin, topic, () => reader.lastMessageIds()));
  const sql = await own(openSql(catalogOf(client, async (options) => (reader = await paused.createReader(options)))));
  const result = await sql.query(`select count(*)::int as n from "${topic}"`);
  expect((await result.toArray())[0].n).toBeLessThan(50);
  expect(result.warnings).toEqual([code("TOPIC_TRIMMED")]);
});

test("a table view warns of missing partitions, but not of those of a topic that it has made", async ({
  client,
  admin,
  broker,
  own,
  uniqueName,
}) => {
  const namespace = `public/${uniqueName("ns")}`;
  const topic = `${namespace}/prices`;
  await admin.namespaces.create(namespace);
  const policy = { allowAutoTopicCreation: true, topicType: "partitioned", defaultNumPartitions: 2 };
  await post(broker, `namespaces/${namespace}/autoTopicCreation`, policy);
  const first = await watch(client, own, { topic });
  expect(first.reported).toEqual([]);
  await first.view.close();
  for (const index of [0, 1]) await admin.topics.delete(`${topic}-partition-${index}`, { force: true });
  expect((await watch(client, own, { topic })).reported).toEqual(["PARTITIONS_MISSING"]);
});
