/// <reference types="node" preserve="true" />
import type { EncryptionContext } from "./encryption.js";

/** A received message, or one that a `messageRouter` is asked about. An absent text is "", and an absent time 0. */
export declare class Message {
  /** The full name, with the partition suffix if there is one. */
  getTopicName(): string;
  /** As in pulsar-client, the names are sorted and sit on an empty array. Spread it to get a plain object. */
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

/** The position of a message, with the text and the bytes that pulsar-client gives it. */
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
