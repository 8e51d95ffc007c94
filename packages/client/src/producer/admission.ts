import type { PulsekitError } from "@pulsekit/contracts";
import { type Cancel, type Clock, Condition, Deque, onAbort, TimeoutAlarm } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import type { MemoryBudget } from "./memory-budget.ts";
import type { WireSettings } from "./options.ts";
import type { PendingMessage } from "./pending-message.ts";
import { becauseOf, noRoomError } from "./send-errors.ts";

/**
 * The memory that a pending message takes besides its payload: its promise, the caller's wait on it, and its
 * bookkeeping.
 */
const MESSAGE_BOOKKEEPING_BYTES = 576;
/**
 * The memory that a pending entry takes besides its messages: its frame's header, the record of its receipts, and slack
 * in Buffer's pool.
 */
const ENTRY_BOOKKEEPING_BYTES = 2048;

/** The partition that a message is bound for. */
export interface Destination {
  /** Why the last attempt to reconnect failed, while the partition is reconnecting. */
  readonly obstacle?: PulsekitError | undefined;
  submit(message: PendingMessage): void;
  /** Rejects a message that was never submitted. */
  refuse(message: PendingMessage, reason: unknown): void;
}

type AdmissionSettings = Pick<WireSettings, "topic" | "maxPendingMessages" | "whenFull" | "sendTimeoutMs">;

interface Waiter {
  readonly message: PendingMessage;
  readonly destination: Destination;
  readonly deadline: number;
  state: "preparing" | "ready" | "gone";
  forgetSignal?: Cancel;
}

export function chargeOf(message: PendingMessage): number {
  return message.payloadSize + message.overhead + MESSAGE_BOOKKEEPING_BYTES;
}

/** Admits a producer's messages in the order of the `send` calls, within the limits on pending messages and memory. */
export class Admission {
  readonly #settings: AdmissionSettings;
  readonly #memory: MemoryBudget;
  readonly #moved = new Condition();
  readonly #waiters = new Deque<Waiter>();
  readonly #alarm: TimeoutAlarm;
  #count = 0;
  #bytes = 0;
  #departures = 0;
  #draining = false;

  constructor(settings: AdmissionSettings, memory: MemoryBudget, clock: Clock) {
    this.#settings = settings;
    this.#memory = memory;
    this.#alarm = new TimeoutAlarm(clock, () => this.#expire());
  }

  /** Sends that have been called and have not settled. */
  get pendingMessages(): number {
    return this.#count + this.#waiters.length;
  }

  get pendingBytes(): number {
    return this.#bytes;
  }

  /** Resolves once every message that is waiting now has been admitted or dismissed. */
  passed(signal: AbortSignal | undefined): Promise<void> {
    const target = this.#departures + this.#waiters.length;
    return this.#moved.until(() => this.#departures >= target, signal);
  }

  /** `preparation` is work that must finish first, such as an asynchronous encoding. The message keeps its place. */
  admit(
    message: PendingMessage,
    destination: Destination,
    preparation: Promise<unknown> | undefined,
    signal: AbortSignal | undefined,
  ): void {
    if (!preparation && this.#waiters.length === 0) {
      if (this.#reserve(message)) return destination.submit(message);
      if (this.#settings.whenFull === "fail") return destination.refuse(message, this.#fullError(destination));
    }
    const waiter: Waiter = {
      message,
      destination,
      deadline: this.#alarm.now() + this.#settings.sendTimeoutMs,
      state: preparation ? "preparing" : "ready",
    };
    const giveUp = (reason: unknown): void => {
      this.#dismiss(waiter, reason);
      this.#drain();
    };
    this.#waiters.push(waiter);
    if (signal) waiter.forgetSignal = onAbort(signal, giveUp);
    preparation?.then(() => {
      if (waiter.state === "preparing") waiter.state = "ready";
      this.#drain();
    }, giveUp);
    if (this.#settings.sendTimeoutMs > 0) this.#alarm.set(this.#settings.sendTimeoutMs);
    if (this.#waiters.length === 1) this.#drain();
  }

  /** Counts the memory of a new entry. Its messages are already admitted, so the cost can only delay later messages. */
  chargeEntry(): void {
    this.#bytes += ENTRY_BOOKKEEPING_BYTES;
    this.#memory.take(ENTRY_BOOKKEEPING_BYTES);
  }

  /**
   * Frees the capacity used by a settled entry, which had `count` messages that were charged `charge` bytes in total.
   */
  release(count: number, charge: number): void {
    const bytes = charge + ENTRY_BOOKKEEPING_BYTES;
    this.#count -= count;
    this.#bytes -= bytes;
    this.#memory.release(bytes);
    if (this.#waiters.length > 0) this.#drain();
  }

  dismissAll(reason: unknown): void {
    for (const waiter of this.#waiters.toArray()) this.#dismiss(waiter, reason);
    this.#drain();
  }

  #reserve(message: PendingMessage): boolean {
    const charge = chargeOf(message);
    if (this.#count >= this.#settings.maxPendingMessages) return false;
    if (!this.#memory.tryReserve(charge, ENTRY_BOOKKEEPING_BYTES, this.#drain)) return false;
    this.#count++;
    this.#bytes += charge;
    return true;
  }

  readonly #drain = (): void => {
    // Submitting can settle a message at once, which frees room and leads back here.
    if (this.#draining) return;
    this.#draining = true;
    let waiter = this.#waiters.at(0);
    for (; waiter && waiter.state !== "preparing"; waiter = this.#waiters.at(0)) {
      if (waiter.state === "ready" && this.#reserve(waiter.message)) {
        waiter.state = "gone";
        waiter.forgetSignal?.();
        waiter.destination.submit(waiter.message);
      } else if (waiter.state === "ready" && this.#settings.whenFull === "wait") break;
      else this.#dismiss(waiter, waiter.state === "ready" ? this.#fullError(waiter.destination) : undefined);
      this.#waiters.shift();
      this.#departures++;
    }
    this.#draining = false;
    if (waiter?.state === "ready" && this.#count < this.#settings.maxPendingMessages) this.#memory.wait(this.#drain);
    else this.#memory.stopWaiting(this.#drain);
    if (!waiter) this.#alarm.clear();
    this.#moved.notify();
  };

  #dismiss(waiter: Waiter, reason: unknown): void {
    if (waiter.state === "gone") return;
    waiter.state = "gone";
    waiter.forgetSignal?.();
    waiter.destination.refuse(waiter.message, reason);
  }

  #expire(): void {
    const { topic, sendTimeoutMs } = this.#settings;
    const now = this.#alarm.now();
    const errors = new Map<Destination, Error>();
    for (let index = 0; index < this.#waiters.length; index++) {
      const waiter = this.#waiters.at(index) as Waiter;
      if (waiter.deadline > now) {
        this.#alarm.set(waiter.deadline - now);
        break;
      }
      const { destination } = waiter;
      if (!errors.has(destination)) errors.set(destination, noRoomError(topic, sendTimeoutMs, destination.obstacle));
      this.#dismiss(waiter, errors.get(destination));
    }
    this.#drain();
  }

  #fullError({ obstacle }: Destination): Error {
    const message = `The send queue of ${this.#settings.topic.fullName} is full. Await earlier sends, or raise maxPendingMessages or memoryLimitBytes`;
    return becauseOf(clientError("QUEUE_FULL", message, { retriable: true }), obstacle);
  }
}
