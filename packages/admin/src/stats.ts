/** A topic's statistics, summed over its partitions. The broker's other fields are there too. */
export interface TopicStats {
  readonly msgInCounter: number;
  readonly msgOutCounter: number;
  /** In bytes. */
  readonly storageSize: number;
  readonly publishers: readonly Readonly<Record<string, unknown>>[];
  readonly subscriptions: Readonly<Record<string, SubscriptionStats>>;
  /** By full name, for a partitioned topic. */
  readonly partitions?: Readonly<Record<string, TopicStats>>;
  readonly [field: string]: unknown;
}

/** One subscription in `TopicStats`. */
export interface SubscriptionStats {
  /** Unacked entries: a batch counts once, and so does each chunk. */
  readonly msgBacklog: number;
  /** Delivered and unacked batch members and chunks. Always 0 on exclusive and failover subscriptions. */
  readonly unackedMessages: number;
  readonly type?: string;
  readonly consumers: readonly ConsumerStats[];
  readonly [field: string]: unknown;
}

/** One consumer in `SubscriptionStats`. */
export interface ConsumerStats {
  readonly consumerName: string;
  readonly availablePermits: number;
  readonly unackedMessages: number;
  readonly [field: string]: unknown;
}

/** The storage of one plain topic or partition. The broker's other fields are there too. */
export interface InternalStats {
  readonly numberOfEntries: number;
  /** By subscription name, those of readers included. */
  readonly cursors: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  readonly [field: string]: unknown;
}
