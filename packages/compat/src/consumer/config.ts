import type { BatchReceiveOptions, Client, ConsumerOptions, DeadLetterOptions } from "@pulsekit/client";
import { describeError } from "@pulsekit/contracts";
import { checkConfig, isText, nonNegative, oneOf, positive, type Rules, textProperties } from "../config-check.ts";
import {
  CONSUMER_CRYPTO_ACTIONS,
  type ConsumerCryptoFailureAction,
  type CryptoKeyReader,
  decryptionOf,
} from "../encryption.ts";
import { compatError, invalidOption } from "../errors.ts";
import type { Message } from "../message.ts";
import { type SchemaInfo, schemaOf } from "../schema.ts";
import type { Consumer } from "./consumer.ts";
import { type KeySharedPolicy, keySharedOf } from "./key-shared.ts";

/** How the consumers of a subscription share its messages. */
export type SubscriptionType = "Exclusive" | "Shared" | "KeyShared" | "Failover";

/** Where a new subscription starts. */
export type InitialPosition = "Latest" | "Earliest";

/** Which kinds of topic a pattern matches. */
export type RegexSubscriptionMode = "PersistentOnly" | "NonPersistentOnly" | "AllTopics";

/** Where a message goes once it has been redelivered too often. */
export interface DeadLetterPolicy {
  /** Default `<topic>-<subscription>-DLQ`. */
  deadLetterTopic?: string;
  /** Default: no limit, so nothing is moved. */
  maxRedeliverCount?: number;
  /** Made on the dead-letter topic, so that Pulsar keeps what goes there. Default: none. */
  initialSubscriptionName?: string;
}

/** When `batchReceive` resolves. A limit of 0 or less is no limit. */
export interface ConsumerBatchReceivePolicy {
  /** Default: no limit. */
  maxNumMessages?: number;
  /** Default 10 MiB. */
  maxNumBytes?: number;
  /** Default 100. */
  timeoutMs?: number;
}

/** How a consumer is set up. Give one of `topic`, `topics` and `topicsPattern`; of several, the last of these wins. */
export interface ConsumerConfig {
  topic?: string;
  topics?: string[];
  /** A regular expression over the names in one namespace. */
  topicsPattern?: string;
  /** Default "PersistentOnly". */
  regexSubscriptionMode?: RegexSubscriptionMode;
  subscription: string;
  /** Default "Exclusive". */
  subscriptionType?: SubscriptionType;
  /** Default "Latest". */
  subscriptionInitialPosition?: InitialPosition;
  /** A message that is unacked for this long comes again. At least 10,000. Default 0: never. */
  ackTimeoutMs?: number;
  /** Default 60,000. */
  nAckRedeliverTimeoutMs?: number;
  /** For each partition. Default 1,000. */
  receiverQueueSize?: number;
  /** Default: as many as 64 MiB hold. */
  receiverQueueSizeAcrossPartitions?: number;
  /** Default: a random one. */
  consumerName?: string;
  /** Shown in the topic's stats. */
  properties?: { [key: string]: string };
  /** Gets each message. A promise that it returns is awaited. A failure is logged, and the message stays unacked. */
  listener?: (message: Message, consumer: Consumer) => unknown;
  /** Default false. */
  readCompacted?: boolean;
  /** A PEM file that serves for every key name. */
  privateKeyPath?: string;
  /** Takes the place of `privateKeyPath`. */
  cryptoKeyReader?: CryptoKeyReader;
  /** Default "FAIL". */
  cryptoFailureAction?: ConsumerCryptoFailureAction;
  /** How many unfinished chunked messages are held. Past it, the newest is fetched again later. Default 10. */
  maxPendingChunkedMessage?: number;
  /** Only false is supported: a message past that limit is never dropped. */
  autoAckOldestChunkedMessageOnQueueFull?: boolean | number;
  schema?: SchemaInfo;
  /** Only true is supported: members of a batch are always acked one by one. */
  batchIndexAckEnabled?: boolean;
  deadLetterPolicy?: DeadLetterPolicy;
  batchReceivePolicy?: ConsumerBatchReceivePolicy;
  /** Needs `subscriptionType: "KeyShared"`. */
  keySharedPolicy?: KeySharedPolicy;
  /** Default false. */
  replicateSubscriptionState?: boolean;
}

const TYPES = { Exclusive: "exclusive", Shared: "shared", KeyShared: "key-shared", Failover: "failover" } as const;
const POSITIONS = { Latest: "latest", Earliest: "earliest" } as const;
const PATTERN_MODES = { PersistentOnly: "persistent", NonPersistentOnly: "non-persistent", AllTopics: "all" } as const;
const MIN_ACK_TIMEOUT_MS = 10_000;
const DEFAULT_QUEUE_SIZE = 1000;
/** The largest number that the client takes for a limit. */
const NO_LIMIT = 2 ** 31 - 1;

const RULES: Rules<ConsumerConfig> = {
  topic: "string",
  topics: "array",
  topicsPattern: "string",
  regexSubscriptionMode: oneOf(PATTERN_MODES),
  subscription: "string",
  subscriptionType: oneOf(TYPES),
  subscriptionInitialPosition: oneOf(POSITIONS),
  ackTimeoutMs: "number",
  nAckRedeliverTimeoutMs: "number",
  receiverQueueSize: "number",
  receiverQueueSizeAcrossPartitions: "number",
  consumerName: "string",
  properties: "object",
  listener: "function",
  readCompacted: "boolean",
  privateKeyPath: "string",
  cryptoKeyReader: "object",
  cryptoFailureAction: oneOf(CONSUMER_CRYPTO_ACTIONS),
  maxPendingChunkedMessage: "number",
  autoAckOldestChunkedMessageOnQueueFull: [false, true, 0, 1],
  schema: "object",
  batchIndexAckEnabled: "boolean",
  deadLetterPolicy: "object",
  batchReceivePolicy: "object",
  keySharedPolicy: "object",
  replicateSubscriptionState: "boolean",
};

export function consumerOptionsOf(config: ConsumerConfig): ConsumerOptions {
  const topic = topicOf(config ?? {});
  if (!isText(config.subscription))
    throw invalidOption("Subscription is required and must be specified as a string when creating consumer");
  checkConfig("ConsumerConfig", config, RULES);
  if (config.ackTimeoutMs && config.ackTimeoutMs < MIN_ACK_TIMEOUT_MS)
    throw invalidOption(`Ack timeout should be 0 or greater than or equal to ${MIN_ACK_TIMEOUT_MS}`);
  if ((config.nAckRedeliverTimeoutMs ?? 0) < 0)
    throw invalidOption("NAck timeout should be greater than or equal to zero");
  refuseUnsupported(config);
  batchLimitsOf(config);
  return {
    topic,
    patternTopics: PATTERN_MODES[config.regexSubscriptionMode ?? "PersistentOnly"],
    subscription: config.subscription,
    type: TYPES[config.subscriptionType ?? "Exclusive"],
    from: POSITIONS[config.subscriptionInitialPosition ?? "Latest"],
    ackTimeoutMs: nonNegative(config.ackTimeoutMs),
    nackDelayMs: nonNegative(config.nAckRedeliverTimeoutMs),
    name: config.consumerName || undefined,
    properties: textProperties(config.properties),
    readCompacted: config.readCompacted ?? false,
    decryption: decryptionOf(config),
    chunks: {
      maxMessages: config.maxPendingChunkedMessage === 0 ? NO_LIMIT : (positive(config.maxPendingChunkedMessage) ?? 10),
    },
    schema: schemaOf(config.schema),
    deadLetter: deadLetterOf(config.deadLetterPolicy),
    keyShared: config.keySharedPolicy ? keySharedOf(config.keySharedPolicy) : undefined,
    replicateSubscriptionState: config.replicateSubscriptionState ?? false,
  };
}

/** The queue size of one partition. The partitions of a pattern are not known yet, so each may have the whole. */
export async function queueShare(client: Client, { topic }: ConsumerOptions, config: ConsumerConfig): Promise<number> {
  const size = nonNegative(config.receiverQueueSize) ?? DEFAULT_QUEUE_SIZE;
  const total = nonNegative(config.receiverQueueSizeAcrossPartitions);
  if (total === undefined) return size;
  const names = topic instanceof RegExp ? [] : [topic].flat();
  const partitions = (await Promise.all(names.map((name) => client.getPartitions(name)))).flat().length;
  return partitions === 1 ? size : Math.min(size, Math.max(1, Math.floor(total / Math.max(1, partitions))));
}

export function batchLimitsOf({ batchReceivePolicy }: ConsumerConfig): BatchReceiveOptions {
  const policy = batchReceivePolicy ?? {};
  checkConfig("batchReceivePolicy", policy, { maxNumMessages: "number", maxNumBytes: "number", timeoutMs: "number" });
  const maxMessages = positive(policy.maxNumMessages);
  const maxBytes = positive(policy.maxNumBytes ?? 10 * 1024 * 1024);
  const maxWaitMs = positive(policy.timeoutMs ?? 100);
  if (!maxMessages && !maxBytes && !maxWaitMs)
    throw invalidOption("At least one of maxNumMessages, maxNumBytes and timeoutMs must be specified.");
  return { maxMessages: maxMessages ?? NO_LIMIT, maxBytes: maxBytes ?? NO_LIMIT, maxWaitMs: maxWaitMs ?? NO_LIMIT };
}

function refuseUnsupported(config: ConsumerConfig): void {
  const unsupported = (setting: string, instead: string): Error =>
    compatError("UNSUPPORTED", `ConsumerConfig.${setting} is not supported: ${instead}. Remove the option`);
  if (config.batchIndexAckEnabled === false)
    throw unsupported("batchIndexAckEnabled: false", "members of a batch are always acked one by one");
  if (config.autoAckOldestChunkedMessageOnQueueFull) {
    throw unsupported(
      "autoAckOldestChunkedMessageOnQueueFull: true",
      "a message past maxPendingChunkedMessage is fetched again, and never dropped",
    );
  }
}

function topicOf({ topic, topics, topicsPattern }: Partial<ConsumerConfig>): ConsumerOptions["topic"] {
  if (isText(topicsPattern)) {
    try {
      return new RegExp(topicsPattern);
    } catch (error) {
      throw invalidOption(`ConsumerConfig.topicsPattern must be a regular expression: ${describeError(error)}`);
    }
  }
  if (Array.isArray(topics) && topics.some(isText)) return [...topics];
  if (isText(topic)) return topic;
  throw invalidOption(
    "Topic, topics or topicsPattern is required and must be specified as a string when creating consumer",
  );
}

function deadLetterOf(policy: DeadLetterPolicy | undefined): DeadLetterOptions | undefined {
  if (!policy) return undefined;
  checkConfig("deadLetterPolicy", policy, {
    deadLetterTopic: "string",
    maxRedeliverCount: "number",
    initialSubscriptionName: "string",
  });
  return {
    topic: policy.deadLetterTopic || undefined,
    maxRedeliveries: positive(policy.maxRedeliverCount) ?? NO_LIMIT,
    initialSubscription: policy.initialSubscriptionName || false,
  };
}
