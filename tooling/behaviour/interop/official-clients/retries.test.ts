import { listDeadLetters, replayDeadLetters } from "@pulsekit/dead-letters";
import { expect } from "vitest";
import { eventually, onBothBrokers } from "#harness";
import { usePeer } from "./peer.ts";
import { content, mixed, outgoing, oversized } from "./samples.ts";

const java = usePeer("java");
const subscription = "billing";
const maxRedeliveries = 2;

onBothBrokers((test) => {
  // Java alone comes first: it shows that the expectations are Java's own.
  test.for([
    ["java", "java", "java"],
    ["ours", "java", "ours"],
    ["java", "ours", "java"],
  ])(
    "%s, %s and %s retry one message in turn, and it ends as a dead letter",
    async (turns, { broker: { url }, topic, admin, client }) => {
      const fullName = `persistent://public/default/${topic}`;
      const [retryTopic, deadLetterTopic] = ["RETRY", "DLQ"].map((suffix) => `${fullName}-${subscription}-${suffix}`);
      const deadLetters = await client.subscribe({ topic: deadLetterTopic, subscription: "ours" });
      await admin.subscriptions.create(topic, subscription);
      const original = mixed[1];
      const id = await (await client.createProducer({ topic, batching: false })).send(outgoing(original));

      async function retryWithOurs() {
        const options = { type: "shared", from: "earliest", retry: true, deadLetter: { maxRedeliveries } } as const;
        const consumer = await client.subscribe({ topic, subscription, ...options });
        const message = await consumer.receive();
        await consumer.reconsumeLater(message, { delayMs: 1 });
        await consumer.close();
        return message;
      }
      const seen = [];
      for (const turn of turns) {
        const message = await (turn === "ours"
          ? retryWithOurs()
          : java("retry", { url, topic, subscription, maxRedeliveries }));
        seen.push([message.topic, message.properties.RECONSUMETIMES]);
      }
      expect(seen).toEqual([
        [fullName, undefined],
        [retryTopic, "1"],
        [retryTopic, "2"],
      ]);

      const [byJava] = await java("consume", { url, topic: deadLetterTopic, subscription: "java", count: 1 });
      expect(content(await deadLetters.receive())).toEqual(content(byJava));
      expect(content(byJava)).toEqual({
        ...content(original),
        properties: {
          ...original.properties,
          REAL_TOPIC: fullName,
          REAL_SUBSCRIPTION: subscription,
          ORIGIN_MESSAGE_ID: String(id),
          // Java still writes this misspelt twin.
          ORIGIN_MESSAGE_IDY_TIME: String(id),
          RECONSUMETIMES: "3",
          DELAY_TIME: "1",
          ...(turns.at(-1) === "ours" && {
            FAILURE_REASON: "No retry is left, as maxRedeliveries is 2",
            FAILURE_TIME: expect.stringMatching(/^\d{4}-.+Z$/),
          }),
        },
      });
      for (const each of [topic, retryTopic]) {
        await eventually(async () => (await admin.topics.stats(each)).subscriptions[subscription]?.msgBacklog === 0);
      }
    },
  );

  test("Java's dead letter is listed, and Java gets it again through its retry topic, with all attempts", async ({
    broker: { url },
    topic,
    admin,
    client,
  }) => {
    await admin.subscriptions.create(topic, subscription);
    await admin.subscriptions.create(`${topic}-${subscription}-DLQ`, "dead-letters");
    const id = await (await client.createProducer({ topic, batching: false })).send({ value: "x" });
    const retry = () => java("retry", { url, topic, subscription, maxRedeliveries: 1 });
    const query = { topic, subscription };
    const letters = async () => (await listDeadLetters(client, query).next()).value;
    const origin = { originTopic: `persistent://public/default/${topic}`, originId: String(id), reason: undefined };
    await retry();
    await retry();
    expect(await letters()).toMatchObject([origin]);

    expect(await replayDeadLetters(client, { ...query, onlyFailed: true })).toEqual({ replayed: 1, failed: 0 });
    expect([(await retry()).properties.RECONSUMETIMES, (await retry()).properties.RECONSUMETIMES]).toEqual([
      undefined,
      "1",
    ]);
    expect(await letters()).toMatchObject([origin]);
  });

  test("Java reads whole the dead letter that our nacks made of its chunked message", async ({
    broker: { url },
    topic,
    admin,
    client,
  }) => {
    const deadLetterTopic = `${topic}-${subscription}-DLQ`;
    await admin.topics.create(deadLetterTopic);
    await admin.subscriptions.create(deadLetterTopic, "java");
    const options = { type: "shared", nackDelayMs: 10, deadLetter: { maxRedeliveries: 1 } } as const;
    const consumer = await client.subscribe({ topic, subscription, ...options });
    const original = oversized();
    const [{ text }] = await java("produce", { url, topic, messages: [original], chunking: true, compression: "lz4" });
    consumer.nack(await consumer.receive());
    consumer.nack(await consumer.receive());

    const [letter] = await java("consume", { url, topic: deadLetterTopic, subscription: "java", count: 1 });
    const origin = { REAL_TOPIC: `persistent://public/default/${topic}`, ORIGIN_MESSAGE_ID: text };
    expect(content(letter)).toMatchObject({ ...content(original), properties: { ...original.properties, ...origin } });
  });
});
