// Fault: during a failover, the broker can send the next consumer entries from where the previous consumer stopped, and
// only then rewind and tell the new consumer that it is active. Those entries overtake the unacked ones, which a
// cumulative ack would then lose.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: with a backlog, cut the active consumer's connection during a write while a standby has permits.
// It can go when the oldest supported release sends a new active consumer nothing before its rewind.
import { Alarm, type Clock } from "@pulsekit/support";

/**
 * Time for the broker to use up its permits. Leaving in the middle of a write would pass the fault to the next
 * consumer.
 */
const DRAIN_MS = 2000;

interface Actions {
  stopPermits(): void;
  /** A redelivery request would not do: the broker ignores it during a failover, and a read under way can undo it. */
  subscribeAgain(): void;
}

/** Refuses the entries that one attachment gets while it is not the active consumer. */
export class FailoverGate {
  active = false;
  readonly #actions: Actions;
  readonly #drained: Alarm;
  #outOfTurn = false;

  constructor(clock: Clock, actions: Actions) {
    this.#actions = actions;
    this.#drained = new Alarm(clock, () => actions.subscribeAgain());
  }

  /**
   * Whether to take the entry that has just arrived. After one refusal, all later entries on this attachment are
   * refused too.
   */
  admit(): boolean {
    if (this.active && !this.#outOfTurn) return true;
    this.#outOfTurn = true;
    this.#actions.stopPermits();
    this.#drained.set(DRAIN_MS);
    return false;
  }

  close(): void {
    this.#drained.clear();
  }
}
