import type { Feed } from "./feed.ts";
import type { Position } from "./position.ts";
import type { Table } from "./table.ts";
import { TimeSlice } from "./waiting.ts";

/** Applies one partition's new messages as they come, and catches up to an end on request. */
export class Follower<T> {
  /** Rejects when the feed fails or the view closes. Until then it runs. */
  readonly stopped: Promise<never>;
  readonly #feed: Feed;
  readonly #table: Table<T>;
  readonly #slice = new TimeSlice();
  readonly #requests: { end: Position; resolve(): void; reject(error: unknown): void }[] = [];
  #interrupt = new AbortController();
  #failure: { error: unknown } | undefined;

  constructor(feed: Feed, table: Table<T>) {
    this.#feed = feed;
    this.#table = table;
    feed.enterTail();
    this.stopped = this.#run().catch((error: unknown) => {
      this.#failure = { error };
      for (const request of this.#requests.splice(0)) request.reject(error);
      throw error;
    });
  }

  async catchUp(): Promise<void> {
    const end = await this.#feed.end();
    if (this.#failure) throw this.#failure.error;
    await new Promise<void>((resolve, reject) => {
      this.#requests.push({ end, resolve, reject });
      this.#interrupt.abort();
    });
  }

  async #run(): Promise<never> {
    for (;;) {
      const [request] = this.#requests;
      if (request) {
        await this.#applyThrough(request.end);
        await this.#feed.rest();
        this.#requests.shift();
        request.resolve();
        continue;
      }
      const message = this.#feed.tryTake(undefined);
      const pending = message ? (this.#table.apply(message, this.#feed) ?? this.#slice.tick()) : this.#applyNextEntry();
      if (pending) await pending;
    }
  }

  async #applyNextEntry(): Promise<void> {
    if (this.#interrupt.signal.aborted) this.#interrupt = new AbortController();
    const { signal } = this.#interrupt;
    const entry = await this.#feed.arrival(signal).catch((error: unknown) => {
      if (error !== signal.reason) throw error;
    });
    if (entry) await this.#applyThrough(entry);
  }

  async #applyThrough(end: Position): Promise<void> {
    const feed = this.#feed;
    for (;;) {
      const message = feed.tryTake(end) ?? (await feed.take(end));
      if (!message) return;
      const pending = this.#table.apply(message, feed) ?? this.#slice.tick();
      if (pending) await pending;
    }
  }
}
