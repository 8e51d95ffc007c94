import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import { compareEntries, isUnacked, type MessageId } from "@pulsekit/messageid";
import { type Command, decodeEntry, type Entry, type MessageMetadata } from "@pulsekit/proto";
import { type Clock, isPromise, type MaybeAsync, OrderedQueue } from "@pulsekit/support";
import { asPulsekitError, causedError, hasCode } from "../errors.ts";
import { idAt } from "../ids.ts";
import { ChunkAssembler, type ChunkReports, type ChunkSet } from "./chunk-assembler.ts";
import {
  type Decoded,
  type EntryDecoder,
  earlierChunksGone,
  idOfChunks,
  type Unreadable,
  unreadable,
} from "./entry-decoder.ts";
import type { Inbox, Source } from "./inbox.ts";
import type { ReceivingSettings } from "./options.ts";
import { Permits, type Window } from "./permits.ts";
import type { InboundMessage } from "./received-message.ts";

const MAX_DAMAGED_REMEMBERED = 10_000;

/** What the partitions of one consumer or reader share. */
export interface FeedShare {
  readonly settings: ReceivingSettings;
  readonly clock: Clock;
  readonly inbox: Inbox;
  readonly decoder: EntryDecoder;
  readonly window: Window;
}

/** The consumer or reader of the partition, which decides what becomes of each entry. */
export interface FeedOwner {
  grant(permits: number): void;
  /** Whether an entry was sent before a rewind that will bring it again. */
  isStale(delivery: Command<"message">): boolean;
  decoded(result: Decoded, redeliveryCount: number): void;
  /** Chunks that will never make a message. There is nothing to report if a producer's resend has replaced them. */
  abandoned(id: MessageId, report: Unreadable | undefined): void;
  /** For a key-shared consumer: has the first chunks of a message delivered to whoever has its key now. */
  readonly giveBack?: ((id: MessageId) => void) | undefined;
  readonly rejoin?: ChunkReports["rejoin"];
  handedOut(message: InboundMessage): void;
  /** The entry must be fetched again, on a new attachment. */
  interrupted(cause: PulsekitError): void;
}

interface Arrival {
  readonly delivery: Command<"message">;
  readonly bytes: Buffer;
}

/** One partition's way from frames to the inbox: in order, within its permits. */
export class Feed implements Source {
  generation = 0;
  readonly permits: Permits;
  readonly chunks: ChunkAssembler;
  /** Up to this entry, what the broker says of a batch's acked members is not believed. */
  ignoreAckSetsUpTo: MessageId | undefined;
  readonly #topic: TopicName;
  readonly #share: FeedShare;
  readonly #maxMessageBytes: number;
  readonly #owner: FeedOwner;
  readonly #arrivals = new OrderedQueue<Arrival>((arrival) => this.#process(arrival));
  /** Rises when work that is under way must be dropped. */
  #round = 0;
  #held = 0;
  /** Entries that have arrived damaged once. */
  readonly #damagedOnce = new Set<string>();
  /** Where the message that is being decoded began, if it was chunked. */
  #decodingFrom: MessageId | undefined;

  constructor(topic: TopicName, share: FeedShare, ordered: boolean, owner: FeedOwner) {
    this.#topic = topic;
    this.#share = share;
    this.#maxMessageBytes = share.settings.maxMessageBytes;
    this.#owner = owner;
    this.permits = new Permits(share.window, (permits) => owner.grant(permits));
    const abandon = (chunks: ChunkSet, problem?: string, hopeless = true): void => {
      const id = idOfChunks(chunks);
      owner.abandoned(
        id,
        problem === undefined
          ? undefined
          : { ...unreadable(id, chunks.metadata, "INCOMPLETE_CHUNKS", problem), hopeless },
      );
    };
    this.chunks = new ChunkAssembler(share.settings, ordered, share.clock, {
      isStarved: () => this.permits.exhausted,
      giveBack: owner.giveBack && ((chunks) => owner.giveBack?.(idOfChunks(chunks))),
      rejoin: owner.rejoin,
      superseded: (chunks) => abandon(chunks),
      evicted: (chunks) =>
        abandon(
          chunks,
          "it is unfinished and over a limit in the `chunks` option. It is fetched again if its last chunk comes",
          false,
        ),
      expired: (chunks, hasEnd) =>
        abandon(
          chunks,
          hasEnd
            ? earlierChunksGone(chunks.metadata)
            : `its producer did not finish it within ${share.settings.chunks.discardAfterMs} ms`,
        ),
    });
  }

  /** Where the earliest chunked message that has not reached the inbox begins. */
  get unfinished(): MessageId | undefined {
    return this.#decodingFrom ?? this.chunks.earliest;
  }

  receive(delivery: Command<"message">, bytes: Buffer): void {
    this.#arrivals.push({ delivery, bytes });
  }

  enqueue(messages: readonly InboundMessage[]): void {
    if (messages.length === 0) return;
    this.#held += messages.length;
    this.permits.hold(messages.length);
    this.#share.inbox.add(this, messages);
  }

  /** Counts messages that wait elsewhere as queued, until the result is called. That tells whether they are still wanted. */
  reserve(count: number): () => boolean {
    const { generation } = this;
    this.#held += count;
    this.permits.hold(count);
    return () => {
      if (generation !== this.generation) return false;
      this.#held -= count;
      this.permits.hold(-count);
      return true;
    };
  }

  handedOut(message: InboundMessage): void {
    this.#held--;
    this.#owner.handedOut(message);
    this.permits.release(1);
  }

  /** The attachment is gone, and with it the entries that it brought and that are not messages yet. */
  detach(): void {
    this.permits.detach();
    this.#arrivals.clear();
    this.dropUnfinished();
  }

  dropUnfinished(): void {
    this.#round++;
    this.#decodingFrom = undefined;
    this.chunks.clear();
  }

  /** Takes this partition's messages back out of the inbox. */
  withdraw(): void {
    this.generation++;
    if (this.#held === 0) return;
    this.#share.inbox.withdraw(this);
    this.permits.hold(-this.#held);
    this.#held = 0;
  }

  // Written without `andThen`, whose closures would be made for every entry.
  #process({ delivery, bytes }: Arrival): MaybeAsync<void> {
    const round = this.#round;
    try {
      const decoded = this.#decode(delivery, bytes, round);
      return isPromise(decoded) ? this.#passOnLater(decoded, delivery, round) : this.#passOn(decoded, delivery, round);
    } catch (error) {
      return this.#failed(error, round);
    }
  }

  #passOn(decoded: Decoded | undefined, delivery: Command<"message">, round: number): void {
    if (decoded && round === this.#round) {
      this.#decodingFrom = undefined;
      this.#owner.decoded(decoded, delivery.redeliveryCount ?? 0);
    }
    this.permits.topUp();
  }

  #passOnLater(decoding: Promise<Decoded | undefined>, delivery: Command<"message">, round: number): Promise<void> {
    return decoding
      .then((decoded) => this.#passOn(decoded, delivery, round))
      .catch((error: unknown) => this.#failed(error, round));
  }

  #failed(error: unknown, round: number): void {
    if (round !== this.#round) return;
    this.#owner.interrupted(
      asPulsekitError(error, "CORRUPT_MESSAGE", `Cannot process an entry of ${this.#topic.fullName}`),
    );
  }

  #decode(delivery: Command<"message">, bytes: Buffer, round: number): MaybeAsync<Decoded | undefined> {
    const id = idAt(delivery.position, this.#topic, delivery.ackSet);
    let entry: Entry;
    try {
      entry = decodeEntry(bytes);
    } catch (error) {
      this.permits.arrived(undefined, bytes.length);
      return this.#owner.isStale(delivery) ? undefined : this.#damaged(id, error);
    }
    const { metadata } = entry;
    const size = Math.max(bytes.length, Math.min(metadata.uncompressedSize ?? 0, this.#maxMessageBytes));
    this.permits.arrived(costOf(id, metadata), size / Math.max(1, metadata.batchSize ?? 1));
    if (this.#owner.isStale(delivery)) return undefined;
    if (metadata.chunkIndex === (metadata.chunkCount ?? 0) - 1) this.#decodingFrom = this.chunks.earliest;
    const ignoresAckSet = id.ackSet && this.ignoreAckSetsUpTo && compareEntries(id, this.ignoreAckSetsUpTo) <= 0;
    return this.#share.decoder.decode(
      ignoresAckSet ? idAt(delivery.position, this.#topic) : id,
      entry,
      delivery.redeliveryCount ?? 0,
      () => (round === this.#round ? this.chunks : undefined),
    );
  }

  /** The broker checks a checksum before it stores, so a bad one is likely the network's doing: fetch once more before giving up. */
  #damaged(id: MessageId, error: unknown): Unreadable {
    const isChecksum = hasCode(error, "CHECKSUM_MISMATCH");
    if (isChecksum && this.#topic.persistent && !this.#damagedOnce.has(id.toString())) {
      if (this.#damagedOnce.size >= MAX_DAMAGED_REMEMBERED) this.#damagedOnce.clear();
      this.#damagedOnce.add(id.toString());
      throw causedError("CHECKSUM_MISMATCH", `Message ${id.toString()} of ${id.topic} arrived damaged`, error, true);
    }
    return unreadable(id, undefined, "CORRUPT_MESSAGE", error, isChecksum ? "Checksum" : "BatchLayout");
  }
}

/** The broker charges a permit for each member that is not acked yet. */
function costOf({ ackSet }: MessageId, { batchSize = 1 }: MessageMetadata): number {
  if (!ackSet) return Math.max(1, batchSize);
  let cost = 0;
  for (let index = Math.min(batchSize, ackSet.length * 64) - 1; index >= 0; index--)
    if (isUnacked(ackSet, index)) cost++;
  return cost;
}
