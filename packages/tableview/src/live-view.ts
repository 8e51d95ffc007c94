import { setMaxListeners } from "node:events";
import { abortable, isPulsekitError, PulsekitError, type TableSource, type WaitOptions } from "@pulsekit/contracts";
import { ChangeQueue } from "./change-queue.ts";
import { checkCount, checkFunction, checkOptions } from "./options.ts";
import { Partitions } from "./partitions.ts";
import { createReporter, type Report, readFailure } from "./reporter.ts";
import { Table } from "./table.ts";
import type { TableChange, TableChangesOptions, TableListener, TableView, TableViewOptions } from "./types.ts";

/**
 * Opens a live map of a topic. It resolves once the messages that were stored at the start have been applied, however
 * many are written meanwhile.
 */
export async function createTableView<T = Buffer>(
  source: TableSource,
  options: TableViewOptions<T>,
): Promise<TableView<T>> {
  return LiveView.open(source, options);
}

class LiveView<T> implements TableView<T> {
  readonly topic: string;
  readonly #table: Table<T>;
  readonly #partitions: Partitions<T>;
  readonly #report: Report;
  readonly #lifetime = new AbortController();
  readonly #queues = new Set<ChangeQueue<T>>();
  #timer: NodeJS.Timeout | undefined;
  /** Settles when the latest refresh has. */
  #refreshed: Promise<unknown> = Promise.resolve();
  /** A refresh that has not begun, which later callers can still share. */
  #nextRefresh: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  private constructor(source: TableSource, options: TableViewOptions<T>) {
    const topic = checkOptions(source, options);
    const { signal } = this.#lifetime;
    setMaxListeners(0, signal);
    this.topic = topic;
    this.#report = createReporter(options.onError);
    this.#table = new Table({ topic, schema: options.schema, registry: source, report: this.#report, signal });
    this.#partitions = new Partitions({
      source,
      topic,
      table: this.#table,
      signal,
      onFailure: (partition, error) => this.#failed(partition, error),
    });
  }

  static async open<T>(source: TableSource, options: TableViewOptions<T>): Promise<LiveView<T>> {
    const view = new LiveView(source, options);
    options.signal?.throwIfAborted();
    const starting = view.#start(options);
    try {
      await abortable(starting, options.signal);
      return view;
    } catch (error) {
      await Promise.allSettled([view.close(), starting]);
      throw error;
    }
  }

  async #start(options: TableViewOptions<T>): Promise<void> {
    const { messageListeners = [], existingMessageListeners = [], createTopic = true } = options;
    const early = existingMessageListeners.length > 0 ? existingMessageListeners : messageListeners;
    const stops = early.map((listener) => this.#table.listen(listener));
    const compacted = await this.#partitions.load(createTopic);
    for (const stop of stops) stop();
    for (const listener of messageListeners) this.#table.listen(listener);
    this.#partitions.follow();
    // A key that was rewritten and compacted during the load has only its new message left.
    if (compacted) await this.refresh();
    this.#scheduleRefresh(options.refreshIntervalMs ?? 60_000);
  }

  get size(): number {
    return this.#table.rows.size;
  }

  get(key: string): T | undefined {
    return this.#table.rows.get(key);
  }

  has(key: string): boolean {
    return this.#table.rows.has(key);
  }

  keys(): MapIterator<string> {
    return this.#table.rows.keys();
  }

  values(): MapIterator<T> {
    return this.#table.rows.values();
  }

  entries(): MapIterator<[string, T]> {
    return this.#table.rows.entries();
  }

  [Symbol.iterator](): MapIterator<[string, T]> {
    return this.entries();
  }

  forEach(callback: (value: T, key: string, map: ReadonlyMap<string, T>) => void, thisArg?: unknown): void {
    for (const [key, value] of this) callback.call(thisArg, value, key, this);
  }

  listen(listener: TableListener<T>): () => void {
    checkFunction("a listener", listener);
    return this.#table.listen(listener);
  }

  forEachAndListen(listener: TableListener<T>): () => void {
    const stop = this.listen(listener);
    for (const [key, value] of this) this.#table.call(listener, key, value);
    return stop;
  }

  async refresh({ signal }: WaitOptions = {}): Promise<void> {
    const lifetime = this.#lifetime.signal;
    lifetime.throwIfAborted();
    signal?.throwIfAborted();
    if (!this.#nextRefresh) {
      this.#nextRefresh = this.#refreshed.then(() => {
        this.#nextRefresh = undefined;
        lifetime.throwIfAborted();
        return abortable(this.#partitions.catchUp(), lifetime);
      });
      this.#refreshed = Promise.allSettled([this.#nextRefresh]);
    }
    await abortable(this.#nextRefresh, signal);
  }

  changes({ signal, maxQueued = 100_000 }: TableChangesOptions = {}): AsyncIterableIterator<TableChange<T>> {
    const abort = (): void => queue.cancel({ error: signal?.reason });
    const queue: ChangeQueue<T> = new ChangeQueue(checkCount("maxQueued", maxQueued), () => {
      stop();
      signal?.removeEventListener("abort", abort);
      this.#queues.delete(queue);
    });
    const stop = this.listen((key, value) => queue.push(key, value));
    this.#queues.add(queue);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    if (this.#closing) queue.end();
    return queue;
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<TableChange<T>> {
    return this.changes();
  }

  close(): Promise<void> {
    if (!this.#closing) {
      clearTimeout(this.#timer);
      this.#lifetime.abort(new PulsekitError("CLOSED", `The table view of ${this.topic} is closed`));
      for (const queue of this.#queues) queue.end();
      this.#closing = this.#partitions.close();
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #scheduleRefresh(intervalMs: number): void {
    if (this.#closing) return;
    this.#timer = setTimeout(() => {
      void this.refresh()
        .catch((error: unknown) => this.#failed(this.topic, error))
        .finally(() => this.#scheduleRefresh(intervalMs));
    }, intervalMs).unref();
  }

  #failed(topic: string, error: unknown): void {
    // The view closes none of its own readers while it is open, so the client has been closed.
    if (isPulsekitError(error, "CLOSED")) void this.close();
    else if (!this.#closing) this.#report(readFailure(topic, error), { topic });
  }
}
