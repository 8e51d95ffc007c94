// One raw LZ4 block, with no frame and no size prefix.
import type { Algorithm } from "../checked-codec.ts";
import { copyBytes, Expander, findMatches, MIN_MATCH } from "../lz77.ts";
import { copyInSteps, runSteps, type Steps } from "../steps.ts";

/** A length that fills its four bits of the token goes on in the bytes that follow. */
const LONG = 15;

export const portableLz4: Algorithm = {
  maxRatio: 255,
  compress: (input) => runSteps(compress(input)),
  decompress: (input, size) => runSteps(new Expander(input, size).expand(readSequence)),
};

function* compress(input: Uint8Array): Steps<Buffer> {
  const output = Buffer.allocUnsafe(input.length + Math.ceil(input.length / 255) + 16);
  let at = 0;

  function writeLongLength(length: number): void {
    if (length < LONG) return;
    let rest = length - LONG;
    for (; rest >= 255; rest -= 255) output[at++] = 255;
    output[at++] = rest;
  }

  const tailStart = yield* findMatches(input, (literalStart, matchStart, distance, length) => {
    const literals = matchStart - literalStart;
    output[at++] = (Math.min(literals, LONG) << 4) | Math.min(length - MIN_MATCH, LONG);
    writeLongLength(literals);
    at = copyBytes(input, literalStart, literals, output, at);
    output[at++] = distance;
    output[at++] = distance >> 8;
    writeLongLength(length - MIN_MATCH);
  });

  const tail = input.subarray(tailStart);
  output[at++] = Math.min(tail.length, LONG) << 4;
  writeLongLength(tail.length);
  yield* copyInSteps(tail, output, at);
  return output.subarray(0, at + tail.length);
}

function readSequence(expander: Expander): void {
  const token = expander.byte();
  expander.literals(readLength(expander, token >> 4));
  if (expander.atEnd) return;
  const distance = expander.integer(2);
  expander.repeat(distance, readLength(expander, token & LONG) + MIN_MATCH);
  if (expander.atEnd) throw new Error("the block does not end with literals");
}

function readLength(expander: Expander, short: number): number {
  if (short < LONG) return short;
  for (let length = short; ; ) {
    const more = expander.byte();
    length += more;
    if (more < 255) return length;
  }
}
