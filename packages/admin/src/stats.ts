/** A topic's statistics, summed over its partitions. The broker's other fields are there too. */
export interface TopicStats {
  readonly msgInCounter: number;
  readonly msgOutCounter: number;
  /** In bytes. */
  readonly storageSize: number;
  readonly bytesInCounter?: number;
  /** Messages a second, over the broker's last stats interval, which is a minute by default. */
  readonly msgRateIn?: number;
  readonly msgRateOut?: number;
  /**
   * The number of open transactions that have written to the topic. Consumers get nothing that was published after the
   * oldest of them first wrote to it.
   */
  readonly ongoingTxnCount?: number;
  readonly publishers: readonly PublisherStats[];
  readonly subscriptions: Readonly<Record<string, SubscriptionStats>>;
  /** By full name, for a partitioned topic. */
  readonly partitions?: Readonly<Record<string, TopicStats>>;
  readonly [field: string]: unknown;
}

/** One producer in `TopicStats`. */
export interface PublisherStats {
  readonly producerName?: string;
  readonly address?: string;
  readonly clientVersion?: string;
  /** An ISO time. */
  readonly connectedSince?: string;
  readonly msgRateIn?: number;
  readonly [field: string]: unknown;
}

/** One subscription in `TopicStats`. */
export interface SubscriptionStats {
  /** Unacked entries: a batch counts once, and so does each chunk. */
  readonly msgBacklog: number;
  /** Delivered and unacked batch members and chunks. Always 0 on exclusive and failover subscriptions. */
  readonly unackedMessages: number;
  /** "Exclusive", "Failover", "Shared", "Key_Shared", or "None" before the first consumer. */
  readonly type?: string;
  /** False for a reader. */
  readonly isDurable?: boolean;
  /** The bytes from the oldest unacked entry to the topic's end. */
  readonly backlogSize?: number;
  /** Entries that wait for their delivery time. */
  readonly msgDelayed?: number;
  readonly msgRateOut?: number;
  readonly blockedSubscriptionOnUnackedMsgs?: boolean;
  readonly activeConsumerName?: string;
  /** In epoch milliseconds, or 0 if there has been no ack since the topic was loaded. */
  readonly lastAckedTimestamp?: number;
  /** How many runs of acked entries follow an unacked one. */
  readonly nonContiguousDeletedMessagesRanges?: number;
  readonly consumers: readonly ConsumerStats[];
  readonly [field: string]: unknown;
}

/** One consumer in `SubscriptionStats`. */
export interface ConsumerStats {
  readonly consumerName: string;
  /** How many more messages the consumer has asked for. */
  readonly availablePermits: number;
  readonly unackedMessages: number;
  readonly blockedConsumerOnUnackedMsgs?: boolean;
  readonly address?: string;
  readonly clientVersion?: string;
  /** An ISO time. */
  readonly connectedSince?: string;
  readonly msgRateOut?: number;
  readonly avgMessagesPerEntry?: number;
  readonly [field: string]: unknown;
}

/** The storage of one plain topic or partition. The broker's other fields are there too. */
export interface InternalStats {
  readonly numberOfEntries: number;
  /** By subscription name, those of readers included. */
  readonly cursors: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  readonly [field: string]: unknown;
}
