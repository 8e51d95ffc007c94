import type { DecryptionKeys, Message, PulsekitError, Resource, Schema, Store, WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";

/** Hears one message, after the view has applied it. A delete has the value `null`. A promise is not waited for. */
export type TableListener<T> = (key: string, value: T | null, context: TableListenerContext<T>) => unknown;

/** What a listener is told beside the key and its row. */
export interface TableListenerContext<T> {
  /** The key's row before this change, or `undefined` if it had none. */
  readonly previous: T | undefined;
}

/** What `map` is given: a message that has a key and a value. */
export interface TableMessage<T = Buffer> extends Message<T> {
  readonly key: string;
  readonly value: T;
}

/** What rows can be found by. Dates and bytes are compared by content, and a number equals the same bigint. */
export type TableIndexValue = string | number | bigint | boolean | Date | Uint8Array;

/** Gives the value that a row is found by, or a list of them. `null` and `undefined` leave the row out of the index. */
export type TableIndex<Row> = (
  row: Row,
  key: string,
) => TableIndexValue | readonly (TableIndexValue | null | undefined)[] | null | undefined;

/**
 * Why a stored table was rebuilt. "trimmed" also stands for a topic that was made anew, where nothing tells the two
 * apart. "version" also stands for indexes or a `map` that were added or removed.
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

/** What to view. `signal` ends the creation, and has no effect after it. */
export interface TableViewOptions<T = Buffer, Row = T, Index extends string = never> extends WaitOptions {
  /** A persistent topic: plain, partitioned or one partition. */
  readonly topic: string;
  /** Default: none, and values are bytes. */
  readonly schema?: Schema<T> | undefined;
  /** The keys of an encrypted topic. Default: none, and its messages are reported with `DECRYPTION_FAILED`. */
  readonly decryption?: DecryptionKeys | undefined;
  /**
   * Makes a key's row from its whole message, without waiting. `null` or `undefined` leaves the key out, as a delete
   * does. Write it before `indexes` and the listeners, which take their types from it. Default: the row is the value.
   */
  readonly map?: ((message: TableMessage<T>) => Row | null | undefined) | undefined;
  /** What `find` can look rows up by, under names of your choice. Default: none. */
  readonly indexes?: { readonly [Name in Index]: TableIndex<NoInfer<Row>> } | undefined;
  /**
   * Keeps the rows and indexes, with the position that they stand for, so that a start reads only what is new. The view
   * opens and closes it. Default: none, and the rows are in memory.
   */
  readonly store?: Store | undefined;
  /** Change it whenever `map` or `indexes` change, and the store is rebuilt. Required with a store and either of them. */
  readonly version?: string | undefined;
  /** Hear the new messages, and the existing ones too unless there are `existingMessageListeners`. Default: none. */
  readonly messageListeners?: readonly TableListener<NoInfer<Row>>[] | undefined;
  /**
   * Hear each row of the store once, and then the messages up to the end that each partition had when the creation
   * began. Default: none.
   */
  readonly existingMessageListeners?: readonly TableListener<NoInfer<Row>>[] | undefined;
  /** Told of listeners that throw, values that cannot be read, failed reads and rebuilds. Default: a process warning. */
  readonly onError?: ((error: PulsekitError, context: TableErrorContext) => unknown) | undefined;
  /** How often the view refreshes by itself, which is how it finds new partitions. Default 60,000. */
  readonly refreshIntervalMs?: number | undefined;
  /** With false, a missing topic gives `TOPIC_NOT_FOUND`. Default true. */
  readonly createTopic?: boolean | undefined;
}

/** One message, as the view applied it. A delete has the value `null`. */
export interface TableChange<T> extends TableListenerContext<T> {
  readonly key: string;
  readonly value: T | null;
}

/** Limits on an iterator of changes. */
export interface TableChangesOptions extends WaitOptions {
  /** How far the loop may fall behind before it ends with `CHANGES_OVERFLOW`. Default 100,000. */
  readonly maxQueued?: number | undefined;
}

/** A snapshot of a table view. */
export interface TableViewStats {
  /** Whether every partition is being followed. It is false during an outage or a rebuild, and after `close()`. */
  readonly connected: boolean;
  readonly keys: number;
  /**
   * How long after their publish time messages are being applied, on the slowest partition. It is 0 once nothing has
   * come for a second, so it means nothing unless `connected` is true.
   */
  readonly lagMs: number;
  /** The publish time of the newest message that was applied, in epoch milliseconds, or `undefined` if there is none. */
  readonly lastPublishTime: number | undefined;
}

/** The latest row of each key of a topic, kept up to date. Without a store, it can still be read after `close()`. */
export interface TableView<T = Buffer, Index extends string = never>
  extends ReadonlyMap<string, T>,
    AsyncIterable<TableChange<T>>,
    Resource {
  /** The topic's full name. */
  readonly topic: string;
  /** The keys and rows that have this value in one of the `indexes`, in no set order. */
  find(index: Index, value: TableIndexValue): [key: string, row: T][];
  /** Hears every message from now on. Returns a function that stops it. */
  listen(listener: TableListener<T>): () => void;
  /** Calls the listener for every row and then for every later message, with none missed or repeated in between. */
  forEachAndListen(listener: TableListener<T>): () => void;
  /**
   * Resolves once every message stored before the call has been applied, on new partitions too. It waits for the open
   * transactions of other clients. If its own client has one on the topic it does not wait, and with one on another
   * topic it waits for two seconds at most. Whenever it stops at a transaction, it reports `OPEN_TRANSACTION`.
   */
  refresh(options?: WaitOptions): Promise<void>;
  /**
   * Resolves once the view has got as far as this message, such as the result of a send. It waits for any transaction
   * that holds the message back. An id that is not of this topic gives `INVALID_MESSAGE_ID`.
   */
  waitFor(id: MessageIdAdv, options?: WaitOptions): Promise<void>;
  /** The changes from this call on, until the view closes. Iterating the view itself does the same. */
  changes(options?: TableChangesOptions): AsyncIterableIterator<TableChange<T>>;
  /** It asks the broker nothing, so it suits a health check. */
  stats(): TableViewStats;
}
