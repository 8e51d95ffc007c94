import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { listPartitions, openTransactionWarning, TimeSlice, type TopicPartition } from "@pulsekit/scan";
import { noop } from "@pulsekit/support";
import type { Follower } from "./follower.ts";
import type { Listeners } from "./listeners.ts";
import { withOwnScanner } from "./own-scanner.ts";
import { type CatchUp, Partitions, type PartitionsParts } from "./partitions.ts";
import { changesBetween, type RowKeeper, type Rows } from "./rows.ts";
import { topicGone } from "./stored/doubts.ts";
import { StoredTable } from "./stored/stored-table.ts";
import type { TableViewStats } from "./types.ts";

/** The maximum number of attempts that one call makes to build the table, if the log is replaced each time. */
const MAX_BUILDS = 5;

/** What a replica gets from its view. */
export interface ReplicaParts<T> extends Omit<PartitionsParts<T>, "onReplaced" | "rows"> {
  readonly keeper: RowKeeper<T>;
  readonly listeners: Listeners<T>;
}

/**
 * Keeps the rows of a view in step with one log. When that log is replaced, it builds new rows while the old rows are
 * still served.
 */
export class Replica<T> {
  readonly #parts: ReplicaParts<T>;
  #current: Partitions<T>;
  #next: Partitions<T> | undefined;
  #keys = 0;
  #hasMadeTopic = false;

  constructor(parts: ReplicaParts<T>) {
    this.#parts = parts;
    this.#current = this.#createFirstPartitions();
  }

  get rows(): Rows<T> {
    return this.#current.table.rows;
  }

  get stats(): TableViewStats {
    const isReadable = this.#countKeys();
    const { connected, lagMs, lastPublishTime } = this.#current.stats;
    return { connected: connected && isReadable, keys: this.#keys, lagMs, lastPublishTime };
  }

  followerOf(partition: string): Follower<T> | undefined {
    return this.#current.followerOf(partition);
  }

  segmentName(id: number): string | undefined {
    return this.#current.segmentName(id);
  }

  hasPassed(id: MessageId): boolean {
    return this.#current.hasPassed(id);
  }

  /** Applies the existing messages, calls `loaded`, and then follows the topic. */
  async start(loaded: () => void): Promise<void> {
    const { keeper } = this.#parts;
    const isResumed = keeper instanceof StoredTable && (await this.#resume(keeper as StoredTable<T>));
    await this.#load(loaded);
    // A new build is saved before it counts as done. A resumed table is not, because the few messages that it has just
    // read would be cheap to read again.
    if (!isResumed) await keeper.flush();
  }

  /** Continues with the stored rows and returns true if they can be trusted. Otherwise the table starts empty. */
  async #resume(stored: StoredTable<T>): Promise<boolean> {
    const { source, topic, createTopic, report, signal } = this.#parts;
    let doubt = stored.findDoubt();
    if (!doubt && stored.rows.checkpoints.size === 0) {
      await stored.keep(report);
      return false;
    }
    const listed = await listPartitions(source, topic, { signal }).catch((error: unknown) => {
      if (createTopic && isPulsekitError(error, "TOPIC_NOT_FOUND")) return undefined;
      if (createTopic && isPulsekitError(error, "NOT_AUTHORIZED"))
        return listPartitions(source, topic, { createTopic, signal });
      throw error;
    });
    doubt ??= listed ? await this.#current.resume(listed) : topicGone(topic);
    signal.throwIfAborted();
    if (!doubt) {
      await stored.keep(report);
      await this.#tellRows();
      return true;
    }
    await this.#current.close();
    await this.#proveReadable(listed);
    signal.throwIfAborted();
    await stored.discard(doubt, report);
    this.#current = this.#createFirstPartitions();
    return false;
  }

  /**
   * Checks that the topic can be read, before the stored rows are dropped. So a view that cannot be created, because of
   * a misspelt namespace or a missing permission for example, does not lose its store. `listed` is `undefined` if the
   * topic has to be created.
   */
  async #proveReadable(listed: readonly TopicPartition[] | undefined): Promise<void> {
    const { source, topic, createTopic, signal } = this.#parts;
    this.#hasMadeTopic = !listed;
    const first = (listed ?? (await listPartitions(source, topic, { createTopic, signal })))[0]?.name ?? topic;
    const isPlain = first === topic;
    const options = { topic: first, createTopic: createTopic && isPlain, prefetch: 1 };
    await withOwnScanner(source, { signal }, (scanner) => scanner.open(options)).catch((error: unknown) => {
      if (isPlain || !isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
    });
  }

  async #tellRows(): Promise<void> {
    const { listeners, signal } = this.#parts;
    if (listeners.isEmpty) return;
    const slice = new TimeSlice();
    for (const [key, row] of this.rows.entries()) {
      listeners.tell(key, row, undefined);
      const pending = slice.tick();
      if (pending) await pending.then(() => signal.throwIfAborted());
    }
  }

  async #load(loaded: () => void): Promise<void> {
    const first = this.#current;
    const heldBack = await this.#onLiveLog(async (partitions) =>
      partitions === first ? first.load(this.#hasMadeTopic) : (await partitions.catchUp(false)).heldBack,
    );
    this.warnOfTransactions(heldBack);
    loaded();
    if (this.#current !== first) return;
    first.follow();
    // If a key was written again and compacted during the load, only its new message is left, past the load's end.
    if (first.skipped) await this.catchUp(false);
  }

  /** See `Partitions.catchUp`. Calls must not overlap. */
  catchUp(mayDefer: boolean): Promise<CatchUp> {
    return this.#onLiveLog((partitions) => partitions.catchUp(mayDefer));
  }

  /** See `Partitions.awaitTransactions`. It also gives `undefined` if the log is replaced meanwhile. */
  async awaitTransactions(names: readonly string[], signal: AbortSignal): Promise<string[] | undefined> {
    const partitions = this.#current;
    try {
      return await partitions.awaitTransactions(names, signal);
    } catch (error) {
      if (partitions.isReplaced) return undefined;
      throw error;
    }
  }

  warnOfTransactions(partitions: readonly string[]): void {
    const { report, topic } = this.#parts;
    if (partitions.length > 0) report(openTransactionWarning(partitions), { topic });
  }

  async close(): Promise<void> {
    this.#countKeys();
    try {
      await Promise.all([this.#current.close(), this.#next?.close()]);
    } finally {
      await this.#parts.keeper.close();
    }
  }

  /**
   * Updates the key count. Returns false if the store is closed or has failed. `stats` must work then too, for health
   * checks, so the last count is kept.
   */
  #countKeys(): boolean {
    try {
      this.#keys = this.rows.size;
      return true;
    } catch {
      return false;
    }
  }

  async #onLiveLog<Result>(work: (partitions: Partitions<T>) => Promise<Result>): Promise<Result> {
    for (let builds = 1; ; builds++) {
      try {
        if (this.#current.isReplaced) await this.#rebuild();
        return await work(this.#current);
      } catch (error) {
        const mayRebuild = this.#current.isReplaced && isPulsekitError(error, "LOG_REPLACED");
        if (!mayRebuild || builds === MAX_BUILDS) throw error;
      }
    }
  }

  async #rebuild(): Promise<void> {
    const { keeper, listeners, signal } = this.#parts;
    const old = this.#current;
    await old.close();
    const next = this.#createPartitions(await keeper.createSpare());
    this.#next = next;
    try {
      await next.load();
      next.follow();
      if (next.skipped) await next.catchUp(false);
      signal.throwIfAborted();
      keeper.swap();
    } catch (error) {
      await next.close();
      await keeper.dropSpare().catch(noop);
      throw error;
    } finally {
      this.#next = undefined;
    }
    this.#current = next;
    next.table.listeners = listeners;
    listeners.tellAll(changesBetween(old.table.rows, next.table.rows));
    await keeper.dropSpare();
  }

  #createFirstPartitions(): Partitions<T> {
    const partitions = this.#createPartitions(this.#parts.keeper.rows);
    partitions.table.listeners = this.#parts.listeners;
    return partitions;
  }

  #createPartitions(rows: Rows<T>): Partitions<T> {
    const { topic, report, onStale } = this.#parts;
    return new Partitions({
      ...this.#parts,
      rows,
      onReplaced: (cause) => {
        const text = `${cause.message}. The table view of ${topic} is being rebuilt from what the topic holds now`;
        report(new PulsekitError("LOG_REPLACED", text, { cause }), { topic });
        onStale();
      },
    });
  }
}
