import { expect } from "vitest";
import { eventually } from "#harness";
import { errorWith, fullName, refusal, rest, test } from "./fixtures.ts";

const COORDINATORS = "persistent/pulsar/system/transaction_coordinator_assign";

test("produce alone sends, and consume alone receives, in order and above the rate limits", async ({
  client,
  admin,
  provide,
  topic,
}) => {
  await provide(topic, ["produce"], { subscriptions: ["app-work"] });
  const producer = await client.createProducer({ topic, batching: false });
  const sent = Array.from({ length: 1200 }, (_, index) => String(index));
  await Promise.all(sent.map((value) => producer.send({ value })));
  expect((await admin.topics.internalStats(topic)).ledgers.length).toBeGreaterThan(5);

  await rest("POST", `persistent/public/default/${topic}/permissions/app`, ["consume"]);
  const consumer = await client.subscribe({ topic, subscription: "app-work" });
  const received = [];
  while (received.length < sent.length) {
    const message = await consumer.receive();
    received.push(message.data.toString());
    consumer.ack(message);
  }
  expect(received).toEqual(sent);
});

test("a missing permission is named", async ({ client, provide, topic }) => {
  await Promise.all([provide(`${topic}-none`, []), provide(`${topic}-in`, ["consume"]), provide(topic, ["produce"])]);
  expect(await refusal(client.createProducer({ topic: `${topic}-none` }))).toMatchObject(
    errorWith("NOT_AUTHORIZED", /-none.*Grant the role `produce` or `consume`/),
  );
  expect(await refusal(client.createProducer({ topic: `${topic}-in` }))).toMatchObject(
    errorWith("NOT_AUTHORIZED", /-in.*Grant the role `produce` on/),
  );
  const needsConsume = errorWith("NOT_AUTHORIZED", /Grant the role `consume` on/);
  expect(await refusal(client.subscribe({ topic, subscription: "app-work" }))).toMatchObject(needsConsume);
  expect(await refusal(client.createReader({ topic }))).toMatchObject(needsConsume);
  expect(await refusal(client.subscribe({ topic: /public\/default\/t-.*/, subscription: "app-work" }))).toMatchObject(
    errorWith("NOT_AUTHORIZED", /public\/default.*on the namespace itself/),
  );
});

test("a missing topic or subscription names the policy", async ({ client, provide, namespace }) => {
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["produce", "consume"]);
  const topic = `${namespace}/orders`;
  const noTopic = errorWith("TOPIC_NOT_FOUND", /orders.*allowAutoTopicCreation.*create/);
  expect(await refusal(client.createProducer({ topic }))).toMatchObject(noTopic);
  expect(await refusal(client.subscribe({ topic, subscription: "work" }))).toMatchObject(noTopic);
  expect(await refusal(client.createReader({ topic }))).toMatchObject(noTopic);

  await provide(topic, []);
  expect(await refusal(client.subscribe({ topic, subscription: "work" }))).toMatchObject(
    errorWith("SUBSCRIPTION_NOT_FOUND", /as work.*allowAutoSubscriptionCreation.*create/),
  );
  expect(await refusal(client.createProducer({ topic, initialSubscription: "work" }))).toMatchObject(
    errorWith("NOT_ALLOWED", /allowAutoSubscriptionCreation.*create/),
  );
});

test("a pattern needs a permission on the namespace", async ({ client, provide, fill, namespace }) => {
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["consume"]);
  await provide(`${namespace}/a`, [], { subscriptions: ["work"] });
  await fill(`${namespace}/a`, [{ value: "found" }]);
  const consumer = await client.subscribe({ topic: new RegExp(`${namespace}/.*`), subscription: "work" });
  expect((await consumer.receive()).data.toString()).toBe("found");
});

test("the prefix reaches a reader and its probes, and leaves a given name alone", async ({
  client,
  connectAs,
  provide,
  fill,
  topic,
}) => {
  await provide(topic, ["consume"], { subscriptions: ["work", "app-work"] });
  await fill(topic, [{ value: "a" }]);
  for (const start of [{ from: "earliest" }, { from: new Date(0) }, { from: "latest", inclusive: true }]) {
    const reader = await client.createReader({ topic, ...start });
    expect((await reader.receive()).data.toString()).toBe("a");
    expect(await reader.findEnds()).toHaveLength(1);
  }
  const passing = await client.subscribe({ topic, subscription: "app-passing", durable: false });
  expect(passing.subscription).toBe("app-passing");

  const prefixMode = errorWith("NOT_AUTHORIZED", /subscriptionAuthMode is Prefix.*`subscriptionPrefix`/);
  expect(await refusal(client.subscribe({ topic, subscription: "work" }))).toMatchObject(prefixMode);
  await client.subscribe({ topic, subscription: client.subscriptionName("work") });
  const plain = await connectAs("app");
  expect(await refusal(plain.createReader({ topic }))).toMatchObject(prefixMode);
  const wrong = await connectAs("app", { subscriptionPrefix: "other" });
  await wrong.createReader({ topic, subscriptionPrefix: "app" });
});

test("a subscription that is deleted ends its consumer, of any type", async ({ client, admin, provide, topic }) => {
  await provide(topic, ["consume"], { subscriptions: ["app-work"] });
  const consumer = await client.subscribe({ topic, subscription: "app-work", type: "shared" });
  const receiving = refusal(consumer.receive());
  await admin.subscriptions.delete(topic, "app-work", { force: true });
  expect(await receiving).toMatchObject(errorWith("SUBSCRIPTION_NOT_FOUND", /allowAutoSubscriptionCreation.*expire/));
});

test("a transaction needs a permission on the coordinators' topic", async ({ client, admin, provide, fill, topic }) => {
  const out = `${topic}-out`;
  await provide(topic, ["consume"], { subscriptions: ["app-work"] });
  await provide(out, ["produce"], { subscriptions: ["admin-check"] });
  await fill(topic, [{ value: "in" }]);
  expect(await refusal(client.beginTransaction())).toMatchObject(
    errorWith(
      "NOT_AUTHORIZED",
      /Transactions need `produce` on persistent:\/\/pulsar\/system\/transaction_coordinator_assign/,
    ),
  );

  await rest("POST", `${COORDINATORS}/permissions/app`, ["produce"]);
  const consumer = await client.subscribe({ topic, subscription: "app-work" });
  const producer = await client.createProducer({ topic: out });
  const message = await consumer.receive();
  const aborted = await client.beginTransaction();
  await producer.send({ value: "aborted" }, { transaction: aborted });
  await aborted.abort();
  await client.transaction(async (transaction) => {
    await producer.send({ value: "committed" }, { transaction });
    consumer.ack(message, { transaction });
  });
  await eventually(async () => (await admin.topics.stats(topic)).subscriptions["app-work"].msgBacklog === 0);
  await rest("POST", `${fullName(out).replace("://", "/")}/permissions/app`, ["consume"]);
  const reader = await client.createReader({ topic: out, from: "earliest" });
  expect((await reader.receive()).data.toString()).toBe("committed");
});
