// What LZ4 and Snappy share: both spell their input as literal runs and copies of earlier output.
import { STEP_BYTES, type Steps } from "./steps.ts";

export const MIN_MATCH = 4;
const MAX_DISTANCE = 0xffff;
const HASH_BITS = 12;
/** LZ4 lets no match start in the last 12 bytes of a block, or reach into the last 5. Snappy does not mind. */
const MATCH_FREE_TAIL = 12;
const LITERAL_TAIL = 5;
/** Up to this length, a loop is quicker than a call that copies. */
const SHORT_COPY = 32;

/** The literals from `literalStart` to `matchStart`, and then `length` bytes that repeat those `distance` earlier. */
export type MatchListener = (literalStart: number, matchStart: number, distance: number, length: number) => void;

/** Finds repeats greedily, and returns where the closing run of literals starts. */
export function* findMatches(input: Uint8Array, onMatch: MatchListener): Steps<number> {
  const view = new DataView(input.buffer, input.byteOffset, input.length);
  const lastSeen = new Int32Array(1 << HASH_BITS);
  let literalStart = 0;
  let position = 1;
  let misses = 0;

  function scanTo(end: number): void {
    while (position < end) {
      const word = view.getInt32(position, true);
      const slot = Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS);
      const distance = position - (lastSeen[slot] ?? 0);
      lastSeen[slot] = position;
      if (distance > MAX_DISTANCE || view.getInt32(position - distance, true) !== word) {
        // The stride grows while nothing matches, so that incompressible input costs little.
        position += 1 + (misses++ >> 6);
        continue;
      }
      const limit = Math.min(input.length - LITERAL_TAIL, position + STEP_BYTES);
      let matchEnd = position + MIN_MATCH;
      while (matchEnd < limit && input[matchEnd] === input[matchEnd - distance]) matchEnd++;
      onMatch(literalStart, position, distance, matchEnd - position);
      position = literalStart = matchEnd;
      misses = 0;
    }
  }

  const end = input.length - MATCH_FREE_TAIL;
  for (;;) {
    scanTo(Math.min(end, position + STEP_BYTES));
    if (position >= end) return literalStart;
    yield;
  }
}

/** Copies `length` bytes between buffers, and returns the offset after them in `target`. */
export function copyBytes(source: Uint8Array, start: number, length: number, target: Uint8Array, at: number): number {
  if (length > SHORT_COPY) target.set(source.subarray(start, start + length), at);
  else for (let index = 0; index < length; index++) target[at + index] = source[start + index] ?? 0;
  return at + length;
}

/** Rebuilds the original from literals and copies, and refuses any that reach outside either buffer. */
export class Expander {
  readonly #input: Uint8Array;
  readonly #output: Buffer;
  #read = 0;
  #written = 0;

  constructor(input: Uint8Array, size: number) {
    this.#input = input;
    this.#output = Buffer.allocUnsafe(size);
  }

  get atEnd(): boolean {
    return this.#read === this.#input.length;
  }

  byte(): number {
    const byte = this.#input[this.#read++];
    if (byte === undefined) throw new Error("the input ends too early");
    return byte;
  }

  /** An unsigned little-endian integer of `width` bytes. */
  integer(width: number): number {
    let value = 0;
    for (let index = 0; index < width; index++) value |= this.byte() << (8 * index);
    return value >>> 0;
  }

  literals(length: number): void {
    if (length > this.#input.length - this.#read) throw new Error("the input ends too early");
    this.#checkRoom(length);
    this.#written = copyBytes(this.#input, this.#read, length, this.#output, this.#written);
    this.#read += length;
  }

  repeat(distance: number, length: number): void {
    const output = this.#output;
    const start = this.#written;
    if (distance === 0 || distance > start) throw new Error("a copy points outside the output");
    this.#checkRoom(length);
    const end = start + length;
    if (length <= SHORT_COPY) {
      for (let at = start; at < end; at++) output[at] = output[at - distance] ?? 0;
    } else {
      // A copy may overlap its source; each pass then doubles the pattern.
      const from = start - distance;
      for (let at = start; at < end; at += at - from) output.copyWithin(at, from, from + Math.min(at - from, end - at));
    }
    this.#written = end;
  }

  /** Calls `readElement` until the input is used up, and returns what was written. */
  *expand(readElement: (expander: Expander) => void): Steps<Buffer> {
    for (;;) {
      this.#expandTo(this.#written + STEP_BYTES, readElement);
      if (this.atEnd) return this.#output.subarray(0, this.#written);
      yield;
    }
  }

  #expandTo(end: number, readElement: (expander: Expander) => void): void {
    while (!this.atEnd && this.#written <= end) readElement(this);
  }

  #checkRoom(length: number): void {
    if (length > this.#output.length - this.#written) throw new Error("it holds more");
  }
}
