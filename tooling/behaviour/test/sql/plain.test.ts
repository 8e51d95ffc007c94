import { avroSchema, primitiveSchema } from "@pulsekit/schema";
import { openSql } from "@pulsekit/sql";
import { expect } from "vitest";
import { eventually, onOldestPulsar } from "#harness";
import { test } from "./fixtures.ts";

const numbered = (count) =>
  Array.from({ length: count }, (_, n) => ({ key: `k${n % 50}`, value: JSON.stringify({ n }) }));

test("without the flag, every retained message is a row, and no subscription is left", async ({
  admin,
  publish,
  rows,
  topic,
}) => {
  await admin.topics.create(topic, { partitions: 3 });
  const ids = await publish(topic, numbered(5000));
  expect(await rows(`select count(*) as n, sum(n) as total from "${topic}"`)).toEqual([
    { n: 5000n, total: 12_497_500n },
  ]);
  expect(await rows(`select count(*)::int as n from "${topic}" where __partition__ = 1`)).toEqual([
    { n: ids.filter(({ partition }) => partition === 1).length },
  ]);
  expect(await rows(`select __key__ from "${topic}" limit 3`)).toHaveLength(3);
  expect(await rows(`select n from "${topic}" where __compacted_query__ limit 3`)).toHaveLength(3);
  for (const partition of [0, 1, 2])
    await eventually(async () => expect(await admin.subscriptions.list(`${topic}-partition-${partition}`)).toEqual([]));
});

test("the metadata columns hold what was sent", async ({ publish, rows, topic }) => {
  const before = Date.now();
  const message = { key: "k", value: "text", eventTime: 1234, sequenceId: 41, properties: { a: "b" } };
  const [id] = await publish(topic, [message], { name: "writer", batching: false });
  const [row] = await rows(`from "${topic}"`);
  expect(row).toEqual({
    __value__: "text",
    __partition__: -1,
    __event_time__: new Date(1234),
    __publish_time__: expect.toSatisfy((time) => time >= before && time <= Date.now()),
    __message_id__: `(${id.ledgerId},${id.entryId},0)`,
    __sequence_id__: 41n,
    __producer_name__: "writer",
    __key__: "k",
    __properties__: { a: "b" },
    __compacted_query__: false,
  });
});

test("an empty string is not a tombstone", async ({ publish, rows, topic }) => {
  await publish(topic, [{ value: "" }, { value: null }], { schema: primitiveSchema("String") });
  expect(await rows(`select __value__ as text from "${topic}"`)).toEqual([{ text: "" }, { text: null }]);
});

test("a misspelt topic is an error with the near name, and is not created", async ({ admin, rows, topic }) => {
  await admin.topics.create(topic, { partitions: 2 });
  await rows(`from "${topic}"`);
  await expect(rows(`from "${topic}x"`)).rejects.toMatchObject({
    code: "TOPIC_NOT_FOUND",
    message: expect.stringMatching(`Did you mean "${topic}".*retention`),
  });
  expect((await rows("show tables")).filter(({ name }) => name.startsWith(topic))).toEqual([{ name: topic }]);
});

test("a deleted partition is empty, and stays deleted", async ({ admin, publish, rows, topic }) => {
  await admin.topics.create(topic, { partitions: 2 });
  await publish(`${topic}-partition-0`, numbered(3));
  await admin.topics.delete(`${topic}-partition-1`, { force: true });
  for (const flag of [true, false])
    expect(await rows(`select count(*) as n from "${topic}" where __compacted_query__ = ${flag}`)).toEqual([{ n: 3n }]);
  await expect(admin.topics.internalStats(`${topic}-partition-1`)).rejects.toMatchObject({
    code: expect.stringContaining("NOT_FOUND"),
  });
});

test("a topic that has lost all its partitions warns that it is empty", async ({ admin, sql, topic }) => {
  await admin.topics.create(topic, { partitions: 2 });
  for (const index of [0, 1]) await admin.topics.delete(`${topic}-partition-${index}`, { force: true });
  for (const flag of [true, false]) {
    const outcome = await sql.query(`from "${topic}" where __compacted_query__ = ${flag}`).then(
      async (result) => [await result.toArray(), result.warnings],
      (error) => error.code,
    );
    // On Pulsar 3.0.0 such a topic is not found at all.
    expect(outcome).toEqual(
      onOldestPulsar ? "TOPIC_NOT_FOUND" : [[], [expect.objectContaining({ code: "EMPTY_TOPIC" })]],
    );
  }
});

test("columns follow the latest schema, and a message outside it is kept and reported", async ({
  publish,
  rows,
  sql,
  topic,
}) => {
  const fields = [{ name: "id", type: "long" }];
  const first = avroSchema({ type: "record", name: "R", fields });
  const second = avroSchema({
    type: "record",
    name: "R",
    fields: [...fields, { name: "tag", type: "string", default: "old" }],
  });
  await publish(topic, [{ value: { id: 2n ** 63n - 1n } }], { schema: first });
  await publish(topic, [{ value: { id: 2n, tag: "new" } }], { schema: second });
  await publish(topic, [{ key: "stray", value: Buffer.of(0xff) }]);
  expect((await rows(`describe "${topic}"`)).slice(0, 3).map((row) => row.column_name)).toEqual([
    "id",
    "tag",
    "__partition__",
  ]);
  const result = await sql.query(`select id, tag from "${topic}"`);
  expect(await result.toArray()).toEqual([
    { id: 2n ** 63n - 1n, tag: "old" },
    { id: 2n, tag: "new" },
    { id: null, tag: null },
  ]);
  expect(result.warnings).toMatchObject([
    { code: "UNDECODABLE_MESSAGES", message: expect.stringContaining('"stray"') },
  ]);
});

test("a stated clock skew skips old messages, and leaves no cursor", async ({ admin, publish, rows, sql, topic }) => {
  await publish(topic, numbered(20), { batching: false });
  const [{ last }] = await rows(`select max(__publish_time__) as last from "${topic}"`);
  await eventually(() => Date.now() > last.getTime() + 20);
  await publish(topic, numbered(2), { batching: false });
  const since = (ms) =>
    sql.query(`select n from "${topic}" where __publish_time__ > ?`, { params: [new Date(ms)], clockSkewMs: 5 });
  const recent = await since(last.getTime() + 10);
  expect([await recent.toArray(), recent.scans]).toMatchObject([[{ n: 0n }, { n: 1n }], [{ rows: 2 }]]);
  const none = await since(Date.now() + 60_000);
  expect([await none.toArray(), none.warnings]).toEqual([[], []]);
  await eventually(async () => expect((await admin.topics.internalStats(topic)).cursors).toEqual({}));
});

test("a query ends on a topic that is being written, and loses nothing to a cut connection", async ({
  client,
  own,
  proxy,
  proxiedClient,
  publish,
  topic,
}) => {
  await publish(topic, numbered(30_000));
  const sql = await own(openSql(proxiedClient));
  const producer = await client.createProducer({ topic });
  let querying = true;
  const writing = (async () => {
    while (querying) await producer.send({ value: '{"n":-1}' });
  })();
  let cuts = 0;
  const onProgress = () => cuts++ === 0 && proxy.cut();
  const result = await sql.query(`select count(*) as n, count(distinct n) as different from "${topic}" where n >= 0`, {
    onProgress,
  });
  querying = false;
  await writing;
  expect(cuts).toBeGreaterThan(0);
  expect([await result.toArray(), result.warnings]).toEqual([[{ n: 30_000n, different: 30_000n }], []]);
});
