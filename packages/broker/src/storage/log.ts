import type { Position } from "@pulsekit/proto";
import type { Journal } from "./journal.ts";
import type { Memory } from "./memory.ts";
import type { EntryPlace, TopicRecord } from "./records.ts";
import type { StoredEntry } from "./stored-entry.ts";

const NO_BARRIERS: ReadonlySet<number> = new Set();
const NOT_COMPACTED: ReadonlyMap<number, StoredEntry> = new Map();

/** The entries of one topic, in one ledger. Ids rise by one; eviction and transactions leave gaps. */
export class Log {
  readonly ledgerId: number;
  readonly #memory: Memory;
  readonly #journal: Journal;
  readonly #onMove: () => void;
  readonly #entries = new Map<number, StoredEntry>();
  /** The first entry of each open transaction, in rising order. */
  #barriers: Set<number> | undefined;
  #compacted: ReadonlyMap<number, StoredEntry> = NOT_COMPACTED;
  #firstCompacted = Number.POSITIVE_INFINITY;
  #horizon = -1;
  #first = 0;
  #end = 0;
  #sizeBytes = 0;
  #addedBytes = 0;

  /** `onMove` is called when `end` or `horizon` changes, because both are saved in the topic's record. */
  constructor(ledgerId: number, memory: Memory, journal: Journal, onMove: () => void) {
    this.ledgerId = ledgerId;
    this.#memory = memory;
    this.#journal = journal;
    this.#onMove = onMove;
  }

  /** The id of the oldest entry that a plain read gives, or `end`. */
  get first(): number {
    while (this.#first < this.#end && !this.#entries.has(this.#first)) this.#first++;
    return this.#first;
  }

  /** Where a read from the earliest message begins. Compacted entries can be older than `first`. */
  get start(): number {
    return Math.min(this.first, this.#firstCompacted);
  }

  /** The id that the next entry will get. */
  get end(): number {
    return this.#end;
  }

  /** Consumers read only below this id. It is the first entry of the oldest open transaction, or else `end`. */
  get committedEnd(): number {
    for (const barrier of this.#barriers ?? NO_BARRIERS) return barrier;
    return this.#end;
  }

  /** The last id that compaction has covered, or -1. */
  get horizon(): number {
    return this.#horizon;
  }

  /** What compaction has kept, by id. */
  get compacted(): ReadonlyMap<number, StoredEntry> {
    return this.#compacted;
  }

  get count(): number {
    return this.#entries.size;
  }

  get sizeBytes(): number {
    return this.#sizeBytes;
  }

  /** The size of this entry and all later ones. As in Pulsar's backlog size, deleted entries among them still count. */
  bytesFrom({ offset }: StoredEntry): number {
    return this.#addedBytes - offset;
  }

  get(id: number, compacted = false): StoredEntry | undefined {
    return compacted && id <= this.#horizon ? this.#compacted.get(id) : this.#entries.get(id);
  }

  /** Whether the plain log or the compacted view has an entry with this id. */
  has(id: number): boolean {
    return this.#entries.has(id) || this.#compacted.has(id);
  }

  entries(): Iterable<[number, StoredEntry]> {
    return this.#entries;
  }

  append(entry: StoredEntry): number {
    const id = this.#end++;
    this.#add(id, entry);
    this.#onMove();
    return id;
  }

  remove(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    this.#sizeBytes -= entry.size;
    if (this.#compacted.get(id) !== entry) this.#memory.refund(entry);
    this.#save(id, entry);
  }

  clear(): void {
    this.setCompacted(new Map(), -1);
    for (const id of this.#entries.keys()) this.remove(id);
  }

  raiseBarrier(id: number): void {
    this.#barriers ??= new Set();
    this.#barriers.add(id);
  }

  /** Ends a transaction. Pulsar stores a marker then, which consumers see as a gap in the ids. */
  liftBarrier(id: number): void {
    this.#barriers?.delete(id);
    this.#end++;
    this.#onMove();
  }

  /** Replaces the compacted view. An entry that both views share is charged once. */
  setCompacted(survivors: ReadonlyMap<number, StoredEntry>, horizon: number): void {
    for (const [id, entry] of this.#compacted) if (this.#entries.get(id) !== entry) this.#memory.refund(entry);
    for (const [id, entry] of survivors) if (this.#entries.get(id) !== entry) this.#memory.charge(entry);
    for (const [id, entry] of this.#compacted) if (survivors.get(id) !== entry) this.#save(id, entry);
    for (const [id, entry] of survivors) if (this.#compacted.get(id) !== entry) this.#save(id, entry);
    const [firstSurvivor = Number.POSITIVE_INFINITY] = survivors.keys();
    this.#compacted = survivors;
    this.#firstCompacted = firstSurvivor;
    this.#horizon = horizon;
    this.#onMove();
  }

  /** Fills a new log with what was saved. The entries of the plain log come in the order of their ids. */
  restore({ end, horizon }: TopicRecord, entries: readonly (readonly [StoredEntry, EntryPlace])[]): void {
    const survivors: [number, StoredEntry][] = [];
    for (const [entry, { id, plain, compacted }] of entries) {
      if (plain) this.#add(id, entry);
      if (compacted) survivors.push([id, entry]);
    }
    const [first = end] = this.#entries.keys();
    this.#first = first;
    this.#end = end;
    this.setCompacted(new Map(survivors.sort(([a], [b]) => a - b)), horizon);
  }

  /** The id of the last entry that such a read can give, or -1. */
  lastReadable(compacted: boolean): number {
    const start = compacted ? this.start : this.first;
    for (let id = this.committedEnd - 1; id >= start; id--) if (this.get(id, compacted)) return id;
    return -1;
  }

  /** The id that a position names. One in another ledger lies before or after every entry. */
  idOf({ ledgerId, entryId }: Pick<Position, "ledgerId" | "entryId">): number {
    if (ledgerId === this.ledgerId) return Number(entryId);
    return ledgerId < this.ledgerId ? -1 : Number.POSITIVE_INFINITY;
  }

  /** Where a seek to a time lands. As in Pulsar it is a binary search, which trusts the producers' clocks. */
  idAtTime(time: number): number {
    let low = this.first;
    let high = this.#end - 1;
    if (!this.#isBefore(low, time)) return this.start;
    if (this.#isBefore(high, time)) return this.#end;
    while (low < high) {
      const middle = low + Math.max(Math.floor((high - low) / 2), 1);
      if (this.#isBefore(middle, time)) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  #add(id: number, entry: StoredEntry): void {
    this.#memory.charge(entry);
    entry.offset = this.#addedBytes;
    this.#addedBytes += entry.size;
    this.#sizeBytes += entry.size;
    this.#entries.set(id, entry);
    this.#save(id, entry);
  }

  #save(id: number, entry: StoredEntry): void {
    this.#journal.saveEntry(entry, () => {
      const [plain, compacted] = [this.#entries.get(id) === entry, this.#compacted.get(id) === entry];
      return plain || compacted ? { ledgerId: this.ledgerId, id, plain, compacted } : undefined;
    });
  }

  /** A gap has the time of the entry before it. */
  #isBefore(id: number, time: number): boolean {
    for (let at = id; at >= this.#first; at--) {
      const entry = this.#entries.get(at);
      if (entry) return entry.publishTime < time;
    }
    return false;
  }
}
