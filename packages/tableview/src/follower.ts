import { type FindEndsOptions, type Message, PulsekitError } from "@pulsekit/contracts";
import { compareEntries, type MessageId } from "@pulsekit/messageid";
import { hasReached, isAfter, TimeSlice } from "@pulsekit/scan";
import { abortable, Deque, noop, systemClock } from "@pulsekit/support";
import type { Position } from "./position.ts";
import type { Table } from "./table.ts";
import type { TableReader } from "./table-reader.ts";

/**
 * The lag drops to 0 only after this long without a message. A shorter pause may lie between two reads of a backlog.
 */
const IDLE_AFTER_MS = 1000;

/** Applies one partition's new messages as they arrive. On request, it catches up to the partition's current end. */
export class Follower<T> {
  /** Never resolves. Rejects when the reader fails, the view closes or the follower is retired. */
  readonly stopped: Promise<never>;
  readonly #reader: TableReader;
  readonly #table: Table<T>;
  readonly #slice = new TimeSlice();
  readonly #requests = new Deque<{ end: Position; resolve(): void; reject(error: unknown): void }>();
  readonly #waiters = new Set<{ readonly id: MessageId; resolve(reached: boolean): void }>();
  /** The position of the last applied message. The reader's position is ahead while a message waits to be applied. */
  #applied: Position;
  /** The publish time of the last message taken. `#idleSince` is when the follower then ran out of messages. */
  #publishTime: number | undefined;
  #idleSince: number | undefined;
  #interrupt = new AbortController();
  #failure: { error: unknown } | undefined;
  #isRetired = false;

  constructor(reader: TableReader, table: Table<T>) {
    this.#reader = reader;
    this.#table = table;
    this.#applied = reader.position;
    reader.enterTail();
    this.stopped = this.#run().catch((error: unknown) => {
      this.#failure = { error };
      for (const request of this.#requests.remove()) request.reject(error);
      throw error;
    });
  }

  get isConnected(): boolean {
    return !this.#failure && this.#reader.isConnected;
  }

  get lagMs(): number {
    const now = Date.now();
    const until = this.#idleSince ?? now;
    return this.#publishTime === undefined || now - until >= IDLE_AFTER_MS ? 0 : Math.max(0, until - this.#publishTime);
  }

  hasApplied(id: MessageId): boolean {
    return id.batchIndex < 0 ? hasReached(this.#applied, id) : !isAfter(id, this.#applied);
  }

  /** Resolves with true once the message has been applied, or with false after `timeoutMs`. */
  async reach(id: MessageId, timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    if (this.hasApplied(id)) return true;
    let stop = noop;
    const reached = new Promise<boolean>((resolve) => {
      const waiter = { id, resolve };
      const cancel = systemClock.after(timeoutMs, () => resolve(false));
      this.#waiters.add(waiter);
      stop = () => {
        cancel();
        this.#waiters.delete(waiter);
      };
    });
    return abortable(reached, signal).finally(stop);
  }

  /** Whether the log reaches as far as this id. Returns true if the source cannot tell. */
  async isInLog(id: MessageId): Promise<boolean> {
    const stored = await this.#reader.findLastStored();
    return !stored || compareEntries(id, stored) <= 0;
  }

  /** Applies the messages up to the current end. Resolves with true if it stopped at an open transaction. */
  async catchUp(options?: FindEndsOptions): Promise<boolean> {
    const found = await this.#reader.findEnd(options);
    const { end, openTransaction } = found;
    if (this.#failure) throw this.#failure.error;
    await new Promise<void>((resolve, reject) => {
      this.#requests.push({ end, resolve, reject });
      this.#interrupt.abort();
    });
    await this.#reader.checkEnd(found);
    return openTransaction;
  }

  /** Stops the follower, and resolves once it applies no more messages. `stopped` rejects with `CLOSED`. */
  async retire(): Promise<void> {
    this.#isRetired = true;
    this.#interrupt.abort();
    await this.stopped.catch(noop);
  }

  async #run(): Promise<never> {
    for (;;) {
      if (this.#isRetired) throw new PulsekitError("CLOSED", "The segment is no longer followed");
      const request = this.#requests.at(0);
      if (request) {
        await this.#applyThrough(request.end);
        await this.#reader.closePlainLogs();
        this.#requests.shift();
        request.resolve();
        continue;
      }
      const message = this.#reader.tryTake(undefined);
      const pending = message ? this.#apply(message) : this.#applyNextEntry();
      if (pending) await pending;
    }
  }

  async #applyNextEntry(): Promise<void> {
    if (this.#interrupt.signal.aborted) this.#interrupt = new AbortController();
    const { signal } = this.#interrupt;
    this.#idleSince ??= Date.now();
    this.#wakeWaiters();
    const entry = await this.#reader.arrival(signal).catch((error: unknown) => {
      if (error !== signal.reason) throw error;
    });
    if (entry) await this.#applyThrough(entry);
  }

  async #applyThrough(end: Position): Promise<void> {
    const reader = this.#reader;
    for (;;) {
      const message = reader.tryTake(end) ?? (await reader.take(end));
      if (!message) break;
      const pending = this.#apply(message);
      if (pending) await pending;
    }
    this.#applied = reader.position;
  }

  #apply(message: Message): Promise<void> | undefined {
    this.#publishTime = message.publishTime;
    this.#idleSince = undefined;
    const applying = this.#table.apply(message, this.#reader)?.then(() => {
      this.#applied = message.id;
    });
    if (!applying) this.#applied = message.id;
    const pending = applying ?? this.#slice.tick();
    if (pending) this.#wakeWaiters();
    return pending;
  }

  #wakeWaiters(): void {
    for (const waiter of this.#waiters) if (this.hasApplied(waiter.id)) waiter.resolve(true);
  }
}
