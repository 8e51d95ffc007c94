import { invalid } from "./invalid.ts";
import { createMessageId } from "./message-id.ts";
import type { MessageId, MessageIdAdv } from "./types.ts";

const NUMBER = /^-?\d{1,19}$/;
const MAX_TEXT_LENGTH = 256;

/**
 * Reads Java's `ledger:entry[:partition[:batchIndex]]`, C++'s `(ledger,entry,partition,batchIndex)`, SQL's
 * `(ledger,entry,batchIndex)`, or a chunked `first;last`. Throws `INVALID_MESSAGE_ID`.
 */
export function parseMessageId(text: string): MessageId {
  if (typeof text !== "string" || text.length > MAX_TEXT_LENGTH)
    throw invalid(`expected text of at most ${MAX_TEXT_LENGTH} characters`);
  const [first, last, ...rest] = text.split(";").map(parsePosition);
  if (!first || rest.length > 0 || (text.includes(";") && !last)) {
    throw invalid(
      `${JSON.stringify(text)} is neither ledger:entry:partition[:batchIndex] nor (ledger,entry,partition,batchIndex)`,
    );
  }
  return createMessageId(last ? { ...last, firstChunkMessageId: first } : first);
}

function parsePosition(part: string): MessageIdAdv | undefined {
  const text = part.trim();
  const bracketed = text.startsWith("(") && text.endsWith(")");
  const fields = (bracketed ? text.slice(1, -1).split(",") : text.split(":")).map((field) => field.trim());
  if (bracketed && fields.length === 3) fields.splice(2, 0, "-1");
  const [ledger, entry, partition = "-1", batchIndex = "-1"] = fields;
  if (ledger === undefined || entry === undefined || fields.length > 4 || !fields.every((field) => NUMBER.test(field)))
    return undefined;
  return {
    ledgerId: BigInt(ledger),
    entryId: BigInt(entry),
    partition: Number(partition),
    batchIndex: Number(batchIndex),
  };
}

/** Restores an id from what `JSON.parse` made of `JSON.stringify(id)`. Throws `INVALID_MESSAGE_ID`. */
export function messageIdFromJson(json: unknown): MessageId {
  const { ackSet, firstChunkMessageId, chunkMessageIds } = jsonObject(json);
  return createMessageId({
    ...jsonPosition(json),
    ackSet: jsonList(ackSet)?.map(jsonInt64),
    firstChunkMessageId: firstChunkMessageId == null ? undefined : jsonPosition(firstChunkMessageId),
    chunkMessageIds: jsonList(chunkMessageIds)?.map(jsonPosition),
  });
}

// The fields that need no conversion are checked by createMessageId.
function jsonPosition(json: unknown): MessageIdAdv {
  const fields = jsonObject(json);
  return { ...fields, ledgerId: jsonInt64(fields.ledgerId), entryId: jsonInt64(fields.entryId) };
}

function jsonObject(json: unknown): Record<string, unknown> {
  if (typeof json !== "object" || json === null) throw invalid("expected a JSON object with ledgerId and entryId");
  return { ...json };
}

function jsonList(json: unknown): unknown[] | undefined {
  if (json == null) return undefined;
  if (!Array.isArray(json)) throw invalid("ackSet and chunkMessageIds must be arrays");
  return json as unknown[];
}

function jsonInt64(json: unknown): bigint {
  if (typeof json === "string" && NUMBER.test(json)) return BigInt(json);
  if (typeof json === "number" && Number.isSafeInteger(json)) return BigInt(json);
  throw invalid("ledgerId, entryId and the words of ackSet must be decimal strings");
}
