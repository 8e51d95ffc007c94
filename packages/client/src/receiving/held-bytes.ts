// What received messages hold in memory, which is several times their size on the wire if they are small.

/** The objects of one message: itself, its id, its metadata, its properties and the view of its payload. */
export const MESSAGE_OVERHEAD_BYTES = 600;
/** The objects of one entry: its metadata, its place in the queue, and what tracks its acks. */
const ENTRY_OVERHEAD_BYTES = 900;
/** A value that a schema has decoded is taken to be this many times the size of its payload. */
const VALUE_FACTOR = 2;

const COPY_SLAB_BYTES = 64 * 1024;
const LARGE_ENTRY_BYTES = 16 * 1024;

/** The memory that each of an entry's `count` messages holds. `entryBytes` is the entry's size once decompressed. */
export function heldPerMessage(entryBytes: number, count: number, hasSchema: boolean): number {
  const payloads = hasSchema ? entryBytes * (1 + VALUE_FACTOR) : entryBytes;
  return Math.ceil((payloads + ENTRY_OVERHEAD_BYTES) / count) + MESSAGE_OVERHEAD_BYTES;
}

interface Use {
  readonly slab: ArrayBufferLike;
  readonly size: number;
  /** Whether the last slab that had entries for this consumer was mostly its own. */
  readonly followsOwn: boolean;
  /** How much of it has been this consumer's. */
  bytes: number;
}

/**
 * An entry is a view of the slab that its socket read into, and keeps that whole slab in memory. That costs nothing
 * while most of the slab is this consumer's. But a consumer that shares its socket with a busier consumer would hold a
 * whole slab for each small entry. Its entries are therefore copied, side by side, into slabs of its own.
 */
export class SlabUse {
  /**
   * The slab that each connection is filling. Earlier slabs are not remembered, because even as keys of a WeakMap they
   * would survive the garbage collections of the young generation.
   */
  readonly #current = new WeakMap<object, Use>();
  #latest: Use | undefined;
  #free: Buffer = Buffer.alloc(0);

  /** Returns `bytes`, or a copy that keeps less memory alive. */
  keep(bytes: Buffer, connection: object): Buffer {
    const slab = bytes.buffer;
    const latest = this.#latest;
    const isLatest = slab === latest?.slab;
    // A large frame has a buffer of its own.
    if (!isLatest && slab.byteLength <= bytes.length * 1.1) return bytes;
    const use = isLatest ? latest : this.#useOf(slab, connection);
    use.bytes += bytes.length;
    // A slab's first entries do not show whose the rest will be. So copy them, unless the previous slab was ours.
    const filled = Math.max(bytes.byteOffset + bytes.length, use.followsOwn ? 0 : use.size / 4);
    return use.bytes * 2 >= filled ? bytes : this.#copy(bytes);
  }

  #useOf(slab: ArrayBufferLike, connection: object): Use {
    const known = this.#current.get(connection);
    const followsOwn = known !== undefined && known.bytes * 2 >= known.size;
    this.#latest = known?.slab === slab ? known : { slab, size: slab.byteLength, followsOwn, bytes: 0 };
    this.#current.set(connection, this.#latest);
    return this.#latest;
  }

  #copy(bytes: Buffer): Buffer {
    if (bytes.length > LARGE_ENTRY_BYTES) return Buffer.from(bytes);
    if (bytes.length > this.#free.length) this.#free = Buffer.allocUnsafeSlow(COPY_SLAB_BYTES);
    const copy = this.#free.subarray(0, bytes.copy(this.#free));
    this.#free = this.#free.subarray(copy.length);
    return copy;
  }
}
