import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { Deque } from "@pulsekit/support";
import type { RawEntry } from "../../receiving/raw-entry.ts";

/** The memory that one buffered entry takes: the object, its id, the view of its bytes and its slot in the buffer. */
const ENTRY_OVERHEAD_BYTES = 450;
/** A review must bring the buffers down to this share of the limit, so that the next one is not due at once. */
const REVIEWED_SHARE = 0.75;
/** Acked entries behind an unacked entry are removed once there are this many, and they are the majority. */
const MIN_SWEPT_ENTRIES = 1000;

/**
 * The memory that the redelivery buffers of one consumer may hold together. To keep acks cheap, it only adds up the
 * bytes that arrive. When that sum reaches the limit, a review measures what is still held.
 */
export class RedeliveryBudget {
  readonly buffers: Set<RedeliveryBuffer> = new Set();
  readonly #limit: number;
  #charged = 0;
  #lastSlab: ArrayBufferLike | undefined;

  constructor(limitBytes: number) {
    this.#limit = limitBytes;
  }

  /** An entry's bytes are a view of a slab, and keep that whole slab in memory. */
  charge({ buffer: slab }: Buffer): void {
    this.#charged += ENTRY_OVERHEAD_BYTES + (slab === this.#lastSlab ? 0 : slab.byteLength);
    this.#lastSlab = slab;
    if (this.#charged > this.#limit) this.#review();
  }

  #review(): void {
    const sizes = [...this.buffers].map((buffer) => ({ buffer, entries: buffer.unacked(), bytes: 0 }));
    const usedOfSlab = new Map<ArrayBufferLike, number>();
    for (const { entries } of sizes)
      for (const { bytes } of entries) usedOfSlab.set(bytes.buffer, (usedOfSlab.get(bytes.buffer) ?? 0) + bytes.length);
    for (const size of sizes) {
      for (const raw of size.entries) {
        const slab = raw.bytes.buffer;
        const heldPerByte = slab.byteLength / (usedOfSlab.get(slab) || 1);
        // Copy an entry out of a slab that is mostly unused, so that the slab can be collected.
        if (heldPerByte > 2) raw.bytes = Buffer.from(new Uint8Array(raw.bytes).buffer);
        size.bytes += ENTRY_OVERHEAD_BYTES + raw.bytes.length * (heldPerByte > 2 ? 1 : heldPerByte);
      }
    }
    this.#lastSlab = undefined;
    this.#charged = 0;
    for (const { buffer, bytes } of sizes.sort((a, b) => a.bytes - b.bytes)) {
      if (this.#charged + bytes > this.#limit * REVIEWED_SHARE) buffer.close();
      else this.#charged += bytes;
    }
  }
}

/**
 * The unacked entries that one attachment has received, as the broker sent them. On exclusive and failover
 * subscriptions, a redelivery decodes these entries again instead of asking the broker to rewind. It does no I/O.
 */
export class RedeliveryBuffer {
  /** In the order of the log. Acks mostly come in that order too, so most entries leave from the front. */
  readonly #entries = new Deque<RawEntry>();
  readonly #budget: RedeliveryBudget;
  readonly #applyAcks: () => void;
  #isComplete = true;
  #ackedEntries = 0;

  /** `applyAcks` lets the owner apply the cumulative ack that it has only noted so far. */
  constructor(budget: RedeliveryBudget, applyAcks: () => void) {
    this.#budget = budget;
    this.#applyAcks = applyAcks;
    budget.buffers.add(this);
  }

  /** False once it has been closed, as when it outgrew the budget. Only the broker can redeliver then. */
  get isComplete(): boolean {
    return this.#isComplete;
  }

  add(raw: RawEntry): void {
    if (!this.#isComplete) return;
    const last = this.#entries.at(this.#entries.length - 1);
    // The broker has rewound by itself, and sends everything from here again.
    if (last && compareEntries(last.id, raw.id) >= 0) this.#dropFrom(raw.id);
    this.#entries.push(raw);
    this.#budget.charge(raw.bytes);
  }

  /** Lets go of a message's entry, or of all its chunks. */
  release(id: MessageIdAdv): void {
    if (!id.chunkMessageIds) this.#delete(id);
    else for (const chunk of id.chunkMessageIds) this.#delete(chunk);
  }

  releaseThrough(last: MessageIdAdv): void {
    for (let raw; (raw = this.#entries.at(0)) && compareEntries(raw.id, last) <= 0; ) this.#markAcked(raw);
  }

  /** In the order of the log. */
  unacked(): RawEntry[] {
    this.#applyAcks();
    this.#sweep(() => false);
    return this.#entries.toArray();
  }

  /** Forgets the entries, for when the broker is going to send them all again by itself. */
  clear(): void {
    this.#sweep(() => true);
  }

  close(): void {
    this.#isComplete = false;
    this.#budget.buffers.delete(this);
    this.clear();
  }

  #delete(id: MessageIdAdv): void {
    // A binary search, which tries the front first.
    for (let low = 0, high = this.#entries.length, index = 0; low < high; index = (low + high) >>> 1) {
      const raw = this.#entries.at(index) as RawEntry;
      const order = compareEntries(raw.id, id);
      if (order === 0) return raw.acked ? undefined : this.#markAcked(raw);
      if (order < 0) low = index + 1;
      else high = index;
    }
  }

  #markAcked(raw: RawEntry): void {
    raw.markAcked();
    for (this.#ackedEntries++; this.#entries.at(0)?.acked; this.#ackedEntries--) this.#entries.shift();
    if (this.#ackedEntries >= MIN_SWEPT_ENTRIES && this.#ackedEntries * 2 > this.#entries.length)
      this.#sweep(() => false);
  }

  #dropFrom(first: MessageIdAdv): void {
    this.#sweep(({ id }) => compareEntries(id, first) >= 0);
  }

  /** Takes out the acked entries, and those that `alsoGoes` picks. */
  #sweep(alsoGoes: (raw: RawEntry) => boolean): void {
    this.#entries.remove((raw) => raw.acked || alsoGoes(raw));
    this.#ackedEntries = 0;
  }
}
