import { clearImmediate, clearTimeout, now, setImmediate, setTimeout } from "./real-timers.ts";

/** The longest delay that Node's timers take. */
export const MAX_DELAY_MS: number = 2 ** 31 - 1;

/** Stops a timer or a wait. */
export type Cancel = () => void;

/** The source of time and timers, which a test replaces. */
export interface Clock {
  /** Milliseconds that never go backwards. */
  now(): number;
  /** A delay of 0 runs at the end of this turn of the event loop. */
  after(delayMs: number, action: () => void): Cancel;
  /**
   * True for a clock that a test advances. Delays are then exact to the millisecond, with no rounding and no jitter.
   */
  readonly isExact?: boolean | undefined;
}

/** Real time, whatever an application's fake timers do. */
export const systemClock: Clock = {
  now,
  after(delayMs, action) {
    if (delayMs <= 0) {
      const immediate = setImmediate(action);
      return () => clearImmediate(immediate);
    }
    const timeout = setTimeout(action, Math.min(Math.ceil(delayMs), MAX_DELAY_MS));
    return () => clearTimeout(timeout);
  },
};

/** As `systemClock.after`, but the timer does not keep the process alive. */
export function afterInBackground(delayMs: number, action: () => void): Cancel {
  const timeout = setTimeout(action, delayMs).unref();
  return () => clearTimeout(timeout);
}

/**
 * A clock on the global timers, which an application's fake timers replace. Use it for deadlines that applications test
 * with fake timers, such as a shutdown's. A delay of 0 also uses `setTimeout`.
 */
export const globalClock: Clock = {
  now: () => globalThis.performance.now(),
  after(delayMs, action) {
    const timeout = globalThis.setTimeout(action, Math.min(Math.max(Math.ceil(delayMs), 0), MAX_DELAY_MS));
    return () => globalThis.clearTimeout(timeout);
  },
};

/** As `globalClock`, but its timers do not keep the process alive. It serves housekeeping that nobody waits for. */
export const backgroundClock: Clock = {
  now: () => globalClock.now(),
  after(delayMs, action) {
    const timeout = globalThis.setTimeout(action, Math.min(Math.max(Math.ceil(delayMs), 0), MAX_DELAY_MS)).unref();
    return () => globalThis.clearTimeout(timeout);
  },
};

/** One timer that is either set or not. */
export class Alarm {
  readonly #clock: Clock;
  readonly #ring: () => void;
  #cancel: Cancel | undefined;

  constructor(clock: Clock, action: () => void) {
    this.#clock = clock;
    this.#ring = () => {
      this.#cancel = undefined;
      action();
    };
  }

  /** Does nothing if it is already set. */
  set(delayMs: number): void {
    this.#cancel ??= this.#clock.after(delayMs, this.#ring);
  }

  clear(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
