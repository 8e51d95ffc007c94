import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import type { Message, OutgoingMessage } from "./message.ts";
import type { Resource, WaitOptions } from "./resource.ts";
import type { TableSource } from "./tables.ts";

/** Where to send, and how. */
export interface TopicProducerOptions extends WaitOptions {
  readonly topic: string;
  /** False sends each message as its own entry. Default: on. */
  readonly batching?: boolean | BatchingOptions | undefined;
  /** Splits a message that is over the broker's size limit. Smaller ones are still batched. Default false. */
  readonly chunking?: boolean | ChunkingOptions | undefined;
  /** How long a send may wait for its receipt; 0 is for ever. Default 30,000. */
  readonly sendTimeoutMs?: number | undefined;
  /**
   * Whether a message is sent again if its connection ended after it was written and before it was confirmed. With
   * false, the send fails with `SEND_UNCONFIRMED` instead, so the message is never delivered twice. Default true.
   */
  readonly resend?: boolean | undefined;
}

/** When a producer closes a batch. */
export interface BatchingOptions {
  /** Default 1,000. */
  readonly maxMessages?: number | undefined;
  /** Default 128 KiB. */
  readonly maxBytes?: number | undefined;
  /** Default 0: the messages sent in one turn of the event loop form one batch. */
  readonly maxDelayMs?: number | undefined;
  /** One key per batch, which key-shared subscriptions need. Default false. */
  readonly byKey?: boolean | undefined;
}

/** How a producer splits a message that is too large. */
export interface ChunkingOptions {
  /** Default: as much as the broker takes. */
  readonly maxChunkBytes?: number | undefined;
}

/** The part of a producer that add-ons use. */
export interface TopicProducer<T = Uint8Array | string> extends Resource {
  /** Resolves once the broker has stored the message. */
  send(message: OutgoingMessage<T>, options?: WaitOptions): Promise<MessageId>;
}

/** How the consumers of one subscription share its messages. */
export type SubscriptionType = "exclusive" | "failover" | "shared" | "key-shared";

/** What to subscribe to, and how. */
export interface TopicConsumerOptions extends WaitOptions {
  /** A name, several names, or a pattern over the names in one namespace. */
  readonly topic: string | readonly string[] | RegExp;
  readonly subscription: string;
  /** Default "exclusive". */
  readonly type?: SubscriptionType | undefined;
  /** Where a new subscription starts. Default "latest". */
  readonly from?: "earliest" | "latest" | undefined;
  /** With false, the subscription goes with its last consumer and holds no backlog. Default true. */
  readonly durable?: boolean | undefined;
  /** How many messages are fetched ahead, per partition. With 0, one is fetched for each `receive`. Default 1,000. */
  readonly receiverQueueSize?: number | undefined;
  /** How much memory the messages that are fetched ahead may hold, over all partitions. Default 64 MiB. */
  readonly receiverQueueBytes?: number | undefined;
  /**
   * Gives each partition a connection that carries nothing else. A broker drops the messages of a non-persistent topic
   * while their connection is busy. Default false.
   */
  readonly ownConnection?: boolean | undefined;
  /** How long after a nack the message comes again. Default 60,000. */
  readonly nackDelayMs?: number | undefined;
}

/** The part of a consumer that add-ons use. */
export interface TopicConsumer<T = Buffer> extends Resource {
  receive(options?: WaitOptions): Promise<Message<T>>;
  /** The next message if one has already arrived. */
  tryReceive(): Message<T> | undefined;
  ack(message: Message<T> | MessageIdAdv): void;
  nack(message: Message<T> | MessageIdAdv): void;
  /** Stops asking the broker for messages. Those already fetched can still be received. */
  pause(): void;
  resume(): void;
  /**
   * Pauses the consumer. On non-persistent topics, it also makes the broker send further messages to the subscription's
   * other consumers. Once it resolves, `tryReceive` returns the messages that were already on their way, which `close`
   * alone would lose. Close the consumer afterwards.
   */
  leave?(): Promise<void>;
  /** Removes the subscription, with its backlog, and closes the consumer. */
  unsubscribe(options?: WaitOptions): Promise<void>;
}

/** The client methods that the bus uses. */
export interface MessagingClient extends Pick<TableSource, "createReader" | "getPartitions"> {
  createProducer(options: TopicProducerOptions): Promise<TopicProducer>;
  subscribe(options: TopicConsumerOptions): Promise<TopicConsumer>;
  /** Maps the bus's name for a subscription to the name that is used on the broker. Default: `name` itself. */
  subscriptionName?(name: string): string;
}
