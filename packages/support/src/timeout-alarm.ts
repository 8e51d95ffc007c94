import type { Cancel, Clock } from "./clock.ts";

/** One block of the event loop uses up at most one of this many parts of a timeout. */
const PARTS = 4;

/**
 * An `Alarm` for a deadline that judges a peer's silence. While our own event loop is blocked, requests stay unwritten
 * and answers unread, and Node runs the timers that are due before it reads. So this one waits with several timers in
 * a row, and does not count the time by which any of them is late.
 */
export class TimeoutAlarm {
  readonly #clock: Clock;
  readonly #action: () => void;
  #cancel: Cancel | undefined;
  #partMs = 0;
  #remainingMs = 0;
  /** When the current timer should run, on the clock's scale. */
  #dueAt = Number.POSITIVE_INFINITY;
  #blockedMs = 0;

  constructor(clock: Clock, action: () => void) {
    this.#clock = clock;
    this.#action = action;
  }

  /** The clock's time, less the time that was not counted. Deadlines that share the alarm must be on this scale. */
  now(): number {
    return Math.min(this.#clock.now(), this.#dueAt) - this.#blockedMs;
  }

  /** Does nothing if it is already set. */
  set(delayMs: number): void {
    if (this.#cancel) return;
    this.#remainingMs = Math.max(0, Math.ceil(delayMs));
    this.#partMs = Math.ceil(this.#remainingMs / PARTS);
    this.#waitOnePart();
  }

  clear(): void {
    if (!this.#cancel) return;
    this.#cancel();
    this.#cancel = undefined;
    this.#discountLateness();
  }

  #waitOnePart(): void {
    const delayMs = Math.min(this.#partMs, this.#remainingMs);
    this.#remainingMs -= delayMs;
    this.#dueAt = this.#clock.now() + delayMs;
    this.#cancel = this.#clock.after(delayMs, () => this.#partPassed());
  }

  #partPassed(): void {
    const lateMs = this.#discountLateness();
    if (this.#remainingMs > 0) return this.#waitOnePart();
    if (lateMs === 0) return this.#ring();
    // What came meanwhile can take several turns to read. The second timer ensures one, even after another block.
    this.#cancel = this.#clock.after(Math.min(lateMs, this.#partMs), () => {
      this.#cancel = this.#clock.after(0, () => this.#ring());
    });
  }

  #discountLateness(): number {
    const lateMs = Math.max(0, this.#clock.now() - this.#dueAt);
    this.#blockedMs += lateMs;
    this.#dueAt = Number.POSITIVE_INFINITY;
    return lateMs;
  }

  #ring(): void {
    this.#cancel = undefined;
    this.#action();
  }
}

/** As `clock.after`, but through a `TimeoutAlarm`. */
export function afterTimeout(clock: Clock, timeoutMs: number, action: () => void): Cancel {
  const alarm = new TimeoutAlarm(clock, action);
  alarm.set(timeoutMs);
  return () => alarm.clear();
}
