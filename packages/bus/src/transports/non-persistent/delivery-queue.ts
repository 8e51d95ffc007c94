import { Condition, Deque } from "@pulsekit/support";
import type { Delivery } from "../transport.ts";

const MAX_QUEUED_BYTES = 64 * 1024 * 1024;

export interface DeliveryQueueParts {
  /** The most deliveries that may be unsettled. */
  readonly prefetch: number;
  readonly maxQueued: number;
  onDelivery(delivery: Delivery): void;
  onRefusal(data: Buffer): void;
}

/** Holds the messages that a subscriber has no room for yet, because a non-persistent topic keeps no backlog. */
export class DeliveryQueue {
  readonly #parts: DeliveryQueueParts;
  readonly #queued = new Deque<Buffer>();
  readonly #emptied = new Condition();
  #bytes = 0;
  #room: number;
  #delivering = false;

  constructor(parts: DeliveryQueueParts) {
    this.#parts = parts;
    this.#room = parts.prefetch;
  }

  push(data: Buffer): void {
    if (this.#room > 0) return this.#deliver(data);
    if (this.#queued.length >= this.#parts.maxQueued || this.#bytes + data.length > MAX_QUEUED_BYTES)
      return this.#parts.onRefusal(data);
    this.#queued.push(data);
    this.#bytes += data.length;
  }

  empty(): Promise<void> {
    return this.#emptied.until(() => this.#queued.length === 0);
  }

  refuseQueued(): void {
    this.#bytes = 0;
    for (const data of this.#queued.remove()) this.#parts.onRefusal(data);
    this.#emptied.notify();
  }

  #deliver(data: Buffer): void {
    this.#room--;
    this.#parts.onDelivery({ data, confirm: this.#settle, reject: this.#settle });
  }

  readonly #settle = (): void => {
    this.#room++;
    // An expired message is settled during its delivery. A long series of them must not recurse.
    if (this.#delivering || this.#queued.length === 0) return;
    this.#delivering = true;
    while (this.#room > 0 && this.#queued.length > 0) {
      const data = this.#queued.shift() as Buffer;
      this.#bytes -= data.length;
      this.#deliver(data);
    }
    this.#delivering = false;
    this.#emptied.notify();
  };
}
