import { PulsekitError } from "@pulsekit/contracts";
import { Deque } from "@pulsekit/support";
import type { RequestLimits } from "../transports/transport.ts";

const MAX_WAITING = 100_000;
const MAX_WAITING_BYTES = 256 * 1024 * 1024;

/** One request's place in the window, or in the queue before it. */
export interface Turn {
  state: "waiting" | "inFlight" | "over";
  readonly bytes: number;
  send: (() => void) | undefined;
}

/**
 * Limits how many requests to one namespace are in flight without a reply (the window), and queues the rest in order.
 */
export class RequestWindow {
  readonly #namespace: string;
  readonly #limits: RequestLimits;
  /** A turn that ends while it waits is removed only when it reaches the front, or when the queue grows too long. */
  readonly #queue = new Deque<Turn>();
  readonly #inFlight = { count: 0, bytes: 0 };
  readonly #waiting = { count: 0, bytes: 0 };

  constructor(namespace: string, limits: RequestLimits) {
    this.#namespace = namespace;
    this.#limits = limits;
  }

  /** Calls `send` once there is room, which may be now. Throws `QUEUE_FULL`. */
  enter(bytes: number, send: () => void): Turn {
    const turn: Turn = { state: "waiting", bytes, send };
    if (this.#waiting.count === 0 && this.#fits(turn)) {
      this.#launch(turn);
      return turn;
    }
    if (this.#waiting.count >= MAX_WAITING || this.#waiting.bytes >= MAX_WAITING_BYTES) {
      const message = `${this.#waiting.count} requests, of ${this.#waiting.bytes} bytes in all, are waiting for ${this.#namespace} to answer earlier ones. Make fewer at a time`;
      throw new PulsekitError("QUEUE_FULL", message, { retriable: true });
    }
    if (this.#queue.length >= 2 * MAX_WAITING) this.#queue.remove(({ state }) => state === "over");
    this.#queue.push(turn);
    this.#waiting.count++;
    this.#waiting.bytes += bytes;
    return turn;
  }

  /** Frees the turn of a request that has had a reply or has ended, and sends the queued requests that now fit. */
  leave(turn: Turn): void {
    if (turn.state === "over") return;
    const total = turn.state === "waiting" ? this.#waiting : this.#inFlight;
    total.count--;
    total.bytes -= turn.bytes;
    turn.state = "over";
    turn.send = undefined;
    for (let next = this.#queue.at(0); next !== undefined; next = this.#queue.at(0)) {
      if (next.state === "waiting" && !this.#fits(next)) return;
      this.#queue.shift();
      if (next.state === "over") continue;
      this.#waiting.count--;
      this.#waiting.bytes -= next.bytes;
      this.#launch(next);
    }
  }

  #fits({ bytes }: Turn): boolean {
    const { count, bytes: used } = this.#inFlight;
    return count === 0 || (count < this.#limits.count && used + bytes <= this.#limits.bytes);
  }

  #launch(turn: Turn): void {
    turn.state = "inFlight";
    this.#inFlight.count++;
    this.#inFlight.bytes += turn.bytes;
    turn.send?.();
  }
}
