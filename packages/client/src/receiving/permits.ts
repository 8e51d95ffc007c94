/** How much of the previous estimate of a message's size survives each entry. */
const SIZE_DECAY = 0.9;

export interface Window {
  /** The most messages that may be queued or on their way. */
  messages(): number;
  bytes(): number;
}

/**
 * Flow control for one partition. It keeps what is queued plus what the broker may still send within a window, and tops
 * up when half is free. Whatever arrives and is not queued is thereby refunded, so no path can leak a permit.
 */
export class Permits {
  /** While true, no more are granted. */
  withheld = false;
  readonly #window: Window;
  readonly #grant: (permits: number) => void;
  /** Negative when a batch was larger than what the broker had left. */
  #outstanding = 0;
  #held = 0;
  #messageBytes = 0;
  #maxMessageSize = 1;
  #open = false;
  /** Releases that can pass before a top-up could be due, which spares most messages the arithmetic. */
  #slack = 0;

  constructor(window: Window, grant: (permits: number) => void) {
    this.#window = window;
    this.#grant = grant;
  }

  /** Whether the broker may send nothing more for now. */
  get exhausted(): boolean {
    return this.#outstanding <= 0;
  }

  /** Permits start from zero on each attachment. Until a message has come, each is taken to be as large as can be. */
  attach(maxMessageSize: number): void {
    this.#outstanding = 0;
    this.#maxMessageSize = maxMessageSize;
    this.#open = true;
  }

  detach(): void {
    this.#open = false;
  }

  /** `cost` is what the broker charged for an entry; if that cannot be told, it may have been everything. */
  arrived(cost: number | undefined, bytesPerMessage: number): void {
    this.#outstanding = cost === undefined ? Math.min(0, this.#outstanding - 1) : this.#outstanding - cost;
    this.sized(bytesPerMessage);
  }

  sized(bytesPerMessage: number): void {
    this.#messageBytes = Math.max(1, bytesPerMessage, this.#messageBytes * SIZE_DECAY);
  }

  hold(count: number): void {
    this.#held += count;
  }

  release(count: number): void {
    this.#held -= count;
    this.#slack -= count;
    if (this.#slack <= 0) this.topUp();
  }

  topUp(): void {
    if (!this.#open || this.withheld) return;
    const size = Math.min(
      this.#window.messages(),
      Math.max(1, Math.floor(this.#window.bytes() / (this.#messageBytes || this.#maxMessageSize))),
    );
    const free = size - this.#outstanding - this.#held;
    const threshold = Math.max(1, Math.ceil(size / 2));
    this.#slack = threshold - free;
    if (size === 0 || free < threshold) return;
    this.#outstanding += free;
    this.#slack = threshold;
    this.#grant(free);
  }

  /** One more permit if the broker has none, whatever is queued. It lets a chunked message finish before a close. */
  trickle(): void {
    if (!this.#open || this.#outstanding > 0) return;
    this.#grant(1 - this.#outstanding);
    this.#outstanding = 1;
  }
}
