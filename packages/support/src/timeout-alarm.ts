import type { Cancel, Clock } from "./clock.ts";

/** A timeout is split into this many timers. One blockage of the event loop uses up at most one of them. */
const PARTS = 4;

/**
 * An `Alarm` for a limit on how long a peer may stay silent. While our own event loop is blocked, requests are not
 * written and answers are not read, and afterwards Node runs the due timers before it reads. A plain timer would then
 * blame the peer. So this alarm waits with several timers in a row, and does not count the time by which each is late.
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

  /**
   * The clock's time, less the time that was not counted. Deadlines that share the alarm must be computed from this.
   */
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
    // Data that arrived while the event loop was blocked can take several turns to read, so wait a little longer. The
    // second timer guarantees at least one turn, even if the loop is blocked again.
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
