import { connect } from "@pulsekit/client";
import { expect } from "vitest";
import { eventually, onBothBrokers } from "#harness";
import { bytes, heard, preload, range } from "../../test/client/support.ts";
import { test as onPulsar, withPolicies } from "./policies.ts";

const STRINGS = {
  info: { type: "String", name: "s", definition: Buffer.alloc(0), properties: {} },
  encode: (value) => Buffer.from(value),
  decode: String,
};
/** Only the last is over the quota of size, because the embedded broker closes a producer at once. */
const FILLERS = 10;
const QUOTAS = {
  size: ["backlogQuota?backlogQuotaType=destination_storage", { limitSize: 10_000, limitTime: -1 }],
  age: ["backlogQuota?backlogQuotaType=message_age", { limitSize: -1, limitTime: 1 }],
};

const naming = (code, words) => ({ code, message: expect.stringMatching(words) });

const withQuotas = (base) =>
  withPolicies(base)
    .extend("withQuota", ({ admin, topicUnder }) => async (kind, policy) => {
      const [path, limits] = QUOTAS[kind];
      const { topic } = await topicUnder({ [path]: { ...limits, policy } });
      await admin.topics.create(topic);
      await admin.subscriptions.create(topic, "s");
      return topic;
    })
    .extend(
      "exceed",
      // The broker is told to look at its quotas now, and not in a minute, until `isEnforced` passes.
      ({ client, admin, rest }) =>
        async (topic, isEnforced) => {
          const filler = await client.createProducer({ topic, batching: false });
          await Promise.all(range(FILLERS).map(() => filler.send({ value: bytes(1000) })));
          await filler.close();
          // It takes a backlog's age from the ledgers that are closed.
          await admin.topics.unload(topic);
          await eventually(async () => {
            await rest("GET", "brokers/backlog-quota-check");
            await isEnforced();
          });
        },
    );

// The embedded broker only stores a publish rate.
onPulsar(
  "a send that a publish rate limit holds up names it as a possible cause",
  async ({ client, broker, own, topicUnder }) => {
    const { topic } = await topicUnder({
      publishRate: { publishThrottlingRateInMsg: 100, publishThrottlingRateInByte: -1 },
    });
    await preload(client, topic);
    const producer = await (await own(connect(broker.url))).createProducer({ topic, sendTimeoutMs: 500 });
    const sendMany = () => Promise.all(range(300).map(() => producer.send({ value: "x" })));
    await eventually(async () => {
      expect(await sendMany().catch((error) => error)).toMatchObject(naming("SEND_TIMEOUT", "publishRate"));
    });
  },
);

onBothBrokers((base) => {
  const test = withQuotas(base);

  test.for([
    ["size", "producer_request_hold", "SEND_TIMEOUT"],
    ["age", "producer_request_hold", "SEND_TIMEOUT"],
    ["size", "producer_exception", "QUOTA_EXCEEDED"],
    ["age", "producer_exception", "QUOTA_EXCEEDED"],
  ])(
    "a quota of %s with %s is named, and sends resume",
    async ([kind, policy, code], { broker, admin, own, withQuota, exceed }) => {
      const topic = await withQuota(kind, policy);
      const client = await own(connect({ url: broker.url, operationTimeoutMs: 2500 }));
      const producer = await client.createProducer({ topic, sendTimeoutMs: 2500 });
      const errors = heard(producer, "error");
      const words = `backlog quota.*${policy}.*raise the quota`;
      await exceed(topic, () => expect(errors).toMatchObject([naming("QUOTA_EXCEEDED", words)]));

      await Promise.all([
        expect(producer.send({ value: "x" })).rejects.toMatchObject(naming(code, words)),
        expect(client.createProducer({ topic })).rejects.toMatchObject(naming("QUOTA_EXCEEDED", words)),
      ]);
      expect(errors).toHaveLength(1);
      await admin.subscriptions.skip(topic, "s", "all");
      await eventually(() => producer.send({ value: "x" }));
    },
  );

  test.for(["size", "age"])(
    "a quota of %s that evicts does not disturb a producer",
    async (kind, { client, admin, withQuota, exceed }) => {
      const topic = await withQuota(kind, "consumer_backlog_eviction");
      const producer = await client.createProducer({ topic });
      const errors = heard(producer, "error");
      let sent = FILLERS;
      await exceed(topic, async () => {
        await producer.send({ value: "x" });
        sent++;
        expect((await admin.topics.stats(topic)).subscriptions.s.msgBacklog).toBeLessThan(sent);
      });
      await producer.send({ value: "x" });
      expect(errors).toEqual([]);
    },
  );

  test("maxProducersPerTopic is named", async ({ client, topicUnder }) => {
    const { topic } = await topicUnder({ maxProducersPerTopic: 1 });
    await client.createProducer({ topic });
    await expect(client.createProducer({ topic })).rejects.toMatchObject(
      naming("PRODUCER_BUSY", "maxProducersPerTopic"),
    );
  });

  test("encryption that becomes required fails the sends of a running producer", async ({
    client,
    rest,
    topicUnder,
  }) => {
    const { topic, namespace } = await topicUnder({});
    const producer = await client.createProducer({ topic });
    const errors = heard(producer, "error");
    await rest("POST", `namespaces/${namespace}/encryptionRequired`, true);
    const refusal = naming("NOT_ALLOWED", "encryptionRequired.*`encryption`");
    await eventually(() => expect(errors).toMatchObject([refusal]));
    await expect(producer.send({ value: "x" })).rejects.toMatchObject(refusal);
  });

  test("schemaValidationEnforced is named", async ({ client, topicUnder }) => {
    const { topic } = await topicUnder({ schemaValidationEnforced: true });
    await client.createProducer({ topic, schema: STRINGS });
    await expect(client.createProducer({ topic })).rejects.toMatchObject(
      naming("INCOMPATIBLE_SCHEMA", "schemaValidationEnforced.*`schema`"),
    );
  });

  test("isAllowAutoUpdateSchema is named", async ({ client, topicUnder }) => {
    const { topic } = await topicUnder({ isAllowAutoUpdateSchema: false });
    await expect(client.createProducer({ topic, schema: STRINGS })).rejects.toMatchObject(
      naming("INCOMPATIBLE_SCHEMA", "isAllowAutoUpdateSchema.*upload"),
    );
  });

  test("a delay over the topic's maximum is named", async ({ client, topicUnder }) => {
    const { topic } = await topicUnder({
      delayedDelivery: { active: true, tickTime: 1000, maxDeliveryDelayInMillis: 5000 },
    });
    const producer = await client.createProducer({ topic });
    await expect(producer.send({ value: "x", deliverAfterMs: 600_000 })).rejects.toMatchObject(
      naming("NOT_ALLOWED", "maxDeliveryDelayInMillis"),
    );
  });

  test("a terminated topic is named to a running producer and to a new one", async ({ client, admin, topic }) => {
    const producer = await client.createProducer({ topic });
    await admin.topics.terminate(topic);
    const refusal = naming("TOPIC_TERMINATED", "Send to another topic");
    await expect(producer.send({ value: "x" })).rejects.toMatchObject(refusal);
    await expect(client.createProducer({ topic })).rejects.toMatchObject(refusal);
  });
});
