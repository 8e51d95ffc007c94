import { parseTopicName, type SchemaRegistry, type TopicName } from "@pulsekit/contracts";
import { formatMessageId } from "@pulsekit/messageid";
import { noop } from "@pulsekit/support";
import { causedError, closedError, hasCode } from "../errors.ts";
import type { ProducerOptions } from "../producer/options.ts";
import type { PartitionedProducer } from "../producer/partitioned-producer.ts";
import { InboundMessage } from "../receiving/received-message.ts";
import { openKept } from "./dead-letter-producer.ts";
import type { DeadLetterSettings } from "./options.ts";

export type CopyProducer = Pick<PartitionedProducer<Uint8Array>, "sendProtected" | "close">;
export type OpenCopyProducer = (options: ProducerOptions<Uint8Array>) => Promise<CopyProducer>;

export interface RepublishPolicy {
  readonly subscription: string;
  readonly deadLetter: DeadLetterSettings;
  readonly retryTopic: TopicName | undefined;
  readonly subscriptionPrefix: string | undefined;
  readonly isKept: (topic: TopicName, signal: AbortSignal) => Promise<boolean>;
}

/** Writes retry and dead-letter copies, with Java's topic names and properties, so that both clients can share them. */
export class Republisher {
  readonly #policy: RepublishPolicy;
  readonly #registry: SchemaRegistry;
  readonly #openProducer: OpenCopyProducer;
  /** One for each target and writer's schema: a producer declares one schema. */
  readonly #producers = new Map<string, Promise<CopyProducer>>();
  readonly #stop = new AbortController();

  constructor(policy: RepublishPolicy, registry: SchemaRegistry, openProducer: OpenCopyProducer) {
    this.#policy = policy;
    this.#registry = registry;
    this.#openProducer = openProducer;
  }

  /** Gives the topic that the copy is stored on. */
  async deadLetter(
    message: InboundMessage,
    properties: Record<string, string> = this.#withOrigin(message, message.topic),
  ): Promise<string> {
    const { subscription, deadLetter } = this.#policy;
    const topic = deadLetter.topic?.fullName ?? `${message.topic}-${subscription}-DLQ`;
    await this.#copy(message, topic, deadLetter.initialSubscription, properties, undefined);
    return topic;
  }

  /** Gives the dead-letter topic if the message has had its retries and went there. */
  async retry(
    message: InboundMessage,
    delayMs: number,
    added: Readonly<Record<string, string>> | undefined,
  ): Promise<string | undefined> {
    const earlier = Number(message.properties.RECONSUMETIMES);
    const times = (Number.isSafeInteger(earlier) && earlier > 0 ? earlier : 0) + 1;
    const origin = this.#withOrigin(message, parseTopicName(message.topic).parent);
    const properties = { ...origin, ...added, RECONSUMETIMES: String(times), DELAY_TIME: String(delayMs) };
    if (times > this.#policy.deadLetter.maxRedeliveries) return this.deadLetter(message, properties);
    await this.#copy(message, (this.#policy.retryTopic as TopicName).fullName, false, properties, Date.now() + delayMs);
    return undefined;
  }

  async close(): Promise<void> {
    this.#stop.abort(closedError("The consumer"));
    await Promise.all(
      [...this.#producers.values()].map((opening) => opening.then((producer) => producer.close(), noop)),
    );
  }

  /** A message that is retried again keeps the origin of its first copy. The misspelt name is one that Java also writes. */
  #withOrigin(message: InboundMessage, topic: string): Record<string, string> {
    const id = formatMessageId(message.id);
    return {
      REAL_TOPIC: topic,
      REAL_SUBSCRIPTION: this.#policy.subscription,
      ORIGIN_MESSAGE_ID: id,
      ORIGIN_MESSAGE_IDY_TIME: id,
      ...message.properties,
    };
  }

  async #copy(
    message: InboundMessage,
    topic: string,
    initialSubscription: DeadLetterSettings["initialSubscription"],
    properties: Record<string, string>,
    deliverAt: number | undefined,
  ): Promise<void> {
    const { key, keyIsBase64, orderingKey, eventTime, schemaVersion } = message;
    const producerKey = `${topic} ${schemaVersion ? `${parseTopicName(message.topic).parent} ${Buffer.from(schemaVersion).toString("hex")}` : ""}`;
    const opening = this.#producers.get(producerKey) ?? this.#open(message, topic, initialSubscription);
    this.#producers.set(producerKey, opening);
    try {
      const value = InboundMessage.isTombstone(message) ? null : message.data;
      const copy = {
        value,
        key: key !== undefined && keyIsBase64 ? Buffer.from(key, "base64") : key,
        orderingKey,
        eventTime,
        properties,
        deliverAt,
      };
      const producer = await opening;
      const send = (): Promise<unknown> => producer.sendProtected(copy, InboundMessage.protectionOf(message));
      // Copies have no order to keep, so one that a smaller copy has overtaken can go again, now in chunks.
      await send().catch((error: unknown) =>
        hasCode(error, "MESSAGE_TOO_LARGE") && error.retriable ? send() : Promise.reject(error),
      );
    } catch (error) {
      // The producer may have failed for good, so the next copy gets a new one.
      if (!hasCode(error, "MESSAGE_TOO_LARGE")) {
        if (this.#producers.get(producerKey) === opening) this.#producers.delete(producerKey);
        opening.then((producer) => producer.close()).catch(noop);
      }
      throw causedError(
        "REPUBLISH_FAILED",
        `Cannot copy message ${formatMessageId(message.id)} of ${message.topic} to ${topic}, so it will come again`,
        error,
        true,
      );
    }
  }

  async #open(
    { topic: source, schemaVersion: version }: InboundMessage,
    topic: string,
    given: DeadLetterSettings["initialSubscription"],
  ): Promise<CopyProducer> {
    const { signal } = this.#stop;
    const info = version && (await this.#registry.getSchema(source, { version, signal }));
    const schema = { info, encode: (bytes: Uint8Array) => bytes, decode: ({ data }: { data: Buffer }) => data };
    const { subscription, subscriptionPrefix, isKept } = this.#policy;
    return openKept(
      (initialSubscription) =>
        this.#openProducer({ topic, schema, initialSubscription, batching: false, chunking: true, signal }),
      { given, subscription, subscriptionPrefix, isKept: () => isKept(parseTopicName(topic), signal) },
    );
  }
}
