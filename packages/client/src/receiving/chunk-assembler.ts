import { compareEntries, type MessageId } from "@pulsekit/messageid";
import type { MessageMetadata } from "@pulsekit/proto";
import { Alarm, type Clock } from "@pulsekit/support";
import { MAX_CHUNKS } from "../limits.ts";
import type { StalledChunks } from "../workarounds/stalled-chunks.ts";
import type { ReceivingSettings } from "./options.ts";

/**
 * The most unfinished messages to track. Once its bytes are dropped, a message costs only its positions. Past this
 * limit the oldest is forgotten, and stays unacked.
 */
const MAX_REMEMBERED = 10_000;

/** Chunks that belong together, in the order of their positions. */
export interface ChunkSet {
  readonly ids: readonly MessageId[];
  readonly metadata: MessageMetadata;
}

export type Assembly =
  | { readonly kind: "pending" }
  | ({ readonly kind: "complete"; readonly payload: Buffer } & ChunkSet)
  /** Every chunk has been seen, but the bytes were let go: the message must be fetched again. */
  | ({ readonly kind: "evicted" } & ChunkSet)
  /** The last chunk came, and some before it did not. */
  | ({ readonly kind: "incomplete" } & ChunkSet)
  | ({ readonly kind: "oversized" | "corrupt" } & ChunkSet);

export interface ChunkReports {
  /** A producer began the message again, so these chunks will never be needed. */
  superseded(chunks: ChunkSet): void;
  /** The bytes were let go to keep within a limit. Nothing is lost. */
  evicted(chunks: ChunkSet): void;
  /** No further chunk came in all the time allowed. With `hasEnd`, those that are missing are earlier ones. */
  expired(chunks: ChunkSet, hasEnd: boolean): void;
  /** Whether the broker is out of permits. If so, a missing chunk does not mean that its producer has stopped. */
  isStarved(): boolean;
}

/** For a key-shared consumer, where the rest of a message may be bound for another consumer. */
export interface KeySharedChunks {
  /** Whether the broker sends a key's chunks to one consumer at a time. */
  readonly ordered: boolean;
  /** Outlives the attachment, because `rejoin` replaces the attachment. */
  readonly stalled: StalledChunks;
  /** Has the broker deliver these chunks anew. */
  giveBack(chunks: ChunkSet): void;
  /**
   * Subscribes again. Present if that can unblock the rest of a message whose chunks were given back to the broker and
   * then returned to this consumer.
   */
  readonly rejoin?: (() => void) | undefined;
}

interface Unfinished {
  readonly metadata: MessageMetadata;
  readonly positions: Map<number, MessageId>;
  /** Second copies of chunks, which are acked with the message. */
  readonly repeats: MessageId[];
  parts: Map<number, Buffer> | undefined;
  bytes: number;
  touchedAt: number;
}

const PENDING: Assembly = { kind: "pending" };

/** Joins one partition's chunks, bounded by count, bytes and age. It acks nothing itself. */
export class ChunkAssembler {
  readonly #settings: Pick<ReceivingSettings, "chunks" | "maxMessageBytes">;
  readonly #clock: Clock;
  readonly #reports: ChunkReports;
  readonly #alarm: Alarm;
  readonly #unfinished = new Map<string, Unfinished>();
  /** The unfinished messages that still hold their bytes, oldest first. */
  readonly #holding = new Set<Unfinished>();
  readonly #keyShared: KeySharedChunks | undefined;
  #bytes = 0;
  #wasStarved = false;

  constructor(
    settings: Pick<ReceivingSettings, "chunks" | "maxMessageBytes">,
    clock: Clock,
    reports: ChunkReports,
    keyShared?: KeySharedChunks,
  ) {
    this.#settings = settings;
    this.#clock = clock;
    this.#reports = reports;
    this.#keyShared = keyShared;
    this.#alarm = new Alarm(clock, () => this.#expire());
  }

  /** Whether a message is under way. */
  get busy(): boolean {
    return this.#holding.size > 0;
  }

  /** How many chunks the unfinished messages have. */
  get size(): number {
    return [...this.#unfinished.values()].reduce((sum, each) => sum + each.positions.size + each.repeats.length, 0);
  }

  /** The first position of any unfinished message. */
  get earliest(): MessageId | undefined {
    if (this.#unfinished.size === 0) return undefined;
    return [...this.#unfinished.values()].map((each) => chunkSet(each).ids[0] as MessageId).sort(compareEntries)[0];
  }

  add(id: MessageId, metadata: MessageMetadata, payload: Buffer): Assembly {
    const { chunkUuid: uuid, chunkIndex: index = 0, chunkCount: count = 0, chunkedSize = 0 } = metadata;
    if (uuid === undefined || index < 0 || index >= count || count > MAX_CHUNKS)
      return { kind: "corrupt", ids: [id], metadata };
    const message = this.#find(uuid, id, index, metadata);
    const known = message.positions.get(index);
    message.touchedAt = this.#clock.now();
    if (!known) {
      message.positions.set(index, id);
      this.#keep(message, index, payload);
    } else if (
      ![known, ...message.repeats].some((each) => compareEntries(each, id) === 0) &&
      message.repeats.length < MAX_CHUNKS
    )
      message.repeats.push(id);

    const whole = message.positions.size === count;
    if (!whole && !(index === count - 1 && this.#comesInOrder)) return PENDING;
    const { parts, bytes } = message;
    const chunks = chunkSet(message);
    this.#forget(uuid, message);
    this.#keyShared?.stalled.forget(uuid);
    if (!whole) return { kind: "incomplete", ...chunks };
    if (this.#isOversized(metadata)) return { kind: "oversized", ...chunks };
    if (bytes > chunkedSize || (parts && bytes < chunkedSize)) return { kind: "corrupt", ...chunks };
    if (!parts) return { kind: "evicted", ...chunks };
    return {
      kind: "complete",
      ...chunks,
      payload: Buffer.concat(
        Array.from({ length: count }, (_, each) => parts.get(each) as Buffer),
        bytes,
      ),
    };
  }

  /** Gives up every unfinished message as one that its producer has begun again. */
  abandon(): void {
    const unfinished = [...this.#unfinished.values()];
    this.clear();
    for (const message of unfinished) this.#reports.superseded(chunkSet(message));
  }

  clear(): void {
    this.#unfinished.clear();
    this.#holding.clear();
    this.#bytes = 0;
    this.#alarm.clear();
  }

  #find(uuid: string, id: MessageId, index: number, metadata: MessageMetadata): Unfinished {
    const existing = this.#unfinished.get(uuid);
    if (!existing) return this.#begin(uuid, index, metadata);
    const isOtherMessage =
      existing.metadata.chunkCount !== metadata.chunkCount || existing.metadata.chunkedSize !== metadata.chunkedSize;
    if (index > 0 && !isOtherMessage) return existing;
    const chunks = chunkSet(existing);
    const order = compareEntries(id, chunks.ids[0] as MessageId);
    if (order < 0 && !isOtherMessage && !existing.positions.has(0)) return existing;
    // Chunk 0 at a later position is a producer's resend. At the same one it is a redelivery, and the rest will follow.
    this.#forget(uuid, existing);
    if (order > 0) this.#reports.superseded(chunks);
    return this.#begin(uuid, index, metadata);
  }

  #begin(uuid: string, index: number, metadata: MessageMetadata): Unfinished {
    const [oldest] = this.#unfinished;
    if (oldest && this.#unfinished.size >= MAX_REMEMBERED) this.#forget(...oldest);
    const message: Unfinished = {
      metadata: withoutViews(metadata),
      positions: new Map(),
      repeats: [],
      parts: undefined,
      bytes: 0,
      touchedAt: 0,
    };
    this.#unfinished.set(uuid, message);
    this.#alarm.set(this.#settings.chunks.maxAgeMs);
    if ((index === 0 || !this.#comesInOrder) && !this.#isOversized(metadata)) {
      message.parts = new Map();
      this.#holding.add(message);
    }
    return message;
  }

  /**
   * Over a limit, the newest message is evicted, never the oldest. So each pass over the backlog finishes at least one
   * message.
   */
  #keep(message: Unfinished, index: number, payload: Buffer): void {
    if (!message.parts) return;
    const { chunks } = this.#settings;
    message.parts.set(index, payload);
    message.bytes += payload.length;
    this.#bytes += payload.length;
    // A message that is larger than it declared is corrupt, so drop its bytes without waiting for the last chunk.
    if (message.bytes > (message.metadata.chunkedSize ?? 0)) this.#letGo(message);
    while (this.#holding.size > 1 && (this.#holding.size > chunks.maxMessages || this.#bytes > chunks.maxBytes)) {
      this.#evict([...this.#holding].at(-1) as Unfinished);
    }
  }

  /**
   * False on a key-shared subscription. There, later chunks can overtake chunks that a consumer gives back, because
   * Pulsar frees the key before it queues the returned chunks.
   */
  get #comesInOrder(): boolean {
    return !this.#keyShared;
  }

  #isOversized({ chunkedSize = 0 }: MessageMetadata): boolean {
    return chunkedSize > this.#settings.maxMessageBytes;
  }

  #evict(message: Unfinished): void {
    this.#letGo(message);
    this.#reports.evicted(chunkSet(message));
  }

  #letGo(message: Unfinished): void {
    if (this.#holding.delete(message)) this.#bytes -= message.bytes;
    message.parts = undefined;
  }

  #forget(uuid: string, message: Unfinished): void {
    this.#letGo(message);
    this.#unfinished.delete(uuid);
  }

  #expire(): void {
    const { maxAgeMs, discardAfterMs } = this.#settings.chunks;
    const now = this.#clock.now();
    // If the previous check found no permits, they may have been granted only a moment ago. So the time since that
    // check does not count either.
    const wasStarved = this.#wasStarved;
    this.#wasStarved = this.#reports.isStarved();
    const starved = this.#wasStarved || wasStarved;
    const keyShared = this.#keyShared;
    let nextMs = maxAgeMs;
    for (const [uuid, message] of this.#unfinished) {
      if (starved) {
        message.touchedAt = Math.min(now, message.touchedAt + maxAgeMs);
        continue;
      }
      const ageMs = now - message.touchedAt;
      // The broker sends a last chunk only when no other consumer holds the key. So the missing chunks either arrive
      // soon or are gone.
      const hasEnd = (keyShared?.ordered ?? true) && message.positions.has((message.metadata.chunkCount ?? 0) - 1);
      if (!hasEnd && ageMs >= maxAgeMs && keyShared?.rejoin && keyShared.stalled.mayRejoin(uuid))
        return keyShared.rejoin();
      const stalled = { uuid, chunks: message.positions.size, hasEnd, limitMs: hasEnd ? maxAgeMs : discardAfterMs };
      const patienceMs = keyShared?.stalled.patienceMs(stalled) ?? discardAfterMs;
      if (ageMs >= patienceMs) {
        this.#forget(uuid, message);
        if (keyShared?.stalled.timeIsUp(stalled)) keyShared.giveBack(chunkSet(message));
        else this.#reports.expired(chunkSet(message), hasEnd);
        continue;
      }
      // A key-shared consumer does not report the eviction: it would do so each time the chunks were given back.
      if (message.parts && ageMs >= maxAgeMs) {
        if (keyShared) this.#letGo(message);
        else this.#evict(message);
      }
      nextMs = Math.min(nextMs, (message.parts ? maxAgeMs : patienceMs) - ageMs);
    }
    if (this.#unfinished.size > 0) this.#alarm.set(nextMs);
  }
}

function chunkSet({ positions, repeats, metadata }: Unfinished): ChunkSet {
  return { ids: [...positions.values(), ...repeats].sort(compareEntries), metadata };
}

/** Byte fields are views of a chunk's whole frame, and would keep it in memory after an eviction. */
function withoutViews(metadata: MessageMetadata): MessageMetadata {
  const copy = (bytes: Uint8Array | undefined): Buffer | undefined => bytes && Buffer.from(bytes);
  const encryptionKeys = metadata.encryptionKeys?.map((key) => ({ ...key, wrappedKey: Buffer.from(key.wrappedKey) }));
  return {
    ...metadata,
    encryptionKeys,
    orderingKey: copy(metadata.orderingKey),
    schemaVersion: copy(metadata.schemaVersion),
    encryptionIv: copy(metadata.encryptionIv),
  };
}
