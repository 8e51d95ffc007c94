import type { OnReadOpts } from "node:net";

const SLAB_BYTES = 256 * 1024;
/** With less room than this, a read would be cut short for no gain. */
const MIN_READ_BYTES = 32 * 1024;
/** Copying less than this costs less than a read of its own. */
const DIRECT_READ_BYTES = 128 * 1024;

export interface ReadListener {
  receive(chunk: Buffer): void;
  /** Where the next bytes would be copied to, if anywhere. */
  unfilled(): Buffer | undefined;
}

/**
 * Has a socket read into successive parts of one buffer, in place of a new buffer and a stream event for each read.
 * No part is ever written twice, so messages can keep views of it. The rest of a large frame goes straight to its place.
 */
export class ReadSlab implements OnReadOpts {
  listener: ReadListener | undefined;
  #free: Buffer = Buffer.alloc(0);
  #target: Buffer = this.#free;

  readonly buffer = (): Buffer => {
    const unfilled = this.listener?.unfilled();
    if (unfilled && unfilled.length >= DIRECT_READ_BYTES) return (this.#target = unfilled);
    if (this.#free.length < MIN_READ_BYTES) this.#free = Buffer.allocUnsafeSlow(SLAB_BYTES);
    return (this.#target = this.#free);
  };

  readonly callback = (count: number, filled: Uint8Array): boolean => {
    const target = this.#target;
    // Bun 1.3 reads into a buffer of its own, and leaves ours unwritten.
    if (filled.buffer !== target.buffer) {
      this.listener?.receive(Buffer.from(filled.subarray(0, count)));
      return true;
    }
    if (target === this.#free) this.#free = target.subarray(count);
    this.listener?.receive(target.subarray(0, count));
    return true;
  };
}
