import { BatchWriter, type Codec, encodeSend, type Int64, type MessageMetadata, metadataSize } from "@pulsekit/proto";
import { andThen, type MaybeAsync } from "@pulsekit/support";
import type { BrokerFaults } from "../broker-faults.ts";
import type { DataKey } from "../encryption/data-key.ts";
import type { Encryptor } from "../encryption/encryptor.ts";
import { clientError } from "../errors.ts";
import { checkChunksMayShareId } from "../workarounds/chunks-with-one-sequence-id.ts";
import { splitIntoChunks } from "./chunker.ts";
import type { WireSettings } from "./options.ts";
import type { PendingMessage } from "./pending-message.ts";
import type { SequenceIds } from "./sequence-ids.ts";

/** Beside the producer's name and the message's own fields, metadata stays below this. */
const METADATA_FIELD_BYTES = 128;
/** The IV and the authentication tag. */
const ENCRYPTION_BYTES = 32;

/** One SEND frame, which a resend writes again as it is. */
export interface SealedEntry {
  readonly sequenceId: Int64;
  readonly highestSequenceId: Int64;
  readonly frame: readonly Uint8Array[];
}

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

/** Turns the messages of one entry into frames: lay out, compress, split if need be, encrypt, checksum. */
export class Sealer {
  readonly #settings: Pick<WireSettings, "topic" | "chunking">;
  readonly #identity: Readonly<ProducerIdentity>;
  readonly #sequenceIds: SequenceIds;
  readonly #tools: SealTools;

  constructor(
    settings: Pick<WireSettings, "topic" | "chunking">,
    identity: Readonly<ProducerIdentity>,
    sequenceIds: SequenceIds,
    tools: SealTools,
  ) {
    this.#settings = settings;
    this.#identity = identity;
    this.#sequenceIds = sequenceIds;
    this.#tools = tools;
  }

  /** Gives several entries for a chunked message. One call must finish before the next, as they draw sequence ids. */
  seal(messages: readonly PendingMessage[]): MaybeAsync<SealedEntry[]> {
    const first = messages[0] as PendingMessage;
    const chosen = first.sequenceId !== undefined;
    for (const message of messages) {
      message.sequenceId =
        message.sequenceId === undefined ? this.#sequenceIds.next() : this.#sequenceIds.use(message.sequenceId);
    }
    const body = messages.length === 1 ? bytesOf(first) : layOutBatch(messages);
    // The entry has the bytes now. The memory limit counts them once, so they must not be held twice.
    for (const message of messages) message.payload = "";
    const metadata = this.#describe(messages, body.length);
    const { protection } = first;
    const { compression, encryptor } = this.#tools;
    if (protection && "stored" in protection)
      return this.#frames(first, { ...metadata, ...protection.stored }, body, undefined, chosen);
    if (!compression && !encryptor && !protection) return this.#frames(first, metadata, body, undefined, chosen);

    return this.#transform(first, metadata, body, chosen);
  }

  #transform(
    first: PendingMessage,
    metadata: MessageMetadata,
    body: Uint8Array,
    chosen: boolean,
  ): MaybeAsync<SealedEntry[]> {
    const { compression, encryptor } = this.#tools;
    const ownKey = first.protection && "dataKey" in first.protection ? first.protection.dataKey : undefined;
    return andThen(compression && body.length > 0 ? compression.codec.compress(body) : body, (compressed) => {
      const shrank = compressed.length < body.length;
      if (shrank) metadata.compression = compression?.code;
      return andThen(ownKey ?? encryptor?.key(), (dataKey) =>
        this.#frames(first, metadata, shrank ? compressed : body, dataKey, chosen),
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
      publishTime: Date.now(),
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
    chosen: boolean,
  ): SealedEntry[] {
    const { topic, chunking } = this.#settings;
    const { maxMessageSize, name } = this.#identity;
    const maxChunkBytes =
      metadata.batchSize === undefined && chunking ? chunking.maxChunkBytes : Number.POSITIVE_INFINITY;
    if (dataKey) metadata.encryptionKeys = dataKey.wrapped;
    // Measuring the metadata means writing it twice, which a message well under the limit is spared.
    const roomy =
      !metadata.encryptionKeys &&
      !metadata.replicateTo &&
      body.length + first.overhead + 3 * name.length + METADATA_FIELD_BYTES <= maxMessageSize;
    const room = roomy ? body.length : maxMessageSize - metadataSize(metadata) - (dataKey ? ENCRYPTION_BYTES : 0);
    // The batcher has kept a batch to size; what encryption adds fits in the frame's padding.
    const isOurBatch = metadata.highestSequenceId !== undefined;
    if (isOurBatch || body.length <= Math.min(room, maxChunkBytes))
      return [this.#frame(metadata, body, dataKey, false)];

    const canChunk = chunking && topic.persistent && (dataKey || !metadata.encryptionKeys);
    const chunks = canChunk ? splitIntoChunks(metadata, body, room, maxChunkBytes) : undefined;
    if (!chunks) {
      const remedy = !topic.persistent
        ? "A non-persistent topic takes no chunks"
        : chunking
          ? "Its key and properties leave too little room for chunks"
          : "Create the producer with chunking: true";
      const size = body.length + maxMessageSize - room;
      throw clientError(
        "MESSAGE_TOO_LARGE",
        `A message of ${size} bytes, with its metadata, is over the limit of ${maxMessageSize} on ${topic.fullName}. ${remedy}`,
      );
    }
    if (chosen) checkChunksMayShareId(this.#identity.faults, topic);
    // With an id for each chunk, a deduplicating broker stores each exactly once, even across an unload. The user's
    // ids leave no gaps for that, so their chunks share one and are marked, as Java's are.
    return chunks.map((chunk, index) => {
      if (!chosen && index > 0) chunk.metadata.sequenceId = this.#sequenceIds.next();
      return this.#frame(chunk.metadata, chunk.payload, dataKey, chosen);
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
    };
  }
}

function bytesOf({ payload }: PendingMessage): Uint8Array {
  return typeof payload === "string" ? Buffer.from(payload) : payload;
}

function layOutBatch(messages: readonly PendingMessage[]): Buffer {
  let capacity = 0;
  for (const message of messages) capacity += message.payloadSize + message.overhead;
  const writer = new BatchWriter(capacity);
  for (const message of messages) writer.add(message, message.payload);
  return writer.finish();
}
