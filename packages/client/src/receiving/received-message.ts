import type { Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { MemberMetadata, MessageMetadata } from "@pulsekit/proto";
import { makeUnreadable, messageToJson } from "@pulsekit/support";
import { compressionName } from "../compression/codecs.ts";
import type { DataKey } from "../encryption/data-key.ts";
import type { EncryptionInfo } from "../encryption/keys.ts";
import type { ChunkFields, Protection } from "../producer/pending-message.ts";

/** A message as consumers and readers hand it out. */
export interface ReceivedMessage<T = Buffer> extends Message<T> {
  /** Absent unless the message was encrypted. */
  readonly encryption: EncryptionInfo | undefined;
  /** The time before which the producer asked for the message not to be delivered, if any. */
  readonly deliverAt?: number | undefined;
}

/** What the messages of one entry share. */
export interface EntryFacts {
  readonly metadata: MessageMetadata;
  readonly dataKey: DataKey | undefined;
  readonly redeliveryCount: number;
}

type OwnFields = Omit<MemberMetadata, "payloadSize">;

// The fields use `declare`, so that each is written only once. This matters because every message creates an instance.
export class InboundMessage implements ReceivedMessage<unknown> {
  declare readonly id: MessageId;
  declare readonly topic: string;
  declare readonly key: string | undefined;
  declare value: unknown;
  declare readonly properties: Record<string, string>;
  declare readonly publishTime: number;
  declare readonly eventTime: number | undefined;
  declare redeliveryCount: number;
  declare readonly data: Buffer;
  declare readonly keyIsBase64: boolean;
  declare readonly orderingKey: Buffer | undefined;
  declare readonly schemaVersion: Uint8Array | undefined;
  declare readonly producerName: string;
  declare readonly replicatedFrom: string | undefined;
  declare error: PulsekitError | undefined;
  readonly #entry: EntryFacts;
  readonly #sequenceId: OwnFields["sequenceId"];
  readonly #isTombstone: boolean;

  /** `own` is the member's metadata in a batch, and else the entry's: a member inherits no key or properties. */
  constructor(id: MessageId, data: Buffer, entry: EntryFacts, own: OwnFields) {
    const { metadata } = entry;
    const { schemaVersion } = metadata;
    this.#entry = entry;
    this.#sequenceId = own.sequenceId;
    this.#isTombstone = own.nullValue ?? false;
    this.id = id;
    this.topic = id.topic as string;
    this.key = own.nullKey ? undefined : own.key;
    this.value = own.nullValue ? null : data;
    this.properties = (own.properties as Record<string, string> | undefined) ?? {};
    this.publishTime = Number(metadata.publishTime);
    this.eventTime = own.eventTime ? Number(own.eventTime) : undefined;
    this.redeliveryCount = entry.redeliveryCount;
    this.data = data;
    this.keyIsBase64 = own.keyIsBase64 ?? false;
    this.orderingKey = own.orderingKey && usersOrderingKey(own.orderingKey as Buffer, metadata);
    this.schemaVersion = schemaVersion?.length ? schemaVersion : undefined;
    this.producerName = metadata.producerName;
    this.replicatedFrom = metadata.replicatedFrom;
    this.error = undefined;
  }

  get sequenceId(): bigint {
    return BigInt(this.#sequenceId ?? this.#entry.metadata.sequenceId);
  }

  get deliverAt(): number | undefined {
    const { deliverAt } = this.#entry.metadata;
    return deliverAt !== undefined && deliverAt > 0 ? Number(deliverAt) : undefined;
  }

  get encryption(): EncryptionInfo | undefined {
    const {
      encryptionKeys: keys,
      encryptionIv: iv,
      compression: code,
      uncompressedSize,
      batchSize,
    } = this.#entry.metadata;
    if (!keys) return undefined;
    const decrypted = this.#entry.dataKey !== undefined;
    const info = { decrypted, keys, iv, compression: compressionName(code), uncompressedSize, batchSize };
    const { chunkUuid: uuid, chunkIndex: index = 0, chunkCount: count = 1 } = this.#entry.metadata;
    return decrypted || uuid === undefined || count <= 1 ? info : { ...info, chunk: { uuid, index, count } };
  }

  toJSON(): object {
    return messageToJson(this);
  }

  static isTombstone(message: InboundMessage): boolean {
    return message.#isTombstone;
  }

  /** When a consumer could first have had the message: when it was published, or when its delay ended. */
  static deliverableAt(message: InboundMessage): number {
    return Math.max(message.publishTime, Number(message.#entry.metadata.deliverAt ?? 0));
  }

  /** What a copy needs in order to be encrypted as this message was. */
  static protectionOf(message: InboundMessage): Protection | undefined {
    const { dataKey, metadata } = message.#entry;
    const { encryptionKeys, encryptionIv, compression, uncompressedSize, batchSize } = metadata;
    if (!encryptionKeys) return undefined;
    return dataKey
      ? { dataKey }
      : { stored: { encryptionKeys, encryptionIv, compression, uncompressedSize, batchSize } };
  }

  /** What a copy of a chunk that was not decrypted needs in order to be joined with the copies of the others. */
  static chunkFieldsOf(message: InboundMessage): ChunkFields {
    const { chunkUuid, chunkIndex, chunkCount, chunkedSize } = message.#entry.metadata;
    return { chunkUuid, chunkIndex, chunkCount, chunkedSize };
  }

  static markUnreadable(message: InboundMessage, error: PulsekitError): InboundMessage {
    return makeUnreadable(message, error);
  }
}

/** Our producer gives keyless chunks their uuid as an ordering key, which is not the user's. */
function usersOrderingKey(key: Buffer, { chunkUuid }: MessageMetadata): Buffer | undefined {
  return chunkUuid !== undefined && key.toString() === chunkUuid ? undefined : key;
}
