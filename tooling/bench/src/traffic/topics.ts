import { randomBytes } from "node:crypto";
import type { Bench } from "../suite.ts";

export const SUBSCRIPTION = "bench";
/** The release of the broker and of the Java v5 client in the rows of scalable topics. */
export const SCALABLE_VERSION = "5.0.1";

/** A new topic that has the subscription. */
export interface TrafficTopic {
  readonly name: string;
  backlog(subscription: string): Promise<number | undefined>;
}

export async function createClassicTopic(
  bench: Bench,
  options: { readonly partitions?: number },
): Promise<TrafficTopic> {
  const { topics, subscriptions } = bench.admin;
  const name = await bench.createTopic(options);
  await subscriptions.create(name, SUBSCRIPTION);
  return { name, backlog: async (subscription) => (await topics.stats(name)).subscriptions[subscription]?.msgBacklog };
}

/** Its layout is held still, since Pulsar would split it at these rates. */
export async function createScalableTopic(
  bench: Bench,
  { segments }: { readonly segments?: number },
): Promise<TrafficTopic> {
  const { scalableTopics, subscriptions } = bench.admin;
  const name = `topic://public/default/bench-${randomBytes(6).toString("hex")}`;
  await scalableTopics.create(name, { segments, autoScale: { enabled: false } });
  bench.defer(() => scalableTopics.delete(name, { force: true }));
  await subscriptions.create(name, SUBSCRIPTION);
  return {
    name,
    backlog: async (subscription) => (await scalableTopics.stats(name)).subscriptions[subscription]?.msgBacklog,
  };
}
