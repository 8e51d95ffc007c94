import { expect } from "vitest";
import { eventually } from "#harness";
import { errorWith, fullName, refusal, rest, test as strictTest } from "./fixtures.ts";

const test = strictTest.extend({
  /** Gives up on one message of a new topic. Resolves with the first event about it, and the consumer. */
  giveUp: ({ provide, fill }, use) =>
    use(async (client, topic, deadLetter = {}) => {
      await provide(topic, ["consume"], { subscriptions: ["app-work"] });
      await fill(topic, [{ value: "poison" }]);
      const consumer = await client.subscribe({
        topic,
        subscription: "app-work",
        type: "shared",
        nackDelayMs: 200,
        deadLetter: { maxRedeliveries: 0, topic: `${topic}-dead`, ...deadLetter },
      });
      const event = new Promise((resolve) => consumer.on("error", resolve).on("deadLettered", () => resolve("moved")));
      consumer.nack(await consumer.receive());
      return event;
    }),
  backlogOf: ({ admin }, use) =>
    use(async (topic, name) => (await admin.topics.stats(topic)).subscriptions[name].msgBacklog),
});

test.for([
  ["the default name with the client's prefix", "app-dead-letters", { subscriptionPrefix: "app" }],
  ["the default name with the role, if the client has no prefix", "app-dead-letters", {}],
  ["the consumer's own subscription", "app-work", { subscriptionPrefix: "app" }],
])(
  "dead letters move to a topic that has %s",
  async ([, name, options], { connectAs, provide, giveUp, backlogOf, topic }) => {
    await provide(`${topic}-dead`, ["produce", "consume"], { subscriptions: [name] });
    expect(await giveUp(await connectAs("app", options), topic)).toBe("moved");
    expect(await backlogOf(`${topic}-dead`, name)).toBe(1);
    await eventually(async () => (await backlogOf(topic, "app-work")) === 0);
  },
);

test("in prefix mode alone, the dead letters' subscription is made under the role", async ({
  connectAs,
  provide,
  giveUp,
  backlogOf,
  namespace,
}) => {
  await rest("POST", `namespaces/${namespace}/subscriptionAuthMode`, "Prefix");
  await rest("POST", `namespaces/${namespace}/autoSubscriptionCreation`, { allowAutoSubscriptionCreation: true });
  await provide(`${namespace}/t-dead`, ["produce", "consume"]);
  expect(await giveUp(await connectAs("app"), `${namespace}/t`)).toBe("moved");
  expect(await backlogOf(`${namespace}/t-dead`, "app-dead-letters")).toBe(1);
});

test("a role that may only produce there moves them with initialSubscription: false", async ({
  client,
  provide,
  giveUp,
  backlogOf,
  topic,
}) => {
  await provide(`${topic}-dead`, ["produce"], { subscriptions: ["operators"] });
  expect(await giveUp(client, topic, { initialSubscription: false })).toBe("moved");
  expect(await backlogOf(`${topic}-dead`, "operators")).toBe(1);
});

test("over an HTTP service URL, any subscription there will do", async ({
  broker,
  connectAs,
  provide,
  giveUp,
  backlogOf,
  topic,
}) => {
  const client = await connectAs("app", { url: broker.adminUrl });
  await provide(`${topic}-dead`, ["produce"], { subscriptions: ["operators"], partitions: 2 });
  expect(await giveUp(client, topic)).toBe("moved");
  expect(await backlogOf(`${topic}-dead`, "operators")).toBe(1);
});

test("over an HTTP service URL, so will retention, if the role may read it", async ({
  broker,
  admin,
  connectAs,
  provide,
  giveUp,
  topic,
}) => {
  const client = await connectAs("admin", { url: broker.adminUrl });
  await Promise.all([provide(`${topic}-dead`, []), provide(`${topic}-unkept-dead`, [])]);
  await admin.topics.setRetention(`${topic}-dead`, { timeMinutes: 60, sizeMb: 100 });
  await eventually(async () => (await admin.topics.getAppliedRetention(`${topic}-dead`))?.sizeMb === 100);
  expect(await giveUp(client, topic)).toBe("moved");
  expect(await giveUp(client, `${topic}-unkept`)).toMatchObject({ code: "REPUBLISH_FAILED" });
});

test.for([
  ["may not make a subscription", ["produce", "consume"], "url", /allowAutoSubscriptionCreation/],
  ["may only produce", ["produce"], "url", /needs `consume` too/],
  ["sees over HTTP that nothing keeps them", ["produce"], "adminUrl", /needs `consume` too/],
])(
  "a consumer that %s keeps the message, and names the option",
  async ([, actions, url, policy], { broker, admin, connectAs, provide, giveUp, backlogOf, topic }) => {
    const dead = `${topic}-dead`;
    await provide(dead, actions);
    const error = await giveUp(await connectAs("app", { url: broker[url], subscriptionPrefix: "app" }), topic);
    expect(error).toMatchObject(errorWith("REPUBLISH_FAILED", /app-dead-letters.*`deadLetter.initialSubscription`/));
    expect(error.message).toMatch(policy);
    expect((await admin.topics.stats(dead)).msgInCounter).toBe(0);
    expect(await backlogOf(topic, "app-work")).toBe(1);

    // It moves by itself once an operator has done as the error says.
    await admin.subscriptions.create(dead, "app-dead-letters");
    await rest("POST", `persistent/public/default/${dead}/permissions/app`, ["produce", "consume"]);
    await eventually(async () => (await backlogOf(dead, "app-dead-letters")) === 1);
  },
);

test("a name that the user gives is not replaced", async ({ client, provide, giveUp, topic }) => {
  await provide(`${topic}-dead`, ["produce", "consume"], { subscriptions: ["app-dead-letters"] });
  expect(await giveUp(client, topic, { initialSubscription: "app-audit" })).toMatchObject(
    errorWith("REPUBLISH_FAILED", /app-audit.*`deadLetter.initialSubscription`/),
  );
});

test("a missing dead-letter topic is named", async ({ client, giveUp, namespace }) => {
  await rest("POST", `namespaces/${namespace}/permissions/app`, ["produce", "consume"]);
  expect(await giveUp(client, `${namespace}/t`)).toMatchObject(
    errorWith("REPUBLISH_FAILED", /t-dead.*allowAutoTopicCreation/),
  );
});

test("retries need their topic, the consumer's subscription on it, and both permissions", async ({
  client,
  admin,
  provide,
  fill,
  backlogOf,
  topic,
}) => {
  const [retry, dead] = ["RETRY", "DLQ"].map((suffix) => `${topic}-app-work-${suffix}`);
  const options = { topic, subscription: "app-work", type: "shared", retry: true, deadLetter: { maxRedeliveries: 1 } };
  await provide(topic, ["consume"], { subscriptions: ["app-work"] });
  await provide(dead, ["produce", "consume"], { subscriptions: ["app-dead-letters"] });
  await fill(topic, [{ value: "poison" }]);
  expect(await refusal(client.subscribe(options))).toMatchObject(errorWith("NOT_AUTHORIZED", /-RETRY.*Grant/));
  await provide(retry, ["consume"]);
  expect(await refusal(client.subscribe(options))).toMatchObject(
    errorWith("SUBSCRIPTION_NOT_FOUND", /-RETRY as app-work.*allowAutoSubscriptionCreation/),
  );
  await admin.subscriptions.create(retry, "app-work");
  const consumer = await client.subscribe({ ...options, nackDelayMs: 10, deadLetter: { maxRedeliveries: 2 } });
  const again = async () => consumer.reconsumeLater(await consumer.receive(), { delayMs: 0 });
  expect(await refusal(again())).toMatchObject(errorWith("REPUBLISH_FAILED", /-RETRY.*Grant the role `produce`/));

  await rest("POST", `${fullName(retry).replace("://", "/")}/permissions/app`, ["produce", "consume"]);
  for (let attempt = 0; attempt < 3; attempt++) await again();
  expect(await backlogOf(dead, "app-dead-letters")).toBe(1);
});
