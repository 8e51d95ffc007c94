import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { causedError, hasCode } from "../errors.ts";
import type { Emit } from "../events.ts";
import type { Catalog } from "../lookup/catalog.ts";
import { isFoundPartition, partitionsOfAll } from "../receiving/named-topics.ts";
import type { TopicPlan } from "../receiving/topic-set.ts";
import { findSegment } from "../scalable/segment-calls.ts";
import { deadLetterTopicOf } from "./copies/republisher.ts";
import { type ConsumerSettings, isRetryTopic } from "./options.ts";
import type { PartitionConsumer } from "./partition-consumer.ts";
import { checkForScalable } from "./segments/segment-settings.ts";
import { TopicPattern } from "./topic-pattern.ts";

/**
 * Fills in the default retry and dead-letter topics. As in Java, topics with the older names are used if they exist.
 */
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
    if (first.scalable)
      return parseTopicName(
        suffix === "DLQ"
          ? deadLetterTopicOf(first.fullName, subscription)
          : `${first.fullName}-${subscription}-${suffix}`,
      );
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

/** The scalable topics that a consumer reads, each once, with the settings for it. Throws `UNSUPPORTED`. */
export function scalableTopicsOf(settings: ConsumerSettings): { topic: TopicName; settings: ConsumerSettings }[] {
  const { topics, retry } = settings;
  const all = [...("source" in topics ? [] : topics), ...(retry?.topic ? [retry.topic] : [])];
  return [...new Map(all.map((topic) => [topic.fullName, topic])).values()]
    .filter(({ scalable, partition }) => scalable && partition < 0)
    .map((topic) => {
      const own = isRetryTopic(settings, topic) ? retrySettings(settings) : settings;
      checkForScalable(topic, own);
      return { topic, settings: own };
    });
}

/** The classic topics that a consumer reads, or its one segment. */
export function consumerPlan(
  settings: ConsumerSettings,
  catalog: Catalog,
  emit: Emit,
  create: (settings: ConsumerSettings, topic: TopicName) => PartitionConsumer,
): TopicPlan<PartitionConsumer> {
  const { topics, retry, subscription, deadLetter } = settings;
  const pattern = "source" in topics ? new TopicPattern(topics, settings.patternTopics) : undefined;
  const named = "source" in topics ? [] : topics.filter(({ scalable }) => !scalable);
  const segment = "source" in topics ? undefined : topics.find(({ scalable, partition }) => scalable && partition >= 0);
  const retryTopics = retry?.topic && !retry.topic.scalable ? [retry.topic] : [];
  const isRetry = (topic: TopicName): boolean => isRetryTopic(settings, topic);
  // A pattern that matched its own dead-letter topic would dead-letter the same messages for ever.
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
      if (segment) own.push(await findSegment({ catalog }, segment, signal));
      return [...matching, ...own, ...(await partitionsOfAll(catalog, retryTopics, true, initial, signal))];
    },
    create(topic, initial) {
      if (isRetry(topic)) return create(retrySettings(settings), topic);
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

/** The retry topic gets a shared subscription, as in Java, because only the shared types honour a delivery delay. */
function retrySettings(settings: ConsumerSettings): ConsumerSettings {
  return {
    ...settings,
    type: "shared",
    from: "earliest",
    readCompacted: false,
    createTopic: true,
    keyShared: undefined,
  };
}
