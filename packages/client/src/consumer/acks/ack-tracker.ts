import { compareEntries, earliestMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Position } from "@pulsekit/proto";
import { positionOf, positionsOf, startOf } from "../../ids.ts";
import { MAX_POSITIONS_PER_COMMAND } from "../../limits.ts";
import { EntryMap } from "./entry-map.ts";
import { DELIVERED, OpenEntry, RETURNED, type Redelivered } from "./open-entry.ts";

/**
 * Bounds the memory of a consumer that never acks. At the limit, the older half of the entries is forgotten, and stays
 * unacked.
 */
const MAX_TRACKED_ENTRIES = 500_000;
const MAX_TRACKED_MEMBERS = 8_000_000;
const MAX_DEFERRED_ACKS = 100_000;

export interface AckCommand {
  readonly kind: "Individual" | "Cumulative";
  readonly positions: Position[];
}

/** Is told which entries will never have to be redelivered. */
export interface AckedEntries {
  release(id: MessageIdAdv): void;
  releaseThrough(last: MessageIdAdv): void;
}

/** Tracks one partition's unacked deliveries, and the acks that wait to be sent. It does no I/O. */
export class AckTracker {
  readonly #entries = new EntryMap<OpenEntry>();
  /**
   * Acks that cannot be sent yet because their id is incomplete. For example, the text form of a batch member's id
   * lacks the size of the batch.
   */
  readonly #deferred = new EntryMap<MessageIdAdv[]>();
  #dirty: OpenEntry[] = [];
  #cumulative: MessageIdAdv | undefined;
  #members = 0;
  #newestNamed: MessageIdAdv = earliestMessageId;
  readonly #acked: () => AckedEntries | undefined;

  constructor(acked: () => AckedEntries | undefined = () => undefined) {
    this.#acked = acked;
  }

  get hasUnsent(): boolean {
    return this.#dirty.length > 0 || this.#cumulative !== undefined;
  }

  get newestNamed(): MessageIdAdv {
    return this.#newestNamed;
  }

  get unsentEntries(): number {
    return this.#dirty.length;
  }

  get deferredEntries(): number {
    return this.#deferred.size;
  }

  find(id: MessageIdAdv): OpenEntry | undefined {
    return this.#entries.get(id);
  }

  open(): OpenEntry[] {
    return this.#entries.values().filter((entry) => !entry.isDone());
  }

  /**
   * Records a delivery. Returns `undefined` for an entry's first delivery. Otherwise returns each member's redelivery
   * count, or -1 for a member that must not reach the application.
   */
  delivered(id: MessageId, size: number, brokerCount: number, how: Redelivered): number[] | undefined {
    let entry = this.#entries.get(id);
    const deferred = this.#deferred.size > 0 ? this.#deferred.get(id) : undefined;
    const covered = this.#cumulative ? membersCovered(this.#cumulative, id) : 0;
    if (entry?.states.length !== size) {
      // An entry that was known only from an id without a batch index may turn out to be a batch.
      const wasAcked = entry?.unacked === 0;
      const isKnown = wasAcked || deferred !== undefined || covered > 0;
      entry = this.#track(id, size, isKnown ? RETURNED : DELIVERED);
      entry.brokerCount = brokerCount;
      if (!isKnown) {
        if (id.ackSet) entry.mask(id.ackSet);
        return undefined;
      }
      if (wasAcked) entry.ackBelow(size);
    }
    entry.ackBelow(covered);
    for (const early of deferred ?? []) apply(entry, early);
    if (deferred) this.#deferred.delete(this.#deferred.positionOf(id));
    // The broker sent members that are acked here, so it has missed or forgotten those acks. Send them again.
    if (entry.unacked < size) this.#markDirty(entry);
    return entry.redeliver(id, brokerCount, how);
  }

  /** Returns the entry, or `undefined` if the id is incomplete and its entry has not been delivered here. */
  ack(id: MessageIdAdv): OpenEntry | undefined {
    const entry = this.entryFor(id);
    if (!entry) return undefined;
    apply(entry, id);
    this.#markDirty(entry);
    // Release it now rather than when the ack is sent, so that a large entry is not held for `ackGroupingMs`.
    if (entry.unacked === 0) this.#acked()?.release(entry.id);
    return entry;
  }

  /** Keeps an ack until its entry is delivered. False if too many are waiting. */
  defer(id: MessageIdAdv): boolean {
    const waiting = this.#deferred.get(id) ?? [];
    if (this.#deferred.size >= MAX_DEFERRED_ACKS || waiting.length >= MAX_DEFERRED_ACKS) return false;
    waiting.push(id);
    this.#deferred.set(id, waiting);
    return true;
  }

  ackCumulative(id: MessageIdAdv): void {
    this.#named(id);
    const current = this.#cumulative;
    if (!current || membersCovered(id, current) >= membersCovered(current, current)) this.#cumulative = id;
  }

  /** The tracked entry of an id, or a new one if the id describes its entry well enough. */
  entryFor(id: MessageIdAdv): OpenEntry | undefined {
    const known = this.#entries.get(id);
    if (known) return known;
    this.#named(id);
    const isPart = (id.batchIndex ?? -1) >= 0 || (id.ackSet !== undefined && Boolean(id.batchSize));
    if ((isPart && !id.batchSize) || (id.firstChunkMessageId && !id.chunkMessageIds)) return undefined;
    const entry = this.#track(id, isPart ? (id.batchSize as number) : 1, RETURNED);
    if (isPart && id.ackSet) entry.mask(id.ackSet);
    return entry;
  }

  /** The commands for all unsent acks. `unfinished` is where the earliest chunked message still being joined begins. */
  drain(unfinished: MessageIdAdv | undefined): AckCommand[] {
    const commands: AckCommand[] = [];
    if (this.#cumulative) {
      const position = this.#settleCumulative(this.#cumulative, unfinished);
      commands.push({ kind: "Cumulative", positions: [position] });
      const entryId = BigInt(position.entryId) - (position.ackSet ? 1n : 0n);
      this.#acked()?.releaseThrough({ ledgerId: BigInt(position.ledgerId), entryId });
    }
    this.#cumulative = undefined;
    const acked = this.#acked();
    let positions: Position[] = [];
    for (const entry of this.#dirty) {
      if (!entry.dirty) continue;
      entry.dirty = false;
      // Once all members are acked, the entry gets a plain ack: a broker without batch-index acks ignores the others.
      if (entry.unacked > 0)
        positions.push({ ...entry.position, ackSet: entry.ackSet(), batchSize: entry.states.length });
      else if (!entry.id.chunkMessageIds) positions.push(entry.position);
      else for (const position of positionsOf(entry.id)) positions.push(position);
      if (entry.isDone()) {
        this.#forget(entry);
        acked?.release(entry.id);
      }
      // Split only between messages: an ack of some chunks without the rest leaves orphans.
      if (positions.length < MAX_POSITIONS_PER_COMMAND) continue;
      commands.push({ kind: "Individual", positions });
      positions = [];
    }
    this.#dirty = [];
    if (positions.length > 0) commands.push({ kind: "Individual", positions });
    return commands;
  }

  clear(): void {
    this.#entries.clear();
    this.#deferred.clear();
    this.#dirty = [];
    this.#cumulative = undefined;
    this.#members = 0;
    this.#newestNamed = earliestMessageId;
  }

  #named(id: MessageIdAdv): void {
    if (compareEntries(id, this.#newestNamed) > 0) this.#newestNamed = id;
  }

  /**
   * Returns the position for a cumulative ack. It stops before the first chunk of any message that ends after `upTo`,
   * because that message would otherwise be lost. The entries from there to `upTo` are acked individually.
   */
  #settleCumulative(upTo: MessageIdAdv, unfinished: MessageIdAdv | undefined): Position {
    const last = this.entryFor(upTo);
    const entries = this.#entries.values();
    const laterStarts = entries
      .filter(({ id, unacked }) => id.firstChunkMessageId && unacked > 0 && compareEntries(id, upTo) > 0)
      .map(({ id }) => startOf(id));
    const [barrier] = [...laterStarts, ...(unfinished ? [unfinished] : [])]
      .filter((start) => compareEntries(start, upTo) <= 0)
      .sort(compareEntries);
    for (const entry of entries) {
      const covered = membersCovered(upTo, entry.id);
      if (covered === 0) continue;
      entry.ackBelow(covered);
      if (barrier && compareEntries(entry.id, barrier) > 0) this.#markDirty(entry);
      else if (entry.unacked === 0) this.#forget(entry);
    }
    const before = ({ ledgerId, entryId }: MessageIdAdv): Position => ({ ledgerId, entryId: entryId - 1n });
    if (barrier) return before(barrier);
    if (last)
      return last.unacked === 0
        ? positionOf(upTo)
        : { ...positionOf(upTo), ackSet: last.ackSet(), batchSize: last.states.length };
    return (upTo.batchIndex ?? -1) >= 0 ? before(upTo) : positionOf(upTo);
  }

  #track(id: MessageIdAdv, size: number, state: typeof DELIVERED | typeof RETURNED): OpenEntry {
    const replaced = this.#entries.get(id);
    if (replaced) this.#forget(replaced);
    if (this.#entries.size >= MAX_TRACKED_ENTRIES || this.#members >= MAX_TRACKED_MEMBERS) {
      const idle = this.#entries.values().filter((entry) => !entry.dirty);
      for (const entry of idle.slice(0, Math.ceil(idle.length / 2))) this.#forget(entry);
    }
    const entry = new OpenEntry(id, this.#entries.positionOf(id), size, state);
    this.#entries.set(id, entry);
    this.#members += size;
    return entry;
  }

  #forget(entry: OpenEntry): void {
    entry.dirty = false;
    this.#entries.delete(entry.position);
    this.#members -= entry.states.length;
  }

  #markDirty(entry: OpenEntry): void {
    if (!entry.dirty) this.#dirty.push(entry);
    entry.dirty = true;
  }
}

function apply(entry: OpenEntry, id: MessageIdAdv): void {
  const index = id.batchIndex ?? -1;
  if (index >= 0) entry.ack(index);
  else if (id.ackSet && id.batchSize) entry.ackCleared(id.ackSet);
  else entry.ackBelow(entry.states.length);
}

/** How many of an entry's members a cumulative ack covers. Here an id with no batch index ranks above every member. */
function membersCovered(upTo: MessageIdAdv, entry: MessageIdAdv): number {
  const order = compareEntries(entry, upTo);
  const index = upTo.batchIndex ?? -1;
  if (order > 0) return 0;
  return order < 0 || index < 0 ? Number.POSITIVE_INFINITY : index + 1;
}
