import { formatMessageId } from "./format.ts";
import { invalid } from "./invalid.ts";
import type { AckSet, MessageId, MessageIdAdv, MessageIdJson } from "./types.ts";

const MAX_INT32 = 2 ** 31 - 1;
const MAX_INT64 = 2n ** 63n - 1n;

// One is made for every message, so the rare fields are only added to the ids that have them.
class Id implements MessageId {
  declare readonly ledgerId: bigint;
  declare readonly entryId: bigint;
  declare readonly partition: number;
  declare readonly batchIndex: number;
  declare readonly batchSize: number;
  declare readonly topic?: string;
  declare ackSet?: AckSet;
  declare firstChunkMessageId?: MessageId;
  declare chunkMessageIds?: readonly MessageId[];
  declare duplicate?: boolean;

  constructor(
    ledgerId: bigint,
    entryId: bigint,
    partition: number,
    batchIndex: number,
    batchSize: number,
    topic: string | undefined,
  ) {
    this.ledgerId = ledgerId;
    this.entryId = entryId;
    this.partition = partition;
    this.batchIndex = batchIndex;
    this.batchSize = batchSize;
    if (topic !== undefined) this.topic = topic;
  }

  toString(): string {
    return formatMessageId(this);
  }

  toJSON(): MessageIdJson {
    const { partition, batchIndex, batchSize } = this;
    const json: MessageIdJson = {
      ledgerId: `${this.ledgerId}`,
      entryId: `${this.entryId}`,
      partition,
      batchIndex,
      batchSize,
    };
    if (this.topic !== undefined) json.topic = this.topic;
    if (this.ackSet) json.ackSet = this.ackSet.map(String);
    if (this.firstChunkMessageId) json.firstChunkMessageId = this.firstChunkMessageId.toJSON();
    if (this.chunkMessageIds) json.chunkMessageIds = this.chunkMessageIds.map((chunk) => chunk.toJSON());
    if (this.duplicate) json.duplicate = true;
    return json;
  }
}

/** Checks any id and returns a copy with the defaults filled in. Throws `INVALID_MESSAGE_ID`. */
export function createMessageId(fields: MessageIdAdv): MessageId {
  const id = checkedPosition(fields);
  const { ackSet, firstChunkMessageId, chunkMessageIds } = fields;
  if (ackSet != null && checkedList("ackSet", ackSet).length > 0) {
    id.ackSet = Array.from(ackSet, checkedWord);
  }
  if (firstChunkMessageId != null) id.firstChunkMessageId = checkedPosition(firstChunkMessageId);
  if (chunkMessageIds != null && checkedList("chunkMessageIds", chunkMessageIds).length > 0) {
    id.chunkMessageIds = Array.from(chunkMessageIds, checkedPosition);
  }
  if (fields.duplicate === true) id.duplicate = true;
  return id;
}

/** The id of member `batchIndex` of the batch stored at `entry`. It checks nothing, as it runs for every message. */
export function batchMemberId(entry: MessageIdAdv, batchIndex: number, batchSize: number): MessageId {
  const id = new Id(entry.ledgerId, entry.entryId, entry.partition ?? -1, batchIndex, batchSize, entry.topic);
  if (entry.ackSet !== undefined) id.ackSet = entry.ackSet;
  if (entry.duplicate === true) id.duplicate = true;
  return id;
}

/** Whether the id names one member of a batch whose size it knows. */
export function isBatch(id: MessageIdAdv): boolean {
  return (id.batchIndex ?? -1) >= 0 && (id.batchSize ?? 0) > 0;
}

/** The position before every message. */
export const earliestMessageId: MessageId = Object.freeze(new Id(-1n, -1n, -1, -1, 0, undefined));

/** The position after every message. */
export const latestMessageId: MessageId = Object.freeze(new Id(MAX_INT64, MAX_INT64, -1, -1, 0, undefined));

function checkedPosition(fields: MessageIdAdv): Id {
  if (typeof fields !== "object" || fields === null) throw invalid("expected an object with ledgerId and entryId");
  const { topic } = fields;
  if (topic !== undefined && typeof topic !== "string") throw invalid("topic must be a string");
  const batchIndex = checkedInt32("batchIndex", fields.batchIndex ?? -1, -1);
  const batchSize = checkedInt32("batchSize", fields.batchSize ?? 0, 0);
  if (batchSize > 0 && batchIndex >= batchSize)
    throw invalid(`batchIndex ${batchIndex} lies outside a batch of ${batchSize}`);
  const partition = checkedInt32("partition", fields.partition ?? -1, -1);
  return new Id(
    checkedInt64("ledgerId", fields.ledgerId),
    checkedInt64("entryId", fields.entryId),
    partition,
    batchIndex,
    batchSize,
    topic,
  );
}

function checkedInt64(name: string, value: bigint): bigint {
  if (typeof value !== "bigint") throw invalid(`${name} must be a bigint, not ${typeof value}`);
  if (BigInt.asIntN(64, value) !== value) throw invalid(`${name} ${value} does not fit in 64 bits`);
  return value;
}

// A word with its top bit set is as often written unsigned as signed.
function checkedWord(word: bigint): bigint {
  const isUnsigned = typeof word === "bigint" && word > MAX_INT64 && word < 2n ** 64n;
  return checkedInt64("ackSet", isUnsigned ? word - 2n ** 64n : word);
}

function checkedInt32(name: string, value: number, min: number): number {
  if (!Number.isInteger(value) || value < min || value > MAX_INT32)
    throw invalid(`${name} must be an integer from ${min} to ${MAX_INT32}`);
  return value;
}

function checkedList(name: string, value: unknown): readonly unknown[] {
  if (!Array.isArray(value)) throw invalid(`${name} must be an array`);
  return value;
}
