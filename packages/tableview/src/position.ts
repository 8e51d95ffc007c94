import { compareEntries, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";

/** A place in one partition: just after a message or, with no batch index, after a whole entry. */
export type Position = MessageIdAdv;

export function isAfter(id: MessageId, position: Position): boolean {
  const index = position.batchIndex ?? -1;
  return (compareEntries(id, position) || (index < 0 ? 0 : id.batchIndex - index)) > 0;
}

/** Whether nothing that is at or before the whole entry `end` comes after `position`. */
export function hasReached(position: Position, end: Position): boolean {
  const order = compareEntries(position, end);
  return order > 0 || (order === 0 && endsEntry(position));
}

/** Whether the ids show that no message ever lay between the two. */
export function follows(previous: Position, id: MessageId): boolean {
  if (id.ledgerId !== previous.ledgerId) return false;
  if (id.entryId === previous.entryId) return id.batchIndex === (previous.batchIndex ?? -1) + 1;
  const entries = id.chunkMessageIds?.length ?? 1;
  return id.batchIndex <= 0 && endsEntry(previous) && id.entryId - previous.entryId === BigInt(entries);
}

export function startsLedger(id: MessageId): boolean {
  return (id.firstChunkMessageId ?? id).entryId === 0n && id.batchIndex <= 0;
}

export function isStart(position: Position): boolean {
  return position.entryId < 0n;
}

export function entryOf({ ledgerId, entryId }: Position): Position {
  return { ledgerId, entryId };
}

function endsEntry({ batchIndex = -1, batchSize = 0 }: Position): boolean {
  return batchIndex + 1 >= batchSize;
}
