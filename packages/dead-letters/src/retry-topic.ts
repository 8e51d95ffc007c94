import { isPulsekitError, PulsekitError, type TopicName } from "@pulsekit/contracts";
import { listPartitions } from "@pulsekit/scan";
import { inParallel } from "./in-parallel.ts";
import { topicNamed } from "./letter.ts";
import type { Query } from "./query.ts";
import { hasDefaultName, olderName } from "./topics.ts";

type Context = Pick<Query, "client" | "subscriptions" | "signal">;

/** Where a message was dead-lettered. */
export interface Failure {
  readonly origin: TopicName;
  readonly subscription: string;
  readonly deadLetterTopic: TopicName;
}

/**
 * The retry topic that the subscription reads. Throws `REPLAY_FAILED` if there is none, because a copy would be lost.
 */
export async function findRetryTopic(
  context: Context,
  failure: Failure,
  given: TopicName | undefined,
): Promise<string> {
  const { origin, subscription } = failure;
  const problems: string[] = [];
  for (const candidate of given ? [given.fullName] : defaultNames(failure)) {
    const problem = await whyUnread(context, failure, candidate);
    if (problem === undefined) return candidate;
    problems.push(`${candidate} ${problem}`);
  }
  throw new PulsekitError(
    "REPLAY_FAILED",
    `subscription ${subscription} of ${origin.parent} reads no retry topic (${problems.join("; ")}). ` +
      "Start its consumer with the option retry: true, or name a retry topic of your own with `retryTopic`, or replay to every subscription",
  );
}

/**
 * The default names of a retry topic, in the order in which consumers try them. A consumer uses the older name if that
 * topic exists, and otherwise a name based on its first topic. Its first topic need not be the letter's origin, but the
 * default dead-letter topic is named after the same topic.
 */
function defaultNames({ origin, subscription, deadLetterTopic }: Failure): string[] {
  const isDefault = hasDefaultName(deadLetterTopic) && deadLetterTopic.parent.endsWith(`-${subscription}-DLQ`);
  const isShared = deadLetterTopic.scalable && hasDefaultName(deadLetterTopic);
  const names = [
    ...(origin.scalable ? [] : [olderName(origin.namespace, subscription, "RETRY")]),
    ...(isDefault ? [deadLetterTopic.parent.replace(/-DLQ$/, "-RETRY")] : []),
    ...(isShared ? [`${deadLetterTopic.parent.replace(/-DLQ$/, "")}-${subscription}-RETRY`] : []),
    `${origin.parent}-${subscription}-RETRY`,
  ];
  // Any sender can set the subscription name in a letter, and a slash in that name would lead to another namespace.
  const namespaces = [origin.namespace, deadLetterTopic.namespace];
  return [...new Set(names)].filter((name) => namespaces.some((each) => topicNamed(name)?.namespace === each));
}

async function whyUnread(context: Context, failure: Failure, topic: string): Promise<string | undefined> {
  const { client, subscriptions, signal } = context;
  const { origin, subscription } = failure;
  let partitions: string[];
  try {
    // No copy can go to a sealed segment.
    partitions = (await listPartitions(client, topic, { signal }))
      .filter(({ sealed }) => !sealed)
      .map(({ name }) => name);
  } catch (error) {
    if (isPulsekitError(error, "TOPIC_NOT_FOUND")) return "does not exist";
    if (isPulsekitError(error, "NOT_AUTHORIZED")) return "is closed to this role";
    throw error;
  }
  const subscribed = await inParallel(partitions, signal, (each, stop) =>
    subscriptions.exists(each, subscription, stop),
  );
  if (subscribed.includes(false)) return "lacks that subscription";
  // The subscription may be left over from when the consumer had retries, or belong to a consumer of another topic.
  const consumersOf = async (name: string): Promise<string[] | undefined> =>
    (await subscriptions.of(name, signal))?.get(subscription);
  const [working = [], retrying] = await Promise.all([consumersOf(origin.fullName), consumersOf(topic)]);
  // Pulsar 3.0 leaves out the consumers' names when it adds up the stats of a topic's partitions.
  const canTell = working.length > 0 && retrying !== undefined && [...working, ...retrying].every(Boolean);
  const isIgnored = canTell && !working.some((name) => retrying.includes(name));
  return isIgnored ? "is read by none of its connected consumers" : undefined;
}
