import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { openTransactionWarning } from "@pulsekit/scan";
import type { Listeners } from "./listeners.ts";
import { type CatchUp, Partitions, type PartitionsParts } from "./partitions.ts";
import type { Rows } from "./rows.ts";

/** How often one call builds the table, if the log is replaced again each time. */
const MAX_BUILDS = 5;

/** What a replica gets from its view. */
export interface ReplicaParts<T> extends Omit<PartitionsParts<T>, "onReplaced"> {
  readonly listeners: Listeners<T>;
  /** Asks for a call of `catchUp`, which rebuilds the rows. */
  readonly onStale: () => void;
}

/** The rows of a view. They follow one log, and are built anew, beside the old ones, when that log is replaced. */
export class Replica<T> {
  readonly #parts: ReplicaParts<T>;
  #current: Partitions<T>;
  #next: Partitions<T> | undefined;

  constructor(parts: ReplicaParts<T>) {
    this.#parts = parts;
    this.#current = this.#createPartitions();
    this.#current.table.listeners = parts.listeners;
  }

  get rows(): Rows<T> {
    return this.#current.table.rows;
  }

  /** Applies the existing messages, calls `loaded`, and then follows the topic. */
  async start(loaded: () => void): Promise<void> {
    const first = this.#current;
    const heldBack = await this.#onLiveLog(async (partitions) =>
      partitions === first ? first.load() : (await partitions.catchUp(false)).heldBack,
    );
    this.warnOfTransactions(heldBack);
    loaded();
    if (this.#current !== first) return;
    first.follow();
    // A key that was rewritten and compacted during the load has only its new message left.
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
    await Promise.all([this.#current.close(), this.#next?.close()]);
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
    const { listeners, signal } = this.#parts;
    const old = this.#current;
    await old.close();
    const next = this.#createPartitions();
    this.#next = next;
    try {
      await next.load();
      next.follow();
      if (next.skipped) await next.catchUp(false);
      signal.throwIfAborted();
    } catch (error) {
      await next.close();
      throw error;
    } finally {
      this.#next = undefined;
    }
    this.#current = next;
    next.table.listeners = listeners;
    listeners.tellAll(next.table.rows.changesSince(old.table.rows));
  }

  #createPartitions(): Partitions<T> {
    const { topic, report, onStale } = this.#parts;
    return new Partitions({
      ...this.#parts,
      onReplaced: (cause) => {
        const text = `${cause.message}. The table view of ${topic} is being rebuilt from what the topic holds now`;
        report(new PulsekitError("LOG_REPLACED", text, { cause }), { topic });
        onStale();
      },
    });
  }
}
