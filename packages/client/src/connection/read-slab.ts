import type { OnReadOpts } from "node:net";

const SLAB_BYTES = 256 * 1024;
/** With less room than this, a read would be cut short for no gain. */
const MIN_READ_BYTES = 32 * 1024;

/**
 * Has a socket read into successive parts of one buffer, in place of a new buffer and a stream event for each read.
 * No part is ever written twice, so messages can keep views of it.
 */
export class ReadSlab implements OnReadOpts {
  listener: ((chunk: Buffer) => void) | undefined;
  #slab = Buffer.alloc(0);
  #used = 0;

  readonly buffer = (): Buffer => {
    if (this.#slab.length - this.#used < MIN_READ_BYTES) {
      this.#slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
      this.#used = 0;
    }
    return this.#slab.subarray(this.#used);
  };

  readonly callback = (count: number, filled: Uint8Array): boolean => {
    // Bun 1.3 reads into a buffer of its own, and leaves ours unwritten.
    if (filled.buffer !== this.#slab.buffer) {
      this.listener?.(Buffer.from(filled.subarray(0, count)));
      return true;
    }
    this.#used += count;
    this.listener?.(this.#slab.subarray(this.#used - count, this.#used));
    return true;
  };
}
