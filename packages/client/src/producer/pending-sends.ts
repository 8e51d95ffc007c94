import type { Int64, Position } from "@pulsekit/proto";
import { type Clock, Deque, TimeoutAlarm } from "@pulsekit/support";
import type { PendingMessage } from "./pending-message.ts";
import { entryBytes, type SealedEntry } from "./sealed-entry.ts";

/** A batch, a plain message or a chunked one, from sealing until its last receipt. */
export class PendingSend {
  readonly messages: readonly PendingMessage[];
  readonly entries: readonly SealedEntry[];
  /** Whether the user chose its sequence ids. */
  readonly chosenIds: boolean;
  /** Where each entry is stored, if a receipt has reported that. */
  readonly positions: (Position | undefined)[];
  /** Which entries have a receipt since the send was last written. */
  readonly answered: boolean[];
  unanswered: number;
  /** Whether an earlier write may have stored it, which would explain a "duplicate" answer. */
  resent = false;
  written = false;
  /** How often it has been given to a socket. */
  writes = 0;
  /** Whether a later entry was stored ahead of it. If so, a "duplicate" answer does not prove that it was stored. */
  passedOver = false;
  checksumErrors = 0;
  /** The size of its smallest entry that the topic's size policy has refused, or 0. */
  refusedBytes = 0;
  deadline = 0;

  constructor(messages: readonly PendingMessage[], entries: readonly SealedEntry[], chosenIds: boolean) {
    this.messages = messages;
    this.entries = entries;
    this.chosenIds = chosenIds;
    this.unanswered = entries.length;
    // Made at their final size: an array that grows from empty takes room for seventeen.
    this.positions = entries.map(() => undefined);
    this.answered = entries.map(() => false);
  }

  writeTo(connection: { write(frame: readonly Uint8Array[]): void }): void {
    this.written = true;
    this.writes++;
    for (const { frame } of this.entries) connection.write(frame);
  }
}

interface Outcomes {
  answered(send: PendingSend): void;
  timedOut(): void;
}

/** One partition's sends that await receipts, in sequence order. */
export class PendingSends {
  readonly #sends = new Deque<PendingSend>();
  readonly #timeoutMs: number;
  readonly #outcomes: Outcomes;
  readonly #alarm: TimeoutAlarm;
  /** No pending entry has a lower id. This avoids a search for each late receipt of a send that has timed out. */
  #lowestId: Int64 = 0;

  constructor(clock: Clock, timeoutMs: number, outcomes: Outcomes) {
    this.#timeoutMs = timeoutMs;
    this.#outcomes = outcomes;
    this.#alarm = new TimeoutAlarm(clock, () => this.#checkDeadline());
  }

  get isEmpty(): boolean {
    return this.#sends.length === 0;
  }

  add(send: PendingSend): void {
    const { sequenceId } = send.entries[0] as SealedEntry;
    if (this.#sends.length === 0 || sequenceId < this.#lowestId) this.#lowestId = sequenceId;
    this.#sends.push(send);
    if (this.#timeoutMs === 0) return;
    send.deadline = this.#alarm.now() + this.#timeoutMs;
    this.#alarm.set(this.#timeoutMs);
  }

  /** The sends to write on a new attachment. A chunked one starts again at chunk 0, or its tail would be an orphan. */
  restart(): PendingSend[] {
    // A send that was too large must not be resent unchanged.
    for (const send of this.#sends.toArray()) {
      if (send.refusedBytes === 0) continue;
      send.answered.fill(true);
      send.unanswered = 0;
    }
    this.#settleAnswered();
    const sends = this.#sends.toArray().filter((send) => send.unanswered > 0);
    for (const send of sends) {
      send.resent = send.written;
      send.answered.fill(false);
      send.unanswered = send.entries.length;
    }
    return sends;
  }

  /**
   * `position` is absent for a duplicate. Returns false if an earlier entry still has no receipt, which means that the
   * broker missed it: receipts for stored entries come in order, and only receipts for duplicates may overtake.
   */
  receipt(sequenceId: Int64, position: Position | undefined): boolean {
    if (sequenceId < this.#lowestId) return true;
    const found = position ? this.#findFirst(sequenceId) : this.#findLast((entry) => entry.sequenceId === sequenceId);
    // A receipt for a send that has timed out.
    if (!found) return true;
    const { send, index, passedOver } = found;
    if (position) send.positions[index] = position;
    send.answered[index] = true;
    send.unanswered--;
    if (passedOver) this.#forgetWritesUpTo(send);
    this.#settleAnswered();
    return !passedOver;
  }

  /** Counts a refusal by the topic's size policy as the entry's answer, so that its send is still handled in order. */
  tooLarge(highestSequenceId: Int64): void {
    let found: { send: PendingSend; index: number; bytes: number } | undefined;
    for (let place = 0; place < this.#sends.length; place++) {
      const send = this.#sends.at(place) as PendingSend;
      for (const [index, entry] of send.entries.entries()) {
        if (send.answered[index] || entry.highestSequenceId !== highestSequenceId) continue;
        // Only ids chosen by the user can repeat. If any entry with this id is too large, then the largest one is.
        const bytes = entryBytes(entry);
        if (bytes > (found?.bytes ?? 0)) found = { send, index, bytes };
      }
      if (found && !found.send.chosenIds) break;
    }
    if (!found) return;
    const { send, index, bytes } = found;
    send.refusedBytes = Math.min(send.refusedBytes || bytes, bytes);
    send.answered[index] = true;
    send.unanswered--;
    this.#settleAnswered();
  }

  /** The send that an error is about. */
  find(highestSequenceId: Int64): PendingSend | undefined {
    return this.#findLast(
      (entry) => entry.highestSequenceId === highestSequenceId || entry.sequenceId === highestSequenceId,
    )?.send;
  }

  remove(send: PendingSend): void {
    if (this.#sends.at(0) === send) this.#sends.shift();
    else this.#sends.remove((each) => each === send);
    this.#settleAnswered();
  }

  /** Removes and returns every send that lacks a receipt. The others are settled. */
  clear(): PendingSend[] {
    this.#alarm.clear();
    const unanswered = this.#sends.remove((send) => send.unanswered > 0);
    this.#settleAnswered();
    return unanswered;
  }

  #findFirst(sequenceId: Int64): { send: PendingSend; index: number; passedOver: boolean } | undefined {
    let passedOver = false;
    for (let place = 0; place < this.#sends.length; place++) {
      const send = this.#sends.at(place) as PendingSend;
      for (let index = send.answered.indexOf(false); index >= 0 && index < send.entries.length; index++) {
        if (send.answered[index]) continue;
        if (send.entries[index]?.sequenceId === sequenceId) return { send, index, passedOver };
        passedOver = true;
      }
    }
    return undefined;
  }

  /** Of several entries with the same id, the broker treats the later one as the duplicate. */
  #findLast(
    matches: (entry: SealedEntry) => boolean,
  ): { send: PendingSend; index: number; passedOver: false } | undefined {
    let found: { send: PendingSend; index: number; passedOver: false } | undefined;
    for (let place = 0; place < this.#sends.length; place++) {
      const send = this.#sends.at(place) as PendingSend;
      const index = send.entries.findLastIndex((entry, each) => !send.answered[each] && matches(entry));
      if (index >= 0) found = { send, index, passedOver: false };
      else if (found && send.unanswered > 0) break;
    }
    return found;
  }

  /**
   * Once a later entry is stored, the broker calls a resend of these sends a duplicate even if it never stored them.
   */
  #forgetWritesUpTo(stored: PendingSend): void {
    for (const send of this.#sends.toArray()) {
      send.written = false;
      send.passedOver ||= send.unanswered > 0;
      if (send === stored) return;
    }
  }

  #settleAnswered(): void {
    while (this.#sends.at(0)?.unanswered === 0) this.#outcomes.answered(this.#sends.shift() as PendingSend);
  }

  #checkDeadline(): void {
    const oldest = this.#sends.at(0);
    if (!oldest) return;
    const remainingMs = oldest.deadline - this.#alarm.now();
    if (remainingMs > 0) this.#alarm.set(remainingMs);
    else this.#outcomes.timedOut();
  }
}
