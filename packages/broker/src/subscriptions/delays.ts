import type { Clock } from "@pulsekit/contracts";
import { Alarm } from "@pulsekit/support";
import { MinHeap } from "./min-heap.ts";

/** Pulsar delivers at once what is due within one tick of its timer. */
const TICK_MS = 1000;

/** Entries that wait for their delivery time, on one timer. */
export class Delays {
  readonly #clock: Clock;
  readonly #alarm: Alarm;
  readonly #onDue: (ids: readonly number[]) => void;
  readonly #times = new MinHeap();
  readonly #idsByTime = new Map<number, number[]>();
  #size = 0;

  constructor(clock: Clock, onDue: (ids: readonly number[]) => void) {
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#release());
    this.#onDue = onDue;
  }

  get size(): number {
    return this.#size;
  }

  /**
   * Holds the entry back if it is not yet due, and returns whether it did. An entry with the same delivery time as a
   * held entry is always held too, so that chunks stay in order.
   */
  hold(id: number, deliverAt: number): boolean {
    if (deliverAt === 0) return false;
    const ids = this.#idsByTime.get(deliverAt);
    if (!ids && deliverAt <= this.#clock.now() + TICK_MS) return false;
    this.#size++;
    if (ids) ids.push(id);
    else {
      this.#idsByTime.set(deliverAt, [id]);
      this.#times.push(deliverAt);
      if (this.#times.smallest === deliverAt) this.#arm();
    }
    return true;
  }

  close(): void {
    this.#alarm.clear();
  }

  #arm(): void {
    this.#alarm.clear();
    if (this.#times.size > 0) this.#alarm.set(Math.max(this.#times.smallest - this.#clock.now(), 0));
  }

  #release(): void {
    while (this.#times.smallest <= this.#clock.now()) {
      const time = this.#times.pop();
      const ids = this.#idsByTime.get(time) ?? [];
      this.#idsByTime.delete(time);
      this.#size -= ids.length;
      this.#onDue(ids);
    }
    this.#arm();
  }
}
