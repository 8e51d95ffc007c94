import type { CompressionType, CryptoKeyReader, ProducerCryptoFailureAction } from "./encryption.js";
import type { Message, MessageId } from "./message.js";
import type { SchemaInfo } from "./schema.js";

/** Sends to one topic. */
export declare class Producer {
  /** Resolves once the broker has stored the message. */
  send(message: ProducerMessage): Promise<MessageId>;
  /** Sends open batches now, and resolves once every earlier send has settled. */
  flush(): Promise<null>;
  /** Waits for pending sends, and then closes. */
  close(): Promise<null>;
  getProducerName(): string;
  /** The full name of the topic. */
  getTopic(): string;
  isConnected(): boolean;
}

/** A message to send. It is copied at the call, so its buffer can be used again at once. */
export interface ProducerMessage {
  data: Buffer;
  properties?: { [key: string]: string };
  /** Epoch milliseconds. */
  eventTimestamp?: number;
  /** For deduplication. Default: the next one. */
  sequenceId?: number;
  /** Chooses the partition, and is the key for compaction. */
  partitionKey?: string;
  /** Takes the key's place in KeyShared dispatch. */
  orderingKey?: string;
  /** An empty list keeps the message on this cluster. Default: the namespace's. */
  replicationClusters?: string[];
  /** Milliseconds from now. Only Shared and KeyShared subscriptions wait. */
  deliverAfter?: number;
  /** Epoch milliseconds. It overrides `deliverAfter`. */
  deliverAt?: number;
  /** Default false. */
  disableReplication?: boolean;
}

/** Whether other producers may share the topic. */
export type ProducerAccessMode = "Shared" | "Exclusive" | "WaitForExclusive" | "ExclusiveWithFencing";

/** "KeyBasedBatching" puts one key in each batch, which KeyShared subscriptions need. */
export type ProducerBatchType = "DefaultBatching" | "KeyBasedBatching";

/** How a producer is set up. Setting a limit to 0 selects its default. */
export interface ProducerConfig {
  topic: string;
  /** Default: the broker's choice. */
  producerName?: string;
  /** Default 30,000. */
  sendTimeoutMs?: number;
  /**
   * The first message gets the id after this one. Default -1, which continues after the last id that the broker stored
   * for `producerName`.
   */
  initialSequenceId?: number;
  /** The most unconfirmed sends for each partition. Default: 1,000 while disconnected, and no limit while connected. */
  maxPendingMessages?: number;
  /** Default: 50,000 while disconnected, and no limit while connected. */
  maxPendingMessagesAcrossPartitions?: number;
  /** Whether a send over the limit waits instead of failing. The thread is never blocked. Default false. */
  blockIfQueueFull?: boolean;
  /** Default "RoundRobinDistribution". */
  messageRoutingMode?: MessageRoutingMode;
  /** Used only with `messageRoutingMode: "CustomPartition"`. */
  messageRouter?: MessageRouter;
  /** Default "BoostHash". */
  hashingScheme?: HashingScheme;
  /** Default "None". */
  compressionType?: CompressionType;
  /** Default true. */
  batchingEnabled?: boolean;
  /** Default 10. */
  batchingMaxPublishDelayMs?: number;
  /** Default 1,000. */
  batchingMaxMessages?: number;
  /** Default 128 KiB. */
  batchingMaxAllowedSizeInBytes?: number;
  /** Default "DefaultBatching". */
  batchingType?: ProducerBatchType;
  /** Splits a message that is over the broker's size limit. Default false. */
  chunkingEnabled?: boolean;
  /** Shown in the topic's stats. */
  properties?: { [key: string]: string };
  /** A PEM file with the public key, which is used for every key name. */
  publicKeyPath?: string;
  /** The name of a recipient's key. */
  encryptionKey?: string;
  encryptionKeys?: string[];
  /** Takes the place of `publicKeyPath`. */
  cryptoKeyReader?: CryptoKeyReader;
  /** Default "FAIL". */
  cryptoFailureAction?: ProducerCryptoFailureAction;
  schema?: SchemaInfo;
  /** Default "Shared". */
  accessMode?: ProducerAccessMode;
}

/**
 * Where messages without a key go: to one partition or to each in turn. With "CustomPartition", `messageRouter` chooses
 * the partition of every message.
 */
export type MessageRoutingMode = "UseSinglePartition" | "RoundRobinDistribution" | "CustomPartition";

/** How a key picks its partition. */
export type HashingScheme = "Murmur3_32Hash" | "BoostHash" | "JavaStringHash";

/** What a router knows of the topic. */
export interface TopicMetadata {
  numPartitions: number;
}

/** Returns a partition from 0 to `numPartitions - 1`. If it returns another number or throws, the send fails. */
export type MessageRouter = (message: Message, topicMetadata: TopicMetadata) => number;
