import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import { isUnacked, type MessageId } from "@pulsekit/messageid";
import { type Command, decodeEntry, type Entry, type MessageMetadata } from "@pulsekit/proto";
import { Condition, type MaybeAsync } from "@pulsekit/support";
import { asPulsekitError, causedError, hasCode } from "../errors.ts";
import { idAt } from "../ids.ts";
import type { Channel } from "../link/role.ts";
import { Arrivals, messagesIn } from "./arrivals.ts";
import { ChunkAssembler, type KeySharedChunks } from "./chunk-assembler.ts";
import { type Decoded, type Unreadable, unreadable } from "./entry-decoder.ts";
import { heldPerMessage } from "./held-bytes.ts";
import type { PartitionQueue, Supplier } from "./partition-queue.ts";
import { Permits } from "./permits.ts";
import { RawEntry } from "./raw-entry.ts";
import type { ReceiverContext } from "./receiver-context.ts";
import { type AbandonedChunks, reportAbandoned } from "./unfinished-chunks.ts";

/** The consumer or reader of the partition, which decides what becomes of each entry. */
export interface AttachmentListener {
  decoded(result: Decoded, raw: RawEntry): void;
  abandoned: AbandonedChunks;
  /** The entry must be fetched again. */
  interrupted(cause: PulsekitError, raw: RawEntry): void;
  /** Every entry that has arrived has been dealt with, whether or not it gave a message. */
  idle?(): void;
}

export interface AttachmentParts {
  readonly channel: Channel;
  readonly topic: TopicName;
  readonly context: ReceiverContext;
  readonly queue: PartitionQueue;
  readonly keyShared?: KeySharedChunks | undefined;
  /** Whether no other consumer can join the subscription. */
  readonly isAlone?: boolean | undefined;
  /** Called each time that permits are sent to the broker. */
  readonly granted?: (() => void) | undefined;
}

/**
 * The state that lasts for one subscribe: the permits, the entries that wait to be decoded, and unfinished chunks. A
 * reconnect or a seek closes the attachment and creates another. Entries are decoded in order, and only a little ahead
 * of the application, because a decoded batch takes several times the memory of a raw batch.
 */
export class Attachment implements Supplier {
  readonly channel: Channel;
  protected readonly permits: Permits;
  readonly #topic: TopicName;
  readonly #context: ReceiverContext;
  readonly #listener: AttachmentListener;
  readonly #chunks: ChunkAssembler;
  readonly #progress = new Condition();
  readonly #arrivals = new Arrivals();
  #grantsPermits = false;
  /** True while an entry is being decoded or passed on. The next one waits for that. */
  #busy = false;
  /** Rises when the entry that is being decoded must be dropped. */
  #round = 0;
  #chunksOfRound = this.#chunksUntilRoundEnds();
  /** Where the message that is being decoded began, if it was chunked. */
  #decodingFrom: MessageId | undefined;

  constructor(parts: AttachmentParts, listener: AttachmentListener) {
    const { channel, topic, context, queue, keyShared, granted, isAlone = false } = parts;
    const { connection, id: consumerId } = channel;
    this.channel = channel;
    this.#topic = topic;
    this.#context = context;
    this.#listener = listener;
    // A cautious first grant would make the broker drop most of a non-persistent topic's first burst.
    const firstGuessBytes = topic.persistent ? connection.maxMessageSize : 1;
    this.permits = new Permits(context.window, queue, firstGuessBytes, (permits) => {
      connection.send({ type: "flow", consumerId, permits });
      // Now, not at the end of the tick: the broker should refill the queue while the application works through it.
      connection.flush();
      granted?.();
    });
    this.permits.isAlone = isAlone;
    const reports = {
      ...reportAbandoned(context.settings, listener.abandoned),
      isStarved: () => this.permits.exhausted || this.#arrivals.next !== undefined,
    };
    this.#chunks = new ChunkAssembler(context.settings, context.clock, reports, keyShared);
    queue.supplier = this;
  }

  /** Where the earliest chunked message that has not reached the queue begins. */
  get unfinished(): MessageId | undefined {
    return this.#decodingFrom ?? this.#chunks.earliest;
  }

  get isAmidChunks(): boolean {
    return this.#chunks.busy;
  }

  /** How many chunks it has of messages that are not whole. */
  get unfinishedChunks(): number {
    return this.#chunks.size;
  }

  /** Whether the broker has permits, and all that it has sent is decoded. */
  get awaitsEntries(): boolean {
    return this.isIdle && !this.permits.exhausted;
  }

  /** Whether every entry that has arrived has been passed on. */
  get isIdle(): boolean {
    return !this.#busy && this.#arrivals.next === undefined;
  }

  /** The number of messages that will be decoded as soon as the application has taken the earlier ones. */
  get undecodedMessages(): number {
    return this.#busy || this.#arrivals.isReplaying ? 0 : this.#arrivals.messageCount;
  }

  /** The broker has accepted the subscribe, so it can be given permits. */
  start(): void {
    this.#grantsPermits = true;
    this.topUp();
  }

  receive({ position, ackSet, redeliveryCount = 0, epoch }: Command<"message">, bytes: Buffer): void {
    const id = idAt(position, this.#topic, ackSet);
    const { connection } = this.channel;
    const raw = new RawEntry(id, this.#context.slabs.keep(bytes, connection), redeliveryCount, epoch);
    if (this.#context.settings.reusePayloads) {
      if (raw.bytes === bytes) raw.slab = connection.slab;
      else connection.slab?.release();
    }
    this.#arrivals.push(raw);
    this.#decodeArrivals();
  }

  released(): void {
    if (this.permits.released()) this.topUp();
  }

  topUp(): void {
    if (!this.#grantsPermits) return;
    if (!this.#arrivals.isReplaying) return this.permits.topUp();
    // Entries from memory get the room first. Decode them later, because the inbox may be handing out a message now.
    this.permits.expectRoom();
    this.#context.inbox.whenRoom(this.#decodeArrivals);
  }

  /** Resolves when one more entry has been decoded, and asks the broker for it even if the queue is full. */
  fetchOneMore(signal: AbortSignal): Promise<void> {
    if (this.#grantsPermits) this.permits.trickle();
    return this.#progress.changed(signal);
  }

  /** Gives up the unfinished chunked messages, whose remaining chunks are known never to arrive. */
  abandonChunks(): void {
    this.#chunks.abandon();
  }

  close(): void {
    this.stopPermits();
    this.#arrivals.takeFresh();
    this.dropUnfinished();
    this.#progress.notify();
  }

  protected stopPermits(): void {
    this.#grantsPermits = false;
  }

  /** Drops the chunks of unfinished messages, and the entry that is being decoded. */
  protected dropUnfinished(): void {
    this.#round++;
    this.#chunksOfRound = this.#chunksUntilRoundEnds();
    this.#decodingFrom = undefined;
    this.#chunks.clear();
  }

  /** Drops every entry that is not decoded yet. The broker has used permits for them, so those are counted first. */
  protected dropArrivals(): void {
    for (const raw of this.#arrivals.takeFresh()) this.permits.charge(messagesIn(raw) || undefined);
    this.dropUnfinished();
    this.topUp();
  }

  /** Decodes `entries` a second time, before the arrivals that have not been decoded at all. */
  protected replay(entries: readonly RawEntry[]): void {
    const fresh = this.#arrivals.takeFresh();
    this.dropUnfinished();
    for (const raw of [...entries, ...fresh]) this.#arrivals.push(raw);
    this.#decodeArrivals();
    this.topUp();
  }

  /** Called when an entry's turn has come and its permits are counted. Gives its id, or `undefined` to drop it. */
  protected admit(raw: RawEntry): MessageId | undefined {
    return raw.id;
  }

  /**
   * False on a non-persistent topic, which cannot resend the entries that are undecoded when the connection is lost.
   */
  protected get waitsForRoom(): boolean {
    return this.#topic.persistent;
  }

  readonly #decodeArrivals = (): void => {
    if (this.#busy) return;
    const { inbox } = this.#context;
    for (let raw = this.#arrivals.next; raw; raw = this.#arrivals.next) {
      if (!inbox.hasRoom && this.waitsForRoom) return inbox.whenRoom(this.#decodeArrivals);
      // Room for an entry from the broker was reserved with its permit. An entry from memory waits for room here.
      if (raw.passes > 0 && this.permits.room <= 0) return;
      this.#arrivals.shift();
      this.#busy = true;
      const done = this.#process(raw);
      if (done) return void done.then(() => this.#finish(true));
      this.#finish(false);
    }
    this.#listener.idle?.();
  };

  #finish(waited: boolean): void {
    this.#busy = false;
    this.#progress.notify();
    if (!this.#arrivals.isReplaying) this.topUp();
    if (waited) this.#decodeArrivals();
  }

  // Written without `andThen`, whose closures would be made for every entry.
  #process(raw: RawEntry): Promise<void> | void {
    if (raw.acked && !raw.isChunk) return undefined;
    const round = this.#round;
    try {
      const decoded = this.#decode(raw);
      return !decoded || "kind" in decoded ? this.#passOn(decoded, raw, round) : this.#passOnLater(decoded, raw, round);
    } catch (error) {
      return this.#failed(error, raw, round);
    }
  }

  #passOn(decoded: Decoded | undefined, raw: RawEntry, round: number): void {
    if (!decoded || round !== this.#round) return;
    this.#decodingFrom = undefined;
    // The application may have acked the message while it waited for its redelivery.
    if (raw.acked && raw.passes > 1 && decoded.kind === "messages") return;
    this.#listener.decoded(decoded, raw);
  }

  #passOnLater(decoding: Promise<Decoded | undefined>, raw: RawEntry, round: number): Promise<void> {
    return decoding
      .then((decoded) => this.#passOn(decoded, raw, round))
      .catch((error: unknown) => this.#failed(error, raw, round));
  }

  #failed(error: unknown, raw: RawEntry, round: number): void {
    if (round !== this.#round) return;
    this.#listener.interrupted(
      asPulsekitError(error, "CORRUPT_MESSAGE", `Cannot process an entry of ${this.#topic.fullName}`),
      raw,
    );
  }

  #decode(raw: RawEntry): MaybeAsync<Decoded | undefined> {
    const { settings, decoder } = this.#context;
    const isFresh = ++raw.passes === 1;
    const { bytes } = raw;
    let entry: Entry;
    try {
      entry = decodeEntry(bytes);
    } catch (error) {
      if (isFresh) this.permits.charge(undefined);
      return this.admit(raw) && this.#damaged(raw, error);
    }
    const { metadata } = entry;
    const size = sizeOnceDecoded(bytes.length, metadata, settings.maxMessageBytes);
    raw.messageBytes = heldPerMessage(size, Math.max(1, metadata.batchSize ?? 1), settings.schema !== undefined);
    raw.isChunk = metadata.chunkCount !== undefined;
    if (isFresh) this.permits.charge(costOf(raw.id, metadata));
    this.permits.sized(size, raw.messageBytes);
    const id = this.admit(raw);
    if (!id) return undefined;
    if (metadata.chunkIndex === (metadata.chunkCount ?? 0) - 1) this.#decodingFrom = this.#chunks.earliest;
    return decoder.decode(id, entry, raw.redeliveryCount, this.#chunksOfRound);
  }

  #chunksUntilRoundEnds(): () => ChunkAssembler | undefined {
    const round = this.#round;
    return () => (round === this.#round ? this.#chunks : undefined);
  }

  /**
   * The broker verifies the checksum before it stores an entry, so a bad checksum is probably the network's fault. The
   * entry is therefore fetched once more before it is given up. An entry from memory was intact when it arrived, so the
   * application must have written to it.
   */
  #damaged({ id, passes }: RawEntry, error: unknown): Unreadable {
    const name = `Message ${id.toString()} of ${id.topic}`;
    if (passes > 1) throw causedError("CHECKSUM_MISMATCH", `${name} was changed in memory`, error, true);
    const isChecksum = hasCode(error, "CHECKSUM_MISMATCH");
    if (isChecksum && this.#topic.persistent && this.#context.damaged.add(name))
      throw causedError("CHECKSUM_MISMATCH", `${name} arrived damaged`, error, true);
    return unreadable(id, undefined, "CORRUPT_MESSAGE", error, isChecksum ? "Checksum" : "BatchLayout");
  }
}

/** A payload that was compressed, encrypted or chunked is a copy, and the entry as it came is held beside it. */
function sizeOnceDecoded(wireBytes: number, metadata: MessageMetadata, maxMessageBytes: number): number {
  const { compression, encryptionKeys, chunkedSize = 0, uncompressedSize = 0 } = metadata;
  if (!compression && !encryptionKeys && chunkedSize === 0) return wireBytes;
  return Math.max(wireBytes, Math.min(chunkedSize, maxMessageBytes)) + Math.min(uncompressedSize, maxMessageBytes);
}

/** The broker charges a permit for each member that is not acked yet. */
function costOf({ ackSet }: MessageId, { batchSize = 1 }: MessageMetadata): number {
  if (!ackSet) return Math.max(1, batchSize);
  let cost = 0;
  for (let index = Math.min(batchSize, ackSet.length * 64) - 1; index >= 0; index--)
    if (isUnacked(ackSet, index)) cost++;
  return cost;
}
