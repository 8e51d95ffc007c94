import type { FindEndsOptions, Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";

/** Where a scan stopped. You can pass the last message itself, or a stored copy of these fields. */
export interface ScanPosition {
  readonly id: MessageIdAdv;
  /** Distinguishes the message from one that has the same id in another log. */
  readonly publishTime: number;
  /** If given, the stored message must have the same `producerName` and the same `replicatedFrom`. */
  readonly producerName?: string | undefined;
  /** Distinguishes the message from its copy on another cluster. */
  readonly replicatedFrom?: string | undefined;
}

/** Which partition to scan, and from where. */
export interface ScanOptions {
  /** The full name of one partition, or of a topic that is not partitioned. */
  readonly topic: string;
  /** Reads the compacted ledger and then the uncompacted tail. Default false. */
  readonly compacted?: boolean | undefined;
  /** With an id, the scan starts at that entry, or at the next entry that exists. Default "earliest". */
  readonly from?: "earliest" | MessageIdAdv | Date | undefined;
  /**
   * Continues after the message at which an earlier scan stopped. Use it instead of `from`. Opening fails with
   * `LOG_REPLACED` if the log no longer has that message.
   */
  readonly after?: ScanPosition | undefined;
  /**
   * If retention may have removed the `after` message, opens the scan with `trimmed` set instead of failing. Default
   * false.
   */
  readonly allowTrimmed?: boolean | undefined;
  /**
   * Called each time the scan finds that the last message it read is gone, if the cause could be either retention or a
   * replaced log.
   */
  readonly onUnverified?: ((cause: PulsekitError) => void) | undefined;
  /** Whether to create the topic if it does not exist. Default false. */
  readonly createTopic?: boolean | undefined;
  /** How many messages are fetched ahead. Default 10,000. */
  readonly prefetch?: number | undefined;
}

/** The options of `findEnd`. */
export interface ScanEndOptions extends FindEndsOptions {
  /**
   * Whether the end must include tombstones that compaction has removed. This may open an extra reader. Default false.
   */
  readonly withTombstones?: boolean | undefined;
}

/** Where a partition ends. */
export interface ScanEnd {
  /** The last entry that can be read, or `undefined` if there is none. */
  readonly entry: MessageIdAdv | undefined;
  /**
   * The last entry that was stored, even if it has been removed since or is never delivered. An `entryId` of -1 means
   * the start of a ledger that has no entries yet. It is absent if the source cannot tell. It may be earlier than the
   * real end if the scan has read from a ledger that retention has since removed.
   */
  readonly stored?: MessageIdAdv | undefined;
  /** Whether an open transaction holds back messages that are stored after `entry`. */
  readonly openTransaction: boolean;
}

/**
 * Reads the messages of one partition in order. An unreadable message is returned in its place, with `error` set. An
 * `end` argument always means a whole entry. Messages after `end` are kept for a later call.
 */
export interface Scan {
  /** The partition's full name. */
  readonly topic: string;
  /** Whether the partition did not exist when the scan was opened. See `deletedIsEmpty`. */
  readonly missing: boolean;
  /** Whether the partition was missing, or has been deleted since. */
  readonly deleted: boolean;
  /** Whether retention, or the partition's deletion, may have removed messages that the scan had yet to read. */
  readonly trimmed: boolean;
  /** Whether the scan's reader is connected to a broker at this moment. */
  readonly connected: boolean;
  /** Finds the current end of the partition, and whether an open transaction holds back later messages. */
  findEnd(options?: ScanEndOptions): Promise<ScanEnd>;
  /**
   * Whether an open transaction really kept messages from a read through `end`. Call it after the read. Under a
   * dispatch rate limit, a committed transaction can look open until its messages have been read.
   */
  wasHeldBack(end: ScanEnd): Promise<boolean>;
  /** The last entry of the view that is being read. It costs less than `findEnd`, and stops at an open transaction. */
  lastEntry(): Promise<MessageIdAdv | undefined>;
  /**
   * The entry that is stored before `id`, even in an earlier ledger. Returns `undefined` if there is none, or if the
   * source cannot tell.
   */
  entryBefore(id: MessageIdAdv): Promise<MessageIdAdv | undefined>;
  /** The next message, if it has arrived and is not beyond `end`. */
  tryNext(end?: MessageIdAdv): Message | undefined;
  /**
   * The next message, or `undefined` once all messages through `end` have been read. Without `end`, it returns
   * `undefined` once the broker has no more messages.
   */
  next(end?: MessageIdAdv): Promise<Message | undefined>;
  /** Waits for the next message, however long it takes to be published. */
  receive(signal: AbortSignal): Promise<Message>;
  /** All messages through `end`, in arrays of 1 to 1,000. Between arrays, it regularly lets the event loop run. */
  through(end: MessageIdAdv | undefined): AsyncGenerator<Message[], void, undefined>;
  close(): Promise<void>;
}
