import { type Clock, TimeoutAlarm } from "@pulsekit/support";

/** Pings at each interval, and gives up on a peer that stays silent for a whole interval after a ping. */
export class KeepAlive {
  readonly #alarm: TimeoutAlarm;
  #awaitingLife = false;

  constructor(clock: Clock, intervalMs: number, peer: { ping(): void; silent(): void }) {
    this.#alarm = new TimeoutAlarm(clock, () => {
      if (this.#awaitingLife) return peer.silent();
      this.#awaitingLife = true;
      this.#alarm.set(intervalMs);
      peer.ping();
    });
    if (intervalMs > 0) this.#alarm.set(intervalMs);
  }

  /** Notes that the peer is alive. Any received bytes count, not only a pong. */
  heard(): void {
    this.#awaitingLife = false;
  }

  stop(): void {
    this.#alarm.clear();
  }
}
