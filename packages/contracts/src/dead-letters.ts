import type { MessageId } from "@pulsekit/messageid";
import type { Message } from "./message.ts";
import type { TopicConsumerOptions, TopicProducerOptions } from "./messaging.ts";
import type { Resource, WaitOptions } from "./resource.ts";
import type { Schema } from "./schema.ts";
import type { TopicCatalog, TopicReader, TopicReaderOptions } from "./tables.ts";

/** A message as it is received without private keys. If it is encrypted, `data` is the ciphertext of its entry. */
export interface StoredMessage extends Message {
  /** The delivery time that the producer set, if the message was delayed. */
  readonly deliverAt?: number | undefined;
  /** `chunk` is there if the entry is one chunk of a message. */
  readonly encryption?:
    | { readonly chunk?: { readonly uuid: string; readonly index: number; readonly count: number } | undefined }
    | undefined;
}

/** The options of `sendCopy`. */
export interface CopyOptions extends WaitOptions {
  /** The copy's properties, which replace those of the original. Default: the original's properties. */
  readonly properties?: Readonly<Record<string, string>> | undefined;
  /** Holds the copy back until this time, on shared and key-shared subscriptions. Default: it is not held back. */
  readonly deliverAt?: number | undefined;
}

/** The part of a producer that replays dead letters. */
export interface DeadLetterProducer extends Resource {
  /**
   * Publishes a copy of a received message, or of all chunks of an encrypted message. An encrypted message stays
   * encrypted.
   */
  sendCopy(original: readonly Message<unknown>[], options?: CopyOptions): Promise<MessageId>;
}

/** The part of a consumer that reads and removes dead letters. */
export interface DeadLetterConsumer extends Resource {
  receive(options?: WaitOptions): Promise<StoredMessage>;
  /** The next message if one has already arrived. */
  tryReceive(): StoredMessage | undefined;
  /** Acks the message, and resolves when the broker has confirmed the ack. */
  ackAndWait(message: Message<unknown>, options?: WaitOptions): Promise<void>;
  /** The last id of each partition, with its `topic`. An `entryId` of -1 means that the partition is empty. */
  lastMessageIds(options?: WaitOptions): Promise<MessageId[]>;
}

/** The client methods needed to list, replay and discard dead letters. */
export interface DeadLetterClient extends TopicCatalog {
  createReader(
    options: TopicReaderOptions & {
      readonly subscriptionPrefix?: string | undefined;
      readonly decryption?: { readonly onFailure: "consume" } | undefined;
    },
  ): Promise<TopicReader>;
  subscribe(
    options: TopicConsumerOptions & {
      readonly createTopic: false;
      readonly ackUnreadable?: boolean | undefined;
      readonly receiverQueueBytes?: number | undefined;
      readonly decryption?: { readonly onFailure: "consume" } | undefined;
    },
  ): Promise<DeadLetterConsumer>;
  createProducer(options: TopicProducerOptions & { readonly schema: Schema<Uint8Array> }): Promise<DeadLetterProducer>;
  /** The subscription name to use for `name`, with the client's prefix if it has one. */
  subscriptionName(name: string): string;
}

/** The admin API calls that the dead-letter tools can use. */
export interface DeadLetterAdmin {
  readonly topics: {
    stats(
      topic: string,
      options?: WaitOptions,
    ): Promise<{
      readonly subscriptions: Readonly<
        Record<
          string,
          { readonly consumers: readonly { readonly consumerName: string }[]; readonly [field: string]: unknown }
        >
      >;
    }>;
    /** Takes a plain topic or one partition. */
    internalStats(
      topic: string,
      options?: WaitOptions,
    ): Promise<{ readonly cursors: Readonly<Record<string, Readonly<Record<string, unknown>>>> }>;
  };
}
