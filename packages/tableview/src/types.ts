import type { PulsekitError, Resource, Schema, WaitOptions } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";

/** Hears one message, after the view has applied it. A delete has the value `null`. A promise is not waited for. */
export type TableListener<T> = (key: string, value: T | null) => unknown;

/** Where a reported error arose, as far as is known. */
export interface TableErrorContext {
  readonly topic: string;
  readonly key?: string | undefined;
  readonly id?: MessageId | undefined;
}

/** What to view. `signal` ends the creation, and has no effect after it. */
export interface TableViewOptions<T = Buffer> extends WaitOptions {
  /** A persistent topic: plain, partitioned or one partition. */
  readonly topic: string;
  /** Default: none, and values are bytes. */
  readonly schema?: Schema<T> | undefined;
  /** Hear the new messages, and the existing ones too unless there are `existingMessageListeners`. Default: none. */
  readonly messageListeners?: readonly TableListener<T>[] | undefined;
  /** Hear the messages up to the end that each partition had when the creation began. Default: none. */
  readonly existingMessageListeners?: readonly TableListener<T>[] | undefined;
  /** Told of listeners that throw, values that cannot be read, failed reads and rebuilds. Default: a process warning. */
  readonly onError?: ((error: PulsekitError, context: TableErrorContext) => unknown) | undefined;
  /** How often the view refreshes by itself, which is how it finds new partitions. Default 60,000. */
  readonly refreshIntervalMs?: number | undefined;
  /** With false, a missing topic gives `TOPIC_NOT_FOUND`. Default true. */
  readonly createTopic?: boolean | undefined;
}

/** One message, as the view applied it. A delete has the value `null`. */
export interface TableChange<T> {
  readonly key: string;
  readonly value: T | null;
}

/** Limits on an iterator of changes. */
export interface TableChangesOptions extends WaitOptions {
  /** How far the loop may fall behind before it ends with `CHANGES_OVERFLOW`. Default 100,000. */
  readonly maxQueued?: number | undefined;
}

/** The latest value of each key of a topic, kept up to date. It can still be read after `close()`. */
export interface TableView<T = Buffer> extends ReadonlyMap<string, T>, AsyncIterable<TableChange<T>>, Resource {
  /** The topic's full name. */
  readonly topic: string;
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
  /** The changes from this call on, until the view closes. Iterating the view itself does the same. */
  changes(options?: TableChangesOptions): AsyncIterableIterator<TableChange<T>>;
}
