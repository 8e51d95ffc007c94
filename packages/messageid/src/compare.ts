import type { MessageIdAdv } from "./types.ts";

/**
 * The one total order of ids, which is Java's: ledger, entry, partition, batch index. Returns -1, 0 or 1.
 * A whole entry sorts before its member 0. Batch size, chunks and topic play no part.
 */
export function compareMessageIds(a: MessageIdAdv, b: MessageIdAdv): number {
  return (
    compareEntries(a, b) ||
    Math.sign((a.partition ?? -1) - (b.partition ?? -1) || (a.batchIndex ?? -1) - (b.batchIndex ?? -1))
  );
}

/** Orders by ledger and entry alone, so all members of a batch are equal. Returns -1, 0 or 1. */
export function compareEntries(a: MessageIdAdv, b: MessageIdAdv): number {
  if (a.ledgerId !== b.ledgerId) return a.ledgerId < b.ledgerId ? -1 : 1;
  if (a.entryId !== b.entryId) return a.entryId < b.entryId ? -1 : 1;
  return 0;
}
