import { Alarm, type Cancel, type Clock, Condition, Deque, noop, onAbort } from "@pulsekit/support";
import type { InboundMessage } from "./received-message.ts";

/** A receive loop over a full inbox would never let the event loop turn. After this many, one receive waits for it to. */
const RECEIVES_PER_TURN = 8192;

/** The partition that a message came from. */
export interface Source {
  /** Rises whenever its queued messages are withdrawn. */
  readonly generation: number;
  handedOut(message: InboundMessage): void;
}

/** Messages of one entry. */
interface Run {
  readonly source: Source;
  readonly generation: number;
  readonly messages: readonly InboundMessage[];
  next: number;
}

/** A message that has left the queue but still counts as queued, until `handOut` or `putBack`. */
export interface Claim {
  readonly message: InboundMessage;
  readonly source: Source;
  readonly generation: number;
}

interface Receiver {
  resolve(message: InboundMessage): void;
  reject(reason: unknown): void;
  forgetSignal: Cancel;
}

/** A consumer's one queue, in order of arrival, and those who wait on it. The partitions' permits bound it. */
export class Inbox {
  readonly #runs = new Deque<Run>();
  readonly #receivers = new Set<Receiver>();
  readonly #arrival = new Condition();
  readonly #nextTurn: Alarm;
  readonly #demandRose: () => void;
  readonly #handedOut: (message: InboundMessage) => void;
  #size = 0;
  #receivesThisTurn = 0;
  #ended: { reason: unknown } | undefined;

  constructor(clock: Clock, demandRose: () => void, handedOut: (message: InboundMessage) => void) {
    this.#demandRose = demandRose;
    this.#handedOut = handedOut;
    this.#nextTurn = new Alarm(clock, () => this.#serve());
  }

  get size(): number {
    return this.#size;
  }

  /** How many are waiting for a message. */
  get demand(): number {
    return this.#receivers.size + this.#arrival.waiting;
  }

  throwIfEnded(): void {
    if (this.#ended) throw this.#ended.reason;
  }

  add(source: Source, messages: readonly InboundMessage[]): void {
    if (this.#ended) return;
    this.#runs.push({ source, generation: source.generation, messages, next: 0 });
    this.#size += messages.length;
    this.#serve();
  }

  /** Drops what is queued from `source`. */
  withdraw(source: Source): void {
    for (const run of this.#runs.remove((each) => each.source === source)) this.#size -= run.messages.length - run.next;
  }

  /** The size of the next message's payload. */
  peekBytes(): number | undefined {
    const run = this.#runs.at(0);
    return run?.messages[run.next]?.data.length;
  }

  take(): InboundMessage | undefined {
    const run = this.#runs.at(0);
    if (!run) return undefined;
    const message = this.#advance(run);
    run.source.handedOut(message);
    this.#handedOut(message);
    return message;
  }

  receive(signal: AbortSignal | undefined): Promise<InboundMessage> {
    if (
      this.#size > 0 &&
      this.#receivers.size === 0 &&
      !signal?.aborted &&
      ++this.#receivesThisTurn < RECEIVES_PER_TURN
    ) {
      return Promise.resolve(this.take() as InboundMessage);
    }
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
    const run = this.#runs.at(0);
    return run && { message: this.#advance(run), source: run.source, generation: run.generation };
  }

  /** False if the message has been withdrawn since it was claimed. */
  handOut({ message, source, generation }: Claim): boolean {
    if (generation !== source.generation) return false;
    source.handedOut(message);
    this.#handedOut(message);
    return true;
  }

  putBack(claims: readonly Claim[]): void {
    for (const { message, source, generation } of claims.toReversed()) {
      if (generation !== source.generation || this.#ended) continue;
      this.#runs.unshift({ source, generation, messages: [message], next: 0 });
      this.#size++;
    }
    this.#serve();
  }

  /** Rejects every wait, now and later. What was queued is not acked, so the broker delivers it again. */
  end(reason: unknown): void {
    this.#ended ??= { reason };
    this.#runs.remove();
    this.#size = 0;
    this.#nextTurn.clear();
    for (const receiver of this.#receivers) {
      receiver.forgetSignal();
      receiver.reject(reason);
    }
    this.#receivers.clear();
    this.#arrival.notify();
  }

  #advance(run: Run): InboundMessage {
    const message = run.messages[run.next++] as InboundMessage;
    if (run.next === run.messages.length) this.#runs.shift();
    this.#size--;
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
