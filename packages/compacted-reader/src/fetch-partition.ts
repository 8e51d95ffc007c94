import type { Message } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { GROUP_SIZE, isIncomplete, isTombstone } from "@pulsekit/scan";
import type { KeyIndex } from "./key-index.ts";
import { lostMessage } from "./messages.ts";
import { hasMoved, type Partition, scanPlain, scanThrough } from "./partition.ts";

const MAX_ROUNDS = 4;

/** The second pass: yields one message for each of these slots, unless its key was deleted after the first pass. */
export async function* fetchPartition(
  partition: Partition,
  index: KeyIndex,
  slots: readonly number[],
): AsyncGenerator<Message[]> {
  if (slots.length === 0) return;
  yield* pickWinners(partition, index, slots, scanCompacted(partition, index.startOf(slots)));

  // Compaction has removed these messages, or all but their last chunk. If the plain log is retained, it still has the
  // messages, or the tombstones that replaced them.
  const missing = slots.filter((slot) => index.isWanted(slot));
  if (missing.length === 0) return;
  const found = await reindex(partition, index, missing);
  if (found.length > 0) yield* pickWinners(partition, index, found, scanPlain(partition, index.startOf(found)));

  if (missing.some((slot) => index.isWanted(slot))) yield* reportLost(partition, index);
}

/** A message with an error for each key of the partition that is still wanted. */
export function* reportLost(partition: Partition, index: KeyIndex): Generator<Message[]> {
  let lost: Message[] = [];
  for (const wanted of index.wantedKeys(new Set([partition.rank]))) {
    if (lost.push(lostMessage(partition.name, wanted)) < GROUP_SIZE) continue;
    yield lost;
    lost = [];
  }
  yield lost;
}

/**
 * Scans the compacted view, and continues past the end while the caller keeps iterating, because compaction may have
 * replaced an indexed message with a later message of the same key.
 */
async function* scanCompacted(partition: Partition, from: MessageIdAdv | "earliest"): AsyncGenerator<Message[]> {
  const scan = await partition.scanner.open({ topic: partition.name, compacted: true, from });
  try {
    let reached: MessageIdAdv | undefined;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const end = await scan.lastEntry();
      if (!hasMoved(end, reached)) return;
      yield* scanThrough(partition, scan, end);
      reached = end;
    }
  } finally {
    await scan.close();
  }
}

async function* pickWinners(
  partition: Partition,
  index: KeyIndex,
  slots: readonly number[],
  groups: AsyncIterable<Message[]>,
): AsyncGenerator<Message[]> {
  let remaining = slots.length;
  for await (const group of groups) {
    const winners: Message[] = [];
    for (const message of group) {
      const slot = index.match(partition.rank, message);
      if (slot === undefined) continue;
      if (isIncomplete(message)) {
        index.move(slot, message);
        continue;
      }
      index.settle(slot);
      remaining--;
      if (!isTombstone(message)) winners.push(message);
    }
    yield winners;
    if (remaining <= 0) return;
  }
}

/**
 * Points each slot at the latest message of its key in the plain log. Returns the slots for which that message is
 * neither a tombstone nor missing chunks.
 */
async function reindex(partition: Partition, index: KeyIndex, slots: readonly number[]): Promise<number[]> {
  const found = new Set<number>();
  for await (const group of scanPlain(partition, index.startOf(slots))) {
    for (const message of group) {
      const slot = index.match(partition.rank, message);
      if (slot === undefined) continue;
      index.move(slot, message);
      if (isTombstone(message) || isIncomplete(message)) found.delete(slot);
      else found.add(slot);
    }
  }
  return [...found];
}
