import type { Clock } from "@pulsekit/support";
import type { OpenTransaction } from "./transaction.ts";

/** Where a client's open transactions have sent, as seen from one topic. */
export type OwnSends = "this topic" | "elsewhere" | "nowhere";

/** The transactions that one client has open, so that its readers do not wait for them. */
export class OwnTransactions {
  readonly #clock: Clock;
  /** Each with the time at which the broker aborts it, oldest first. */
  readonly #deadlines = new Map<OpenTransaction, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(transaction: OpenTransaction, timeoutMs: number): void {
    const now = this.#clock.now();
    // A transaction that the application has abandoned never reports an outcome.
    for (const [oldest, deadline] of this.#deadlines) {
      if (deadline > now) break;
      this.#deadlines.delete(oldest);
    }
    this.#deadlines.set(transaction, now + timeoutMs);
    transaction.onOutcome(() => this.#deadlines.delete(transaction));
  }

  /** Counts those that have not been told to end. `topic` is a full name, and stands for all of its partitions. */
  whereSent(topic: string): OwnSends {
    const now = this.#clock.now();
    const sent = [...this.#deadlines].flatMap(([{ heldBack }, deadline]) => (deadline > now ? heldBack : []));
    if (sent.includes(topic)) return "this topic";
    return sent.length > 0 ? "elsewhere" : "nowhere";
  }
}
