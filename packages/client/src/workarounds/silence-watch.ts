import { Alarm, type Clock } from "@pulsekit/support";

const SILENCE_MS = 3000;

/**
 * Pulsar can accept a new subscription on a topic that it is just unloading. That one never gets a message or a
 * close, and answers every question as an idle topic would. So an attachment that brings nothing is renewed, once.
 */
export class SilenceWatch {
  readonly #alarm: Alarm;
  #suspect = false;
  #renewing = false;

  constructor(clock: Clock, renew: () => void) {
    this.#alarm = new Alarm(clock, () => {
      this.#renewing = true;
      renew();
    });
  }

  attached(): void {
    this.#suspect = !this.#renewing;
    this.#renewing = false;
  }

  /** Silence means nothing until the broker has permits. */
  granted(): void {
    if (this.#suspect) this.#alarm.set(SILENCE_MS);
  }

  /** The attachment has shown life, or is gone. */
  stop(): void {
    this.#suspect = false;
    this.#alarm.clear();
  }
}
