import type { Cancel, Clock } from "./clock.ts";

const TICK_MS = 20;

/** Wakes items at their times, never early. Items that fall in the same tick share a timer and wake together. */
export class TimerWheel<T> {
  readonly #clock: Clock;
  readonly #tickMs: number;
  readonly #wake: (items: T[]) => void;
  readonly #slots = new Map<number, { items: Set<T>; cancel: Cancel }>();
  readonly #ticks = new Map<T, number>();

  constructor(clock: Clock, wake: (items: T[]) => void) {
    this.#clock = clock;
    this.#tickMs = clock.isExact ? 1 : TICK_MS;
    this.#wake = wake;
  }

  /** `time` is on the clock's scale. An item that is already due sooner keeps that time. */
  add(item: T, time: number): void {
    const tick = Math.ceil(time / this.#tickMs);
    if ((this.#ticks.get(item) ?? Number.POSITIVE_INFINITY) <= tick) return;
    this.delete(item);
    this.#ticks.set(item, tick);
    const slot = this.#slots.get(tick);
    if (slot) slot.items.add(item);
    else this.#slots.set(tick, { items: new Set([item]), cancel: this.#arm(tick) });
  }

  delete(item: T): void {
    const tick = this.#ticks.size === 0 ? undefined : this.#ticks.get(item);
    if (tick === undefined) return;
    this.#ticks.delete(item);
    // An emptied slot keeps its timer for the tick's next item. So the number of timers is at most the longest delay
    // divided by the tick.
    this.#slots.get(tick)?.items.delete(item);
  }

  /** Removes and returns every item. */
  clear(): T[] {
    const items = [...this.#ticks.keys()];
    for (const { cancel } of this.#slots.values()) cancel();
    this.#slots.clear();
    this.#ticks.clear();
    return items;
  }

  #arm(tick: number): Cancel {
    return this.#clock.after(tick * this.#tickMs - this.#clock.now(), () => this.#fire(tick));
  }

  #fire(tick: number): void {
    const slot = this.#slots.get(tick);
    if (!slot) return;
    // Node's timers run on a cached time, and can fire a little early.
    if (this.#clock.now() < tick * this.#tickMs) {
      slot.cancel = this.#arm(tick);
      return;
    }
    this.#slots.delete(tick);
    for (const item of slot.items) this.#ticks.delete(item);
    if (slot.items.size > 0) this.#wake([...slot.items]);
  }
}
