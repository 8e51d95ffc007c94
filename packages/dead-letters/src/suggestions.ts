import { type DeadLetterClient, isPulsekitError, type TopicName } from "@pulsekit/contracts";
import { noop, readOptions } from "@pulsekit/support";
import { inParallel } from "./in-parallel.ts";
import { type DeadLetter, topicNamed } from "./letter.ts";
import { peekAtLetters } from "./list.ts";
import { type DeadLetterQuery, type Query, readQuery } from "./query.ts";
import { findClassicName, hasDefaultName, sharedName, subscriptionInName } from "./topics.ts";

const MAX_TOPICS = 100;
const SAMPLE_LETTERS = 1000;

/**
 * Finds the subscriptions of a topic that have dead letters waiting, and returns their names, sorted. It looks at the
 * first 1,000 letters of at most 100 dead-letter topics with default names, and skips the topics that the client is not
 * authorised to read. It changes nothing.
 */
export async function findSubscriptionsWithDeadLetters(
  client: DeadLetterClient,
  query: Pick<DeadLetterQuery, "topic" | "cursor" | "waitMs" | "busyTimeoutMs" | "admin" | "signal">,
): Promise<string[]> {
  const checked = readOptions("findSubscriptionsWithDeadLetters", query, (options) => readQuery(client, options));
  const { topic, signal } = checked;
  const classic = await findClassicName(checked);
  const candidates = classic ? candidatesOf(classic, await client.listTopics(topic.namespace, { signal })) : [];
  const found = await inParallel(candidates.slice(0, MAX_TOPICS), signal, async ([name, subscription], stop) =>
    (await hasLetters({ ...checked, topic: classic ?? topic, signal: stop }, name, subscription)) ? [subscription] : [],
  );
  return [...new Set([...found.flat(), ...(await subscriptionsInShared(checked))])].sort();
}

/** The subscriptions of a scalable topic share one dead-letter topic, in which each letter names its subscription. */
async function subscriptionsInShared(query: Query): Promise<string[]> {
  const shared = topicNamed(sharedName(query.topic));
  return shared ? await sampleOf(query, shared, ({ originSubscription }) => originSubscription) : [];
}

/**
 * The dead-letter topics that may belong to `topic`, each with the subscription that its name implies. Those that are
 * named after `topic` come first.
 */
function candidatesOf(topic: TopicName, names: readonly string[]): [TopicName, string][] {
  const known = new Set(names);
  const own: [TopicName, string][] = [];
  const older: [TopicName, string][] = [];
  for (const name of names) {
    const candidate = topicNamed(name);
    if (!candidate || !hasDefaultName(candidate)) continue;
    const subscription = subscriptionInName(name, topic);
    const isNamedAfterAnother = [...name.matchAll(/-/g)].some(({ index }) => known.has(name.slice(0, index)));
    if (subscription !== undefined) own.push([candidate, subscription]);
    else if (!isNamedAfterAnother) older.push([candidate, candidate.localName.replace(/-DLQ$/, "")]);
  }
  return [...own, ...older];
}

/**
 * The name alone is ambiguous: `orders-eu-billing-DLQ` may belong to `orders` or to `orders-eu`. So this checks the
 * origin that the letters name.
 */
async function hasLetters(query: Query, candidate: TopicName, subscription: string): Promise<boolean> {
  const { parent } = query.topic;
  const isNamedAfterTopic = subscriptionInName(candidate.fullName, query.topic) === subscription;
  const isOwn = ({ originTopic }: DeadLetter): true | undefined => {
    const origin = topicNamed(originTopic);
    return (origin ? origin.parent === parent : isNamedAfterTopic) || undefined;
  };
  return (await sampleOf(query, candidate, isOwn)).length > 0;
}

/**
 * What `pick` finds in the first letters of a topic. The result is empty if the topic is missing, or if the client is
 * not authorised to read it.
 */
async function sampleOf<T>(query: Query, topic: TopicName, pick: (letter: DeadLetter) => T | undefined): Promise<T[]> {
  const sample = { ...query, topic, subscription: undefined, count: SAMPLE_LETTERS, warn: noop };
  const found: T[] = [];
  try {
    for await (const letters of peekAtLetters(sample))
      found.push(...letters.flatMap(({ letter }) => pick(letter) ?? []));
  } catch (error) {
    if (!isPulsekitError(error, "NOT_AUTHORIZED") && !isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
  }
  return found;
}
