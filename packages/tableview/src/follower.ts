import type { FindEndsOptions } from "@pulsekit/contracts";
import { TimeSlice } from "@pulsekit/scan";
import { Deque } from "@pulsekit/support";
import type { Position } from "./position.ts";
import type { Table } from "./table.ts";
import type { TableReader } from "./table-reader.ts";

/** Applies one partition's new messages as they come, and catches up to an end on request. */
export class Follower<T> {
  /** Rejects when the reader fails or the view closes. Until then it runs. */
  readonly stopped: Promise<never>;
  readonly #reader: TableReader;
  readonly #table: Table<T>;
  readonly #slice = new TimeSlice();
  readonly #requests = new Deque<{ end: Position; resolve(): void; reject(error: unknown): void }>();
  #interrupt = new AbortController();
  #failure: { error: unknown } | undefined;

  constructor(reader: TableReader, table: Table<T>) {
    this.#reader = reader;
    this.#table = table;
    reader.enterTail();
    this.stopped = this.#run().catch((error: unknown) => {
      this.#failure = { error };
      for (const request of this.#requests.remove()) request.reject(error);
      throw error;
    });
  }

  /** Resolves with whether it has stopped at an open transaction. */
  async catchUp(options?: FindEndsOptions): Promise<boolean> {
    const { end, openTransaction } = await this.#reader.findEnd(options);
    if (this.#failure) throw this.#failure.error;
    await new Promise<void>((resolve, reject) => {
      this.#requests.push({ end, resolve, reject });
      this.#interrupt.abort();
    });
    return openTransaction;
  }

  async #run(): Promise<never> {
    for (;;) {
      const request = this.#requests.at(0);
      if (request) {
        await this.#applyThrough(request.end);
        await this.#reader.closePlainLogs();
        this.#requests.shift();
        request.resolve();
        continue;
      }
      const message = this.#reader.tryTake(undefined);
      const pending = message
        ? (this.#table.apply(message, this.#reader) ?? this.#slice.tick())
        : this.#applyNextEntry();
      if (pending) await pending;
    }
  }

  async #applyNextEntry(): Promise<void> {
    if (this.#interrupt.signal.aborted) this.#interrupt = new AbortController();
    const { signal } = this.#interrupt;
    const entry = await this.#reader.arrival(signal).catch((error: unknown) => {
      if (error !== signal.reason) throw error;
    });
    if (entry) await this.#applyThrough(entry);
  }

  async #applyThrough(end: Position): Promise<void> {
    const reader = this.#reader;
    for (;;) {
      const message = reader.tryTake(end) ?? (await reader.take(end));
      if (!message) return;
      const pending = this.#table.apply(message, reader) ?? this.#slice.tick();
      if (pending) await pending;
    }
  }
}
