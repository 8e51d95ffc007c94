import { invalid } from "./invalid.ts";
import { createMessageId } from "./message-id.ts";
import type { MessageId, MessageIdAdv } from "./types.ts";
import { type Field, readFields, readPackedVarints, writeFields } from "./wire.ts";

const LEDGER_ID = 1;
const ENTRY_ID = 2;
const PARTITION = 3;
const BATCH_INDEX = 4;
const ACK_SET = 5;
const BATCH_SIZE = 6;
const FIRST_CHUNK = 7;
// Ours, numbered far from Pulsar's. Other clients skip them as unknown fields.
const TOPIC = 2001;
const CHUNK = 2002;
const DUPLICATE = 2003;

/**
 * An id as bytes that Java, C++ and Go read: Pulsar's MessageIdData, written as Java writes it.
 * The topic, the chunk positions and the duplicate mark follow in fields that those clients skip.
 */
export function encodeMessageId(id: MessageIdAdv): Buffer {
  const bytes = encode(createMessageId(id));
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Reads the bytes of an id, from Pulsekit or from an official client. Throws `INVALID_MESSAGE_ID`. */
export function decodeMessageId(bytes: Uint8Array): MessageId {
  if (!ArrayBuffer.isView(bytes)) throw invalid("expected a Uint8Array");
  const fields = readFields(bytes);
  const [topic] = bytesOf(fields, TOPIC);
  const [firstChunk] = bytesOf(fields, FIRST_CHUNK);
  return createMessageId({
    ...position(fields),
    ackSet: fields
      .filter(({ number }) => number === ACK_SET)
      .flatMap(({ value }) => (typeof value === "bigint" ? value : readPackedVarints(value))),
    firstChunkMessageId: firstChunk && position(readFields(firstChunk)),
    chunkMessageIds: bytesOf(fields, CHUNK).map((chunk) => position(readFields(chunk))),
    topic: topic && Buffer.from(topic).toString(),
    duplicate: varintOf(fields, DUPLICATE) === 1n,
  });
}

function encode(id: MessageId): Uint8Array {
  const fields: Field[] = [
    { number: LEDGER_ID, value: id.ledgerId },
    { number: ENTRY_ID, value: id.entryId },
  ];
  if (id.partition >= 0) fields.push({ number: PARTITION, value: BigInt(id.partition) });
  if (id.batchIndex >= 0) fields.push({ number: BATCH_INDEX, value: BigInt(id.batchIndex) });
  for (const word of id.ackSet ?? []) fields.push({ number: ACK_SET, value: word });
  fields.push({ number: BATCH_SIZE, value: BigInt(id.batchSize) });
  if (id.firstChunkMessageId) fields.push({ number: FIRST_CHUNK, value: encode(id.firstChunkMessageId) });
  if (id.topic !== undefined) fields.push({ number: TOPIC, value: Buffer.from(id.topic) });
  for (const chunk of id.chunkMessageIds ?? []) fields.push({ number: CHUNK, value: encode(chunk) });
  if (id.duplicate) fields.push({ number: DUPLICATE, value: 1n });
  return writeFields(fields);
}

function position(fields: readonly Field[]): MessageIdAdv {
  const ledgerId = varintOf(fields, LEDGER_ID);
  const entryId = varintOf(fields, ENTRY_ID);
  if (ledgerId === undefined || entryId === undefined) throw invalid("the bytes hold no ledger id and entry id");
  const int32 = (number: number, absent: bigint): number =>
    Number(BigInt.asIntN(32, varintOf(fields, number) ?? absent));
  // Java writes a batch size of -1 for some ids that are not in a batch.
  return {
    ledgerId,
    entryId,
    partition: int32(PARTITION, -1n),
    batchIndex: int32(BATCH_INDEX, -1n),
    batchSize: Math.max(0, int32(BATCH_SIZE, 0n)),
  };
}

function varintOf(fields: readonly Field[], wanted: number): bigint | undefined {
  const value = fields.findLast(({ number }) => number === wanted)?.value;
  return typeof value === "bigint" ? value : undefined;
}

function bytesOf(fields: readonly Field[], wanted: number): Uint8Array[] {
  return fields.flatMap(({ number, value }) => (number === wanted && typeof value !== "bigint" ? [value] : []));
}
