import { BatchWriter, type Codec, encodeSend, type Int64, type MessageMetadata, metadataSize } from "@pulsekit/proto";
import { andThen, type MaybeAsync } from "@pulsekit/support";
import type { BrokerFaults } from "../broker-faults.ts";
import type { DataKey } from "../encryption/data-key.ts";
import type { Encryptor } from "../encryption/encryptor.ts";
import { clientError } from "../errors.ts";
import { SpareBuffers } from "../spare-buffers.ts";
import { checkChunksMayShareId } from "../workarounds/chunks-with-one-sequence-id.ts";
import { splitIntoChunks } from "./chunker.ts";
import type { WireSettings } from "./options.ts";
import type { PendingMessage } from "./pending-message.ts";
import type { PendingSend } from "./pending-sends.ts";
import { ENTRY_HEADER_BYTES, type SealedEntry, unseal } from "./sealed-entry.ts";
import { overSizePolicy } from "./send-errors.ts";
import type { SequenceIds } from "./sequence-ids.ts";

/** An upper bound on an entry's metadata, not counting the producer's name and the message's own fields. */
const METADATA_FIELD_BYTES = 128;
/** The IV and the authentication tag. */
const ENCRYPTION_BYTES = 32;
const MAX_SPARE_BYTES = 4 * 1024 * 1024;

/** How to seal one entry's messages. */
export interface SealPlan {
  /** Whether the user chose the sequence ids. */
  readonly chosenIds: boolean;
  /** An entry of this size is over the topic's size policy. */
  readonly refusedBytes: number;
  readonly chunkUuid?: string | undefined;
}

const WITH_OUR_IDS: SealPlan = { chosenIds: false, refusedBytes: Number.POSITIVE_INFINITY };
const WITH_CHOSEN_IDS: SealPlan = { chosenIds: true, refusedBytes: Number.POSITIVE_INFINITY };

type SealSettings = Pick<WireSettings, "topic" | "chunking" | "maxMessageBytes">;

/** What the broker told the producer when it attached. */
export interface ProducerIdentity {
  readonly producerId: number;
  name: string;
  schemaVersion: Uint8Array | undefined;
  maxMessageSize: number;
  faults: BrokerFaults;
}

export interface SealTools {
  readonly compression: { readonly code: number; readonly codec: Codec } | undefined;
  readonly encryptor: Encryptor | undefined;
}

/**
 * Seals an entry, which means turning its messages into frames: lay out, compress, split into chunks if necessary,
 * encrypt and checksum. This has nothing to do with the sealing of a segment.
 */
export class Sealer {
  readonly #settings: SealSettings;
  readonly #identity: Readonly<ProducerIdentity>;
  readonly #sequenceIds: SequenceIds;
  readonly #tools: SealTools;
  readonly #wallTime: () => number;
  /** The application never sees a batch's buffer, so it can be used again. */
  readonly #batchBuffers = new SpareBuffers(MAX_SPARE_BYTES);

  constructor(
    settings: SealSettings,
    identity: Readonly<ProducerIdentity>,
    sequenceIds: SequenceIds,
    tools: SealTools,
    wallTime: () => number,
  ) {
    this.#settings = settings;
    this.#identity = identity;
    this.#sequenceIds = sequenceIds;
    this.#tools = tools;
    this.#wallTime = wallTime;
  }

  /** Returns several entries for a chunked message. Calls must not overlap, because each call assigns sequence ids. */
  seal(messages: readonly PendingMessage[], given?: SealPlan): MaybeAsync<SealedEntry[]> {
    const first = messages[0] as PendingMessage;
    const plan = given ?? (first.sequenceId === undefined ? WITH_OUR_IDS : WITH_CHOSEN_IDS);
    for (const message of messages) {
      message.sequenceId =
        message.sequenceId === undefined ? this.#sequenceIds.next() : this.#sequenceIds.use(message.sequenceId);
    }
    const { protection } = first;
    const { compression, encryptor } = this.#tools;
    const isPlain = !compression && !encryptor && !protection;
    const capacity = messages.length === 1 ? 0 : batchCapacity(messages);
    const batchBuffer = isPlain ? this.#batchBuffers.take(capacity) : undefined;
    const body = messages.length === 1 ? bytesOf(first) : layOutBatch(messages, batchBuffer ?? capacity);
    // The entry has the bytes now. The memory limit counts them once, so they must not be held twice.
    for (const message of messages) message.payload = "";
    const metadata = this.#describe(messages, body.length);
    if (first.placement) stampBucket(metadata, messages);
    if (protection && "stored" in protection)
      return this.#frames(first, { ...metadata, ...protection.stored }, body, undefined, plan);
    if (!isPlain) return this.#transform(first, metadata, body, plan);
    const entries = this.#frames(first, metadata, body, undefined, plan);
    (entries[0] as SealedEntry).batchBuffer = batchBuffer;
    return entries;
  }

  /**
   * Reuses the batch buffer of a stored send. If the send was written more than once, or the user chose its ids, the
   * receipt may belong to another write. A socket may then still need the buffer, so it is not reused.
   */
  stored({ entries, writes, chosenIds }: PendingSend): void {
    const { batchBuffer } = entries[0] as SealedEntry;
    if (batchBuffer && writes === 1 && !chosenIds) this.#batchBuffers.giveBack(batchBuffer);
  }

  /** Undoes `seal`, except that the sequence ids stay assigned. Returns the uuid of the chunks, if there were any. */
  unseal(messages: readonly PendingMessage[], entries: readonly SealedEntry[]): MaybeAsync<string | undefined> {
    return unseal(messages, entries, this.#tools.compression?.codec);
  }

  /** What to tell the user about a message that cannot go in chunks. */
  whyNoChunks({ protection }: PendingMessage): string | undefined {
    if (!this.#settings.topic.persistent) return "A non-persistent topic takes no chunks";
    if (!this.#settings.chunking) return "Create the producer with chunking: true";
    if (protection && "stored" in protection) return "A copy of a message that could not be decrypted cannot be split";
    return undefined;
  }

  #transform(
    first: PendingMessage,
    metadata: MessageMetadata,
    body: Uint8Array,
    plan: SealPlan,
  ): MaybeAsync<SealedEntry[]> {
    const { compression, encryptor } = this.#tools;
    const ownKey = first.protection && "dataKey" in first.protection ? first.protection.dataKey : undefined;
    return andThen(compression && body.length > 0 ? compression.codec.compress(body) : body, (compressed) => {
      const shrank = compressed.length < body.length;
      if (shrank) metadata.compression = compression?.code;
      return andThen(ownKey ?? encryptor?.key(), (dataKey) =>
        this.#frames(first, metadata, shrank ? compressed : body, dataKey, plan),
      );
    });
  }

  #describe(messages: readonly PendingMessage[], uncompressedSize: number): MessageMetadata {
    const first = messages[0] as PendingMessage;
    const plain = messages.length === 1 ? first : undefined;
    return {
      producerName: this.#identity.name,
      sequenceId: first.sequenceId as Int64,
      highestSequenceId: plain ? undefined : messages.at(-1)?.sequenceId,
      publishTime: this.#wallTime(),
      batchSize: plain ? undefined : messages.length,
      compression: undefined,
      // Always written: without it, compaction on Pulsar 4.0 misses a tombstone.
      uncompressedSize,
      schemaVersion: this.#identity.schemaVersion,
      key: first.key,
      keyIsBase64: first.keyIsBase64,
      orderingKey: first.orderingKey,
      nullKey: plain?.nullKey,
      nullValue: plain?.nullValue,
      properties: plain?.properties,
      eventTime: plain?.eventTime,
      deliverAt: first.deliverAt,
      replicateTo: first.replicateTo,
      txnHigh: first.txnId?.txnHigh,
      txnLow: first.txnId?.txnLow,
    };
  }

  #frames(
    first: PendingMessage,
    metadata: MessageMetadata,
    body: Uint8Array,
    dataKey: DataKey | undefined,
    plan: SealPlan,
  ): SealedEntry[] {
    const { topic, chunking, maxMessageBytes } = this.#settings;
    const { chosenIds, refusedBytes } = plan;
    const limit = Math.min(this.#identity.maxMessageSize, maxMessageBytes - ENTRY_HEADER_BYTES);
    const maxChunkBytes =
      metadata.batchSize === undefined && chunking ? chunking.maxChunkBytes : Number.POSITIVE_INFINITY;
    if (dataKey) metadata.encryptionKeys = dataKey.wrapped;
    // The batcher has kept a batch to size; what encryption adds fits in the frame's padding.
    const isOurBatch = metadata.highestSequenceId !== undefined;
    // Measuring the metadata means encoding it twice, so a message well under the limit skips the measurement.
    const roomy =
      !metadata.encryptionKeys &&
      !metadata.replicateTo &&
      body.length <= maxChunkBytes &&
      body.length + first.overhead + 3 * this.#identity.name.length + METADATA_FIELD_BYTES <=
        Math.min(limit, refusedBytes - ENTRY_HEADER_BYTES - 1);
    if (isOurBatch || roomy) return [this.#frame(metadata, body, dataKey, false)];

    const metadataBytes = metadataSize(metadata) + (dataKey ? ENCRYPTION_BYTES : 0);
    const room = limit - metadataBytes;
    const refusedBodyBytes = refusedBytes - ENTRY_HEADER_BYTES - metadataBytes;
    const obstacle = this.whyNoChunks(first);
    // A message that cannot be split is sent despite earlier refusals, since the policy may have been raised.
    if (body.length <= Math.min(room, maxChunkBytes) && (obstacle || body.length < refusedBodyBytes))
      return [this.#frame(metadata, body, dataKey, false)];

    const chunkRoom = Math.min(room, Math.floor(refusedBodyBytes / 2));
    const chunks = obstacle ? undefined : splitIntoChunks(metadata, body, chunkRoom, maxChunkBytes, plan.chunkUuid);
    if (!chunks) {
      const remedy = obstacle ?? "Its key and properties leave too little room for chunks";
      const size = body.length + metadataBytes;
      if (!obstacle && chunkRoom < room) throw overSizePolicy(topic, size + ENTRY_HEADER_BYTES, remedy);
      const [bytes, over] =
        limit < this.#identity.maxMessageSize
          ? [size + ENTRY_HEADER_BYTES, `the producer's maxMessageBytes of ${maxMessageBytes}`]
          : [size, `the limit of ${limit}`];
      throw clientError(
        "MESSAGE_TOO_LARGE",
        `A message of ${bytes} bytes, with its metadata, is over ${over} on ${topic.fullName}. ${remedy}`,
      );
    }
    if (chosenIds) checkChunksMayShareId(this.#identity.faults, topic);
    // When each chunk has its own sequence id, a deduplicating broker stores each exactly once, even across an unload.
    // Ids chosen by the user leave no gaps for that. Those chunks therefore share one id and are marked as chunks, as
    // in the Java client.
    return chunks.map((chunk, index) => {
      if (!chosenIds && index > 0) chunk.metadata.sequenceId = this.#sequenceIds.next();
      return this.#frame(chunk.metadata, chunk.payload, dataKey, chosenIds);
    });
  }

  #frame(metadata: MessageMetadata, body: Uint8Array, dataKey: DataKey | undefined, isChunk: boolean): SealedEntry {
    const { sequenceId, highestSequenceId, batchSize, txnHigh, txnLow } = metadata;
    const encrypted = dataKey?.encrypt(body);
    if (encrypted) metadata.encryptionIv = encrypted.iv;
    const { producerId } = this.#identity;
    const command = {
      type: "send",
      producerId,
      sequenceId,
      highestSequenceId,
      messageCount: batchSize,
      txnHigh,
      txnLow,
      isChunk: isChunk || undefined,
    } as const;
    return {
      sequenceId,
      highestSequenceId: highestSequenceId ?? sequenceId,
      frame: encodeSend(command, metadata, encrypted?.payload ?? body),
      dataKey,
      batchBuffer: undefined,
    };
  }
}

/**
 * Records the entry's range of bucket hashes. The broker dispatches the entry to the consumer that owns the bucket of
 * the lowest hash.
 */
function stampBucket(metadata: MessageMetadata, messages: readonly PendingMessage[]): void {
  let min = Number.POSITIVE_INFINITY;
  let max = 0;
  for (const { placement } of messages) {
    min = Math.min(min, placement?.bucketHash ?? min);
    max = Math.max(max, placement?.bucketHash ?? max);
  }
  metadata.bucketHashMin = min;
  metadata.bucketHashMax = max;
}

function bytesOf({ payload }: PendingMessage): Uint8Array {
  return typeof payload === "string" ? Buffer.from(payload) : payload;
}

function batchCapacity(messages: readonly PendingMessage[]): number {
  let capacity = 0;
  for (const message of messages) capacity += message.payloadSize + message.overhead;
  return capacity;
}

function layOutBatch(messages: readonly PendingMessage[], room: Buffer | number): Buffer {
  const writer = new BatchWriter(room);
  for (const message of messages) writer.add(message, message.payload);
  return writer.finish();
}
