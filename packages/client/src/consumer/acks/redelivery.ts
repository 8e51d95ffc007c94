import type { MessageIdAdv } from "@pulsekit/messageid";
import { type Clock, TimerWheel } from "@pulsekit/support";
import type { RedeliverySettings } from "../options.ts";
import { DELIVERED, FAILED, NACKED, type OpenEntry, RUNNING } from "./open-entry.ts";

const NEVER = Number.POSITIVE_INFINITY;

/** Nack delays and ack timeouts. The broker has neither: both are client timers that end in a redelivery request. */
export class Redelivery {
  readonly #settings: RedeliverySettings;
  readonly #clock: Clock;
  readonly #request: (entries: OpenEntry[]) => void;
  readonly #beforeJudging: () => void;
  readonly #wheel: TimerWheel<OpenEntry>;

  /** `beforeJudging` lets the owner apply the acks that it has only noted so far. */
  constructor(
    settings: RedeliverySettings,
    clock: Clock,
    beforeJudging: () => void,
    request: (entries: OpenEntry[]) => void,
  ) {
    this.#settings = settings;
    this.#clock = clock;
    this.#beforeJudging = beforeJudging;
    this.#request = request;
    this.#wheel = new TimerWheel(clock, (entries) => this.#wake(entries));
  }

  nack(entry: OpenEntry, id: MessageIdAdv): void {
    const { nackDelayMs, nackBackoff } = this.#settings;
    for (const index of membersOf(entry, id)) {
      if (!entry.markNacked(index)) continue;
      const grown =
        nackBackoff && nackDelayMs > 0 ? nackDelayMs * nackBackoff.multiplier ** entry.countOf(index) : nackDelayMs;
      this.#schedule(entry, index, Math.min(grown, Math.max(nackDelayMs, nackBackoff?.maxDelayMs ?? 0)));
    }
  }

  startAckTimeout(entry: OpenEntry, index: number): void {
    this.#schedule(entry, index, this.#settings.ackTimeoutMs);
  }

  stopAckTimeout(entry: OpenEntry, index: number): void {
    if (entry.dueAt && entry.states[index] !== NACKED) entry.dueAt[index] = NEVER;
  }

  forget(entry: OpenEntry): void {
    this.#wheel.delete(entry);
  }

  /** Stops every timer, for when the broker is about to deliver everything again anyway. */
  clear(): void {
    for (const entry of this.#wheel.clear()) {
      entry.dueAt = undefined;
      entry.replaceStates((state) => state === NACKED, FAILED);
    }
  }

  #schedule(entry: OpenEntry, index: number, delayMs: number): void {
    const dueAt = this.#clock.now() + delayMs;
    (entry.dueAt ??= entry.states.map(() => NEVER))[index] = dueAt;
    this.#wheel.add(entry, dueAt);
  }

  #wake(entries: OpenEntry[]): void {
    this.#beforeJudging();
    const due = entries.filter((entry) => this.#failDueMembers(entry));
    if (due.length > 0) this.#request(due);
  }

  #failDueMembers(entry: OpenEntry): boolean {
    const { states, dueAt = [] } = entry;
    const now = this.#clock.now();
    let failed = false;
    let next = NEVER;
    for (const [index, time] of dueAt.entries()) {
      if (states[index] !== NACKED && states[index] !== DELIVERED && states[index] !== RUNNING) continue;
      if (time > now) next = Math.min(next, time);
      else {
        entry.mayRepeat ||= states[index] === RUNNING;
        states[index] = FAILED;
        dueAt[index] = NEVER;
        failed = true;
      }
    }
    if (next < NEVER) this.#wheel.add(entry, next);
    return failed;
  }
}

export function membersOf(entry: OpenEntry, id: MessageIdAdv): Iterable<number> {
  const index = id.batchIndex ?? -1;
  return index >= 0 ? [index] : entry.states.keys();
}
