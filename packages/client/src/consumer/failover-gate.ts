import { Alarm, type Clock } from "../support/clock.ts";

/** Pulsar names the active consumer after 1 s by default. It can forget to, if a redelivery request comes between. */
const ANNOUNCEMENT_WAIT_MS = 5000;

/**
 * While a failover is under way, Pulsar can send the next consumer entries from where the last one stopped, and only
 * then rewind and tell it that it is active. Those would overtake the unacked ones, which a cumulative ack would lose.
 */
export class FailoverGate {
  readonly #rewind: () => void;
  readonly #patience: Alarm;
  #active = false;
  #refusedAny = false;

  constructor(clock: Clock, rewind: () => void) {
    this.#rewind = rewind;
    this.#patience = new Alarm(clock, () => this.setActive(true));
  }

  /** Whether the entry that has just arrived is in its turn. If not, it will be fetched again. */
  admit(): boolean {
    if (this.#active) return true;
    this.#refusedAny = true;
    this.#patience.set(ANNOUNCEMENT_WAIT_MS);
    return false;
  }

  setActive(active: boolean): void {
    // The broker's own rewind is not enough: a read that it has begun can undo it, or wait for the next message.
    const mustRewind = active && this.#refusedAny;
    this.#active = active;
    this.#refusedAny = false;
    this.#patience.clear();
    if (mustRewind) this.#rewind();
  }
}
