/// <reference types="node" preserve="true" />
import type { EncryptionContext } from "./encryption.js";

/** A received message, or a message passed to a `messageRouter`. A missing string is "", and a missing time is 0. */
export declare class Message {
  /** The full name of the topic, with the partition suffix if there is one. */
  getTopicName(): string;
  /**
   * The message's properties. As in pulsar-client, they are set on an empty array, sorted by name. Spread the result to
   * get a plain object.
   */
  getProperties(): { [key: string]: string };
  /** A new copy of the payload. */
  getData(): Buffer;
  /** Where the message is stored. */
  getMessageId(): MessageId;
  /** Epoch milliseconds, by the producer's clock. */
  getPublishTimestamp(): number;
  /** The sender's `eventTimestamp`. */
  getEventTimestamp(): number;
  /** How often the broker has sent it before. */
  getRedeliveryCount(): number;
  /** The sender's `partitionKey`. */
  getPartitionKey(): string;
  /** The sender's `orderingKey`. */
  getOrderingKey(): string;
  /** The name of the producer that sent it. */
  getProducerName(): string;
  /** Whether geo-replication brought it here. */
  isReplicated(): boolean;
  /** The cluster that geo-replication brought it from. */
  getReplicatedFrom(): string;
  /** How it was encrypted, or `null` if it was not. */
  getEncryptionContext(): EncryptionContext | null;
}

/** The position of a message. Its string and serialised forms are the same as in pulsar-client. */
export declare class MessageId {
  /** Before the first message of a topic. */
  static earliest(): MessageId;
  /** After the last message of a topic. */
  static latest(): MessageId;
  /** Reads the bytes of an id from any Pulsar client. */
  static deserialize(data: Buffer): MessageId;
  /** Bytes to store. They do not name the topic. */
  serialize(): Buffer;
  /** `(ledger,entry,partition,batchIndex)`. A chunked message has two of these, joined by `;`. */
  toString(): string;
}
