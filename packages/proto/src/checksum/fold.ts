// CRC32C's polynomial divides x^209 + x^144 + x^54 + x^39 + x^14 + 1. Squaring such a polynomial doubles its exponents, so
// the same holds with blocks of 128 bits in place of bits. The first block of an input can therefore be dropped without
// changing the checksum, if it is XORed into five later ones. Doing so again and again leaves only the last 209 blocks.
import { BLOCK_BYTES, compileXorLoop, type XorLoop } from "./xor-loop.ts";

const DEGREE = 209;
const LOWER_EXPONENTS = [144, 54, 39, 14, 0];

/** How far the last of those five blocks lies ahead. */
const REACH_BYTES = DEGREE * BLOCK_BYTES;
/** How much is folded at a time. It fits the processor's cache. */
const WINDOW_BYTES = 32 * 1024;
/** The memory holds the blocks that were dropped last, then the window, and then what is left of the input. */
const REST_START = REACH_BYTES + WINDOW_BYTES;

/** The checksum that stands for a register of zeros, from which that of a folded input continues. */
export const AFTER_FOLDING = 0xffffffff;

/** Shortens a long input to about 3 KiB with the same CRC32C, in about half the time that the accelerator takes to read it. */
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
   * Takes at least 4 KiB of `bytes` from `start` on, continuing from the checksum `previous`. The result continues from
   * `AFTER_FOLDING`, and the next call overwrites it.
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
    // The blocks that stay take in the dropped ones, and pass nothing on to each other.
    memory.fill(0, REACH_BYTES, 2 * REACH_BYTES);
    memory.set(new Uint8Array(buffer, byteOffset + end, restBytes), REST_START);
    run(REST_START, REST_START + REACH_BYTES, 0);
    return memory.subarray(REST_START, REST_START + restBytes);
  }
}
