import type { DecryptionKeys, Message, PulsekitError, Resource, Schema, Store, WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";

/**
 * Called for a message after the view has applied it. For a delete, `value` is `null`. If the listener returns a
 * promise, the view does not wait for it.
 */
export type TableListener<T> = (key: string, value: T | null, context: TableListenerContext<T>) => unknown;

/** What a listener receives besides the key and its row. */
export interface TableListenerContext<T> {
  /** The key's row before this change, or `undefined` if it had none. */
  readonly previous: T | undefined;
}

/** What `map` is given: a message that has a key and a value. */
export interface TableMessage<T = Buffer> extends Message<T> {
  readonly key: string;
  readonly value: T;
}

/**
 * A value by which an index can find rows. Dates and bytes are compared by content, and a number matches the bigint of
 * the same value.
 */
export type TableIndexValue = string | number | bigint | boolean | Date | Uint8Array;

/**
 * An index function. It returns the value by which `find` finds the row, or a list of such values. `null` and
 * `undefined` leave the row out of the index.
 */
export type TableIndex<Row> = (
  row: Row,
  key: string,
) => TableIndexValue | readonly (TableIndexValue | null | undefined)[] | null | undefined;

/**
 * Why a stored table was rebuilt. "trimmed" is also used for a topic that was deleted and created again, if that cannot
 * be distinguished from retention. "version" is also used when an index or a `map` was added or removed.
 */
export type TableRebuildReason =
  "trimmed" | "log-replaced" | "topic-gone" | "cluster" | "topic" | "schema" | "version" | "unreadable";

/** Where a reported error arose, as far as is known. */
export interface TableErrorContext {
  readonly topic: string;
  readonly key?: string | undefined;
  readonly id?: MessageId | undefined;
  /** Given with `STORE_REBUILT`. */
  readonly reason?: TableRebuildReason | undefined;
}

/** The options of `createTableView`. `signal` aborts the creation of the view, and has no effect afterwards. */
export interface TableViewOptions<T = Buffer, Row = T, Index extends string = never> extends WaitOptions {
  /** A persistent topic: a non-partitioned topic, a partitioned topic, one partition or a scalable topic. */
  readonly topic: string;
  /** Decodes the values. Default: none, and values are bytes. */
  readonly schema?: Schema<T> | undefined;
  /**
   * The decryption keys for an encrypted topic. Default: none, and encrypted messages are reported to `onError` with
   * `DECRYPTION_FAILED`.
   */
  readonly decryption?: DecryptionKeys | undefined;
  /**
   * Builds a key's row from its message. It must be synchronous. Returning `null` or `undefined` removes the key, as a
   * delete does. Write `map` before `indexes` and the listeners in the options, because TypeScript infers their types
   * from it. Default: the row is the message's value.
   */
  readonly map?: ((message: TableMessage<T>) => Row | null | undefined) | undefined;
  /** Index functions, under names of your choice. `find` looks rows up by these indexes. Default: none. */
  readonly indexes?: { readonly [Name in Index]: TableIndex<NoInfer<Row>> } | undefined;
  /**
   * Saves the rows and indexes, together with how far the topic has been read, so that a restart reads only new
   * messages. The view opens and closes the store. Default: none, and the rows are in memory.
   */
  readonly store?: Store | undefined;
  /**
   * Change this whenever you change `map` or `indexes`, so that the store is rebuilt. It is required if you use a
   * `store` together with `map` or `indexes`.
   */
  readonly version?: string | undefined;
  /**
   * Called for each new message. Without `existingMessageListeners`, also called for the messages that were already in
   * the topic. Default: none.
   */
  readonly messageListeners?: readonly TableListener<NoInfer<Row>>[] | undefined;
  /**
   * Called once for each row that is already in the store, and then for each message up to the end that its partition
   * had when the view's creation began. Default: none.
   */
  readonly existingMessageListeners?: readonly TableListener<NoInfer<Row>>[] | undefined;
  /**
   * Called when a listener throws, a value cannot be read, a read fails or the table is rebuilt. Default: a process
   * warning.
   */
  readonly onError?: ((error: PulsekitError, context: TableErrorContext) => unknown) | undefined;
  /** How often the view refreshes by itself, which is how it finds new partitions. Default 60,000. */
  readonly refreshIntervalMs?: number | undefined;
  /** Whether to create a missing topic. If false, a missing topic throws `TOPIC_NOT_FOUND`. Default true. */
  readonly createTopic?: boolean | undefined;
}

/** One message, as the view applied it. A delete has the value `null`. */
export interface TableChange<T> extends TableListenerContext<T> {
  readonly key: string;
  readonly value: T | null;
}

/** Limits on an iterator of changes. */
export interface TableChangesOptions extends WaitOptions {
  /** How many changes may wait for the loop. Beyond that, the loop ends with `CHANGES_OVERFLOW`. Default 100,000. */
  readonly maxQueued?: number | undefined;
}

/** A snapshot of a table view. */
export interface TableViewStats {
  /** Whether every partition is being followed. It is false during an outage or a rebuild, and after `close()`. */
  readonly connected: boolean;
  readonly keys: number;
  /**
   * The time between publishing a message and applying it, on the slowest partition. It is 0 once no message has
   * arrived for a second, so it is meaningful only while `connected` is true.
   */
  readonly lagMs: number;
  /** The publish time of the newest applied message, in epoch milliseconds, or `undefined` if there is none. */
  readonly lastPublishTime: number | undefined;
}

/** The latest row of each key of a topic, kept up to date. Without a store, it can still be read after `close()`. */
export interface TableView<T = Buffer, Index extends string = never>
  extends ReadonlyMap<string, T>,
    AsyncIterable<TableChange<T>>,
    Resource {
  /** The topic's full name. */
  readonly topic: string;
  /** The keys and rows that have this value in the named index, in no particular order. */
  find(index: Index, value: TableIndexValue): [key: string, row: T][];
  /** Calls the listener for every message from now on. Returns a function that removes the listener. */
  listen(listener: TableListener<T>): () => void;
  /** Calls the listener for every row and then for every later message, with none missed or repeated in between. */
  forEachAndListen(listener: TableListener<T>): () => void;
  /**
   * Resolves once every message that was stored before the call has been applied, on new partitions too.
   *
   * It waits for the open transactions of other clients. If the view's own client has a transaction open on this topic,
   * it does not wait. If that client has one open on another topic, it waits for at most two seconds. Whenever it stops
   * at a transaction, it reports `OPEN_TRANSACTION` to `onError`.
   */
  refresh(options?: WaitOptions): Promise<void>;
  /**
   * Resolves once the view has reached the message with this id, such as the id that a send returned. It waits for any
   * transaction that holds the message back. It throws `INVALID_MESSAGE_ID` if the id does not belong to this topic.
   */
  waitFor(id: MessageIdAdv, options?: WaitOptions): Promise<void>;
  /** Iterates over the changes from this call on, until the view closes. `for await` on the view does the same. */
  changes(options?: TableChangesOptions): AsyncIterableIterator<TableChange<T>>;
  /** The view's current state. It sends no request to the broker, so it suits a health check. */
  stats(): TableViewStats;
}
