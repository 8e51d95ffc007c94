const MINUTE_MS = 60_000;

/** Messages and bytes a second. */
export interface Rate {
  readonly messages: number;
  readonly bytes: number;
}

const IDLE: Rate = { messages: 0, bytes: 0 };

/** Counts traffic. As in Pulsar, its rate is that of the last whole minute. It needs no timer. */
export class Meter {
  messages = 0;
  bytes = 0;
  /** The time of the last `add`, or 0. */
  lastAt = 0;
  #minute = 0;
  #messagesBeforeMinute = 0;
  #bytesBeforeMinute = 0;
  #rate = IDLE;

  add(now: number, messages: number, bytes = 0): void {
    this.#advance(now);
    this.messages += messages;
    this.bytes += bytes;
    this.lastAt = now;
  }

  rate(now: number): Rate {
    this.#advance(now);
    return this.#rate;
  }

  #advance(now: number): void {
    const minute = Math.floor(now / MINUTE_MS);
    if (minute === this.#minute) return;
    const messages = (this.messages - this.#messagesBeforeMinute) / 60;
    const bytes = (this.bytes - this.#bytesBeforeMinute) / 60;
    this.#rate = minute === this.#minute + 1 && messages > 0 ? { messages, bytes } : IDLE;
    this.#minute = minute;
    this.#messagesBeforeMinute = this.messages;
    this.#bytesBeforeMinute = this.bytes;
  }
}
