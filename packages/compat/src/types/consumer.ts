import type { ConsumerCryptoFailureAction, CryptoKeyReader } from "./encryption.js";
import type { Message, MessageId } from "./message.js";
import type { SchemaInfo } from "./schema.js";
import type { Unchecked } from "./unchecked.js";

/** Takes messages from a subscription. An acknowledgement resolves once it is queued; `close` sends what is queued. */
export declare class Consumer {
  /** Rejects with "TimeOut" after `timeout` milliseconds. Default: waits for ever. */
  receive(timeout?: number): Promise<Message>;
  /** Resolves when a limit of `batchReceivePolicy` is reached, possibly with no messages. */
  batchReceive(): Promise<Message[]>;
  acknowledge(message: Message): Promise<null>;
  acknowledgeId(messageId: MessageId): Promise<null>;
  /** Asks for the message to be redelivered after `nAckRedeliverTimeoutMs`. */
  negativeAcknowledge(message: Message): void;
  negativeAcknowledgeId(messageId: MessageId): void;
  /** Also acknowledges everything before it in its partition. Not for Shared and KeyShared. */
  acknowledgeCumulative(message: Message): Promise<null>;
  acknowledgeCumulativeId(messageId: MessageId): Promise<null>;
  /** Seeks so that the next message received is the one after `messageId`. */
  seek(messageId: MessageId): Promise<null>;
  /** Seeks to the first message that was published at this time or later. */
  seekTimestamp(timestamp: number): Promise<null>;
  isConnected(): boolean;
  close(): Promise<null>;
  /** Removes the subscription, with its backlog, and closes. */
  unsubscribe(): Promise<null>;
}

/** How the consumers of a subscription share its messages. */
export type SubscriptionType = "Exclusive" | "Shared" | "KeyShared" | "Failover";

/** Where a new subscription starts. */
export type InitialPosition = "Latest" | "Earliest";

/** Which kinds of topic a pattern matches. */
export type RegexSubscriptionMode = "PersistentOnly" | "NonPersistentOnly" | "AllTopics";

/** Where a message goes once it has been redelivered too often. */
export interface DeadLetterPolicy {
  /** A string. Default `<topic>-<subscription>-DLQ`. */
  deadLetterTopic?: Unchecked;
  /** Default: no limit, so no message is dead-lettered. */
  maxRedeliverCount?: number;
  /** A subscription to create on the dead-letter topic, so that Pulsar keeps its messages. Default: none. */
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

/**
 * How a consumer is set up. Give one of `topic`, `topics` and `topicsPattern`. If you give several, `topicsPattern`
 * overrides `topics`, which overrides `topic`.
 */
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
  /** A message that is unacked for this long is redelivered. At least 10,000. Default 0: never. */
  ackTimeoutMs?: number;
  /** Default 60,000. */
  nAckRedeliverTimeoutMs?: number;
  /** The receiver queue size of each partition. Default 1,000. */
  receiverQueueSize?: number;
  /** The total receiver queue size of all partitions. Default: as many messages as fit in 64 MiB. */
  receiverQueueSizeAcrossPartitions?: number;
  /** Default: a random name. */
  consumerName?: string;
  /** Shown in the topic's stats. */
  properties?: { [key: string]: string };
  /**
   * Called for each message. If it returns a promise, the promise is awaited. If it fails, the error is logged and the
   * message stays unacked.
   */
  listener?: (message: Message, consumer: Consumer) => unknown;
  /** Default false. */
  readCompacted?: boolean;
  /** A PEM file with the private key, which is used for every key name. */
  privateKeyPath?: string;
  /** Takes the place of `privateKeyPath`. */
  cryptoKeyReader?: CryptoKeyReader;
  /** Default "FAIL". */
  cryptoFailureAction?: ConsumerCryptoFailureAction;
  /**
   * How many unfinished chunked messages are held. Beyond this limit, the newest one is fetched again later. Default
   * 10.
   */
  maxPendingChunkedMessage?: number;
  /** Has no effect: a message beyond `maxPendingChunkedMessage` is never dropped. */
  autoAckOldestChunkedMessageOnQueueFull?: Unchecked;
  schema?: SchemaInfo;
  /** Has no effect: members of a batch are always acked one by one. */
  batchIndexAckEnabled?: boolean;
  deadLetterPolicy?: DeadLetterPolicy;
  batchReceivePolicy?: ConsumerBatchReceivePolicy;
  /** Used only with `subscriptionType: "KeyShared"`. */
  keySharedPolicy?: KeySharedPolicy;
  /** Default false. */
  replicateSubscriptionState?: boolean;
}

/** Whether the broker divides the keys, or each consumer names its own. */
export type ConsumerKeyShareMode = "AutoSplit" | "Sticky";

/** Hash slots within 0 to 65,535, ends included. */
export interface ConsumerKeyShareStickyRange {
  start: number;
  end: number;
}

/** The slots of one consumer. They must not overlap. */
export type ConsumerKeyShareStickyRanges = ConsumerKeyShareStickyRange[];

/** How a KeyShared consumer takes its keys. */
export interface KeySharedPolicy {
  /** Default "AutoSplit". */
  keyShareMode?: ConsumerKeyShareMode;
  /** Default false. */
  allowOutOfOrderDelivery?: boolean;
  /** Used only with "Sticky". */
  stickyRanges?: ConsumerKeyShareStickyRanges;
}
