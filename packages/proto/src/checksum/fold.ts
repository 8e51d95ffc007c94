// CRC32C's polynomial divides x^209 + x^144 + x^54 + x^39 + x^14 + 1. Squaring such a polynomial doubles its exponents,
// so the same holds with blocks of 128 bits in place of bits. The first block of an input can therefore be dropped
// without changing the checksum, if it is XORed into five later blocks. Folding repeats this until only the last 209
// blocks are left.
import { BLOCK_BYTES, compileXorLoop, type XorLoop } from "./xor-loop.ts";

const DEGREE = 209;
const LOWER_EXPONENTS = [144, 54, 39, 14, 0];

/** How far the last of those five blocks lies ahead. */
const REACH_BYTES = DEGREE * BLOCK_BYTES;
/** How much is folded at a time. It fits the processor's cache. */
const WINDOW_BYTES = 32 * 1024;
/** Where the rest of the input starts in memory. Before it come the most recently dropped blocks, then the window. */
const REST_START = REACH_BYTES + WINDOW_BYTES;

/** The `previous` checksum to use for a folded input. It corresponds to a CRC register of zeros. */
export const AFTER_FOLDING = 0xffffffff;

/**
 * Shortens a long input to about 3 KiB that have the same CRC32C. This takes about half the time that the accelerator
 * needs to checksum the input.
 */
export class Folder {
  readonly #loop: XorLoop;
  readonly #view: DataView;

  /** Gives `undefined` where WebAssembly does not run. */
  static create(): Folder | undefined {
    const offsets = LOWER_EXPONENTS.map((exponent) => exponent * BLOCK_BYTES);
    const loop = compileXorLoop(offsets, REST_START + REACH_BYTES + BLOCK_BYTES);
    return loop && new Folder(loop);
  }

  private constructor(loop: XorLoop) {
    this.#loop = loop;
    this.#view = new DataView(loop.memory.buffer);
  }

  /**
   * Folds `bytes` from `start` on, which must be at least 4 KiB. `previous` is the checksum of the data before them.
   * Checksum the result with `AFTER_FOLDING` as the previous value. The next call overwrites the result.
   */
  fold(bytes: Uint8Array, previous: number, start: number): Uint8Array {
    const { memory, run } = this.#loop;
    const { buffer, byteOffset, length } = bytes;
    const restBytes = REACH_BYTES + ((length - start) % BLOCK_BYTES);
    const end = length - restBytes;
    memory.fill(0, 0, REACH_BYTES);
    for (let offset = start; offset < end; offset += WINDOW_BYTES) {
      const count = Math.min(WINDOW_BYTES, end - offset);
      memory.set(new Uint8Array(buffer, byteOffset + offset, count), REACH_BYTES);
      // To continue from a checksum is to XOR its register into the first four bytes.
      if (offset === start) this.#view.setInt32(REACH_BYTES, this.#view.getInt32(REACH_BYTES, true) ^ ~previous, true);
      run(REACH_BYTES, REACH_BYTES + count, 0);
      memory.copyWithin(0, count, count + REACH_BYTES);
    }
    // XOR the dropped blocks into the remaining ones. The remaining blocks are not XORed into each other.
    memory.fill(0, REACH_BYTES, 2 * REACH_BYTES);
    memory.set(new Uint8Array(buffer, byteOffset + end, restBytes), REST_START);
    run(REST_START, REST_START + REACH_BYTES, 0);
    return memory.subarray(REST_START, REST_START + restBytes);
  }
}
