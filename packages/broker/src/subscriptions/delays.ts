import { MAX_DELAY_MS } from "@pulsekit/support";
import { MinHeap } from "./min-heap.ts";

/** Pulsar delivers at once what is due within one tick of its timer. */
const TICK_MS = 1000;

/** Entries that wait for their delivery time, on one timer. */
export class Delays {
  readonly #onDue: (ids: readonly number[]) => void;
  readonly #times = new MinHeap();
  readonly #idsByTime = new Map<number, number[]>();
  #timer: NodeJS.Timeout | undefined;
  #size = 0;

  constructor(onDue: (ids: readonly number[]) => void) {
    this.#onDue = onDue;
  }

  get size(): number {
    return this.#size;
  }

  /** Keeps the entry if it is not due, and says so. One due with a kept entry joins it, so that chunks stay in order. */
  hold(id: number, deliverAt: number): boolean {
    if (deliverAt === 0) return false;
    const ids = this.#idsByTime.get(deliverAt);
    if (!ids && deliverAt <= Date.now() + TICK_MS) return false;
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
    clearTimeout(this.#timer);
  }

  #arm(): void {
    clearTimeout(this.#timer);
    const waitMs = Math.min(Math.max(this.#times.smallest - Date.now(), 0), MAX_DELAY_MS);
    if (this.#times.size > 0) this.#timer = setTimeout(() => this.#release(), waitMs);
  }

  #release(): void {
    while (this.#times.smallest <= Date.now()) {
      const time = this.#times.pop();
      const ids = this.#idsByTime.get(time) ?? [];
      this.#idsByTime.delete(time);
      this.#size -= ids.length;
      this.#onDue(ids);
    }
    this.#arm();
  }
}
