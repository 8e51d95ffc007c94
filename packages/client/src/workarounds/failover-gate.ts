import { Alarm, type Clock } from "@pulsekit/support";

/** Time for the broker to use up its permits. Leaving in the middle of a write would pass the fault to the next consumer. */
const DRAIN_MS = 2000;

interface Wiring {
  stopPermits(): void;
  /** A redelivery request would not do: the broker ignores it during a failover, and a read under way can undo it. */
  subscribeAgain(): void;
}

/**
 * While a failover is under way, Pulsar can send the next consumer entries from where the last one stopped, and only
 * then rewind and tell it that it is active. Those would overtake the unacked ones, which a cumulative ack would lose.
 */
export class FailoverGate {
  active = false;
  readonly #wiring: Wiring;
  readonly #drained: Alarm;
  #outOfTurn = false;

  constructor(clock: Clock, wiring: Wiring) {
    this.#wiring = wiring;
    this.#drained = new Alarm(clock, () => wiring.subscribeAgain());
  }

  /** Whether to take the entry that has just arrived. After one refusal, the rest of the attachment is refused too. */
  admit(): boolean {
    if (this.active && !this.#outOfTurn) return true;
    this.#outOfTurn = true;
    this.#wiring.stopPermits();
    this.#drained.set(DRAIN_MS);
    return false;
  }

  reset(): void {
    this.active = false;
    this.#outOfTurn = false;
    this.#drained.clear();
  }
}
