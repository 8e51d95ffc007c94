/** How much of the previous estimate of a size survives each entry. */
const SIZE_DECAY = 0.9;

/** One partition's part of the receiver queue. */
export interface Window {
  /** The most messages that may be queued or on their way. */
  messages(): number;
  bytes(): number;
}

/** What is queued of one partition. */
export interface Held {
  /** The messages that count against the window's number. */
  readonly counted: number;
  readonly bytes: number;
}

/**
 * Flow control for one attachment. It keeps the queued messages plus the unused permits within a window, and grants
 * more permits when half of the window is free. An entry that arrives and is not queued frees its room automatically,
 * so no code path can leak a permit.
 */
export class Permits {
  /** While true, no more are granted. */
  withheld = false;
  /**
   * Whether no other consumer shares the subscription. A large batch can leave the broker's permits below zero, and a
   * grant that does not bring them above zero lets it send nothing. A lone consumer delays such a grant until it does.
   */
  isAlone = false;
  readonly #window: Window;
  readonly #held: Held;
  readonly #firstGuessBytes: number;
  readonly #grant: (permits: number) => void;
  /** Negative when a batch was larger than what the broker had left. */
  #outstanding = 0;
  #messageBytes = 0;
  #entryBytes = 0;
  /** How many messages can leave the queue before a top-up could be due. Until then, the calculation is skipped. */
  #slack = 0;

  /** Until a message has come, each is taken to have `firstGuessBytes`. */
  constructor(window: Window, held: Held, firstGuessBytes: number, grant: (permits: number) => void) {
    this.#window = window;
    this.#held = held;
    this.#firstGuessBytes = firstGuessBytes;
    this.#grant = grant;
  }

  /** Whether the broker may send nothing more for now. */
  get exhausted(): boolean {
    return this.#outstanding <= 0;
  }

  /** How many more messages the queue has room for, whatever the broker may still send. */
  get room(): number {
    const { counted, bytes } = this.#held;
    const byBytes = Math.floor((this.#window.bytes() - bytes) / this.#expectedBytes);
    // An empty queue takes one message of any size.
    return Math.min(this.#window.messages() - counted, bytes > 0 ? byBytes : Math.max(1, byBytes));
  }

  /** `cost` is the number of permits that an entry used. If it is unknown, assume that the entry used them all. */
  charge(cost: number | undefined): void {
    this.#outstanding = cost === undefined ? Math.min(0, this.#outstanding - 1) : this.#outstanding - cost;
  }

  /** Notes the size of an entry, and what each of its messages holds in memory. */
  sized(entryBytes: number, messageBytes: number): void {
    this.#entryBytes = Math.max(1, entryBytes, this.#entryBytes * SIZE_DECAY);
    this.#messageBytes = Math.max(1, messageBytes, this.#messageBytes * SIZE_DECAY);
  }

  /** Notes that a message has left the queue, and says whether a top-up may be due. */
  released(): boolean {
    return --this.#slack <= 0;
  }

  /** Makes `released` return true for every message, until the next top-up. */
  expectRoom(): void {
    this.#slack = 0;
  }

  topUp(): void {
    if (this.withheld) return;
    const bytes = this.#window.bytes();
    const size = Math.min(this.#window.messages(), Math.max(1, Math.floor(bytes / this.#expectedBytes)));
    const threshold = Math.max(1, Math.ceil(size / 2));
    const free = this.room - this.#outstanding;
    // The broker reads an entry for each permit, however many messages a batch holds.
    const mostEntries = Math.max(1, Math.floor(bytes / (this.#entryBytes || this.#firstGuessBytes)));
    const count = Math.min(free, mostEntries - this.#outstanding);
    const isOfUse = !this.isAlone || this.#outstanding + count > 0;
    const isDue = size > 0 && isOfUse && free >= threshold && count >= Math.min(threshold, Math.ceil(mostEntries / 2));
    // The queued messages may be larger than the estimate, so each that leaves may make room for many.
    this.#slack = Math.min(isDue ? threshold : threshold - free, Math.ceil(this.#held.counted / 2));
    if (!isDue) return;
    this.#outstanding += count;
    this.#grant(count);
  }

  /** If the broker has no permits, grants enough for one more entry, however full the queue is. */
  trickle(): void {
    if (this.#outstanding > 0) return;
    this.#grant(1 - this.#outstanding);
    this.#outstanding = 1;
  }

  get #expectedBytes(): number {
    return this.#messageBytes || this.#firstGuessBytes;
  }
}
