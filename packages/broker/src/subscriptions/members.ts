import type { Int64 } from "@pulsekit/proto";

/** Some messages of one entry, laid out as an ack set: message i is bit `i % 64` of word `i / 64`. */
export type Members = readonly bigint[];

export function allMembers(count: number): Members {
  const words = new Array<bigint>(count >> 6).fill(-1n);
  if (count % 64 > 0) words.push((1n << BigInt(count % 64)) - 1n);
  return words;
}

/** The members that are also in `other`. */
export function intersect(members: Members, other: readonly Int64[]): Members {
  return trim(members.map((word, index) => word & BigInt(other[index] ?? 0)));
}

/** The members that are not in `other`. */
export function subtract(members: Members, other: readonly Int64[]): Members {
  return trim(members.map((word, index) => word & ~BigInt(other[index] ?? 0)));
}

export function countMembers(members: Members): number {
  let count = 0;
  for (const word of members)
    count += countBits(Number(BigInt.asIntN(32, word))) + countBits(Number(BigInt.asIntN(32, word >> 32n)));
  return count;
}

function countBits(half: number): number {
  let count = 0;
  for (let rest = half; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function trim(words: bigint[]): Members {
  while (words.at(-1) === 0n) words.pop();
  return words;
}
