import type { ProducerOptions } from "@pulsekit/client";
import { COMPRESSIONS, type CompressionType } from "../compression.ts";
import { checkConfig, isText, oneOf, positive, type Rules, textProperties } from "../config-check.ts";
import {
  type CryptoKeyReader,
  encryptionOf,
  PRODUCER_CRYPTO_ACTIONS,
  type ProducerCryptoFailureAction,
} from "../encryption.ts";
import { invalidOption } from "../errors.ts";
import { type SchemaInfo, schemaOf } from "../schema.ts";
import { HASHES, type HashingScheme, type MessageRouter, type MessageRoutingMode, routingOf } from "./routing.ts";

/** Whether other producers may share the topic. */
export type ProducerAccessMode = "Shared" | "Exclusive" | "WaitForExclusive" | "ExclusiveWithFencing";

/** "KeyBasedBatching" puts one key in each batch, which KeyShared subscriptions need. */
export type ProducerBatchType = "DefaultBatching" | "KeyBasedBatching";

/** How a producer is set up. A limit of 0 asks for its default. */
export interface ProducerConfig {
  topic: string;
  /** Default: the broker's choice. */
  producerName?: string;
  /** Default 30,000. */
  sendTimeoutMs?: number;
  /** The first message gets the id after this one. Default -1: after the broker's last for `producerName`. */
  initialSequenceId?: number;
  /** Unconfirmed sends for each partition. Default: 1,000 while disconnected, and no limit while connected. */
  maxPendingMessages?: number;
  /** Default: 50,000 while disconnected, and no limit while connected. */
  maxPendingMessagesAcrossPartitions?: number;
  /** Whether a send over the limit waits, and does not fail. The thread is never blocked. Default false. */
  blockIfQueueFull?: boolean;
  /** Default "RoundRobinDistribution". */
  messageRoutingMode?: MessageRoutingMode;
  /** Needs `messageRoutingMode: "CustomPartition"`. */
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
  /** A PEM file that serves for every key name. */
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

const ACCESS_MODES = {
  Shared: "shared",
  Exclusive: "exclusive",
  WaitForExclusive: "wait-for-exclusive",
  ExclusiveWithFencing: "exclusive-with-fencing",
} as const;

const RULES: Rules<ProducerConfig> = {
  topic: "string",
  producerName: "string",
  sendTimeoutMs: "number",
  initialSequenceId: "number",
  maxPendingMessages: "number",
  maxPendingMessagesAcrossPartitions: "number",
  blockIfQueueFull: "boolean",
  messageRoutingMode: ["UseSinglePartition", "RoundRobinDistribution", "CustomPartition"],
  messageRouter: "function",
  hashingScheme: oneOf(HASHES),
  compressionType: oneOf(COMPRESSIONS),
  batchingEnabled: "boolean",
  batchingMaxPublishDelayMs: "number",
  batchingMaxMessages: "number",
  batchingMaxAllowedSizeInBytes: "number",
  batchingType: ["DefaultBatching", "KeyBasedBatching"],
  chunkingEnabled: "boolean",
  properties: "object",
  publicKeyPath: "string",
  encryptionKey: "string",
  encryptionKeys: "array",
  cryptoKeyReader: "object",
  cryptoFailureAction: oneOf(PRODUCER_CRYPTO_ACTIONS),
  schema: "object",
  accessMode: oneOf(ACCESS_MODES),
};

export function producerOptionsOf(config: ProducerConfig): ProducerOptions<Buffer> {
  if (!isText(config?.topic))
    throw invalidOption("Topic is required and must be specified as a string when creating producer");
  checkConfig("ProducerConfig", config, RULES);
  const limits = [config.maxPendingMessages, config.maxPendingMessagesAcrossPartitions].flatMap(
    (limit) => positive(limit) ?? [],
  );
  return {
    topic: config.topic,
    name: config.producerName || undefined,
    sendTimeoutMs: positive(config.sendTimeoutMs),
    // A producer that fails when it is full keeps its own count, as the limit depends on the partitions.
    maxPendingMessages: config.blockIfQueueFull && limits.length > 0 ? Math.min(...limits) : undefined,
    ...routingOf(config),
    compression: COMPRESSIONS[config.compressionType ?? "None"],
    batching: (config.batchingEnabled ?? true) && {
      maxDelayMs: positive(config.batchingMaxPublishDelayMs) ?? 10,
      maxMessages: positive(config.batchingMaxMessages),
      maxBytes: positive(config.batchingMaxAllowedSizeInBytes),
      byKey: config.batchingType === "KeyBasedBatching",
    },
    chunking: config.chunkingEnabled ?? false,
    properties: textProperties(config.properties),
    encryption: encryptionOf(config),
    schema: schemaOf(config.schema),
    accessMode: ACCESS_MODES[config.accessMode ?? "Shared"],
  };
}
