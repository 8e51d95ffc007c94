import type { Clock } from "@pulsekit/support";
import type { OpenTransaction } from "./transaction.ts";

/** Where a client's open transactions have sent, as seen from one topic. */
export type OwnSends = "this topic" | "elsewhere" | "nowhere";

/** The open transactions in which one client has sent, so that its readers do not wait for them. */
export class OwnTransactions {
  readonly #clock: Clock;
  /** Each with the time at which the broker aborts it, in the order of their first sends. */
  readonly #deadlines = new Map<OpenTransaction, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** `deadline` is on the clock's scale. */
  add(transaction: OpenTransaction, deadline: number): void {
    const now = this.#clock.now();
    // A transaction that the application has abandoned never reports an outcome.
    for (const [oldest, endsAt] of this.#deadlines) {
      if (endsAt > now) break;
      this.#deadlines.delete(oldest);
    }
    this.#deadlines.set(transaction, deadline);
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
