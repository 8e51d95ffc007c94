import { PulsekitError, parseTopicName, type TopicName } from "@pulsekit/contracts";
import { BoundedCache } from "./bounded-cache.ts";
import { type DeadLetter, topicNamed } from "./letter.ts";
import type { Query } from "./query.ts";
import { findRetryTopic } from "./retry-topic.ts";
import { classicName, subscriptionInName } from "./topics.ts";

/** The options of a replay that say where to send the letters. */
export interface Destination {
  readonly to: TopicName | undefined;
  readonly onlyFailed: boolean;
  readonly retryTopic: TopicName | undefined;
}

/** Decides where each letter goes. */
export class Targets {
  readonly #query: Query;
  readonly #destination: Destination;
  readonly #retryTopics = new BoundedCache<string>();

  constructor(query: Query, destination: Destination) {
    this.#query = query;
    this.#destination = destination;
  }

  /** Throws `REPLAY_FAILED` for a letter that has nowhere to go. */
  async of(letter: DeadLetter): Promise<string> {
    const { to, onlyFailed, retryTopic } = this.#destination;
    if (to) return to.fullName;
    const deadLetterTopic = parseTopicName(letter.message.topic);
    const origin = this.#originOf(letter, deadLetterTopic);
    if (!onlyFailed) return origin.fullName;
    const subscription =
      this.#query.subscription ?? letter.originSubscription ?? subscriptionInName(deadLetterTopic.parent, origin);
    if (!subscription) throw new PulsekitError("REPLAY_FAILED", "it does not name the subscription that gave up on it");
    return this.#retryTopics.get([origin.fullName, subscription, deadLetterTopic.parent], () =>
      findRetryTopic(this.#query, { origin, subscription, deadLetterTopic }, retryTopic),
    );
  }

  /**
   * The name to which a letter from `origin` can be sent now. Nothing can be sent to a segment, nor to the classic name
   * that the query's topic had before its migration.
   */
  #currentName(origin: TopicName | undefined): TopicName | undefined {
    const { topic, subscription } = this.#query;
    if (origin?.scalable) return parseTopicName(origin.parent);
    return subscription !== undefined && topic.scalable && origin?.parent === classicName(topic).parent
      ? topic
      : origin;
  }

  /**
   * Any sender can set a letter's origin. So an origin outside the letter's own namespace is refused, unless the
   * operator has named a `retryTopic`.
   */
  #originOf({ originTopic }: DeadLetter, { namespace }: TopicName): TopicName {
    const { onlyFailed, retryTopic } = this.#destination;
    const origin = this.#currentName(topicNamed(originTopic));
    if (origin && (retryTopic || origin.namespace === namespace)) return origin;
    const problem = origin ? `its origin, ${originTopic}, is in another namespace` : "it does not name its origin";
    throw new PulsekitError(
      "REPLAY_FAILED",
      `${problem}; name the topic with ${origin && onlyFailed ? "`retryTopic`" : "`to`"}`,
    );
  }
}
