import { PulsekitError } from "@pulsekit/contracts";
import { Deque } from "@pulsekit/support";
import type { TableChange } from "./types.ts";

type Result<T> = IteratorResult<TableChange<T>, undefined>;

/** Queues changes for a loop that takes them at its own pace. The view never waits for the loop. */
export class ChangeQueue<T> implements AsyncIterableIterator<TableChange<T>> {
  readonly #limit: number;
  readonly #release: () => void;
  readonly #changes = new Deque<TableChange<T>>();
  readonly #waiting = new Deque<(result: Promise<Result<T>>) => void>();
  #ended = false;
  #failure: { error: unknown } | undefined;

  constructor(limit: number, release: () => void) {
    this.#limit = limit;
    this.#release = release;
  }

  push(change: TableChange<T>): void {
    if (this.#ended) return;
    if (this.#changes.length < this.#limit) {
      this.#changes.push(change);
      this.#waiting.shift()?.(this.next());
      return;
    }
    const text = `The loop over a table view's changes fell ${this.#limit} behind. Raise maxQueued, or use listen()`;
    this.end({ error: new PulsekitError("CHANGES_OVERFLOW", text) });
  }

  /** Ends the loop after the changes that are queued. */
  end(failure?: { error: unknown }): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#failure = failure;
    this.#release();
    for (const resolve of this.#waiting.remove()) resolve(this.next());
  }

  /** Ends the loop at once. */
  cancel(failure?: { error: unknown }): void {
    this.#changes.remove();
    this.end(failure);
  }

  async next(): Promise<Result<T>> {
    const value = this.#changes.shift();
    if (value) return { value, done: false };
    if (!this.#ended) return new Promise((resolve) => this.#waiting.push(resolve));
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
    return { value: undefined, done: true };
  }

  async return(): Promise<Result<T>> {
    this.cancel();
    return { value: undefined, done: true };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
