import { Alarm, type Cancel, type Clock, Condition, Deque, noop, onAbort } from "@pulsekit/support";
import { InboundMessage } from "./received-message.ts";

/** A receive loop over a full inbox would block the event loop. So after this many receives, one of them yields. */
const RECEIVES_PER_TURN = 8192;

/** The partition that a message came from. */
export interface Source {
  /** Rises whenever its queued messages are withdrawn. */
  readonly generation: number;
  handedOut(message: InboundMessage, bytes: number): void;
  /** A claimed message waits for an earlier one of its key. */
  startedWaiting(): void;
  stoppedWaiting(): void;
  /** A claimed message did not have to wait. */
  foundFreeKey(): void;
}

/** Messages of one entry. */
interface QueuedEntry {
  readonly source: Source;
  readonly generation: number;
  readonly messages: readonly InboundMessage[];
  /** The memory that each of them holds. */
  readonly bytes: number;
  next: number;
}

/** A message that has left the queue but still counts as queued, until `handOut` or `putBack`. */
export interface Claim {
  readonly message: InboundMessage;
  readonly source: Source;
  readonly generation: number;
  readonly bytes: number;
}

/** Whether the message of a claim has been withdrawn since. */
export function isWithdrawn({ source, generation }: Claim): boolean {
  return generation !== source.generation;
}

interface Receiver {
  resolve(message: InboundMessage): void;
  reject(reason: unknown): void;
  forgetSignal: Cancel;
}

/** A consumer's single queue, in order of arrival, and the callers that wait on it. Permits limit its size. */
export class Inbox {
  readonly #entries = new Deque<QueuedEntry>();
  readonly #receivers = new Set<Receiver>();
  readonly #arrival = new Condition();
  readonly #nextTurn: Alarm;
  readonly #demandRose: () => void;
  readonly #handedOut: (message: InboundMessage) => void;
  readonly #capacity: number;
  /** The attachments that have entries to decode, in the order in which they found the inbox full. */
  readonly #waitingForRoom = new Set<() => void>();
  #isRefillDue = false;
  #size = 0;
  #receivesThisTurn = 0;
  #ended: { reason: unknown } | undefined;

  /** No more entries are decoded while `capacity` messages are ready. */
  constructor(clock: Clock, capacity: number, demandRose: () => void, handedOut: (message: InboundMessage) => void) {
    this.#capacity = capacity;
    this.#demandRose = demandRose;
    this.#handedOut = handedOut;
    this.#nextTurn = new Alarm(clock, () => this.#serve());
  }

  get size(): number {
    return this.#size;
  }

  /** How many callers are waiting for a message. */
  get demand(): number {
    return this.#receivers.size + this.#arrival.waiting;
  }

  /** When the oldest queued message became deliverable, or infinity. */
  get oldestTime(): number {
    let oldest = Infinity;
    for (let index = 0; index < this.#entries.length; index++) {
      const { messages, next } = this.#entries.at(index) as QueuedEntry;
      oldest = Math.min(oldest, InboundMessage.deliverableAt(messages[next] as InboundMessage));
    }
    return oldest;
  }

  get hasRoom(): boolean {
    return this.#size < this.#capacity;
  }

  /** Calls `refill` once there is room, and never from within this call. */
  whenRoom(refill: () => void): void {
    this.#waitingForRoom.add(refill);
    this.#refillSoon();
  }

  throwIfEnded(): void {
    if (this.#ended) throw this.#ended.reason;
  }

  add(source: Source, messages: readonly InboundMessage[], bytes: number): void {
    if (this.#ended) return;
    this.#entries.push({ source, generation: source.generation, messages, bytes, next: 0 });
    this.#size += messages.length;
    this.#serve();
  }

  /** Drops what is queued from `source`. */
  withdraw(source: Source): void {
    for (const entry of this.#entries.remove((each) => each.source === source))
      this.#size -= entry.messages.length - entry.next;
    this.#refillSoon();
  }

  /** The size of the next message's payload. */
  peekBytes(): number | undefined {
    const entry = this.#first();
    return entry?.messages[entry.next]?.data.length;
  }

  take(): InboundMessage | undefined {
    const entry = this.#first();
    if (!entry) return undefined;
    const message = this.#advance(entry);
    entry.source.handedOut(message, entry.bytes);
    this.#handedOut(message);
    return message;
  }

  /** Takes a message for a caller that would otherwise call `receive`, unless that caller has to wait. */
  takeInTurn(): InboundMessage | undefined {
    if (this.#size === 0 || this.#receivers.size > 0 || ++this.#receivesThisTurn >= RECEIVES_PER_TURN) return undefined;
    return this.take();
  }

  receive(signal: AbortSignal | undefined): Promise<InboundMessage> {
    const message = signal?.aborted ? undefined : this.takeInTurn();
    return message ? Promise.resolve(message) : this.#waitForMessage(signal);
  }

  #waitForMessage(signal: AbortSignal | undefined): Promise<InboundMessage> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.throwIfEnded();
      const receiver: Receiver = { resolve, reject, forgetSignal: noop };
      this.#receivesThisTurn = 0;
      this.#receivers.add(receiver);
      receiver.forgetSignal = onAbort(signal, (reason) => {
        this.#receivers.delete(receiver);
        reject(reason);
      });
      if (this.#size > 0) this.#nextTurn.set(0);
      else this.#demandRose();
    });
  }

  /** Resolves when a message has been queued. Someone else may take it first. */
  async arrival(signal: AbortSignal | undefined): Promise<void> {
    this.throwIfEnded();
    const arrived = this.#arrival.changed(signal);
    this.#demandRose();
    await arrived;
    this.throwIfEnded();
  }

  claim(): Claim | undefined {
    const entry = this.#first();
    return (
      entry && { message: this.#advance(entry), source: entry.source, generation: entry.generation, bytes: entry.bytes }
    );
  }

  /** The claim must not have been withdrawn. */
  handOut({ message, source, bytes }: Claim): void {
    source.handedOut(message, bytes);
    this.#handedOut(message);
  }

  putBack(claims: readonly Claim[]): void {
    for (const { message, source, generation, bytes } of claims.toReversed()) {
      if (generation !== source.generation || this.#ended) continue;
      this.#entries.unshift({ source, generation, messages: [message], bytes, next: 0 });
      this.#size++;
    }
    this.#serve();
  }

  /** Rejects every wait, now and later. What was queued is not acked, so the broker delivers it again. */
  end(reason: unknown): void {
    this.#ended ??= { reason };
    this.#entries.remove();
    this.#size = 0;
    this.#nextTurn.clear();
    for (const receiver of this.#receivers) {
      receiver.forgetSignal();
      receiver.reject(reason);
    }
    this.#receivers.clear();
    this.#arrival.notify();
    this.#refillSoon();
  }

  /** Refills an empty inbox at once, because a caller that never awaits would not let a scheduled refill run. */
  #first(): QueuedEntry | undefined {
    if (this.#size === 0 && this.#waitingForRoom.size > 0) this.#refill();
    return this.#entries.at(0);
  }

  #refillSoon(): void {
    if (this.#waitingForRoom.size === 0 || this.#isRefillDue || this.#size > this.#capacity / 2) return;
    this.#isRefillDue = true;
    void Promise.resolve().then(() => {
      this.#isRefillDue = false;
      this.#refill();
    });
  }

  #refill(): void {
    for (const refill of [...this.#waitingForRoom]) {
      if (!this.hasRoom) return;
      this.#waitingForRoom.delete(refill);
      refill();
    }
  }

  #advance(entry: QueuedEntry): InboundMessage {
    const message = entry.messages[entry.next++] as InboundMessage;
    if (entry.next === entry.messages.length) this.#entries.shift();
    this.#size--;
    if (this.#waitingForRoom.size > 0) this.#refillSoon();
    return message;
  }

  #serve(): void {
    if (this.#receivers.size > 0) {
      for (const receiver of this.#receivers) {
        if (this.#size === 0) break;
        this.#receivers.delete(receiver);
        receiver.forgetSignal();
        receiver.resolve(this.take() as InboundMessage);
      }
    }
    if (this.#size > 0) this.#arrival.notify();
  }
}
