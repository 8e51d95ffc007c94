import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { formatMessageId } from "@pulsekit/messageid";
import {
  asWritten,
  FAILURE_PROPERTIES,
  isScalableName,
  ORIGIN_SCHEMA_PROPERTIES,
  originSchemaProperties,
} from "@pulsekit/support";
import type { ClientContext } from "../../context.ts";
import { causedError, hasCode } from "../../errors.ts";
import { contentOf } from "../../producer/copy.ts";
import { InboundMessage } from "../../receiving/received-message.ts";
import type { ConsumerSettings, DeadLetterSettings } from "../options.ts";
import { CopyProducers, type CopyTarget, type OpenCopyProducer, type WrittenAs } from "./copy-producers.ts";
import { failureProperties } from "./failure-reason.ts";

type Properties = Readonly<Record<string, string>>;

interface RepublishPolicy {
  readonly subscription: string;
  readonly deadLetter: DeadLetterSettings;
  readonly retryTopic: TopicName | undefined;
  readonly subscriptionPrefix: string | undefined;
  readonly isKept: (topic: TopicName, signal: AbortSignal) => Promise<boolean>;
  /** Whether the consumer reads this topic, which is named without a partition. */
  readonly reads: (topic: string) => boolean;
}

export interface RetryCopy {
  readonly delayMs: number;
  readonly properties?: Properties | undefined;
  /** For the dead letter, if the message has had its retries. */
  readonly reason?: string | undefined;
}

/** How often a message has been on the retry topic. */
export function timesRetried({ properties }: InboundMessage): number {
  const times = Number(properties.RECONSUMETIMES);
  return Number.isSafeInteger(times) && times > 0 ? times : 0;
}

/**
 * The name that Java uses. For a scalable topic it leaves out the subscription, so all subscriptions share one
 * dead-letter topic.
 */
export function deadLetterTopicOf(topic: string, subscription: string): string {
  return isScalableName(topic) ? `${topic}-DLQ` : `${topic}-${subscription}-DLQ`;
}

/** Gives nothing for a consumer without a dead-letter policy. */
export function createRepublisher(
  { settings, catalog, registry }: ClientContext,
  { subscription, deadLetter, retry }: ConsumerSettings,
  openProducer: OpenCopyProducer,
  reads: RepublishPolicy["reads"],
): Republisher | undefined {
  if (!deadLetter) return undefined;
  const policy: RepublishPolicy = {
    ...{ subscription, deadLetter, reads },
    retryTopic: retry?.topic,
    subscriptionPrefix: settings.subscriptionPrefix,
    isKept: (topic, signal) => catalog.isKept(topic, signal),
  };
  return new Republisher(policy, new CopyProducers(registry, openProducer), settings.wallTime);
}

/** Writes retry and dead-letter copies, with Java's topic names and properties, so that both clients can share them. */
export class Republisher {
  readonly #policy: RepublishPolicy;
  readonly #producers: CopyProducers;
  readonly #wallTime: () => number;

  constructor(policy: RepublishPolicy, producers: CopyProducers, wallTime: () => number) {
    this.#policy = policy;
    this.#producers = producers;
    this.#wallTime = wallTime;
  }

  /** Gives the topic that the copy is stored on. */
  async deadLetter(
    message: InboundMessage,
    reason: string,
    properties: Properties = this.#withOrigin(message, message.topic),
  ): Promise<string> {
    const { subscription, deadLetter } = this.#policy;
    const topic = deadLetter.topic?.fullName ?? deadLetterTopicOf(message.topic, subscription);
    const failure = failureProperties(message, reason, deadLetter.redact, this.#wallTime());
    const target = this.#target(topic, deadLetter.initialSubscription);
    await this.#copy(message, target, { ...without(properties, FAILURE_PROPERTIES), ...failure }, undefined);
    return topic;
  }

  /** Resolves with the name of the dead-letter topic if the message had no retries left and went there. */
  async retry(message: InboundMessage, { delayMs, properties: added, reason }: RetryCopy): Promise<string | undefined> {
    const { deadLetter, retryTopic } = this.#policy;
    const times = timesRetried(message) + 1;
    const origin = this.#withOrigin(message, parseTopicName(message.topic).parent);
    const properties = { ...origin, ...added, RECONSUMETIMES: String(times), DELAY_TIME: String(delayMs) };
    if (times > deadLetter.maxRedeliveries) {
      const usedUp = `No retry is left, as maxRedeliveries is ${deadLetter.maxRedeliveries}`;
      return this.deadLetter(message, reason ?? added?.FAILURE_REASON ?? usedUp, properties);
    }
    await this.#copy(
      message,
      this.#target((retryTopic as TopicName).fullName, false),
      properties,
      this.#wallTime() + delayMs,
    );
    return undefined;
  }

  close(): Promise<void> {
    return this.#producers.close();
  }

  /** A message that is retried again keeps the origin of its first copy. Java also writes the misspelt property. */
  #withOrigin(message: InboundMessage, topic: string): Properties {
    const id = formatMessageId(message.id);
    return {
      REAL_TOPIC: topic,
      REAL_SUBSCRIPTION: this.#policy.subscription,
      ORIGIN_MESSAGE_ID: id,
      ORIGIN_MESSAGE_IDY_TIME: id,
      ...message.properties,
    };
  }

  #target(topic: string, given: DeadLetterSettings["initialSubscription"]): CopyTarget {
    const { subscription, subscriptionPrefix, isKept } = this.#policy;
    return {
      topic,
      keeping: (signal) => ({
        ...{ given, subscription, subscriptionPrefix },
        isKept: () => isKept(parseTopicName(topic), signal),
      }),
    };
  }

  /**
   * Any sender can set the properties that name a schema, so they are trusted only if they name a topic that this
   * consumer reads.
   */
  #writtenAs(message: InboundMessage): WrittenAs {
    const written = asWritten(message);
    return written === message || this.#policy.reads(written.topic) ? written : message;
  }

  async #copy(
    message: InboundMessage,
    target: CopyTarget,
    properties: Properties,
    deliverAt: number | undefined,
  ): Promise<void> {
    const written = this.#writtenAs(message);
    try {
      await this.#producers.use(target, written, ({ producer, hasSchema }) => {
        const copy = {
          ...contentOf(message),
          properties: withSchemaProperties(properties, written, hasSchema),
          deliverAt,
        };
        const send = (): Promise<unknown> => producer.sendProtected(copy, InboundMessage.protectionOf(message));
        // Copies need no order. So a large copy that failed because a smaller one overtook it can be resent, in chunks.
        return send().catch((error: unknown) =>
          hasCode(error, "MESSAGE_TOO_LARGE") && error.retriable ? send() : Promise.reject(error),
        );
      });
    } catch (error) {
      const what = `Cannot copy message ${formatMessageId(message.id)} of ${message.topic} to ${target.topic}, so it will come again`;
      throw causedError("REPUBLISH_FAILED", what, error, true);
    }
  }
}

function withSchemaProperties(
  properties: Properties,
  { topic, schemaVersion }: WrittenAs,
  hasSchema: boolean,
): Properties {
  if (!schemaVersion) return properties;
  if (hasSchema) return without(properties, ORIGIN_SCHEMA_PROPERTIES);
  return { ...properties, ...originSchemaProperties(parseTopicName(topic).parent, schemaVersion) };
}

function without(properties: Properties, names: readonly string[]): Properties {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => !names.includes(name)));
}
