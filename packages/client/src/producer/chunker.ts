import type { MessageMetadata } from "@pulsekit/proto";
import { MAX_CHUNKS } from "../limits.ts";

/** Room for a chunk's index, count and total size, and for a sequence id that may be longer than the first chunk's. */
const CHUNK_FIELD_BYTES = 48;

export interface Chunk {
  readonly metadata: MessageMetadata;
  readonly payload: Uint8Array;
}

/**
 * Splits a payload into views, each with metadata of its own. `room` is the number of bytes that an entry has left
 * after `metadata`. Returns `undefined` if that would take more than `MAX_CHUNKS`.
 */
export function splitIntoChunks(
  metadata: MessageMetadata,
  payload: Uint8Array,
  room: number,
  maxChunkBytes: number,
  chunkUuid = `${metadata.producerName}-${metadata.sequenceId}`,
): Chunk[] | undefined {
  const chunkBytes = Math.min(maxChunkBytes, room - CHUNK_FIELD_BYTES - 2 * Buffer.byteLength(chunkUuid));
  const chunkCount = Math.ceil(payload.length / chunkBytes);
  if (chunkBytes < 1 || chunkCount > MAX_CHUNKS) return undefined;
  // Without any key, a key-shared subscription dispatches by sequence id, and would scatter the chunks.
  const orderingKey = metadata.orderingKey ?? (metadata.key === undefined ? Buffer.from(chunkUuid) : undefined);
  // No chunk is smaller than an earlier one. Otherwise a topic's size policy could refuse the first chunk and store the
  // last, which would be an orphan.
  const smallBytes = Math.floor(payload.length / chunkCount);
  const smallCount = chunkCount - (payload.length % chunkCount);
  const offsetOf = (index: number): number => index * smallBytes + Math.max(0, index - smallCount);
  return Array.from({ length: chunkCount }, (_, chunkIndex) => ({
    metadata: { ...metadata, orderingKey, chunkUuid, chunkCount, chunkIndex, chunkedSize: payload.length },
    payload: payload.subarray(offsetOf(chunkIndex), offsetOf(chunkIndex + 1)),
  }));
}
