// The race that `workarounds/silent-subscription.ts` describes. `AIMED_SUBSCRIBES=2000` makes a longer run.
import { setTimeout as sleep } from "node:timers/promises";
import { primitiveSchema } from "@pulsekit/schema";
import { expect } from "vitest";
import { code, expectNothingMore, range, test } from "../../test/client/support.ts";

const TRIES = Number(process.env.AIMED_SUBSCRIBES ?? 200);
const TYPES = ["exclusive", "shared", "key-shared", "failover"];
/** Each unload then meets several subscribes, a millisecond apart. */
const AT_ONCE = 10;

test("no consumer hangs after subscribing while its topic unloads", { timeout: 1000 * TRIES }, async ({
  client,
  admin,
  topic,
}) => {
  const producer = await client.createProducer({ topic });
  const hung = [];
  for (const round of range(TRIES / AT_ONCE)) {
    const subscribe = async (index) => {
      await sleep(index);
      const options = { subscription: `s-${round}-${index}`, type: TYPES[(round + index) % 4], durable: index % 3 > 0 };
      return client.subscribe({ topic, ...options });
    };
    const [consumers] = await Promise.all([
      Promise.all(range(AT_ONCE).map(subscribe)),
      sleep(round % 5).then(() => admin.topics.unload(topic)),
    ]);
    await producer.send({ value: "after the unload" });
    await Promise.all(
      consumers.map(async (consumer) => {
        await consumer.receive({ signal: AbortSignal.timeout(15_000) }).then(
          () => consumer.unsubscribe(),
          () => hung.push(consumer.subscription),
        );
        await consumer.close();
      }),
    );
  }
  expect(hung).toEqual([]);
});

/** Gives a topic in a new namespace that has this policy. */
async function topicWith({ admin, broker, uniqueName }, method, policy, value) {
  const namespace = `public/${uniqueName("n")}`;
  await admin.namespaces.create(namespace);
  const request = { method, headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
  expect((await fetch(`${broker.adminUrl}/admin/v2/namespaces/${namespace}/${policy}`, request)).status).toBe(204);
  return `${namespace}/t`;
}

test.for([
  ["maxSubscriptionsPerTopic", "NOT_ALLOWED"],
  ["maxConsumersPerTopic", "CONSUMER_BUSY"],
])(
  "consumers that subscribe at once can take every place that %s leaves",
  async ([policy, refusal], { client, admin, broker, uniqueName }) => {
    const topic = await topicWith({ admin, broker, uniqueName }, "POST", policy, 4);
    const consumers = await Promise.all(
      range(4).map((index) => sleep(index).then(() => client.subscribe({ topic, subscription: `s${index}` }))),
    );
    await expect(client.subscribe({ topic, subscription: "other" })).rejects.toEqual(code(refusal));
    await expectNothingMore(await client.createProducer({ topic }), consumers[3]);
  },
);

test("a consumer gives a new topic its schema, even where no change of schema is allowed", async ({
  client,
  admin,
  broker,
  uniqueName,
}) => {
  const topic = await topicWith(
    { admin, broker, uniqueName },
    "PUT",
    "schemaCompatibilityStrategy",
    "ALWAYS_INCOMPATIBLE",
  );
  await client.subscribe({ topic, subscription: "s", schema: primitiveSchema("String") });
  expect(await client.getSchema(topic)).toMatchObject({ type: "String" });
});
