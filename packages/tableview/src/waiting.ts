import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 5;
const MESSAGES_PER_CLOCK_READ = 16;

/** Lets a loop that has no need to wait give way to the event loop every few milliseconds. */
export class TimeSlice {
  #messages = 0;
  #end = performance.now() + SLICE_MS;

  /** Counts one message, and returns something to await if the slice is used up. */
  tick(): Promise<void> | undefined {
    if (++this.#messages % MESSAGES_PER_CLOCK_READ !== 0 || performance.now() < this.#end) return undefined;
    return nextTurn().then(() => {
      this.#end = performance.now() + SLICE_MS;
    });
  }
}

/** Settles as `work` does, or rejects as soon as the signal aborts. The work itself goes on. */
export function untilAborted<T>(work: PromiseLike<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal?.reason);
    if (signal?.aborted) onAbort();
    else signal?.addEventListener("abort", onAbort, { once: true });
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", onAbort));
  });
}

export function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && value !== null && typeof Reflect.get(value, "then") === "function";
}
