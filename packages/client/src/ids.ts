// Converts between message ids, which users hold, and positions, which go on the wire.

import type { TopicName } from "@pulsekit/contracts";
import { batchMemberId, createMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Int64, Position } from "@pulsekit/proto";
import { shownName } from "@pulsekit/support";

/** The partition comes from the topic's name: a broker does not always report it. */
export function idAt({ ledgerId, entryId }: Position, topic: TopicName, ackSet?: readonly Int64[]): MessageId {
  const entry = {
    ledgerId: BigInt(ledgerId),
    entryId: BigInt(entryId),
    partition: topic.partition,
    topic: shownName(topic),
    ackSet: ackSet?.map(BigInt),
  };
  // Decoded numbers need none of the checks of createMessageId, and index -1 is the whole entry.
  return batchMemberId(entry, -1, 0);
}

/** The id of a chunked message, which has the position of `last` and covers all of `chunks`. */
export function chunkedId(chunks: readonly MessageId[], last: MessageId): MessageId {
  const bare = chunks.map(({ ledgerId, entryId, partition }) => ({ ledgerId, entryId, partition }));
  return createMessageId({ ...last, firstChunkMessageId: bare[0], chunkMessageIds: bare });
}

export function positionOf({ ledgerId, entryId }: MessageIdAdv): Position {
  return { ledgerId, entryId };
}

/** Every entry that a message occupies. */
export function positionsOf(id: MessageIdAdv): Position[] {
  return id.chunkMessageIds?.map(positionOf) ?? [positionOf(id)];
}

/** Where a message begins. */
export function startOf(id: MessageIdAdv): MessageIdAdv {
  return id.firstChunkMessageId ?? id;
}

/** Orders two positions, whose parts may be numbers or bigints. */
export function comparePositions(a: Position, b: Position): number {
  if (a.ledgerId < b.ledgerId) return -1;
  if (a.ledgerId > b.ledgerId) return 1;
  return a.entryId < b.entryId ? -1 : Number(a.entryId > b.entryId);
}

export function isAfter(a: Position, b: Position): boolean {
  return comparePositions(a, b) > 0;
}

/** The later of two positions, or the first if they are equal. */
export function later(a: Position, b: Position): Position {
  return isAfter(b, a) ? b : a;
}
