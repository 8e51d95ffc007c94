import { PulsekitError, parseTopicName, type TopicName } from "@pulsekit/contracts";
import { inParallel } from "./in-parallel.ts";
import type { Query } from "./query.ts";

const SUFFIX = "-DLQ";
const MAX_NAMED_IN_ERROR = 10;

export function hasDefaultName({ parent }: TopicName): boolean {
  return parent.endsWith(SUFFIX);
}

/** The older name of a dead-letter or retry topic, which all topics of a namespace share. */
export function olderName(namespace: string, subscription: string, suffix: "DLQ" | "RETRY"): string {
  return `persistent://${namespace}/${subscription}-${suffix}`;
}

/** The subscription for which `deadLetterTopic` would be the default name on `origin`, or on one of its partitions. */
export function subscriptionInName(deadLetterTopic: string, origin: TopicName): string | undefined {
  if (!deadLetterTopic.startsWith(`${origin.parent}-`) || !deadLetterTopic.endsWith(SUFFIX)) return undefined;
  return deadLetterTopic.slice(origin.parent.length + 1, -SUFFIX.length).replace(/^partition-\d+-/, "") || undefined;
}

/** The dead-letter topics of a query. Clients name one for the whole topic, or one for each partition. */
export async function findTopics({ client, topic, subscription, signal }: Query): Promise<string[]> {
  if (subscription === undefined) return [topic.fullName];
  const { namespace } = topic;
  const all = (await client.listTopics(namespace, { signal })).filter((name) => name.endsWith(SUFFIX));
  const found = all.filter(
    (name) => subscriptionInName(name, topic) === subscription || name === olderName(namespace, subscription, "DLQ"),
  );
  // A count takes the first letters, so their order must not be left to the broker.
  if (found.length > 0) return found.sort(new Intl.Collator("en", { numeric: true }).compare);
  const names = all.slice(0, MAX_NAMED_IN_ERROR).map((name) => parseTopicName(name).localName);
  throw new PulsekitError(
    "TOPIC_NOT_FOUND",
    `Subscription ${subscription} of ${topic.fullName} has no dead-letter topic. One is made with its first letter. ` +
      "If it has a name of your own, or is named after another topic of the consumer, give that name as the topic, without a subscription." +
      (names.length === 0 ? "" : ` Those in ${namespace}: ${names.join(", ")}`),
  );
}

/** The partitions of those topics, in the order in which a list shows them. */
export async function findPartitions(query: Query): Promise<string[]> {
  const partitions = await inParallel(await findTopics(query), query.signal, (topic, signal) =>
    query.client.getPartitions(topic, { createTopic: false, signal }),
  );
  return partitions.flat();
}
