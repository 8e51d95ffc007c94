import { Alarm, type Clock } from "@pulsekit/support";

/** Pings at each interval, and gives up on a peer that stays silent for a whole interval after a ping. */
export class KeepAlive {
  readonly #alarm: Alarm;
  readonly #verdict: Alarm;
  #awaitingLife = false;

  constructor(clock: Clock, intervalMs: number, peer: { ping(): void; silent(): void }) {
    // If our own event loop was blocked, the answer may be waiting unread: let one turn of I/O pass before judging.
    this.#verdict = new Alarm(clock, () => (this.#awaitingLife ? peer.silent() : this.#alarm.set(0)));
    this.#alarm = new Alarm(clock, () => {
      if (this.#awaitingLife) return this.#verdict.set(0);
      this.#awaitingLife = true;
      this.#alarm.set(intervalMs);
      peer.ping();
    });
    if (intervalMs > 0) this.#alarm.set(intervalMs);
  }

  /** Any bytes count, not only a pong. */
  heard(): void {
    this.#awaitingLife = false;
  }

  stop(): void {
    this.#alarm.clear();
    this.#verdict.clear();
  }
}
