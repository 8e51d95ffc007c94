import { isPulsekitError, PulsekitError, type TableSource, type WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { Alarm, abortable, backgroundClock, noop, onAbort, warnOfUnknownOptions, withSignals } from "@pulsekit/support";
import { ChangeQueue } from "./change-queue.ts";
import type { Indexes } from "./indexes.ts";
import { Listeners } from "./listeners.ts";
import { MemoryKeeper } from "./memory-rows.ts";
import { checkChangesOptions, checkListener, readViewOptions, type ViewSettings } from "./options.ts";
import type { CatchUp } from "./partitions.ts";
import { Replica } from "./replica.ts";
import { createReporter, type Report, readFailure } from "./reporter.ts";
import type { RowKeeper } from "./rows.ts";
import { SharedWait } from "./shared-wait.ts";
import { originOf } from "./stored/origin.ts";
import { StoredTable } from "./stored/stored-table.ts";
import type {
  TableChange,
  TableChangesOptions,
  TableIndexValue,
  TableListener,
  TableView,
  TableViewOptions,
  TableViewStats,
} from "./types.ts";
import { waitFor } from "./wait-for.ts";

/**
 * Opens a table view: a map of the latest value of each key of a topic, which is kept up to date. It resolves once it
 * has applied the messages that were stored when the call began, however many more are written meanwhile.
 */
export async function createTableView<T = Buffer, Row = T, Index extends string = never>(
  source: TableSource,
  options: TableViewOptions<T, Row, Index>,
): Promise<TableView<Row, Index>> {
  return LiveView.open(source, readViewOptions(source, options));
}

/** A catch-up that has not begun, which later callers can still share. */
interface NextCatchUp {
  readonly done: Promise<CatchUp>;
  /** Shared by the calls of `refresh` that begin with this catch-up. */
  refresh?: SharedWait;
}

class LiveView<T> implements TableView<T, string> {
  readonly topic: string;
  readonly #listeners: Listeners<T>;
  readonly #replica: Replica<T>;
  readonly #keeper: RowKeeper<T>;
  readonly #indexes: Indexes<T>;
  readonly #report: Report;
  readonly #lifetime = new AbortController();
  readonly #queues = new Set<ChangeQueue<T>>();
  readonly #refreshAlarm: Alarm;
  /** Settles when the latest catch-up has ended or, before the first catch-up, when the view's creation has ended. */
  #caughtUp: Promise<unknown> = Promise.resolve();
  #nextCatchUp: NextCatchUp | undefined;
  #closing: Promise<void> | undefined;

  private constructor(source: TableSource, settings: ViewSettings<T>, keeper: RowKeeper<T>) {
    const { topic, onError, refreshIntervalMs } = settings;
    this.topic = topic;
    this.#keeper = keeper;
    this.#indexes = settings.indexes;
    this.#report = createReporter(onError);
    this.#listeners = new Listeners(topic, this.#report);
    this.#replica = new Replica({
      ...settings,
      source,
      keeper,
      listeners: this.#listeners,
      report: this.#report,
      signal: this.#lifetime.signal,
      onFailure: (partition, error) => this.#failed(partition, error),
      onStale: () => void this.#refreshInBackground(),
    });
    this.#refreshAlarm = new Alarm(backgroundClock, () => {
      void this.#refreshInBackground().then(() => this.#scheduleRefresh(refreshIntervalMs));
    });
  }

  static async open<T>(source: TableSource, settings: ViewSettings<T>): Promise<LiveView<T>> {
    const { store, schema, map, signal } = settings;
    signal?.throwIfAborted();
    const keeper = store
      ? await StoredTable.open<T>(store, () => originOf(source, settings), signal)
      : new MemoryKeeper<T>(!schema && !map);
    const view = new LiveView(source, settings, keeper);
    const starting = view.#start(settings);
    // After a failed start, no refresh may begin before the view is closed.
    view.#caughtUp = starting.catch(() => view.close());
    try {
      await abortable(starting, settings.signal);
      return view;
    } catch (error) {
      await Promise.allSettled([view.close(), starting]);
      throw error;
    }
  }

  async #start({ messageListeners, existingMessageListeners, refreshIntervalMs }: ViewSettings<T>): Promise<void> {
    const early = existingMessageListeners.length > 0 ? existingMessageListeners : messageListeners;
    const stops = early.map((listener) => this.#listeners.add(listener));
    await this.#replica.start(() => {
      for (const stop of stops) stop();
      for (const listener of messageListeners) this.#listeners.add(listener);
    });
    this.#scheduleRefresh(refreshIntervalMs);
  }

  get size(): number {
    return this.#replica.rows.size;
  }

  get(key: string): T | undefined {
    return this.#replica.rows.get(key);
  }

  has(key: string): boolean {
    return this.#replica.rows.has(key);
  }

  keys(): MapIterator<string> {
    return this.#replica.rows.keys();
  }

  values(): MapIterator<T> {
    return this.#replica.rows.values();
  }

  entries(): MapIterator<[string, T]> {
    return this.#replica.rows.entries();
  }

  [Symbol.iterator](): MapIterator<[string, T]> {
    return this.entries();
  }

  forEach(callback: (value: T, key: string, map: ReadonlyMap<string, T>) => void, thisArg?: unknown): void {
    for (const [key, value] of this) callback.call(thisArg, value, key, this);
  }

  find(index: string, value: TableIndexValue): [string, T][] {
    return this.#replica.rows.find(this.#indexes.termFor(index, value));
  }

  stats(): TableViewStats {
    return this.#replica.stats;
  }

  listen(listener: TableListener<T>): () => void {
    checkListener(listener);
    return this.#listeners.add(listener);
  }

  forEachAndListen(listener: TableListener<T>): () => void {
    const stop = this.listen(listener);
    for (const [key, value] of this) this.#listeners.call(listener, key, value, undefined);
    return stop;
  }

  async refresh(options: WaitOptions = {}): Promise<void> {
    warnOfUnknownOptions("view.refresh", options, { signal: true });
    const { signal } = options;
    this.#lifetime.signal.throwIfAborted();
    signal?.throwIfAborted();
    const next = this.#queueCatchUp();
    if (!next.refresh || next.refresh.isAbandoned) next.refresh = new SharedWait((stop) => this.#refresh(next, stop));
    await next.refresh.join(signal);
  }

  async waitFor(id: MessageIdAdv, options: WaitOptions = {}): Promise<void> {
    warnOfUnknownOptions("view.waitFor", options, { signal: true });
    const view = {
      topic: this.topic,
      followerOf: (partition: string) => this.#replica.followerOf(partition),
      segmentName: (id: number) => this.#replica.segmentName(id),
      hasPassed: (id: MessageId) => this.#replica.hasPassed(id),
      catchUp: () => this.#queueCatchUp().done,
    };
    await withSignals([options.signal, this.#lifetime.signal], (signal) => waitFor(id, view, signal));
  }

  changes(options: TableChangesOptions = {}): AsyncIterableIterator<TableChange<T>> {
    let forgetSignal = noop;
    const queue: ChangeQueue<T> = new ChangeQueue(checkChangesOptions(options), () => {
      stop();
      forgetSignal();
      this.#queues.delete(queue);
    });
    const stop = this.listen((key, value, { previous }) => queue.push({ key, value, previous }));
    this.#queues.add(queue);
    forgetSignal = onAbort(options.signal, (error) => queue.cancel({ error }));
    if (this.#closing) queue.end();
    return queue;
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<TableChange<T>> {
    return this.changes();
  }

  close(): Promise<void> {
    if (!this.#closing) {
      this.#refreshAlarm.clear();
      this.#lifetime.abort(new PulsekitError("CLOSED", `The table view of ${this.topic} is closed`));
      for (const queue of this.#queues) queue.end();
      // If the store cannot save its last rows, nothing is lost, because the next start reads those messages again.
      const { topic } = this;
      this.#closing = this.#replica
        .close()
        .catch((error: unknown) => this.#report(readFailure(topic, error), { topic }));
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Catch-ups run one at a time. They never wait for a transaction, so that one cannot hold up the next. */
  #queueCatchUp(): NextCatchUp {
    if (this.#nextCatchUp) return this.#nextCatchUp;
    const lifetime = this.#lifetime.signal;
    const done = this.#caughtUp.then(() => {
      // If a refresh is going to wait for transactions, new partitions must be opened after that wait. A key that has
      // moved to a new partition has its newer messages there, and these must be applied last.
      const mayDefer = this.#nextCatchUp?.refresh?.isAbandoned === false;
      this.#nextCatchUp = undefined;
      lifetime.throwIfAborted();
      return abortable(this.#replica.catchUp(mayDefer), lifetime);
    });
    this.#caughtUp = done.catch(noop);
    this.#nextCatchUp = { done };
    return this.#nextCatchUp;
  }

  async #refresh(first: NextCatchUp, signal: AbortSignal): Promise<void> {
    for (let next = first; ; next = this.#queueCatchUp()) {
      const { heldBack, hasDeferred, blocking } = await next.done;
      signal.throwIfAborted();
      const left = await abortable(this.#replica.awaitTransactions(heldBack, signal), this.#lifetime.signal);
      if (!left || hasDeferred || blocking?.some((name) => !left.includes(name))) continue;
      this.#replica.warnOfTransactions(left);
      return this.#keeper.flush();
    }
  }

  /** Nobody awaits this refresh, so it does not wait for transactions. Their messages are applied when they commit. */
  #refreshInBackground(): Promise<void> {
    return this.#queueCatchUp()
      .done.then(() => this.#keeper.flush())
      .catch((error: unknown) => this.#failed(this.topic, error));
  }

  #scheduleRefresh(intervalMs: number): void {
    if (!this.#closing) this.#refreshAlarm.set(intervalMs);
  }

  #failed(topic: string, error: unknown): void {
    // An open view never closes its own readers, so `CLOSED` means that the client has been closed.
    if (isPulsekitError(error, "CLOSED")) void this.close();
    else if (!this.#closing) this.#report(readFailure(topic, error), { topic });
  }
}
