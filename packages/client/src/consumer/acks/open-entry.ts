import { type AckSet, createAckSet, isUnacked, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";

/** Queued, or with the application. */
export const DELIVERED = 0;
/** Inside a handler of `run`, which is sure to ack or nack it. */
export const RUNNING = 1;
/** Waiting for its nack delay to pass. */
export const NACKED = 2;
/** Asked for again after a nack or an ack timeout. */
export const FAILED = 3;
/** Due to come again through no fault of its own, or never seen here. */
export const RETURNED = 4;
export const ACKED = 5;
/**
 * Left out by the broker's ack set. That is not proof of an ack: an open transaction may hold the member, and give it
 * back. So we never ack it ourselves.
 */
export const MASKED = 6;

export type MemberState =
  typeof DELIVERED | typeof RUNNING | typeof NACKED | typeof FAILED | typeof RETURNED | typeof ACKED | typeof MASKED;

/** An entry that is not wholly acked yet, member by member. A plain or chunked message is its only member. */
export class OpenEntry {
  id: MessageIdAdv;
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

  constructor(id: MessageIdAdv, size: number, state: MemberState) {
    this.id = id;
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

  mask(ackSet: AckSet): void {
    for (let index = 0; index < this.states.length; index++) if (!isUnacked(ackSet, index)) this.states[index] = MASKED;
  }

  ackSet(): AckSet {
    return createAckSet(this.states.length, (index) => this.states[index] !== ACKED);
  }

  replaceStates(matches: (state: MemberState) => boolean, next: MemberState): void {
    for (const [index, state] of this.states.entries()) if (matches(state)) this.states[index] = next;
  }

  /**
   * The entry has come again. Gives each member's redelivery count, or -1 for one that must not be handed over again:
   * a nack brings back a whole entry, but concerns one member. With `keepDelivered`, members that the application
   * still holds are left out too.
   */
  redeliver(id: MessageId, brokerCount: number, keepDelivered: boolean): number[] {
    const rise = Math.max(0, brokerCount - this.brokerCount);
    const counts = this.states.map((_, index) => this.countOf(index));
    this.id = id;
    this.counts = counts;
    this.brokerCount = brokerCount;
    return this.states.map((state, index) => {
      if (state === ACKED || state === RUNNING || state === NACKED || (state === DELIVERED && keepDelivered)) return -1;
      if (id.ackSet && !isUnacked(id.ackSet, index)) {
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
