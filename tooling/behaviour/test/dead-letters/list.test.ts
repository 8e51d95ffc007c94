import {
  discardDeadLetters,
  findSubscriptionsWithDeadLetters,
  listDeadLetters,
  replayDeadLetters,
} from "@pulsekit/dead-letters";
import { expect } from "vitest";
import { eventually } from "#harness";
import { rawProducer } from "../client/support.ts";
import { diedOn, keysOf, test } from "./letters.ts";

const lettersWith = (topic, keys) => [...keys].map((key) => ({ key, properties: diedOn(topic) }));

test.for(["with", "without"])(
  "a list and a dry run %s the admin API make no subscription and no topic",
  async (way, { client, admin, store, list, namespace }) => {
    const [topic, dead] = [`${namespace}/orders`, `${namespace}/orders-billing-DLQ`];
    await store(dead, lettersWith(topic, "ab"), { initialSubscription: "audit" });
    const query = { topic: dead, admin: way === "with" ? admin : undefined };
    expect(keysOf(await list(query))).toEqual(["a", "b"]);
    expect(await replayDeadLetters(client, { ...query, dryRun: true })).toEqual({ replayed: 2, failed: 0 });
    expect(await replayDeadLetters(client, { ...query, dryRun: true, onlyFailed: true })).toMatchObject({ failed: 2 });
    expect(await discardDeadLetters(client, { ...query, dryRun: true, all: true })).toBe(2);
    await expect(list({ ...query, topic: `${topic}-typo-DLQ` })).rejects.toMatchObject({ code: "TOPIC_NOT_FOUND" });

    await eventually(async () => expect(await admin.subscriptions.list(dead)).toEqual(["audit"]));
    expect((await client.listTopics(namespace)).map((name) => name.replace("persistent://", ""))).toEqual([dead]);
  },
);

test("a list leaves out what was removed, moves no cursor and raises no redelivery count", async ({
  client,
  admin,
  store,
  list,
  backlogs,
  topic,
  dead,
}) => {
  await store(dead, lettersWith(topic, "abcde"));
  expect(await discardDeadLetters(client, { topic: dead, filter: { keys: ["a", "c", "e"] } })).toBe(3);
  const warnings = [];
  for (const each of [undefined, admin]) {
    const letters = await list({ topic: dead, admin: each, onWarning: (warning) => warnings.push(warning) });
    expect(keysOf(letters)).toEqual(["b", "d"]);
  }
  expect(warnings).toEqual([]);
  expect(keysOf(await list({ topic: dead, count: 1 }))).toEqual(["b"]);

  expect(await backlogs(dead)).toEqual({ "dead-letters": 2 });
  const operator = await client.subscribe({ topic: dead, subscription: "dead-letters", type: "shared" });
  expect([await operator.receive(), await operator.receive()]).toMatchObject([
    { key: "b", redeliveryCount: 0 },
    { key: "d", redeliveryCount: 0 },
  ]);
});

test.for(["dead-letters", "audit"])(
  "a list and a dry run name what cannot be read and ack none of it, where the subscription is %s",
  async (initialSubscription, { broker, client, own, store, list, backlogs, topic, dead }) => {
    await store(dead, lettersWith(topic, "a"), { initialSubscription });
    const raw = own(await rawProducer(broker.directUrl, dead));
    await raw.store("not lz4 at all", { compression: 1, uncompressedSize: 100 });
    // A last chunk without the others, and then a message that its producer began twice.
    await raw.chunks(10, [2]);
    await raw.chunks(20, [0, 0, 1, 2]);
    const before = await backlogs(dead);
    const causes = [];
    client.on("discarded", ({ cause }) => causes.push(cause));
    expect(keysOf(await list({ topic: dead, onWarning: (each) => causes.push(each) }))).toEqual(["a", "k"]);
    expect(causes.map(({ code }) => code)).toEqual(["CORRUPT_MESSAGE", "INCOMPLETE_CHUNKS"]);
    expect(await discardDeadLetters(client, { topic: dead, all: true, dryRun: true })).toBe(2);
    expect(await backlogs(dead)).toEqual(before);
  },
);

test.for(["a partitioned topic", "a topic for each partition"])(
  "with a count, a discard takes the letters that its dry run has shown, from %s",
  async (layout, { client, admin, store, list, namespace }) => {
    const topic = `${namespace}/orders`;
    const isPartitioned = layout === "a partitioned topic";
    if (isPartitioned) await admin.topics.create(`${topic}-billing-DLQ`, { partitions: 3 });
    for (const [index, keys] of ["abc", "def", "ghi"].entries()) {
      const partition = `partition-${index}`;
      const name = isPartitioned ? `${topic}-billing-DLQ-${partition}` : `${topic}-${partition}-billing-DLQ`;
      await store(name, lettersWith(topic, keys));
    }
    const query = { topic, subscription: "billing", waitMs: 1000 };
    for (const keys of ["abcd", "efgh"]) {
      for (const dryRun of [true, false]) {
        const letters = [];
        const onDiscarded = (letter) => letters.push(letter);
        await discardDeadLetters(client, { ...query, all: true, count: 4, dryRun, onDiscarded });
        expect(keysOf(letters).join("")).toBe(keys);
      }
    }
    expect(keysOf(await list(query))).toEqual(["i"]);
  },
);

test("lists work side by side, and one that nobody reads holds up no discard", async ({
  client,
  admin,
  store,
  list,
  topic,
  dead,
}) => {
  await admin.topics.create(dead, { partitions: 2 });
  const keys = Array.from({ length: 2500 }, (_, index) => `k${index}`);
  await store(dead, lettersWith(topic, keys), { batching: { maxMessages: 50 } });
  const stalled = listDeadLetters(client, { topic: dead });
  expect((await stalled.next()).value.length).toBeLessThanOrEqual(1000);

  const lists = await Promise.all([1, 2, 3].map(() => list({ topic: dead, waitMs: 10_000 })));
  for (const letters of lists) expect(keysOf(letters).sort()).toEqual(keys.toSorted());
  expect(await discardDeadLetters(client, { topic: dead, all: true })).toBe(2500);
  await stalled.return();
  expect(client.stats().consumers).toBe(0);
  expect(await list({ topic: dead })).toEqual([]);
});

test("a cursor that another consumer keeps is named, and an abort ends the wait for it", async ({
  client,
  store,
  list,
  topic,
  dead,
}) => {
  await store(dead, lettersWith(topic, "a"));
  await client.subscribe({ topic: dead, subscription: "dead-letters", type: "shared" });
  await expect(list({ topic: dead, busyTimeoutMs: 100 })).rejects.toMatchObject({
    code: "CONSUMER_BUSY",
    message: expect.stringContaining("still has the subscription dead-letters"),
  });
  await expect(list({ topic: dead, signal: AbortSignal.timeout(200) })).rejects.toMatchObject({ name: "TimeoutError" });
  expect(client.stats().consumers).toBe(1);
});

test("on a topic with a name of its own, only what came from another topic is a letter", async ({
  client,
  store,
  list,
  topic,
  uniqueName,
}) => {
  const parked = uniqueName();
  await store(parked, [{ key: "plain" }, ...lettersWith(topic, "a"), { key: "back", properties: diedOn(parked) }]);
  const warnings = [];
  expect(keysOf(await list({ topic: parked, onWarning: (each) => warnings.push(each) }))).toEqual(["a"]);
  expect(warnings).toMatchObject([{ code: "NOT_DEAD_LETTERS", message: expect.stringContaining("Left out 2 ") }]);
  expect(await discardDeadLetters(client, { topic: parked, all: true })).toBe(1);
  expect(keysOf(await list({ topic: parked, unmarked: true }))).toEqual(["plain", "back"]);
});

test.for([
  ["live", "", () => ({})],
  ["retry", "-billing-RETRY", diedOn],
])(
  "a %s topic is refused, and gains no subscription",
  async ([, suffix, propertiesOf], { client, store, list, backlogs, topic: origin }) => {
    const topic = `${origin}${suffix}`;
    await store(topic, [{ properties: propertiesOf(origin) }], { initialSubscription: "billing" });
    const refusal = { code: "NOT_DEAD_LETTERS" };
    await expect(list({ topic })).rejects.toMatchObject(refusal);
    await expect(discardDeadLetters(client, { topic, all: true })).rejects.toMatchObject(refusal);
    await expect(replayDeadLetters(client, { topic })).rejects.toMatchObject(refusal);
    expect(await backlogs(topic)).toEqual({ billing: 1 });
  },
);

test("the older name is found, and gives only the letters of the topic that is asked for", async ({
  client,
  store,
  list,
  namespace,
}) => {
  const [topic, other] = [`${namespace}/orders`, `${namespace}/orders-eu`];
  await store(`${namespace}/billing-DLQ`, [...lettersWith(topic, "a"), ...lettersWith(other, "b")]);
  await store(`${topic}-partition-1-billing-DLQ`, lettersWith(`${topic}-partition-1`, "c"));
  await store(`${topic}-mailer-DLQ`, lettersWith(topic, "d"));
  await store(`${topic}-emptied-DLQ`, lettersWith(topic, "e"));
  await store(`${other}-audit-DLQ`, lettersWith(other, "f"));
  await store(`${namespace}/legacy-DLQ`, lettersWith(topic, "g"));
  await discardDeadLetters(client, { topic, subscription: "emptied", all: true });

  expect(await findSubscriptionsWithDeadLetters(client, { topic, waitMs: 1000 })).toEqual([
    "billing",
    "legacy",
    "mailer",
  ]);
  expect(keysOf(await list({ topic, subscription: "billing" }))).toEqual(["a", "c"]);
  expect(await discardDeadLetters(client, { topic, subscription: "billing", all: true })).toBe(2);
  expect(keysOf(await list({ topic: `${namespace}/billing-DLQ` }))).toEqual(["b"]);
});
