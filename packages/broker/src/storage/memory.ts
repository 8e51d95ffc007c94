import type { StoredEntry } from "./stored-entry.ts";

/** A topic, as eviction sees it. */
export interface Evictable {
  /** The arrival of its first entry if that may be evicted, else Infinity. */
  readonly oldestEvictable: number;
  evictOldest(): void;
  /** Evicts acked entries that lie behind an unacked one, oldest first, until `enough`. */
  evictScattered(enough: () => boolean): void;
}

/** What the objects around an entry's bytes take. */
const ENTRY_OVERHEAD_BYTES = 400;
/** Finding scattered entries takes a scan, so each scan frees this share of the limit beyond what is needed. */
const SCAN_HEADROOM = 1 / 16;

/** The broker's one budget for stored entries. */
export class Memory {
  readonly limitBytes: number;
  readonly #holdsPayloads: boolean;
  readonly #topics: () => Iterable<Evictable>;
  #usedBytes = 0;
  #arrivals = 0;

  /** If `holdsPayloads` is false, the bytes of entries are in a store, and only their index counts. */
  constructor(limitBytes: number, holdsPayloads: boolean, topics: () => Iterable<Evictable>) {
    this.limitBytes = limitBytes;
    this.#holdsPayloads = holdsPayloads;
    this.#topics = topics;
  }

  /** What an entry of that size takes. */
  footprintOf(size: number): number {
    return ENTRY_OVERHEAD_BYTES + (this.#holdsPayloads ? size : 0);
  }

  charge(entry: StoredEntry): void {
    entry.arrival ||= this.#arrivals + 1;
    this.#arrivals = Math.max(this.#arrivals, entry.arrival);
    this.#usedBytes += this.footprintOf(entry.size);
  }

  refund(entry: StoredEntry): void {
    this.#usedBytes -= this.footprintOf(entry.size);
  }

  /** Evicts until `bytes` more fit, and says whether they do. */
  makeRoom(bytes: number): boolean {
    if (bytes > this.limitBytes) return false;
    while (!this.#fits(bytes)) {
      const oldest = this.#topicWithOldest();
      if (!oldest) return this.#scanForRoom(bytes);
      oldest.evictOldest();
    }
    return true;
  }

  #fits(bytes: number): boolean {
    return this.#usedBytes + bytes <= this.limitBytes;
  }

  #topicWithOldest(): Evictable | undefined {
    let oldest: Evictable | undefined;
    let earliest = Number.POSITIVE_INFINITY;
    for (const topic of this.#topics()) {
      const arrival = topic.oldestEvictable;
      if (arrival >= earliest) continue;
      earliest = arrival;
      oldest = topic;
    }
    return oldest;
  }

  #scanForRoom(bytes: number): boolean {
    const enough = (): boolean => this.#fits(bytes + this.limitBytes * SCAN_HEADROOM);
    for (const topic of this.#topics()) topic.evictScattered(enough);
    return this.#fits(bytes);
  }
}
