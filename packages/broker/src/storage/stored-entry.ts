import { decodeEntry, MAX_BATCH_SIZE, type MessageMetadata, murmur3Hash } from "@pulsekit/proto";

/** What the objects around an entry's bytes take. It counts towards the memory limit. */
export const ENTRY_OVERHEAD_BYTES = 400;
export const KEY_SLOTS = 65_536;

/** One plain message, batch or chunk: its bytes as sent, and the little that dispatch needs of its metadata. */
export class StoredEntry {
  readonly bytes: Buffer;
  readonly publishTime: number;
  readonly deliverAt: number;
  readonly messageCount: number;
  /** The batch index of its last readable message, or -1 if it is no batch. */
  readonly lastIndex: number;
  readonly chunkUuid: string | undefined;
  readonly isLastChunk: boolean;
  /** Its place among the entries of all topics. */
  arrival = 0;
  #keySlot: number | undefined;

  constructor(bytes: Buffer, metadata: MessageMetadata, lastIndex?: number) {
    const chunkCount = metadata.chunkCount ?? 1;
    this.bytes = detach(bytes);
    this.publishTime = Number(metadata.publishTime);
    this.deliverAt = Number(metadata.deliverAt ?? 0);
    this.messageCount = Math.min(Math.max(metadata.batchSize ?? 1, 1), MAX_BATCH_SIZE);
    this.lastIndex = lastIndex ?? (metadata.batchSize === undefined ? -1 : this.messageCount - 1);
    this.chunkUuid = chunkCount > 1 ? metadata.chunkUuid : undefined;
    this.isLastChunk = metadata.chunkIndex === chunkCount - 1;
  }

  get footprint(): number {
    return this.bytes.length + ENTRY_OVERHEAD_BYTES;
  }

  /** Where its key falls among the key-shared hash ranges. Pulsar moves slot 0 to 1. */
  get keySlot(): number {
    this.#keySlot ??= murmur3Hash(dispatchKey(decodeEntry(this.bytes).metadata)) % KEY_SLOTS || 1;
    return this.#keySlot;
  }
}

function dispatchKey({
  orderingKey,
  key,
  keyIsBase64,
  producerName,
  sequenceId,
}: MessageMetadata): Uint8Array | string {
  if (orderingKey !== undefined) return orderingKey;
  if (key === undefined) return `${producerName}-${sequenceId}`;
  return keyIsBase64 ? Buffer.from(key, "base64") : key;
}

/** A view keeps its whole socket buffer alive, so it is copied unless it is nearly all of that buffer. */
function detach(view: Buffer): Buffer {
  if (view.buffer.byteLength - view.length <= 64) return view;
  const copy = Buffer.allocUnsafeSlow(view.length);
  copy.set(view);
  return copy;
}
