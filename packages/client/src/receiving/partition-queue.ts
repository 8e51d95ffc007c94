import type { Claim, Inbox, Source } from "./inbox.ts";
import type { Held } from "./permits.ts";
import type { InboundMessage } from "./received-message.ts";

/** Whoever fills the queue. */
export interface Supplier {
  /** One message has left the queue. */
  released(): void;
  /** Any amount of room may have come free. */
  topUp(): void;
}

interface QueueOptions {
  /**
   * How many messages in a row may wait for their key without counting against the queue's size. They still count
   * against its bytes. The count restarts at a message that does not have to wait. If this option is absent, every
   * waiting message counts against the size.
   */
  readonly readPastBusyKeys?: number | undefined;
  readonly handedOut?: ((message: InboundMessage) => void) | undefined;
}

/**
 * Counts one partition's messages from their decoding until the application has them. It outlives an attachment, because
 * a reader keeps its queued messages across a reconnect.
 */
export class PartitionQueue implements Source, Held {
  generation = 0;
  supplier: Supplier | undefined;
  readonly #inbox: Inbox;
  readonly #readPast: number | undefined;
  readonly #handedOut: QueueOptions["handedOut"];
  #messages = 0;
  #bytes = 0;
  #waitingForKey = 0;
  /** How many of the messages that wait for their key count only by their bytes, so that other keys can continue. */
  #uncounted = 0;
  #waitedSinceFreeKey = 0;

  constructor(inbox: Inbox, { readPastBusyKeys, handedOut }: QueueOptions = {}) {
    this.#inbox = inbox;
    this.#readPast = readPastBusyKeys;
    this.#handedOut = handedOut;
  }

  get size(): number {
    return this.#messages;
  }

  get counted(): number {
    return this.#messages - this.#uncounted;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get waitingForKey(): number {
    return this.#waitingForKey;
  }

  add(messages: readonly InboundMessage[], bytesEach: number): void {
    if (messages.length === 0) return;
    this.#count(messages.length, bytesEach);
    this.#inbox.add(this, messages, bytesEach);
  }

  /**
   * Counts messages that wait elsewhere as queued, until the returned function is called. That function returns false
   * if the messages have been withdrawn meanwhile.
   */
  reserve(count: number, bytesEach: number): () => boolean {
    const { generation } = this;
    this.#count(count, bytesEach);
    return () => {
      if (generation !== this.generation) return false;
      this.#count(-count, bytesEach);
      return true;
    };
  }

  /** Counts a message that has been handed out as queued again. */
  claimAgain(message: InboundMessage, bytes: number): Claim {
    this.#count(1, bytes);
    return { message, source: this, generation: this.generation, bytes };
  }

  handedOut(message: InboundMessage, bytes: number): void {
    this.#count(-1, bytes);
    this.#handedOut?.(message);
    this.supplier?.released();
  }

  startedWaiting(): void {
    this.#waitingForKey++;
    if (++this.#waitedSinceFreeKey > (this.#readPast ?? 0)) return;
    this.#uncounted++;
    this.supplier?.released();
  }

  stoppedWaiting(): void {
    this.#waitingForKey--;
    this.#uncounted = Math.min(this.#uncounted, this.#waitingForKey);
  }

  /** Fetching past the busy keys has found a message that can start, so the consumer may fetch past them again. */
  foundFreeKey(): void {
    this.#waitedSinceFreeKey = 0;
    if (this.#readPast === undefined || this.#uncounted === this.#waitingForKey) return;
    this.#uncounted = this.#waitingForKey;
    this.supplier?.topUp();
  }

  /** Takes this partition's messages back, from the inbox and from wherever else they wait. */
  withdraw(): void {
    this.generation++;
    if (this.#messages > 0) this.#inbox.withdraw(this);
    this.#messages = this.#bytes = this.#waitingForKey = this.#uncounted = this.#waitedSinceFreeKey = 0;
  }

  #count(messages: number, bytesEach: number): void {
    this.#messages += messages;
    this.#bytes += messages * bytesEach;
  }
}
