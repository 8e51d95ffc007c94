import { generateKeyPairSync } from "node:crypto";
import { startConsole } from "@pulsekit/console";
import { PulsekitError } from "@pulsekit/contracts";
import { avroSchema, keyValueSchema, primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { eventually } from "#harness";
import { duringOutage } from "../client/reader-support.ts";
import { callsOf, letDie, NO_FILTER, publish, test } from "./calls.ts";

const recordWith = (field) => avroSchema({ type: "record", name: "Row", fields: [{ name: field, type: "string" }] });
const textsOf = (messages) => messages.map(({ value }) => value.text);
const UNSEARCHED = { messages: [], warnings: [expect.stringContaining("could not be searched")] };

/** The client, with some of its methods replaced. */
function changed(client, methods) {
  return new Proxy(client, { get: (_, name) => methods[name] ?? client[name].bind(client) });
}

test("a tail and a table decode a topic that was made anew with its new schema", async ({
  client,
  admin,
  proxy,
  proxiedClient,
  orders,
  own,
}) => {
  const web = callsOf((await own(startConsole({ client: proxiedClient, admin }))).url);
  const write = (field) =>
    publish(client, orders, [{ key: "k", value: { [field]: "tea" } }], { schema: recordWith(field) });
  await admin.topics.create(orders);
  const tail = web.stream("tail", { topic: orders, filter: NO_FILTER });
  const expectShown = async (text) => {
    await eventually(async () =>
      expect(textsOf((await web.call("table", { topic: orders, search: "", offset: 0 })).rows)).toEqual([text]),
    );
    let messages = [];
    while (messages.length === 0) ({ messages } = (await tail.next()).value);
    expect(textsOf(messages)).toEqual([text]);
  };
  await tail.next();
  await write("old");
  await expectShown('{"old":"tea"}');
  await duringOutage(proxy, async () => {
    await admin.topics.delete(orders, { force: true });
    await write("new");
  });
  await expectShown('{"new":"tea"}');
});

test("a table says that its topic is missing, and is back as soon as the topic is", async ({
  web,
  client,
  admin,
  orders,
}) => {
  const page = () => web.call("table", { topic: orders, search: "", offset: 0 });
  const expectMissing = () => expect(page()).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });
  const expectRow = async (key) => {
    await publish(client, orders, [{ key, value: "tea" }]);
    await eventually(async () => expect(await page()).toMatchObject({ state: "live", rows: [{ key }], warnings: [] }));
  };
  await expectMissing();
  await expectRow("old");
  await admin.topics.delete(orders, { force: true });
  await eventually(expectMissing);
  await expectRow("new");
});

test("text is found where JSON has escaped it", async ({ web, client, orders }) => {
  const value = String.raw`{"city":"Malm\u00f6","page":"\/tea","note":"say \"hi\"","path":"c:\\new"}`;
  await publish(client, orders, [{ value }]);
  for (const text of ["MALMÖ", '"/tea', 'say "hi"', "c:\\new", "u00f6"])
    expect(textsOf((await web.messages(orders, { text })).messages), text).toEqual([value]);
});

test("an encrypted batch is neither passed over nor skipped in silence", async ({ web, client, admin, orders }) => {
  const which = { topic: orders, subscription: "audit" };
  await admin.subscriptions.create(orders, "audit");
  const { publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const cards = ["a", "b", "c"].map((key) => ({ key, value: "card" }));
  await publish(client, orders, cards, { encryption: { keys: ["k"], publicKey: () => publicKey } });
  for (const filter of [{ text: "card" }, { key: "b" }])
    expect(await web.messages(orders, { from: "earliest", ...filter })).toEqual(UNSEARCHED);

  const [{ id, value }] = await web.call("peek", which);
  expect(value.problem).toContain("a batch of 3 messages");
  await expect(web.call("skip", { ...which, ids: [id] })).rejects.toThrow("batch of 3 messages");
  expect(await web.call("peek", which)).toHaveLength(1);
});

test("a search says that a schema is gone, and does not ask for it for each message", async ({
  client,
  admin,
  orders,
  own,
}) => {
  const rows = Array.from({ length: 200 }, () => ({ value: { item: "tea" } }));
  await publish(client, orders, rows, { schema: recordWith("item") });
  let asked = 0;
  const getSchema = async () => {
    asked++;
  };
  const web = callsOf((await own(startConsole({ client: changed(client, { getSchema }), admin }))).url);
  expect(await web.messages(orders, { text: "item" })).toEqual(UNSEARCHED);
  expect(asked).toBeLessThan(20);
});

test("a non-persistent topic says that it stores nothing", async ({ web, admin, namespace }) => {
  const topic = `non-persistent://${namespace}/ticks`;
  await admin.topics.create(topic);
  expect(await web.messages(topic)).toEqual({ messages: [], warnings: [expect.stringContaining("live tail")] });
  await expect(web.call("deadLetters", { topic })).rejects.toThrow("stores no messages");
});

test("an edited key/value pair leaves its partition only if its key has changed", async ({
  web,
  client,
  admin,
  orders,
}) => {
  await admin.topics.create(orders, { partitions: 2 });
  const text = primitiveSchema("String");
  const schema = keyValueSchema({ key: text, value: text, encoding: "separated" });
  const pairs = ["a", "b", "c", "d"].map((key) => ({ value: { key, value: "tea" } }));
  await publish(client, orders, pairs, { schema });
  const { messages } = await web.messages(orders);
  const [first] = messages;
  const other = messages.find(({ topic }) => topic !== first.topic);
  const partitionOf = async (topic, { key }, { value }) =>
    (await web.send(topic, { key, keyIsBase64: true, value: value.text })).id.split(":")[2];
  expect(await partitionOf(first.topic, first, other)).toBe(other.topic.at(-1));
  expect(await partitionOf(other.topic, first, first)).toBe(other.topic.at(-1));
});

test("a failure to look for the retry topic sends no letter to every subscription", async ({
  client,
  admin,
  orders,
  own,
}) => {
  await letDie(client, orders, ["declined"], { retry: true });
  await admin.subscriptions.create(orders, "audit");
  const getPartitions = (topic, options) =>
    topic.endsWith("-RETRY")
      ? Promise.reject(new PulsekitError("TIMEOUT", "The lookup timed out"))
      : client.getPartitions(topic, options);
  const web = callsOf((await own(startConsole({ client: changed(client, { getPartitions }), admin }))).url);
  const choice = { topic: orders, subscription: "billing", count: 1, newestTime: Date.now() };
  const problems = ["The lookup timed out"];
  expect(await web.call("planReplay", choice)).toMatchObject({ onlyFailed: 0, toEverySubscription: 0, problems });
  expect(await web.call("replay", { ...choice, toEverySubscription: true })).toEqual({ done: 0, failed: 1, problems });
  expect((await admin.topics.stats(orders)).subscriptions.audit.msgBacklog).toBe(0);
});

test("a replay of all takes the listed letters, though other messages lie between them", async ({
  web,
  client,
  orders,
}) => {
  const topic = `${orders}-failed`;
  await publish(client, topic, [{ value: "no letter" }]);
  await letDie(client, orders, ["declined"], { deadLetter: { topic } });
  const { matching: count, newestTime } = await web.call("deadLetters", { topic });
  expect(await web.call("replay", { topic, count, newestTime, toEverySubscription: true })).toMatchObject({
    done: 1,
    failed: 0,
  });
});

test("a request to a misspelt service creates no topic", async ({ web, admin, namespace }) => {
  const request = { namespace: "pirces:v1", payload: "{}", timeoutMs: 1 };
  await expect(web.call("request", request)).rejects.toThrow("No service is on pirces:v1");
  expect(await admin.topics.list(namespace)).toEqual([]);
});
