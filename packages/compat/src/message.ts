import type { OutgoingMessage, ReceivedMessage } from "@pulsekit/client";
import { earliestMessageId } from "@pulsekit/messageid";
import { type EncryptionContext, encryptionContextOf } from "./encryption.ts";
import { compatError } from "./errors.ts";
import { type MessageId, wrapId } from "./message-id.ts";

type Source = Pick<ReceivedMessage, "id" | "topic" | "data" | "properties" | "publishTime" | "redeliveryCount"> &
  Partial<
    Pick<ReceivedMessage, "key" | "orderingKey" | "eventTime" | "producerName" | "replicatedFrom" | "encryption">
  >;

let access: { wrap(source: Source): Message; unwrap(message: unknown): Source | undefined };

/** A received message, or one that a `messageRouter` is asked about. An absent text is "", and an absent time 0. */
export class Message {
  #source: Source | undefined;

  static {
    access = {
      wrap(source) {
        const message = new Message();
        message.#source = source;
        return message;
      },
      unwrap: (given) => (typeof given === "object" && given !== null && #source in given ? given.#built : undefined),
    };
  }

  /** The full name, with the partition suffix if there is one. */
  getTopicName(): string {
    return this.#built.topic;
  }

  /** As in pulsar-client, the names are sorted and sit on an empty array. Spread it to get a plain object. */
  getProperties(): { [key: string]: string } {
    const { properties } = this.#built;
    const holder = Object.hasOwn(properties, "length") ? {} : [];
    for (const name of Object.keys(properties).sort()) {
      // Defined, not assigned, because a sender may name one "__proto__".
      const value = properties[name];
      Object.defineProperty(holder, name, { value, enumerable: true, writable: true, configurable: true });
    }
    return holder as Record<string, string>;
  }

  /** A new copy of the payload. */
  getData(): Buffer {
    return Buffer.from(this.#built.data);
  }

  /** Where the message is stored. */
  getMessageId(): MessageId {
    return wrapId(this.#built.id);
  }

  /** Epoch milliseconds, by the producer's clock. */
  getPublishTimestamp(): number {
    return this.#built.publishTime;
  }

  /** The sender's `eventTimestamp`. */
  getEventTimestamp(): number {
    return this.#built.eventTime ?? 0;
  }

  /** How often the broker has sent it before. */
  getRedeliveryCount(): number {
    return this.#built.redeliveryCount;
  }

  /** The sender's `partitionKey`. */
  getPartitionKey(): string {
    return this.#built.key ?? "";
  }

  /** The sender's `orderingKey`. */
  getOrderingKey(): string {
    return this.#built.orderingKey?.toString() ?? "";
  }

  /** The name of the producer that sent it. */
  getProducerName(): string {
    return this.#built.producerName ?? "";
  }

  /** Whether geo-replication brought it here. */
  isReplicated(): boolean {
    return this.getReplicatedFrom() !== "";
  }

  /** The cluster that geo-replication brought it from. */
  getReplicatedFrom(): string {
    return this.#built.replicatedFrom ?? "";
  }

  /** How it was encrypted, or `null` if it was not. */
  getEncryptionContext(): EncryptionContext | null {
    const { encryption } = this.#built;
    return encryption ? encryptionContextOf(encryption) : null;
  }

  get #built(): Source {
    if (!this.#source) throw compatError("INVALID_MESSAGE", "Message has not been built");
    return this.#source;
  }
}

export function wrapMessage(source: ReceivedMessage): Message {
  return access.wrap(source);
}

/** A message that is not stored yet, for a router. */
export function previewMessage({ value, key, orderingKey, properties, eventTime }: OutgoingMessage): Message {
  return access.wrap({
    id: earliestMessageId,
    topic: "",
    publishTime: 0,
    redeliveryCount: 0,
    data: value as Buffer,
    key: key as string | undefined,
    orderingKey: orderingKey === undefined ? undefined : Buffer.from(orderingKey),
    properties: properties ?? {},
    eventTime,
  });
}

export function idOfMessage(message: Message): ReceivedMessage["id"] {
  const source = access.unwrap(message);
  if (!source) throw compatError("INVALID_MESSAGE", "Expected a Message. For a MessageId, use the method ending in Id");
  return source.id;
}
