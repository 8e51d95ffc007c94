import { decodeEntry, MAX_BATCH_SIZE, type MessageMetadata, murmur3Hash } from "@pulsekit/proto";
import type { EntryFacts } from "./records.ts";

export const KEY_SLOTS = 65_536;

/** Where the bytes of saved entries are. */
export interface Payloads {
  readPayload(arrival: number): Buffer;
}

/** One plain message, batch or chunk: its bytes as sent, and the little that dispatch needs of its metadata. */
export class StoredEntry implements EntryFacts {
  readonly size: number;
  readonly storedAt: number;
  readonly publishTime: number;
  readonly deliverAt: number;
  readonly messageCount: number;
  readonly lastIndex: number;
  readonly chunkUuid: string | undefined;
  readonly isLastChunk: boolean;
  /** Its number in the order of arrival across all topics, starting at 1. */
  arrival: number;
  /** The total size of the entries that were added to its log before it. */
  offset = 0;
  #bytes: Buffer | undefined;
  #payloads: Payloads | undefined;
  #keySlot: number | undefined;
  #bucketHash: number | undefined;

  static of(bytes: Buffer, metadata: MessageMetadata, storedAt: number, lastIndex?: number): StoredEntry {
    const chunkCount = metadata.chunkCount ?? 1;
    const messageCount = Math.min(Math.max(metadata.batchSize ?? 1, 1), MAX_BATCH_SIZE);
    const entry = new StoredEntry({
      size: bytes.length,
      storedAt,
      publishTime: Number(metadata.publishTime),
      deliverAt: Number(metadata.deliverAt ?? 0),
      messageCount,
      lastIndex: lastIndex ?? (metadata.batchSize === undefined ? -1 : messageCount - 1),
      chunkUuid: chunkCount > 1 ? metadata.chunkUuid : undefined,
      isLastChunk: metadata.chunkIndex === chunkCount - 1,
    });
    entry.#bytes = detach(bytes);
    return entry;
  }

  constructor(facts: EntryFacts, payloads?: Payloads, arrival = 0) {
    this.size = facts.size;
    this.storedAt = facts.storedAt;
    this.publishTime = facts.publishTime;
    this.deliverAt = facts.deliverAt;
    this.messageCount = facts.messageCount;
    this.lastIndex = facts.lastIndex;
    this.chunkUuid = facts.chunkUuid;
    this.isLastChunk = facts.isLastChunk;
    this.arrival = arrival;
    this.#payloads = payloads;
  }

  get facts(): EntryFacts {
    const { size, storedAt, publishTime, deliverAt, messageCount, lastIndex, chunkUuid, isLastChunk } = this;
    return { size, storedAt, publishTime, deliverAt, messageCount, lastIndex, chunkUuid, isLastChunk };
  }

  /** Once the entry is saved in a store, each access reads the bytes from the store. */
  get bytes(): Buffer {
    const bytes = this.#bytes ?? this.#payloads?.readPayload(this.arrival);
    if (bytes) return bytes;
    throw new Error("A message was deleted while it was being read");
  }

  get isInMemory(): boolean {
    return this.#bytes !== undefined;
  }

  get hasBytes(): boolean {
    return this.isInMemory || this.#payloads !== undefined;
  }

  /** Drops the bytes from memory. From now on they are read from `payloads`. If that is undefined, they are gone. */
  leaveMemory(payloads: Payloads | undefined): void {
    this.#bytes = undefined;
    this.#payloads = payloads;
  }

  /** Where its key falls among the key-shared hash ranges. Pulsar moves slot 0 to 1. */
  get keySlot(): number {
    this.#keySlot ??= murmur3Hash(dispatchKey(decodeEntry(this.bytes).metadata)) % KEY_SLOTS || 1;
    return this.#keySlot;
  }

  /**
   * The hash that selects the entry's bucket in a segment. The producer supplies it, as a batch has no key of its own.
   */
  get bucketHash(): number {
    this.#bucketHash ??= decodeEntry(this.bytes).metadata.bucketHashMin ?? this.keySlot;
    return this.#bucketHash;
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
