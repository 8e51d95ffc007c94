// Snappy's raw format: the size as a varint, then literal runs and copies.
import type { Algorithm } from "../checked-codec.ts";
import { copyBytes, Expander, findMatches } from "../lz77.ts";
import { copyInSteps, runSteps, type Steps } from "../steps.ts";

// The low two bits of an element's first byte. The fourth kind is a copy with a distance of four bytes.
const LITERAL = 0;
const NEAR_COPY = 1;
const COPY = 2;

const MAX_COPY_LENGTH = 64;
const MAX_INLINE_LITERALS = 60;

export const portableSnappy: Algorithm = {
  maxRatio: Math.ceil(MAX_COPY_LENGTH / 3),
  compress: (input) => runSteps(compress(input)),
  decompress: (input, size) => runSteps(new Expander(afterHeader(input, size), size).expand(readElement)),
};

/** The elements of a block, whose header must state `size`. */
export function afterHeader(input: Uint8Array, size: number): Uint8Array {
  let stated = 0;
  for (let index = 0; index < 5; index++) {
    const byte = input[index];
    if (byte === undefined) break;
    stated += (byte & 0x7f) * 2 ** (7 * index);
    if (byte >= 0x80) continue;
    if (stated !== size) throw new Error(`its header says ${stated}`);
    return input.subarray(index + 1);
  }
  throw new Error("it has no header");
}

function* compress(input: Uint8Array): Steps<Buffer> {
  const output = Buffer.allocUnsafe(input.length + Math.ceil(input.length / 6) + 32);
  let at = 0;
  let size = input.length;
  for (; size >= 0x80; size >>>= 7) output[at++] = size | 0x80;
  output[at++] = size;

  function writeLiteralTag(length: number): void {
    if (length === 0) return;
    const width = length <= MAX_INLINE_LITERALS ? 0 : Math.ceil((32 - Math.clz32(length - 1)) / 8);
    output[at++] = ((width === 0 ? length - 1 : MAX_INLINE_LITERALS - 1 + width) << 2) | LITERAL;
    if (width > 0) at = output.writeUIntLE(length - 1, at, width);
  }

  function writeCopy(distance: number, length: number): void {
    if (length >= 4 && length < 12 && distance < 2048) {
      output[at++] = ((distance >> 8) << 5) | ((length - 4) << 2) | NEAR_COPY;
      output[at++] = distance;
    } else {
      output[at++] = ((length - 1) << 2) | COPY;
      output[at++] = distance;
      output[at++] = distance >> 8;
    }
  }

  const tailStart = yield* findMatches(input, (literalStart, matchStart, distance, length) => {
    writeLiteralTag(matchStart - literalStart);
    at = copyBytes(input, literalStart, matchStart - literalStart, output, at);
    for (let rest = length; rest > 0; rest -= MAX_COPY_LENGTH) writeCopy(distance, Math.min(rest, MAX_COPY_LENGTH));
  });

  const tail = input.subarray(tailStart);
  writeLiteralTag(tail.length);
  yield* copyInSteps(tail, output, at);
  return output.subarray(0, at + tail.length);
}

function readElement(expander: Expander): void {
  const tag = expander.byte();
  const kind = tag & 3;
  const upper = tag >> 2;
  if (kind === LITERAL) {
    expander.literals(1 + (upper < MAX_INLINE_LITERALS ? upper : expander.integer(upper - MAX_INLINE_LITERALS + 1)));
  } else if (kind === NEAR_COPY) {
    expander.repeat(((upper >> 3) << 8) | expander.byte(), (upper & 7) + 4);
  } else {
    expander.repeat(expander.integer(kind === COPY ? 2 : 4), upper + 1);
  }
}
