import { createAdmin } from "@pulsekit/admin";
import { createBus, pulsarTransport } from "@pulsekit/bus";
import { startConsole } from "@pulsekit/console";
import { expect } from "vitest";
import { eventually } from "#harness";
import { callsOf, letDie, publish, test } from "./calls.ts";

const three = ["a", "b", "c"].map((value) => ({ value }));

async function choiceOf(web, source) {
  const { matching: count, newestTime } = await web.call("deadLetters", source);
  return { ...source, count, newestTime };
}

test("the overview has each topic's worst lag, and the topic says why", async ({
  web,
  client,
  admin,
  orders,
  namespace,
}) => {
  await admin.topics.create(orders, { partitions: 2 });
  await admin.topics.create(`${orders}-idle`);
  await admin.subscriptions.create(orders, "audit");
  await publish(client, orders, three, { batching: false });
  await admin.subscriptions.create(orders, "late");
  const worst = {
    subscription: "audit",
    backlogMessages: 3,
    oldestAgeMs: expect.any(Number),
    stuck: { reason: "no-consumer" },
  };
  await eventually(async () =>
    expect(await web.call("overview")).toMatchObject({
      warnings: [],
      topics: [
        { namespace, name: "orders", figures: { subscriptions: 2, worst } },
        { name: "orders-idle", figures: { subscriptions: 0, storedBytes: 0 } },
      ],
    }),
  );
  expect(await web.call("topic", { topic: orders })).toMatchObject({
    partitions: 2,
    subscriptions: [worst, { backlogMessages: 0 }],
  });
});

test("many tabs cost the cluster what one does, and it never counts a backlog", async ({
  broker,
  client,
  orders,
  namespace,
  own,
}) => {
  const real = createAdmin(broker.adminUrl);
  await real.subscriptions.create(orders, "audit");
  await publish(client, orders, three);
  const asked = [];
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const lag = async (topic, options) => {
    asked.push(options.exact);
    await gate;
    return real.subscriptions.lag(topic, options);
  };
  const admin = { ...real, subscriptions: { ...real.subscriptions, lag } };
  const web = callsOf((await own(startConsole({ client, admin, namespaces: [namespace] }))).url);
  const tabs = Array.from({ length: 10 }, () => web.call("topic", { topic: orders }));
  await Promise.all(Array.from({ length: 10 }, () => web.call("overview")));
  await eventually(() => asked.length >= 2);
  expect(asked).toEqual([false, false]);
  release();
  await Promise.all(tabs);
});

test("policies say whether retention keeps the messages", async ({ web, admin, orders, namespace }) => {
  await admin.topics.create(orders);
  const policies = await web.call("policies", { topic: orders });
  expect(policies.hasRetention).toBe(true);
  expect(policies.values).toContainEqual({ name: "retention", json: '{"timeMinutes":60,"sizeMb":-1}' });
  await admin.namespaces.setRetention(namespace, { timeMinutes: 0, sizeMb: 0 });
  await eventually(async () => expect((await web.call("policies", { topic: orders })).hasRetention).toBe(false));
});

test("a subscription is peeked at, skipped and reset", async ({ web, client, admin, orders }) => {
  const which = { topic: orders, subscription: "audit" };
  await admin.subscriptions.create(orders, "audit");
  const ids = await publish(client, orders, three, { batching: false });
  const waiting = async () => (await web.call("peek", which)).map(({ value }) => value.text).join("");
  expect(await waiting()).toBe("abc");
  expect(await web.call("skip", { ...which, ids: [ids[1]] })).toEqual({ skipped: 1 });
  expect(await waiting()).toBe("ac");
  for (const [to, expected] of [
    ["latest", ""],
    [ids[1], "bc"],
    ["1h", "abc"],
  ]) {
    await web.call("reset", { ...which, to });
    expect(await waiting()).toBe(expected);
  }
});

test("dead letters are grouped by reason, and a group is replayed to the subscription that failed alone", async ({
  web,
  client,
  admin,
  orders,
}) => {
  // The official clients record no reason.
  const deadLetter = { redact: (reason) => (reason === "none" ? undefined : reason) };
  const billing = await letDie(client, orders, ["timeout", "timeout 2", "timeout", "none"], {
    retry: true,
    deadLetter,
  });
  await admin.subscriptions.create(orders, "audit");
  expect(await web.call("deadLetters", { topic: orders })).toMatchObject({ total: 0, subscriptions: ["billing"] });
  const source = { topic: orders, subscription: "billing", reason: "timeout" };
  const list = await web.call("deadLetters", source);
  expect(list.groups.map(({ reason, count }) => [reason, count])).toEqual([
    ["timeout", 2],
    ["timeout 2", 1],
    ["", 1],
  ]);
  expect(list.letters).toMatchObject(
    ["order-0", "order-2"].map((key) => ({ key, originTopic: orders, originSubscription: "billing" })),
  );

  const choice = await choiceOf(web, source);
  expect(await web.call("planReplay", choice)).toEqual({
    onlyFailed: 2,
    toEverySubscription: 0,
    targets: [],
    problems: [],
  });
  expect(await web.call("replay", { ...choice, toEverySubscription: false })).toEqual({
    done: 2,
    failed: 0,
    problems: [],
  });
  expect([(await billing.receive()).key, (await billing.receive()).key]).toEqual(["order-0", "order-2"]);
  expect((await admin.topics.stats(orders)).subscriptions.audit.msgBacklog).toBe(0);
  expect((await web.call("deadLetters", { topic: `${orders}-billing-DLQ` })).letters).toMatchObject([
    { key: "order-1" },
    { key: "order-3" },
  ]);
});

test("without a retry topic, a replay names who else gets the letters, and needs consent", async ({
  web,
  client,
  admin,
  orders,
}) => {
  const billing = await letDie(client, orders, ["declined"]);
  await admin.subscriptions.create(orders, "audit");
  const choice = await choiceOf(web, { topic: `${orders}-billing-DLQ` });
  expect(await web.call("planReplay", choice)).toMatchObject({
    onlyFailed: 0,
    toEverySubscription: 1,
    targets: [{ topic: orders, subscriptions: ["audit", "billing"] }],
  });
  expect(await web.call("replay", { ...choice, toEverySubscription: false })).toMatchObject({ done: 0, failed: 1 });
  // As if the letter had had a retry topic when the plan was shown.
  await expect(web.call("replay", { ...choice, toEverySubscription: true, onlyFailed: 1 })).rejects.toThrow(
    "than you agreed to",
  );
  expect(await web.call("replay", { ...choice, toEverySubscription: true })).toMatchObject({ done: 1, failed: 0 });
  expect((await billing.receive()).key).toBe("order-0");
});

test("a discard takes a selection, and never a letter that died after the list was read", async ({
  web,
  client,
  orders,
}) => {
  const source = { topic: `${orders}-billing-DLQ` };
  await (await letDie(client, orders, ["a", "b", "c"])).close();
  const { letters, newestTime } = await web.call("deadLetters", source);
  await eventually(() => Date.now() > newestTime);
  await letDie(client, orders, ["unseen"]);
  const reasons = async () => (await web.call("deadLetters", source)).letters.map(({ reason }) => reason);

  expect(await web.call("discard", { ...source, newestTime, count: 1, letters: [letters[1]] })).toMatchObject({
    done: 1,
  });
  expect(await reasons()).toEqual(["a", "c", "unseen"]);
  expect(await web.call("discard", { ...source, newestTime, count: 3 })).toMatchObject({ done: 2 });
  expect(await reasons()).toEqual(["unseen"]);
});

test("SQL answers, says what it cut, and downloads everything as text", async ({ web, client, orders }) => {
  await publish(client, orders, [{ value: '{"id":9007199254740993,"note":"=HYPERLINK(\\"x\\")"}' }]);
  const answer = async (query) => (await web.call("query", { query, live: false })).answer;
  const download = async (query, format) =>
    (await web.steps("download", { query, format })).map(({ text }) => text).join("");
  const query = "-- the order\nselect id, note from orders;";
  expect(await answer(query)).toMatchObject({ rows: [["9007199254740993", '=HYPERLINK("x")']], warnings: [] });
  expect(await download(query, "csv")).toBe('\ufeffid,note\r\n9007199254740993,"\'=HYPERLINK(""x"")"\r\n');
  expect(await download(query, "json")).toBe('{"id":9007199254740993,"note":"=HYPERLINK(\\"x\\")"}\n');
  expect(await web.call("columns", { table: "orders" })).toContainEqual({ name: "note", type: "VARCHAR" });

  const cut = await answer("from range(10001)");
  expect([cut.rows.length, cut.warnings]).toEqual([10_000, [expect.stringContaining("first 10000 rows")]]);
  expect((await download("from range(10001)", "json")).split("\n")).toHaveLength(10_002);
  expect(client.stats().consumers).toBe(0);
});

test("SQL reaches no file, and changes nothing that others share", async ({ web }) => {
  const file = import.meta.filename;
  for (const query of [
    `from read_text('${file}')`,
    `from read_csv('${file}')`,
    `from glob('${import.meta.dirname}/*')`,
  ])
    await expect(web.call("query", { query, live: false }), query).rejects.toThrow(/file/i);
  for (const query of [
    "/* select */ create view orders as select 1",
    "select 1; create table t (a int)",
    `copy (select 1) to '${file}.csv'`,
  ])
    await expect(web.call("query", { query, live: false }), query).rejects.toMatchObject({ code: "INVALID_OPTION" });
  await expect(web.call("columns", { table: "t; create table t (a int)" })).rejects.toMatchObject({
    code: "INVALID_OPTION",
  });
});

test("a live query follows its topic, and leaving cancels any query", async ({ web, client, orders }) => {
  await publish(client, orders, three);
  const leave = new AbortController();
  const counts = [];
  for await (const { answer } of web.stream(
    "query",
    { query: "select count(*) from orders", live: true },
    leave.signal,
  )) {
    if (!answer) continue;
    if (counts.push(answer.rows[0][0]) === 2) break;
    await publish(client, orders, [{ value: "d" }]);
  }
  expect(counts).toEqual(["3", "4"]);
  leave.abort();
  await eventually(() => expect(client.stats().consumers).toBe(0));
});

test("services are watched once their reply topic may be made, and are sent requests", async ({
  web,
  client,
  namespace,
  own,
}) => {
  expect(await web.call("services")).toEqual({ state: "none", namespace });
  const bus = await own(
    createBus({ transport: pulsarTransport(client, { namespace }), service: { name: "prices", version: "2.0.0" } }),
  );
  await bus.serve("prices:v1", ({ body }, responder) => responder.send({ statusCode: body ? 200 : 500, body }));
  const reply = `persistent://${namespace}/_channels:heartbeat:response:console`;
  await eventually(async () => expect(await web.call("services")).toEqual({ state: "needs-topics", topics: [reply] }));

  const request = (payload) => web.call("request", { namespace: "prices:v1", payload, timeoutMs: 30_000 });
  expect(await request('{"body":"tea"}')).toMatchObject({
    statusCode: 200,
    response: { text: expect.stringContaining('"tea"') },
  });
  expect(await request("{}")).toMatchObject({ statusCode: 500 });
  await expect(request('{"body":9007199254740993}')).rejects.toThrow("round");
  await web.call("watchServices");
  await eventually(async () =>
    expect(await web.call("services")).toMatchObject({
      services: [{ name: "prices", instances: [{ version: "2.0.0" }] }],
      traffic: [
        { namespace: "prices:v1", instances: 1, requests: 2, errors: 1, requestRate: 0, p99Ms: expect.any(Number) },
      ],
    }),
  );
});
