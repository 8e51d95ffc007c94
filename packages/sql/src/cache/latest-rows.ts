import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { GROUP_SIZE, isIncomplete, isTombstone, KeySlots, TimeSlice, type TopicPartition } from "@pulsekit/scan";
import type { CachedRows } from "./cached-rows.ts";
import { grown } from "./grown.ts";
import { HeldMessages } from "./held-messages.ts";

const NONE = -1;
/** A slot's state is the number of its row plus one, or one of these. `CUT` is a last chunk without the others. */
const [ABSENT, DELETED, HELD, CUT] = [0, -1, -2, -3];
/** Covers the header of the key's string and the slot's share of the arrays, including their room for growth. */
const BYTES_PER_SLOT = 120;

/**
 * Keeps a row for the latest message of each key on each partition. If a key is on several partitions, only the row
 * with its latest message overall is shown.
 */
export class LatestRows {
  /** About how much memory the index of the keys takes. */
  bytes = 0;
  readonly #rows: CachedRows;
  readonly #maxHeldBytes: number;
  readonly #slots = new KeySlots();
  /** The first slots of the keys that are on several partitions. */
  readonly #contested = new Set<number>();
  /** Where the chunked messages start. */
  readonly #chunkStarts = new Map<number, MessageIdAdv>();
  readonly #cut = new Set<number>();
  #states = new Int32Array(0);
  #held: HeldMessages;
  #isStaging = false;

  constructor(rows: CachedRows, maxHeldBytes: number) {
    this.#rows = rows;
    this.#maxHeldBytes = maxHeldBytes;
    this.#held = new HeldMessages(this.#slots);
  }

  /** Whether to call `stage` now. Also true while a `stage` is under way, so that the caller waits for it. */
  get isFull(): boolean {
    return this.#isStaging || this.#held.bytes >= this.#maxHeldBytes;
  }

  apply(rank: number, key: string, message: Message): void {
    const newSlot = this.#slots.count;
    const slot = this.#slots.add(rank, key, message);
    if (slot === NONE) return;
    if (slot === newSlot) {
      this.#states = grown(this.#states, slot);
      this.bytes += BYTES_PER_SLOT + key.length;
      if (this.#slots.first(slot) !== slot) this.#contested.add(this.#slots.first(slot));
    }
    const state = isTombstone(message) ? DELETED : isIncomplete(message) ? CUT : HELD;
    this.#set(slot, state);
    if (state !== HELD) return;
    this.#held.put(slot, message);
    if (message.id.firstChunkMessageId) this.#chunkStarts.set(slot, message.id.firstChunkMessageId);
  }

  /** Makes rows of the messages that are held. */
  stage(signal: AbortSignal): Promise<void> {
    return this.#rows.append(async (add) => {
      const held = this.#held;
      // Meanwhile, other partitions may each apply one more group of messages, which can supersede those being staged.
      this.#held = new HeldMessages(this.#slots);
      this.#isStaging = true;
      const slice = new TimeSlice();
      let count = 0;
      for (const slot of held.drain()) {
        if (this.#states[slot] !== HELD || this.#held.has(slot)) continue;
        const row = this.#rows.states.length;
        const pending = add(this.#slots.partition(slot), held.get(slot));
        if (pending) await pending;
        if (this.#states[slot] === HELD && !this.#held.has(slot)) this.#states[slot] = row + 1;
        else this.#rows.states.drop(row);
        if (++count % GROUP_SIZE > 0) continue;
        await slice.tick(GROUP_SIZE);
        signal.throwIfAborted();
      }
      this.#isStaging = false;
    });
  }

  /** Whether compaction has cut a key's latest message on this partition down to its last chunk. */
  hasCut(rank: number): boolean {
    return [...this.#cut].some((slot) => this.#slots.partition(slot) === rank);
  }

  /** Applies a message if it is the complete form of a message that compaction cut down to its last chunk. */
  mend(rank: number, message: Message): void {
    const { key, id } = message;
    const slot = key === undefined ? NONE : this.#slots.find(rank, key);
    if (this.#cut.has(slot) && this.#slots.compare(id, slot) === 0) this.apply(rank, key as string, message);
  }

  /** Whether a row of this partition needs a chunk that lies before `first`, the start of the plain log. */
  lacksChunks(rank: number, first: MessageIdAdv | undefined): boolean {
    for (const [slot, start] of this.#chunkStarts)
      if (this.#slots.partition(slot) === rank && (!first || compareEntries(start, first) < 0)) return true;
    return false;
  }

  /**
   * Checks the keys against the compacted view, and forgets the keys that are gone. `messages` must be everything that
   * the view now has in the range for which `covers` is true. Returns false if the view has a message that would give a
   * different row.
   */
  async confirm(
    rank: number,
    messages: AsyncIterable<readonly Message[]>,
    covers: (id: MessageIdAdv, isDeleted: boolean) => boolean,
  ): Promise<boolean> {
    const [SAME, OLDER] = [2, 1];
    const slots = this.#slots;
    const seen = new Uint8Array(slots.count);
    for await (const group of messages) {
      for (const { key, id } of group) {
        if (key === undefined) continue;
        const slot = slots.find(rank, key);
        const order = slot === NONE || this.#states[slot] === ABSENT ? 1 : slots.compare(id, slot);
        if (order > 0) return false;
        seen[slot] = order === 0 ? SAME : OLDER;
      }
    }
    for (let slot = 0; slot < seen.length; slot++) {
      const state = this.#states[slot];
      if (seen[slot] === SAME || state === ABSENT || slots.partition(slot) !== rank) continue;
      if (!covers(slots.id(slot), state === DELETED)) continue;
      if (seen[slot] === OLDER) return false;
      this.#set(slot, ABSENT);
    }
    return true;
  }

  /**
   * For each partition, the oldest tombstone of a key that has a row on another partition. If compaction removes the
   * tombstone, that row becomes visible again.
   */
  oldestHidingDeletes(): Map<number, MessageIdAdv> {
    const oldest = new Map<number, MessageIdAdv>();
    for (const rivals of this.#rivals()) {
      if (rivals.every((slot) => this.#states[slot] === DELETED)) continue;
      for (const slot of rivals) {
        if (this.#states[slot] !== DELETED) continue;
        const [rank, id] = [this.#slots.partition(slot), this.#slots.id(slot)];
        const known = oldest.get(rank);
        if (!known || compareEntries(id, known) < 0) oldest.set(rank, id);
      }
    }
    return oldest;
  }

  /** Hides each row whose key has a later message on another partition. Call it once everything is staged. */
  chooseWinners(partitions: readonly TopicPartition[]): void {
    for (const rivals of this.#rivals()) {
      const winner = rivals.reduce(
        (best, slot) => (this.#slots.beats(slot, best, partitions) ? slot : best),
        rivals[0] ?? NONE,
      );
      for (const slot of rivals) {
        const row = (this.#states[slot] as number) - 1;
        if (row >= 0) this.#rows.states.show(row, slot === winner);
      }
    }
  }

  renumber(numbers: Int32Array): void {
    for (let slot = 0; slot < this.#slots.count; slot++) {
      const row = (this.#states[slot] as number) - 1;
      if (row >= 0) this.#states[slot] = (numbers[row] as number) + 1;
    }
  }

  *#rivals(): Generator<number[]> {
    const slots = this.#slots;
    for (const first of this.#contested) {
      const rivals: number[] = [];
      for (let slot = first; slot !== NONE; slot = slots.next(slot))
        if (this.#states[slot] !== ABSENT) rivals.push(slot);
      yield rivals;
    }
  }

  #set(slot: number, state: number): void {
    const before = this.#states[slot] as number;
    if (before > 0) this.#rows.states.drop(before - 1);
    if (before === CUT) this.#cut.delete(slot);
    if (state === CUT) this.#cut.add(slot);
    if (this.#chunkStarts.size > 0) this.#chunkStarts.delete(slot);
    this.#states[slot] = state;
  }
}
