import {
  type CopyTarget,
  describeError,
  type EncodedMessage,
  type EncryptionKeys,
  isPulsekitError,
  PulsekitError,
  parseTopicName,
  partitionName,
  type SchemaInfo,
  type TopicName,
} from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { isScalableName, noop } from "@pulsekit/support";
import type { CarriedMessage, SchemaVersion, TopicOutline } from "../carried-message.ts";
import type { WriteOptions } from "../options.ts";
import type { Report } from "../report.ts";

const MAX_PRODUCERS = 16;

type Producer = Awaited<ReturnType<CopyTarget["createProducer"]>>;

/** Where to publish, and how. */
export interface WriteSettings extends WriteOptions {
  readonly topic: string;
  readonly signal: AbortSignal | undefined;
  /**
   * The keys for the messages of a dump that were encrypted. A copy needs none, as it keeps each message's encryption.
   */
  readonly encryption?: EncryptionKeys | undefined;
}

/** Publishes messages in order, each under the schema that it was written with. This needs one producer per schema. */
export class TopicWrite {
  /** The id of the last copy that the broker has confirmed. */
  lastId: MessageId | undefined;
  readonly #client: CopyTarget;
  readonly #settings: WriteSettings;
  readonly #topic: TopicName;
  readonly #source: TopicOutline;
  readonly #report: Report;
  readonly #producers = new Map<string, Producer>();
  /**
   * The message that is being sent. The router reads it, because the producer calls the router synchronously in a send.
   */
  #sending: CarriedMessage | undefined;

  constructor(client: CopyTarget, settings: WriteSettings, source: TopicOutline, report: Report) {
    this.#client = client;
    this.#settings = settings;
    this.#topic = parseTopicName(settings.topic);
    this.#source = source;
    this.#report = report;
  }

  /**
   * Creates the target if it is missing. Registers the source's schemas in their order, so that the source's latest
   * schema is also the target's latest.
   */
  async prepare(): Promise<void> {
    const { signal } = this.#settings;
    const { fullName, parent } = this.#topic;
    const { schemas, partitions } = this.#source;
    const latest = schemas.length > 0 ? await this.#client.getSchema(parent, { signal }) : undefined;
    const reached = latest ? schemas.findLastIndex(({ info }) => isSameSchema(info, latest)) : -1;
    // If the target's latest schema is not one of the source's, register a version only when a message needs it.
    for (const schema of latest && reached < 0 ? [] : schemas.slice(reached + 1)) {
      await this.#producer(schema, false, signal).catch((error: unknown) => {
        if (!isPulsekitError(error, "INCOMPATIBLE_SCHEMA")) throw error;
        this.#report.warn("SCHEMA_REFUSED", error.message);
      });
    }
    if (this.#producers.size === 0 && schemas.length === 0) await this.#producer(undefined, false, signal);
    const { length } = await this.#client.getPartitions(fullName, { signal });
    if (length > 1 && length !== partitions && !this.#settings.keyHash) {
      const had = isScalableName(this.#source.topic) ? "was a scalable topic" : `had ${partitions}`;
      const counts = `${fullName} has ${length} partitions, and the source ${had}`;
      const remedy = "If the topic's producers use murmur3, name it as `keyHash`";
      this.#report.warn("KEYS_REHASHED", `${counts}, so keys are placed as Java places them. ${remedy}`);
    }
  }

  /**
   * Resolves once all the messages are stored. An abort does not stop it. If a message fails, the messages before it
   * are reported as moved, and any of the others may have been stored too.
   */
  async write(messages: readonly CarriedMessage[]): Promise<void> {
    let confirmed = 0;
    try {
      while (confirmed < messages.length) {
        const { schema, encrypted } = messages[confirmed] as CarriedMessage;
        let end = confirmed + 1;
        while (messages[end]?.schema === schema && messages[end]?.encrypted === encrypted) end++;
        const producer = await this.#producer(schema, encrypted);
        // Order is not kept across producers, so all sends of one producer must settle before the next producer begins.
        const run = messages.slice(confirmed, end);
        for (const send of await Promise.allSettled(run.map((each) => this.#send(producer, each)))) {
          if (send.status === "rejected")
            throw sendFailed(messages[confirmed] as CarriedMessage, end - confirmed - 1, send.reason);
          this.lastId = send.value;
          confirmed++;
        }
      }
    } catch (error) {
      this.#report.moved(messages.slice(0, confirmed));
      throw error;
    }
  }

  async close(): Promise<void> {
    const producers = [...this.#producers.values()];
    this.#producers.clear();
    await Promise.all(producers.map((producer) => producer.close().catch(noop)));
  }

  #send(producer: Producer, message: CarriedMessage): Promise<MessageId> {
    const { original, key, orderingKey, value, eventTime, deliverAt } = message;
    const properties = this.#settings.markSource ? this.#marked(message) : message.properties;
    this.#sending = message;
    if (key === undefined && orderingKey === undefined && this.#topic.scalable) {
      const problem = `${this.#topic.fullName} is a scalable topic, which keeps no order among messages without a key`;
      this.#report.warn("KEYLESS_UNORDERED", problem);
    }
    return original
      ? producer.sendCopy([original], { properties, deliverAt })
      : producer.send({ key, orderingKey, value, properties, eventTime, deliverAt });
  }

  #marked({ properties, id, partition, publishTime }: CarriedMessage): Record<string, string> {
    const { topic, partitions } = this.#source;
    return {
      ...properties,
      SOURCE_TOPIC: partitions > 1 ? partitionName(topic, partition) : topic,
      SOURCE_MESSAGE_ID: id,
      SOURCE_PUBLISH_TIME: String(publishTime),
    };
  }

  /** Messages without a key from one source partition all go to one target partition, so they keep their order too. */
  #route(count: number): number | undefined {
    const { key, partition } = this.#sending as CarriedMessage;
    const keepsPartition = count === this.#source.partitions && !this.#settings.keyHash;
    return keepsPartition || key === undefined ? partition % count : undefined;
  }

  async #producer(version: SchemaVersion | undefined, encrypted: boolean, signal?: AbortSignal): Promise<Producer> {
    const { keyHash, batching, compression, initialSubscription } = this.#settings;
    const encryption = encrypted ? this.#settings.encryption : undefined;
    const name = `${version?.version} ${encryption !== undefined}`;
    const known = this.#producers.get(name);
    if (known) return known;
    if (this.#producers.size >= MAX_PRODUCERS) await this.close();
    const { fullName: topic, persistent: chunking, scalable } = this.#topic;
    const info = version?.info.type === "None" ? undefined : version?.info;
    const schema = { info, encode: (bytes: Uint8Array) => bytes, decode: ({ data }: EncodedMessage) => data };
    // On a scalable topic, only the key may choose the segment.
    const router = scalable ? undefined : (_: unknown, count: number): number | undefined => this.#route(count);
    const options = { topic, schema, router, keyHash, batching, chunking, compression, encryption, signal };
    const producer = await this.#client.createProducer({ ...options, initialSubscription }).catch((cause: unknown) => {
      if (!isPulsekitError(cause, "INCOMPATIBLE_SCHEMA")) throw cause;
      const what = version ? `version ${version.version} of the source's schema` : "messages without a schema";
      throw new PulsekitError(cause.code, `${topic} refuses ${what}. ${cause.message}`, { cause });
    });
    this.#producers.set(name, producer);
    return producer;
  }
}

function isSameSchema(a: SchemaInfo, b: SchemaInfo): boolean {
  return a.type === b.type && Buffer.compare(a.definition, b.definition) === 0;
}

function sendFailed({ id }: CarriedMessage, later: number, cause: unknown): PulsekitError {
  const { code, retriable } = isPulsekitError(cause) ? cause : { code: "SEND_FAILED", retriable: false };
  const others = later > 0 ? `, and up to ${later} after it may be stored` : "";
  const problem = `The copy of message ${id} was not confirmed${others}. ${describeError(cause)}`;
  return new PulsekitError(code, problem, { cause, retriable });
}
