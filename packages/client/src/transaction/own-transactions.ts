import type { Clock } from "@pulsekit/support";
import type { OpenTransaction } from "./transaction.ts";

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

  /** Whether one that has not been told to end has sent to any partition of the topic with this full name. */
  haveSentTo(topic: string): boolean {
    const now = this.#clock.now();
    return [...this.#deadlines].some(([transaction, deadline]) => deadline > now && transaction.holdsBack(topic));
  }
}
