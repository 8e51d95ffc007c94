import { compareEntries, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";

/** The whole entry that holds a message. */
export function entryOf({ ledgerId, entryId }: MessageIdAdv): MessageIdAdv {
  return { ledgerId, entryId };
}

/** Whether `id` comes after `position`. A position with no batch index stands for its whole entry. */
export function isAfter(id: MessageId, position: MessageIdAdv): boolean {
  const index = position.batchIndex ?? -1;
  return (compareEntries(id, position) || (index < 0 ? 0 : id.batchIndex - index)) > 0;
}

/** Whether `position` is at or past the last message of the entry `end`. */
export function hasReached(position: MessageIdAdv, end: MessageIdAdv): boolean {
  const order = compareEntries(position, end);
  return order > 0 || (order === 0 && endsEntry(position));
}

/** Whether the ids prove that `id` directly follows `previous`, so that no message was ever stored between them. */
export function follows(previous: MessageIdAdv, id: MessageId): boolean {
  if (id.ledgerId !== previous.ledgerId) return false;
  if (id.entryId === previous.entryId) return id.batchIndex === (previous.batchIndex ?? -1) + 1;
  const entries = id.chunkMessageIds?.length ?? 1;
  return id.batchIndex <= 0 && endsEntry(previous) && id.entryId - previous.entryId === BigInt(entries);
}

function endsEntry({ batchIndex = -1, batchSize = 0 }: MessageIdAdv): boolean {
  return batchIndex + 1 >= batchSize;
}
