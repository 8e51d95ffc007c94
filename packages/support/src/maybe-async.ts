// Steps such as decompression usually finish at once and only sometimes wait. These helpers keep the usual case free of
// promises.
import { isPromise } from "@pulsekit/contracts";
import { Deque } from "./deque.ts";

/** A value, or a promise of one. */
export type MaybeAsync<T> = T | Promise<T>;

export { isPromise };

/** `then`, which waits only if `value` is a promise. */
export function andThen<T, Next>(value: MaybeAsync<T>, next: (value: T) => MaybeAsync<Next>): MaybeAsync<Next> {
  return isPromise(value) ? value.then(next) : next(value);
}

/** `catch`, for a step that may throw or reject. */
export function orElse<T>(step: () => MaybeAsync<T>, recover: (error: unknown) => T): MaybeAsync<T> {
  try {
    const value = step();
    return isPromise(value) ? value.catch(recover) : value;
  } catch (error) {
    return recover(error);
  }
}

/** Handles items strictly one after another, at once unless an earlier one is still waiting. `handle` must not fail. */
export class OrderedQueue<T> {
  readonly #handle: (item: T) => MaybeAsync<void>;
  readonly #waiting = new Deque<T>();
  #busy = false;

  constructor(handle: (item: T) => MaybeAsync<void>) {
    this.#handle = handle;
  }

  push(item: T): void {
    this.#waiting.push(item);
    if (!this.#busy) this.#drain();
  }

  /** Removes and returns the items that have not been started. */
  clear(): T[] {
    return this.#waiting.remove();
  }

  #drain(): void {
    this.#busy = true;
    for (let item = this.#waiting.shift(); item !== undefined; item = this.#waiting.shift()) {
      const result = this.#handle(item);
      if (isPromise(result)) {
        void result.then(() => this.#drain());
        return;
      }
    }
    this.#busy = false;
  }
}
