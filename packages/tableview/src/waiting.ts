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
