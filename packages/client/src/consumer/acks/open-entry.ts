import { type AckSet, createAckSet, isUnacked, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Position } from "@pulsekit/proto";

/** Queued, or with the application. */
export const DELIVERED = 0;
/** Taken by `run`, which is sure to ack it, nack it or put it back. */
export const RUNNING = 1;
/** Waiting for its nack delay to pass. */
export const NACKED = 2;
/** Asked for again after a nack or an ack timeout. */
export const FAILED = 3;
/** Due to be redelivered although it has not failed, or never delivered here. */
export const RETURNED = 4;
export const ACKED = 5;
/**
 * Left out by the broker's ack set. That does not prove an ack: an open transaction may hold the member and then abort.
 * So the client never acks such a member on its own.
 */
export const MASKED = 6;
/** Acked in a transaction that is still open. It comes again only if the broker sends it. */
export const IN_TRANSACTION = 7;

export type MemberState =
  | typeof DELIVERED
  | typeof RUNNING
  | typeof NACKED
  | typeof FAILED
  | typeof RETURNED
  | typeof ACKED
  | typeof MASKED
  | typeof IN_TRANSACTION;

/**
 * How an entry is redelivered: alone on shared and key-shared subscriptions, and otherwise with every unacked entry,
 * either by the broker ("rewound") or from memory.
 */
export type Redelivered = "alone" | "rewound" | "from-memory";

/** The state of each member of an entry that is not wholly acked. An entry that is not a batch has one member. */
export class OpenEntry {
  id: MessageIdAdv;
  /** The position that an ack of the whole entry sends. */
  readonly position: Position;
  readonly states: MemberState[];
  unacked: number;
  /** The redelivery count that the broker last gave. It counts for the whole entry, and only on shared types. */
  brokerCount = 0;
  /** Each member's own redelivery count, once the entry has come twice. */
  counts: number[] | undefined;
  /** When each member's nack delay or ack timeout ends. */
  dueAt: number[] | undefined;
  /** Whether it has acks that have not been sent. */
  dirty = false;
  /** Whether a member that a run took may also be on its way a second time, as after an ack timeout. */
  mayRepeat = false;
  /** Whether the broker has taken the entry back and has not sent it again. Another consumer may have it now. */
  isTakenBack = false;

  constructor(id: MessageIdAdv, position: Position, size: number, state: MemberState) {
    this.id = id;
    this.position = position;
    this.states = size === 1 ? [state] : new Array<MemberState>(size).fill(state);
    this.unacked = size;
  }

  countOf(index: number): number {
    return this.counts?.[index] ?? this.brokerCount;
  }

  ack(index: number): void {
    if (this.states[index] === ACKED || index >= this.states.length) return;
    this.states[index] = ACKED;
    this.unacked--;
  }

  ackBelow(end: number): void {
    for (let index = Math.min(end, this.states.length) - 1; index >= 0; index--) this.ack(index);
  }

  ackCleared(ackSet: AckSet): void {
    for (let index = 0; index < this.states.length; index++) if (!isUnacked(ackSet, index)) this.ack(index);
  }

  /** Whether nothing is left for us to ack. */
  isDone(): boolean {
    return this.unacked === 0 || this.states.every((state) => state === ACKED || state === MASKED);
  }

  /** Whether a member is waiting to come again. */
  isDue(): boolean {
    return this.states.includes(FAILED) || this.states.includes(RETURNED);
  }

  mask(ackSet: AckSet): void {
    for (let index = 0; index < this.states.length; index++) if (!isUnacked(ackSet, index)) this.states[index] = MASKED;
  }

  ackSet(): AckSet {
    return createAckSet(this.states.length, (index) => this.states[index] !== ACKED);
  }

  /** A handler of `run` or the dead-letter policy has taken the member. */
  markRunning(index: number): void {
    if (this.states[index] === DELIVERED) this.states[index] = RUNNING;
  }

  /** A run has put the member back in the queue. A redelivery that is under way may now deliver it a second time. */
  markQueued(index: number): void {
    if (this.states[index] === RUNNING) this.states[index] = DELIVERED;
    this.mayRepeat = true;
  }

  /** A run has the member again, after the transaction that acked it was aborted. The broker sends it again too. */
  markRunningAgain(index: number): void {
    if (this.states[index] !== ACKED) this.states[index] = RUNNING;
    this.mayRepeat = true;
  }

  /**
   * Returns true if a member that a run took no longer belongs to this consumer. If the broker sends the member again,
   * it is then delivered like any other.
   */
  dropIfTakenBack(index: number): boolean {
    if (this.states[index] === MASKED) return true;
    if (this.isTakenBack && this.states[index] === RUNNING) this.states[index] = RETURNED;
    return this.isTakenBack;
  }

  /** False if the member is acked, or is already due to come again. */
  markNacked(index: number): boolean {
    const state = this.states[index];
    if (state === undefined || state === ACKED || state === NACKED || state === FAILED) return false;
    this.states[index] = NACKED;
    return true;
  }

  /** The broker does not redeliver a member that a transaction acked individually, but does after a cumulative ack. */
  markInTransaction(index: number, cumulative: boolean): void {
    if (this.states[index] !== ACKED) this.states[index] = cumulative ? RETURNED : IN_TRANSACTION;
  }

  /** The transaction that held the member has been aborted. */
  markReturned(index: number): void {
    if (this.states[index] === IN_TRANSACTION) this.states[index] = RETURNED;
  }

  replaceStates(matches: (state: MemberState) => boolean, next: MemberState): void {
    for (const [index, state] of this.states.entries()) if (matches(state)) this.states[index] = next;
  }

  /**
   * Records a redelivery of the entry. Returns each member's redelivery count, or -1 for a member that must not reach
   * the application again: a nack concerns one member, but brings back the whole entry. On shared and key-shared
   * subscriptions, members that the application still holds are left out too.
   */
  redeliver(id: MessageId, brokerCount: number, how: Redelivered): number[] {
    const rise = Math.max(0, brokerCount - this.brokerCount);
    const counts = this.states.map((_, index) => this.countOf(index));
    this.id = id;
    this.counts = counts;
    const wasTakenBack = this.isTakenBack;
    this.brokerCount = brokerCount;
    this.isTakenBack = false;
    return this.states.map((state, index) => {
      const isLeftOut = id.ackSet !== undefined && !isUnacked(id.ackSet, index);
      if (state === RUNNING && wasTakenBack && isLeftOut) this.states[index] = MASKED;
      if (state === ACKED || state === RUNNING || state === NACKED) return -1;
      if ((state === DELIVERED && how === "alone") || (state === IN_TRANSACTION && how === "from-memory")) return -1;
      if (isLeftOut) {
        this.states[index] = MASKED;
        return -1;
      }
      counts[index] = (counts[index] ?? 0) + Math.max(rise, state === FAILED ? 1 : 0);
      this.states[index] = DELIVERED;
      if (this.dueAt) this.dueAt[index] = Number.POSITIVE_INFINITY;
      return counts[index];
    });
  }
}
