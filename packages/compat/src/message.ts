import type { OutgoingMessage, ReceivedMessage } from "@pulsekit/client";
import { earliestMessageId } from "@pulsekit/messageid";
import { encryptionContextOf } from "./encryption.ts";
import { compatError, invalidArgument } from "./errors.ts";
import { type MessageId, wrapId } from "./message-id.ts";
import { setProperty } from "./properties.ts";
import type * as Api from "./types/api.ts";

type Source = Pick<ReceivedMessage, "id" | "topic" | "data" | "properties" | "publishTime" | "redeliveryCount"> &
  Partial<
    Pick<ReceivedMessage, "key" | "orderingKey" | "eventTime" | "producerName" | "replicatedFrom" | "encryption">
  >;

let access: { wrap(source: Source): Message; unwrap(message: unknown): Source | undefined };

export class Message implements Api.Message {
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

  getTopicName(): string {
    return this.#built.topic;
  }

  getProperties(): { [key: string]: string } {
    const { properties } = this.#built;
    const holder = (Object.hasOwn(properties, "length") ? {} : []) as Record<string, string>;
    for (const name of Object.keys(properties).sort()) setProperty(holder, name, properties[name] as string);
    return holder;
  }

  getData(): Buffer {
    return Buffer.from(this.#built.data);
  }

  getMessageId(): MessageId {
    return wrapId(this.#built.id);
  }

  getPublishTimestamp(): number {
    return this.#built.publishTime;
  }

  getEventTimestamp(): number {
    return this.#built.eventTime ?? 0;
  }

  getRedeliveryCount(): number {
    return this.#built.redeliveryCount;
  }

  getPartitionKey(): string {
    return this.#built.key ?? "";
  }

  getOrderingKey(): string {
    return this.#built.orderingKey?.toString() ?? "";
  }

  getProducerName(): string {
    return this.#built.producerName ?? "";
  }

  isReplicated(): boolean {
    return this.getReplicatedFrom() !== "";
  }

  getReplicatedFrom(): string {
    return this.#built.replicatedFrom ?? "";
  }

  getEncryptionContext(): Api.EncryptionContext | null {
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

export function idOfMessage(message: Api.Message): ReceivedMessage["id"] {
  const source = access.unwrap(message);
  if (!source)
    throw invalidArgument("INVALID_MESSAGE", "Expected a Message. For a MessageId, use the method ending in Id");
  return source.id;
}
