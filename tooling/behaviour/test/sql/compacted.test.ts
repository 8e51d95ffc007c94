import { avroSchema } from "@pulsekit/schema";
import fc from "fast-check";
import { expect } from "vitest";
import { test } from "./fixtures.ts";

const USER = {
  type: "record",
  name: "User",
  fields: [
    { name: "age", type: "int" },
    { name: "name", type: "string" },
  ],
};

test.for(["Avro", "schemaless JSON"])(
  "the compacted query is the latest row of each key: before compaction, after it and with a new tail (%s)",
  async (format, { admin, publish, rows, topic }) => {
    await admin.topics.create(topic, { partitions: 5 });
    const schema = format === "Avro" ? avroSchema(USER) : undefined;
    const latest = new Map();
    let sent = 0;

    const write = async (seed, batching) => {
      const changes = fc.sample(fc.tuple(fc.nat(59), fc.nat(4)), { seed, numRuns: 300 }).map(([key, dice]) => ({
        key: `k${key}`,
        user: dice === 0 ? null : { age: sent++ % 100, name: `user-${sent}` },
      }));
      const messages = changes.map(({ key, user }) => ({ key, value: schema ? user : user && JSON.stringify(user) }));
      const ids = await publish(topic, messages, { schema, batching });
      for (const [index, { key, user }] of changes.entries()) {
        const { ledgerId, entryId, batchIndex, partition } = ids[index];
        const id = `(${ledgerId},${entryId},${Math.max(batchIndex, 0)})`;
        if (user) latest.set(key, `${key} ${user.age} ${user.name} ${partition} ${id}`);
        else latest.delete(key);
      }
    };
    const check = async () => {
      const found = await rows(`select * from pulsar."public/default"."${topic}" where __compacted_query__=true;`);
      expect(
        found.map((row) => `${row.__key__} ${row.age} ${row.name} ${row.__partition__} ${row.__message_id__}`).sort(),
      ).toEqual([...latest.values()].sort());
      const keys = await rows(`select __key__ from "${topic}" where __compacted_query__ order by 1`);
      expect(keys.map((row) => row.__key__)).toEqual([...latest.keys()].sort());
      expect(await rows(`select count(*)::int n from "${topic}" where __compacted_query__`)).toEqual([
        { n: latest.size },
      ]);
    };

    await write(1, false);
    await write(2, { maxMessages: 7 });
    expect(latest.size).toBeGreaterThan(30);
    await check();
    await admin.topics.compact(topic);
    await check();
    await write(3, { maxMessages: 7 });
    await check();
  },
);

test("one topic is read both ways in one query", async ({ admin, publish, rows, topic }) => {
  await publish(
    topic,
    ["a", "b", "a", "a"].map((key, n) => ({ key, value: JSON.stringify({ n }) })),
  );
  await admin.topics.compact(topic);
  const found = await rows(`
    with latest as (select __key__, n from "${topic}" where __compacted_query__ = true)
    select __key__ as key, latest.n, count(*) as versions
    from latest join "${topic}" history using (__key__) group by all order by key`);
  expect(found).toEqual([
    { key: "a", n: 3n, versions: 3n },
    { key: "b", n: 1n, versions: 1n },
  ]);
});

test("a chunked value is whole, also after compaction has cut it", async ({ admin, publish, rows, topic }) => {
  const text = "x".repeat(5000);
  await publish(topic, [{ key: "big", value: JSON.stringify({ text }) }], { chunking: { maxChunkBytes: 1000 } });
  await admin.topics.compact(topic);
  for (const flag of [true, false])
    expect(await rows(`select text from "${topic}" where __compacted_query__ = ${flag}`)).toEqual([{ text }]);
});

test("a compacted topic whose keys are all deleted is empty at once", async ({ admin, publish, sql, topic }) => {
  await publish(topic, [
    { key: "a", value: "1" },
    { key: "a", value: null },
  ]);
  await admin.topics.compact(topic);
  const result = await sql.query(`from "${topic}" where __compacted_query__`);
  expect([await result.toArray(), result.warnings]).toMatchObject([[], [{ code: "EMPTY_TOPIC" }]]);
});
