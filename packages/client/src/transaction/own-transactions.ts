import type { Clock } from "@pulsekit/support";
import type { OpenTransaction } from "./transaction.ts";

/** Where a client's open transactions have sent, as seen from one topic. */
export type OwnSends = "this topic" | "elsewhere" | "nowhere";

/** The open transactions in which one client has sent, so that its readers do not wait for them. */
export class OwnTransactions {
  readonly #clock: Clock;
  /** The time at which the broker aborts each transaction, in the order of the transactions' first sends. */
  readonly #deadlines = new Map<OpenTransaction, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** `deadline` is a time on the client's clock. */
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

  /**
   * Considers only transactions that have not been told to commit or abort. `topic` is a full name, and stands for all
   * of its partitions.
   */
  whereSent(topic: string): OwnSends {
    const now = this.#clock.now();
    const sent = [...this.#deadlines].flatMap(([{ heldBack }, deadline]) => (deadline > now ? heldBack : []));
    if (sent.includes(topic)) return "this topic";
    return sent.length > 0 ? "elsewhere" : "nowhere";
  }
}
