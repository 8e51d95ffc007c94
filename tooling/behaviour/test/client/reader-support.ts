import { startBroker } from "@pulsekit/broker";
import { eventually } from "#harness";
import { sendAll } from "./support.ts";

/** The names of the topic's reader subscriptions, once there is one. */
export function readerSubscriptions(admin, topic) {
  return eventually(async () => {
    const names = Object.keys((await admin.topics.stats(topic)).subscriptions).filter((name) =>
      name.startsWith("reader-"),
    );
    return names.length > 0 && names;
  });
}

/** Moves the cursor of every reader of the topic, as an operator may. */
export async function skipReaders(admin, topic, entries) {
  for (const name of await readerSubscriptions(admin, topic)) await admin.subscriptions.skip(topic, name, entries);
}

/** Stores each value as an entry of its own, with itself as its key. */
export async function store(client, topic, values) {
  const producer = await client.createProducer({ topic, batching: false });
  const ids = await sendAll(producer, values, (value) => ({ key: String(value) }));
  await producer.close();
  return ids;
}

/** Leaves an entry on `count` other topics, so that an embedded broker gives the next topic a higher ledger id. */
export async function useUpLedgers(client, count) {
  for (let index = 0; index < count; index++) await store(client, `other-${index}`, [0]);
}

/** Stops an embedded broker, and starts an empty one on its port. */
export async function restart(broker) {
  await broker.close();
  return startBroker({ port: Number(new URL(broker.url).port) });
}

/** Runs `work` while the proxy's clients cannot reach the broker. */
export async function duringOutage(proxy, work) {
  proxy.refuse();
  proxy.cut();
  const result = await work();
  await proxy.accept();
  return result;
}
