import { describeError, isPulsekitError, type PulsekitError, type SchemaRegistry } from "@pulsekit/contracts";
import { batchMemberId, isUnacked, type MessageId } from "@pulsekit/messageid";
import { type BatchMember, type Corruption, decodeBatch, type Entry, type MessageMetadata } from "@pulsekit/proto";
import { andThen, asWritten, type Clock, isPromise, isRetriable, type MaybeAsync, orElse } from "@pulsekit/support";
import { Codecs } from "../compression/codecs.ts";
import type { DataKey } from "../encryption/data-key.ts";
import { KeyRing } from "../encryption/key-ring.ts";
import { asPulsekitError, clientError, type ErrorCode, hasCode } from "../errors.ts";
import { chunkedId } from "../ids.ts";
import type { Assembly, ChunkAssembler, ChunkSet } from "./chunk-assembler.ts";
import type { ReceivingSettings } from "./options.ts";
import { type EntryFacts, InboundMessage } from "./received-message.ts";

/** Something stored that cannot be handed over. */
export interface Unreadable {
  readonly kind: "unreadable";
  readonly id: MessageId;
  readonly metadata: MessageMetadata | undefined;
  readonly error: PulsekitError;
  /** Whether no consumer could ever read it, so that it may be acked. */
  readonly hopeless: boolean;
  readonly corruption?: Corruption | undefined;
}

export type Decoded =
  /** `batchSize` is 0 for a plain message. Members that are compacted out, or acked already, are missing from `messages`. */
  | {
      readonly kind: "messages";
      readonly id: MessageId;
      readonly metadata: MessageMetadata;
      readonly batchSize: number;
      readonly messages: InboundMessage[];
    }
  | { readonly kind: "chunk"; readonly id: MessageId }
  /** A chunked message that has to be fetched again. */
  | { readonly kind: "evicted"; readonly id: MessageId }
  | Unreadable;

export function unreadable(
  id: MessageId,
  metadata: MessageMetadata | undefined,
  code: ErrorCode,
  cause: unknown,
  corruption?: Corruption,
): Unreadable {
  const error = clientError(code, `Cannot read message ${id.toString()} of ${id.topic}: ${describeError(cause)}`, {
    cause: typeof cause === "string" ? undefined : cause,
  });
  return {
    kind: "unreadable",
    id,
    metadata,
    error,
    corruption,
    hopeless: code === "CORRUPT_MESSAGE" || code === "INCOMPLETE_CHUNKS",
  };
}

export function idOfChunks({ ids }: ChunkSet): MessageId {
  return chunkedId(ids, ids.at(-1) as MessageId);
}

/**
 * Turns entries into messages: it decrypts, joins chunks, decompresses, splits the batch and applies the schema. All
 * partitions of a consumer share one decoder.
 */
export class EntryDecoder {
  readonly #settings: ReceivingSettings;
  readonly #schema: ReceivingSettings["schema"];
  readonly #registry: SchemaRegistry;
  readonly #keys: KeyRing;
  readonly #codecs: Codecs;

  constructor(settings: ReceivingSettings, registry: SchemaRegistry, clock: Clock) {
    this.#settings = settings;
    this.#schema = settings.schema;
    this.#codecs = new Codecs(clock);
    this.#registry = registry;
    this.#keys = new KeyRing(settings.decryption, clock);
  }

  /**
   * Fails only for a temporary reason, such as an unreachable schema registry. `chunks` returns `undefined` once the
   * attachment has dropped the chunks that this entry belongs with.
   */
  decode(
    id: MessageId,
    entry: Entry,
    redeliveryCount: number,
    chunks: () => ChunkAssembler | undefined,
  ): MaybeAsync<Decoded> {
    const { metadata, payload } = entry;
    if (metadata.encryptionKeys) return this.#decrypt(id, entry, redeliveryCount, chunks);
    const facts = { metadata, redeliveryCount, dataKey: undefined };
    // A plain entry skips the other steps. They make closures, whose variables are heap-allocated even when unused.
    const isPlain = !metadata.compression && metadata.chunkCount === undefined;
    return isPlain ? this.#split(id, payload, facts) : this.#join(id, payload, facts, chunks);
  }

  #decrypt(
    id: MessageId,
    { metadata, payload }: Entry,
    redeliveryCount: number,
    chunks: () => ChunkAssembler | undefined,
  ): MaybeAsync<Decoded> {
    const { encryptionKeys = [], encryptionIv } = metadata;
    const decrypted = orElse<{ dataKey: DataKey; plain: Buffer } | { cause: unknown }>(
      () =>
        andThen(this.#keys.find(encryptionKeys), (dataKey) => ({
          dataKey,
          plain: dataKey.decrypt(payload, encryptionIv ?? new Uint8Array(0)),
        })),
      (cause) => ({ cause }),
    );
    return andThen(decrypted, (result): MaybeAsync<Decoded> => {
      if ("plain" in result)
        return this.#join(id, result.plain, { metadata, redeliveryCount, dataKey: result.dataKey }, chunks);
      const action = this.#settings.decryption?.onFailure;
      if (action !== "consume")
        return {
          ...unreadable(id, metadata, "DECRYPTION_FAILED", result.cause, "Decryption"),
          hopeless: action === "discard",
        };
      const message = new InboundMessage(id, payload, { metadata, redeliveryCount, dataKey: undefined }, metadata);
      if (this.#schema)
        InboundMessage.markUnreadable(message, unreadable(id, metadata, "DECRYPTION_FAILED", result.cause).error);
      return { kind: "messages", id, metadata, batchSize: 0, messages: [message] };
    });
  }

  #join(
    id: MessageId,
    payload: Buffer,
    facts: EntryFacts,
    chunks: () => ChunkAssembler | undefined,
  ): MaybeAsync<Decoded> {
    if ((facts.metadata.chunkCount ?? 1) <= 1) return this.#decompress(id, payload, facts);
    const assembly: Assembly = chunks()?.add(id, facts.metadata, payload) ?? { kind: "pending" };
    if (assembly.kind === "pending") return { kind: "chunk", id };
    const { metadata } = assembly;
    const wholeId = idOfChunks(assembly);
    switch (assembly.kind) {
      case "complete":
        return this.#decompress(wholeId, assembly.payload, { ...facts, metadata });
      case "evicted":
        return { kind: "evicted", id: wholeId };
      case "oversized":
        return this.#tooLarge(wholeId, metadata, metadata.chunkedSize);
      case "corrupt":
        return unreadable(
          wholeId,
          metadata,
          "CORRUPT_MESSAGE",
          "its chunks do not match the count and size that they declare",
        );
      case "incomplete":
        return unreadable(wholeId, metadata, "INCOMPLETE_CHUNKS", earlierChunksGone(metadata));
    }
  }

  #decompress(id: MessageId, payload: Buffer, facts: EntryFacts): MaybeAsync<Decoded> {
    const { metadata } = facts;
    const { compression, uncompressedSize = 0 } = metadata;
    // An empty value is left empty by some clients, whatever codec they name.
    if (!compression || (payload.length === 0 && uncompressedSize === 0)) return this.#split(id, payload, facts);
    if (uncompressedSize > this.#settings.maxMessageBytes) return this.#tooLarge(id, metadata, uncompressedSize);
    const body = orElse<Buffer | Unreadable>(
      () => andThen(this.#codecs.get(compression), (codec) => codec.decompress(payload, uncompressedSize)),
      (error) =>
        unreadable(
          id,
          metadata,
          isPulsekitError(error, "DECOMPRESSION_FAILED") ? "CORRUPT_MESSAGE" : "UNSUPPORTED",
          error,
          "Decompression",
        ),
    );
    return andThen(body, (result) => ("kind" in result ? result : this.#split(id, result, facts)));
  }

  #split(id: MessageId, body: Buffer, facts: EntryFacts): MaybeAsync<Decoded> {
    const { metadata } = facts;
    const { batchSize } = metadata;
    let messages: InboundMessage[];
    try {
      messages =
        batchSize === undefined
          ? [new InboundMessage(id, body, facts, metadata)]
          : wantedMembers(id, decodeBatch(body, batchSize), facts);
    } catch (error) {
      if (isPulsekitError(error, "MESSAGE_TOO_LARGE")) return unreadable(id, metadata, "MESSAGE_TOO_LARGE", error);
      return unreadable(id, metadata, "CORRUPT_MESSAGE", error, "BatchLayout");
    }
    const decoded: Decoded = { kind: "messages", id, metadata, batchSize: batchSize ?? 0, messages };
    return this.#schema ? this.#withValues(decoded, messages) : decoded;
  }

  #withValues(decoded: Decoded, messages: readonly InboundMessage[]): MaybeAsync<Decoded> {
    return andThen(this.#applySchema(messages), () => decoded);
  }

  #applySchema(messages: readonly InboundMessage[]): MaybeAsync<unknown> {
    const schema = this.#schema as NonNullable<ReceivingSettings["schema"]>;
    let waits: Promise<unknown>[] | undefined;
    for (const message of messages) {
      if (message.value === null) continue;
      try {
        const value = schema.decode(asWritten(message), this.#registry);
        if (!isPromise(value)) message.value = value;
        else (waits ??= []).push(awaitValue(message, value));
      } catch (error) {
        refuseValue(message, error);
      }
    }
    return waits && Promise.all(waits);
  }

  #tooLarge(id: MessageId, metadata: MessageMetadata, size: number | undefined): Unreadable {
    return unreadable(
      id,
      metadata,
      "MESSAGE_TOO_LARGE",
      `its ${size} bytes are over maxMessageBytes, which is ${this.#settings.maxMessageBytes}`,
    );
  }
}

function wantedMembers(id: MessageId, members: readonly BatchMember[], facts: EntryFacts): InboundMessage[] {
  const { ackSet } = id;
  const messages: InboundMessage[] = [];
  for (let index = 0; index < members.length; index++) {
    const member = members[index] as BatchMember;
    if (member.compactedOut || (ackSet !== undefined && !isUnacked(ackSet, index))) continue;
    messages.push(new InboundMessage(batchMemberId(id, index, members.length), member.payload, facts, member));
  }
  return messages;
}

function awaitValue(message: InboundMessage, value: Promise<unknown>): Promise<unknown> {
  return value.then(
    (late) => (message.value = late),
    (error: unknown) => (isPassing(error) ? Promise.reject(error) : refuseValue(message, error)),
  );
}

function isPassing(error: unknown): boolean {
  return isRetriable(error) || hasCode(error, "CLOSED");
}

/** Other clients write a tombstone as an empty payload, so an empty payload that the schema rejects becomes null. */
function refuseValue(message: InboundMessage, error: unknown): void {
  if (message.data.length === 0) message.value = null;
  else
    InboundMessage.markUnreadable(
      message,
      asPulsekitError(error, "DECODE_FAILED", `Cannot decode message ${message.id.toString()} of ${message.topic}`),
    );
}

export function earlierChunksGone({ chunkCount }: MessageMetadata): string {
  return `some of its ${chunkCount} chunks were acked, compacted away, or stored before the subscription began`;
}
