import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import type { DecryptionKeys } from "./decryption.ts";
import type { PulsekitError } from "./error.ts";
import type { Message } from "./message.ts";
import type { Resource, WaitOptions } from "./resource.ts";
import type { SchemaRegistry } from "./schema.ts";

/** What to read, and from where. */
export interface TopicReaderOptions extends WaitOptions {
  /** A plain topic, one partition, or a partitioned topic, whose new partitions are then read from their start. */
  readonly topic: string;
  /** Default "latest". A date goes by the producers' clocks. */
  readonly from?: "earliest" | "latest" | MessageIdAdv | Date | undefined;
  /** Whether the message that `from` names is read too. Default false. */
  readonly inclusive?: boolean | undefined;
  /** Reads the compacted ledger and then the uncompacted tail. Default false. */
  readonly readCompacted?: boolean | undefined;
  /** With false, a missing topic gives `TOPIC_NOT_FOUND`. Default true. */
  readonly createTopic?: boolean | undefined;
  /**
   * What becomes of a corrupt entry, or of a chunked message whose other chunks are gone. "skip", the default, reports
   * it as an event. "deliver" keeps it in its place, as a message with its id, its key if known, and `error` set
   * (`CORRUPT_MESSAGE` or `INCOMPLETE_CHUNKS`).
   */
  readonly unreadable?: "skip" | "deliver" | undefined;
  /** Default: none, so an encrypted entry is unreadable, with `DECRYPTION_FAILED`. */
  readonly decryption?: DecryptionKeys | undefined;
  /** How many messages are fetched ahead. Default 1,000. */
  readonly receiverQueueSize?: number | undefined;
}

/** The options of `findEnds`. */
export interface FindEndsOptions extends WaitOptions {
  /**
   * Waits until the transactions that are open now have ended. If this client has an open transaction of its own, the
   * wait could last for ever, so there are two exceptions. If that transaction has written to the topic, the call does
   * not wait. If it has written only to other topics, the call waits for two seconds at most. Default false.
   */
  readonly waitForTransactions?: boolean | undefined;
}

/** Where one partition ended at the time of a call. The ids name whole entries, and have their `topic`. */
export interface PartitionEnd {
  /** The last entry in the log, which may be a transaction's marker, or belong to an open or aborted transaction. */
  readonly stored: MessageId;
  /** The entry through which to read. An `entryId` of -1 means that there is nothing to read. */
  readonly readable: MessageId;
  /** Whether an open transaction holds back the entries between `readable` and `stored`. */
  readonly openTransaction: boolean;
}

/**
 * Called when a reader's messages stop being one unbroken log. The call comes before the first message after the break.
 */
export interface LogWatcher {
  /** The log that was being read has been replaced by another. Later messages come from the new log. */
  replaced(cause: PulsekitError): void;
  /**
   * Retention has deleted messages that the reader had not read yet. It continues with the oldest message that is left.
   */
  trimmed(cause: PulsekitError): void;
  /** After a reconnect, the entry that was read last is gone. Either retention deleted it, or the log was replaced. */
  unverified?(cause: PulsekitError): void;
}

/** Reads a topic in order, partition by partition. It neither skips nor repeats across a reconnect. */
export interface TopicReader<T = Buffer> extends Resource {
  receive(options?: WaitOptions): Promise<Message<T>>;
  /** The next message if one has already arrived. */
  tryReceive(): Message<T> | undefined;
  /** True once a message is ready for `tryReceive`; false if the broker has none after the last one read. */
  hasMessageAvailable(options?: WaitOptions): Promise<boolean>;
  /** The last id of each partition, with its `topic`. An `entryId` of -1 means that the partition is empty. */
  lastMessageIds(options?: WaitOptions): Promise<MessageId[]>;
  /**
   * The true end of each partition. If a reader lacks this method, tables use `lastMessageIds`, which stops at an open
   * transaction.
   */
  findEnds?(options?: FindEndsOptions): Promise<PartitionEnd[]>;
  /**
   * The stored entry before this id, which can be in an earlier ledger, or `undefined` if none is retained. The id's
   * `partition` says which partition to look in. If a reader lacks this method, SQL has to read a partition from its
   * start to find what precedes a ledger's first entry.
   */
  findEntryBefore?(id: MessageIdAdv, options?: WaitOptions): Promise<MessageIdAdv | undefined>;
  /**
   * Adds a watcher for the reader's lifetime. If a reader lacks this method, tables do not notice that a log was
   * replaced.
   */
  watchLog?(watcher: LogWatcher): void;
  /** Whether the reader is connected. If a reader lacks this method, a table view assumes that it is. */
  stats?(): { readonly connected: boolean };
}

/** A part of a scalable topic. It takes the keys of one hash range until a split, a merge or a rebucket seals it. */
export interface Segment {
  /** The segment's id, which is also the `partition` in the ids of its messages. It is higher than its parents' ids. */
  readonly id: number;
  /**
   * The topic name to give a reader that should read only this segment. The messages still carry the scalable topic's
   * name.
   */
  readonly name: string;
  /** The ids of the segments that hold the earlier messages of this segment's keys. Deleted segments are left out. */
  readonly parents: readonly number[];
  /** Whether it takes no more messages. */
  readonly sealed: boolean;
  /** True if the segment was a partition of a classic topic before a migration. Such a segment can hold any key. */
  readonly migrated?: boolean | undefined;
  /**
   * When the broker created the segment, in epoch milliseconds. A table uses this to detect that the topic was deleted
   * and created again.
   */
  readonly createdAt?: number | undefined;
}

/** What tables need of a client. */
export interface TableSource extends SchemaRegistry {
  createReader(options: TopicReaderOptions): Promise<TopicReader>;
  /** The full names of a topic's partitions. For a non-partitioned or scalable topic, the topic's own full name. */
  getPartitions(
    topic: string,
    options?: WaitOptions & { readonly createTopic?: boolean | undefined },
  ): Promise<string[]>;
  /**
   * The segments of a scalable topic, sorted by id, so parents come first. If a client lacks this method, tables refuse
   * a `topic://` name.
   */
  getSegments?(
    topic: string,
    options?: WaitOptions & { readonly createTopic?: boolean | undefined },
  ): Promise<Segment[]>;
  /**
   * Calls `listener` with all segments, at once and after each change, until `signal` aborts. Resolves after the first
   * call. If a client lacks this method, a table view finds new segments only when it next looks for new partitions.
   */
  watchSegments?(
    topic: string,
    listener: (segments: Segment[]) => void,
    options: { readonly signal: AbortSignal },
  ): Promise<void>;
  /**
   * The service URL in use. If a client lacks this method, a stored table cannot report that a change of cluster caused
   * a rebuild.
   */
  stats?(): { readonly url: string };
}

/** What SQL needs of a client. */
export interface TopicCatalog extends TableSource {
  /**
   * The full names of the persistent topics of `tenant/namespace`, sorted. A partitioned topic appears once. With
   * `scalable`, its scalable topics are among them.
   */
  listTopics(namespace: string, options?: WaitOptions & { readonly scalable?: boolean | undefined }): Promise<string[]>;
}
