import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { causedError, hasCode } from "../errors.ts";
import type { Emit } from "../events.ts";
import type { Catalog } from "../lookup/catalog.ts";
import { isFoundPartition, partitionsOfAll } from "../receiving/named-topics.ts";
import type { TopicPlan } from "../receiving/topic-set.ts";
import { type ConsumerSettings, isRetryTopic } from "./options.ts";
import type { PartitionConsumer } from "./partition-consumer.ts";
import { TopicPattern } from "./topic-pattern.ts";

/** Fills in the default retry and dead-letter topics. As in Java, those of the older naming are kept if they exist. */
export async function nameRetryTopics(
  settings: ConsumerSettings,
  catalog: Catalog,
  signal: AbortSignal | undefined,
): Promise<ConsumerSettings> {
  const { retry, deadLetter, subscription, topics } = settings;
  if (!retry || !deadLetter) return settings;
  const first = "source" in topics ? undefined : topics[0];
  const choose = async (suffix: string): Promise<TopicName> => {
    if (!first) return parseTopicName(`${retry.topic?.fullName.replace(/-RETRY$/, "")}-${suffix}`);
    const legacy = parseTopicName(`persistent://${first.namespace}/${subscription}-${suffix}`);
    const exists = await catalog.partitionsOf(legacy, false, signal).then(
      () => true,
      (error: unknown) =>
        hasCode(error, "TOPIC_NOT_FOUND", "NOT_AUTHORIZED", "NOT_ALLOWED") ? false : Promise.reject(error),
    );
    return exists ? legacy : parseTopicName(`${first.fullName}-${subscription}-${suffix}`);
  };
  const [retryTopic, deadLetterTopic] = await Promise.all([
    retry.topic ?? choose("RETRY"),
    deadLetter.topic ?? choose("DLQ"),
  ]);
  return { ...settings, retry: { topic: retryTopic }, deadLetter: { ...deadLetter, topic: deadLetterTopic } };
}

export function consumerPlan(
  settings: ConsumerSettings,
  catalog: Catalog,
  emit: Emit,
  create: (settings: ConsumerSettings, topic: TopicName) => PartitionConsumer,
): TopicPlan<PartitionConsumer> {
  const { topics, retry, subscription, deadLetter } = settings;
  const pattern = "source" in topics ? new TopicPattern(topics, settings.patternTopics) : undefined;
  const named = "source" in topics ? [] : topics;
  const retryTopics = retry?.topic ? [retry.topic] : [];
  const isRetry = (topic: TopicName): boolean => isRetryTopic(settings, topic);
  // A pattern that took in its own dead letters would send them round for ever.
  const isOwnDeadLetters = ({ parent }: TopicName): boolean =>
    deadLetter !== undefined && (parent === deadLetter.topic?.fullName || parent.endsWith(`-${subscription}-DLQ`));

  return {
    async find(initial, signal) {
      const listed = pattern
        ? await Promise.all(
            pattern.domains.map((persistent) => catalog.topicsOf(pattern.namespace, persistent, signal)),
          )
        : [];
      const matching = listed
        .flatMap((each) => each.topics)
        .filter((topic) => pattern?.matches(topic) && !isOwnDeadLetters(topic));
      const missed = listed.flatMap((each) => each.unusable).find((topic) => pattern?.matches(topic));
      if (missed) {
        const what = `The subscription ${subscription} does not read a topic that its pattern matches. Delete the topic, or narrow the pattern`;
        emit("error", causedError("INVALID_TOPIC_NAME", what, missed.reason));
      }
      const own = await partitionsOfAll(catalog, named, settings.createTopic, initial, signal);
      return [...matching, ...own, ...(await partitionsOfAll(catalog, retryTopics, true, initial, signal))];
    },
    create(topic, initial) {
      // The broker honours a delay only on shared types, so Java subscribes to the retry topic that way too.
      if (isRetry(topic))
        return create(
          {
            ...settings,
            type: "shared",
            from: "earliest",
            readCompacted: false,
            createTopic: true,
            keyShared: undefined,
          },
          topic,
        );
      return create(
        { ...settings, from: initial ? settings.from : "earliest", createTopic: settings.createTopic && !pattern },
        topic,
      );
    },
    mayVanish: (topic) =>
      !isRetry(topic) && (pattern !== undefined || (!settings.createTopic && isFoundPartition(topic, named))),
    mayGrow: (found) =>
      pattern !== undefined || found.some((topic) => isFoundPartition(topic, [...named, ...retryTopics])),
  };
}
