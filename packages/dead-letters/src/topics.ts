import { isPulsekitError, PulsekitError, parseTopicName, type TopicName } from "@pulsekit/contracts";
import { listPartitions } from "@pulsekit/scan";
import { inParallel } from "./in-parallel.ts";
import type { Query } from "./query.ts";

const SUFFIX = "-DLQ";
const MAX_NAMED_IN_ERROR = 10;

export function hasDefaultName({ parent }: TopicName): boolean {
  return parent.endsWith(SUFFIX);
}

/** The older default name of a dead-letter or retry topic. It has no topic in it, so a namespace's topics share it. */
export function olderName(namespace: string, subscription: string, suffix: "DLQ" | "RETRY"): string {
  return `persistent://${namespace}/${subscription}-${suffix}`;
}

/** The subscription for which `deadLetterTopic` would be the default name on `origin`, or on one of its partitions. */
export function subscriptionInName(deadLetterTopic: string, origin: TopicName): string | undefined {
  if (!deadLetterTopic.startsWith(`${origin.parent}-`) || !deadLetterTopic.endsWith(SUFFIX)) return undefined;
  return deadLetterTopic.slice(origin.parent.length + 1, -SUFFIX.length).replace(/^partition-\d+-/, "") || undefined;
}

/** The default dead-letter topic of a scalable topic, which all of its subscriptions share. */
export function sharedName({ parent, scalable }: TopicName): string | undefined {
  return scalable && parent + SUFFIX;
}

/**
 * The topic itself if it is classic. For a scalable topic, the classic name that it would have had before a migration.
 */
export function classicName(topic: TopicName): TopicName {
  return topic.scalable ? parseTopicName(`persistent://${topic.namespace}/${topic.localName}`) : topic;
}

/**
 * The topic name on which the names of classic dead-letter topics are based. A scalable topic has one only if it was
 * migrated.
 */
export async function findClassicName({ client, topic, signal }: Query): Promise<TopicName | undefined> {
  if (!topic.scalable) return topic;
  const partitions = await listPartitions(client, topic.fullName, { signal }).catch((error: unknown) => {
    // Letters can outlive their origin topic, and reading them needs no permission on that topic.
    if (isPulsekitError(error, "TOPIC_NOT_FOUND") || isPulsekitError(error, "NOT_AUTHORIZED")) return [];
    throw error;
  });
  return partitions.some(({ migrated }) => migrated) ? classicName(topic) : undefined;
}

/** The dead-letter topics of a query. Clients name one for the whole topic, or one for each partition. */
export async function findTopics(query: Query): Promise<string[]> {
  const { client, topic, subscription, signal } = query;
  if (subscription === undefined) return [topic.fullName];
  const { namespace, scalable } = topic;
  const classic = await findClassicName(query);
  const all = (await client.listTopics(namespace, { scalable, signal })).filter((name) => name.endsWith(SUFFIX));
  const isClassicOwn = (name: string): boolean =>
    classic !== undefined &&
    (subscriptionInName(name, classic) === subscription || name === olderName(namespace, subscription, "DLQ"));
  const found = all.filter((name) => name === sharedName(topic) || isClassicOwn(name));
  // `count` selects the first letters, so the order of the topics must not depend on the broker.
  if (found.length > 0) return found.sort(new Intl.Collator("en", { numeric: true }).compare);
  const names = all.slice(0, MAX_NAMED_IN_ERROR).map((name) => parseTopicName(name).localName);
  throw new PulsekitError(
    "TOPIC_NOT_FOUND",
    `Subscription ${subscription} of ${topic.fullName} has no dead-letter topic. That topic is created when the first message is dead-lettered. ` +
      "If the dead-letter topic has a name that you chose, or is named after another topic of the consumer, give that name as the topic, without a subscription." +
      (names.length === 0 ? "" : ` The dead-letter topics in ${namespace} are: ${names.join(", ")}`),
  );
}

/**
 * The partitions or segments of the query's dead-letter topics, in the order in which a list shows them. Parent
 * segments come before their children.
 */
export async function findPartitions(query: Query, topics?: readonly string[]): Promise<string[]> {
  const partitions = await inParallel(topics ?? (await findTopics(query)), query.signal, (topic, signal) =>
    listPartitions(query.client, topic, { signal }),
  );
  return partitions.flat().map(({ name }) => name);
}
