import { invalid } from "./invalid.ts";
import type { AckSet } from "./types.ts";

/** The ack set of a batch in which the members for which `isUnacked` holds (by default, all) are still open. */
export function createAckSet(batchSize: number, isUnacked: (batchIndex: number) => boolean = () => true): AckSet {
  if (!Number.isInteger(batchSize) || batchSize < 0 || batchSize >= 2 ** 31)
    throw invalid("batchSize must be a 32-bit integer from 0");
  const words: bigint[] = [];
  const half = (start: number): bigint => {
    let bits = 0;
    for (let index = start; index < start + 32 && index < batchSize; index++)
      if (isUnacked(index)) bits |= 1 << (index - start);
    return BigInt(bits >>> 0);
  };
  for (let start = 0; start < batchSize; start += 64)
    words.push(BigInt.asIntN(64, half(start) | (half(start + 32) << 32n)));
  while (words.at(-1) === 0n) words.pop();
  return words;
}

/** Whether the member's bit is set. Note that on the wire an empty set on a delivery means "nothing acked yet". */
export function isUnacked(ackSet: AckSet, batchIndex: number): boolean {
  const word = ackSet[batchIndex >> 6];
  return word !== undefined && ((word >> BigInt(batchIndex & 63)) & 1n) === 1n;
}
