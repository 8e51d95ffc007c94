import { listDeadLetters } from "@pulsekit/dead-letters";
import { test as cliTest } from "../cli/run-cli.ts";

export const fullName = (topic: string): string =>
  `persistent://${topic.includes("/") ? "" : "public/default/"}${topic}`;

/** The properties of a letter that `billing` gave up on. Without a reason, they are what Java writes. */
export const diedOn = (topic: string, reason?: string, originId = "7:1:-1") => ({
  REAL_TOPIC: fullName(topic),
  REAL_SUBSCRIPTION: "billing",
  ORIGIN_MESSAGE_ID: originId,
  ...(reason !== undefined && { FAILURE_REASON: reason, FAILURE_TIME: "2030-01-01T00:00:00.000Z" }),
});

export const keysOf = (letters) => letters.map(({ message }) => message.key);

export const test = cliTest.extend({
  /** The default dead-letter topic of the subscription `billing` of `topic`. */
  dead: ({ topic }, use) => use(`${topic}-billing-DLQ`),
  /** Stores messages as a consumer stores dead letters, and gives their ids. */
  store: ({ client }, use) =>
    use(async (topic, messages, options = {}) => {
      const defaults = { topic, initialSubscription: "dead-letters", batching: false };
      const producer = await client.createProducer({ ...defaults, ...options });
      const ids = await Promise.all(messages.map((message) => producer.send({ value: "x", ...message })));
      await producer.close();
      return ids;
    }),
  list: ({ client }, use) =>
    use(async (query) => {
      const letters = [];
      for await (const some of listDeadLetters(client, { waitMs: 1000, ...query })) letters.push(...some);
      return letters;
    }),
  /** The backlog of each durable subscription. */
  backlogs: ({ admin }, use) =>
    use(async (topic) =>
      Object.fromEntries(
        Object.entries((await admin.topics.stats(topic)).subscriptions)
          .filter(([, { isDurable }]) => isDurable)
          .map(([name, { msgBacklog }]) => [name, msgBacklog]),
      ),
    ),
  namespace: async ({ admin, uniqueName }, use) => {
    const namespace = `public/${uniqueName("ns")}`;
    await admin.namespaces.create(namespace);
    await use(namespace);
  },
});
