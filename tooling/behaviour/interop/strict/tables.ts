import { readCompacted } from "@pulsekit/compacted-reader";
import { openSql } from "@pulsekit/sql";
import { createTableView } from "@pulsekit/tableview";
import { expect } from "vitest";
import { eventually } from "#harness";
import { errorWith, refusal, rest, test } from "./fixtures.ts";

const KEYS = 300;
/** Each key twice, which is several ledgers and more than a second's worth of the dispatch limit. */
const UPDATES = [1, 2].flatMap((n) =>
  Array.from({ length: KEYS }, (_, key) => ({ key: `k${key}`, value: JSON.stringify({ n }) })),
);

async function query(client, text: string) {
  const sql = await openSql(client);
  try {
    const result = await sql.query(text);
    return { rows: await result.toArray(), warnings: result.warnings };
  } finally {
    await sql.close();
  }
}

const sum = (values: Iterable<Buffer>): number =>
  [...values].reduce((total, value) => total + JSON.parse(value.toString()).n, 0);

/** Each way to read a table. It gives the sum of the latest values. */
const READS = {
  "a table view": async (client, topic) => {
    const view = await createTableView(client, { topic });
    await view.refresh();
    const total = sum(view.values());
    await view.close();
    return total;
  },
  "a compacted read": async (client, topic) => {
    const values = [];
    for await (const { value } of readCompacted(client, { topic })) values.push(value);
    return sum(values);
  },
  SQL: async (client, topic) => {
    const table = topic.replace(
      /^(?:(.*)\/)?(.*)$/,
      (_, namespace = "public/default", name) => `"${namespace}"."${name}"`,
    );
    const { rows } = await query(client, `select sum(n)::int as total from ${table} where __compacted_query__ = true`);
    return rows[0].total;
  },
};

test.for(Object.keys(READS))(
  "%s needs only consume, before and after a compaction",
  async (way, { client, admin, provide, fill, topic }) => {
    await provide(topic, ["consume"], { partitions: way === "SQL" ? 2 : undefined });
    // The broker's compactor makes a subscription of its own.
    await rest("POST", `persistent/public/default/${topic}/autoSubscriptionCreation`, {
      allowAutoSubscriptionCreation: true,
    });
    await admin.topics.setRetention(topic, { timeMinutes: -1, sizeMb: -1 });
    await eventually(async () => (await admin.topics.getAppliedRetention(topic))?.sizeMb === -1);
    await fill(topic, UPDATES);
    expect(await READS[way](client, topic)).toBe(2 * KEYS);
    await admin.topics.compact(topic);
    expect(await READS[way](client, topic)).toBe(2 * KEYS);
  },
);

test.for(Object.keys(READS))(
  "%s names a missing permission, prefix or topic",
  async (way, { client, connectAs, provide, fill, topic, namespace }) => {
    await Promise.all([provide(topic, ["consume"]), provide(`${topic}-out`, ["produce"])]);
    await fill(topic, UPDATES.slice(0, 1));
    expect(await refusal(READS[way](client, `${topic}-out`))).toMatchObject(
      errorWith("NOT_AUTHORIZED", /Grant the role `consume`/),
    );
    expect(await refusal(READS[way](await connectAs("app"), topic))).toMatchObject(
      errorWith("NOT_AUTHORIZED", /subscriptionAuthMode is Prefix.*`subscriptionPrefix`/),
    );
    await rest("POST", `namespaces/${namespace}/permissions/app`, ["consume"]);
    expect(await refusal(READS[way](client, `${namespace}/absent`))).toMatchObject(
      errorWith("TOPIC_NOT_FOUND", /absent.*(inactive|retention)/),
    );
  },
);

test("SHOW TABLES needs a permission on the namespace", async ({ client, provide, namespace }) => {
  await provide(`${namespace}/orders`, ["consume"]);
  const show = `show tables from pulsar."${namespace}"`;
  expect(await refusal(query(client, show))).toMatchObject(errorWith("NOT_AUTHORIZED", /on the namespace itself/));
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["consume"]);
  expect(JSON.stringify((await query(client, show)).rows)).toContain("orders");
});

test("a topic that was deleted as inactive is an error or a warning for every feature", async ({
  client,
  admin,
  provide,
  fill,
  namespace,
}) => {
  const [plain, partitioned] = [`${namespace}/plain`, `${namespace}/partitioned`];
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["produce", "consume"]);
  await Promise.all([provide(plain, []), provide(partitioned, [], { partitions: 2 })]);
  for (const topic of [plain, partitioned]) await fill(topic, UPDATES.slice(0, 10));
  await rest("POST", `namespaces/${namespace}/inactiveTopicPolicies`, {
    inactiveTopicDeleteMode: "delete_when_no_subscriptions",
    maxInactiveDurationSeconds: 1,
    deleteWhileInactive: true,
  });
  await eventually(async () => (await client.listTopics(namespace)).length === 0);

  const gone = errorWith("TOPIC_NOT_FOUND", /plain.*(inactive|retention)/);
  for (const read of Object.values(READS)) expect(await refusal(read(client, plain))).toMatchObject(gone);
  expect(await refusal(client.createProducer({ topic: plain }))).toMatchObject(gone);
  expect(await refusal(client.subscribe({ topic: plain, subscription: "work" }))).toMatchObject(gone);

  // A partitioned topic outlives its partitions.
  expect(await admin.topics.getPartitionCount(partitioned)).toBe(2);
  const { rows, warnings } = await query(client, `select count(*)::int as n from "${namespace}".partitioned`);
  expect(rows).toEqual([{ n: 0 }]);
  expect(JSON.stringify(warnings)).toMatch(/retention/);
  const reported = [];
  const report = ({ code }) => reported.push(code);
  for await (const _ of readCompacted(client, { topic: partitioned, onWarning: report })) expect.unreachable();
  const view = await createTableView(client, { topic: partitioned, onError: report });
  await view.close();
  expect(reported).toEqual(["PARTITIONS_MISSING", "PARTITIONS_MISSING"]);
});
