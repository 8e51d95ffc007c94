import type { Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { MemberMetadata, MessageMetadata } from "@pulsekit/proto";
import { compressionName } from "../compression/codecs.ts";
import type { DataKey } from "../encryption/data-key.ts";
import type { EncryptionInfo } from "../encryption/keys.ts";
import type { Protection } from "../producer/pending-message.ts";

/** A message as consumers and readers hand it out. */
export interface ReceivedMessage<T = Buffer> extends Message<T> {
  /** Absent unless the message was encrypted. */
  readonly encryption: EncryptionInfo | undefined;
}

/** What the messages of one entry share. */
export interface EntryFacts {
  readonly metadata: MessageMetadata;
  readonly dataKey: DataKey | undefined;
  readonly redeliveryCount: number;
}

type OwnFields = Omit<MemberMetadata, "payloadSize">;

// The fields are declared, not defined, so that each is written once: one of these is made for every message.
export class InboundMessage implements ReceivedMessage<unknown> {
  declare readonly id: MessageId;
  declare readonly topic: string;
  declare readonly key: string | undefined;
  declare value: unknown;
  declare readonly properties: Record<string, string>;
  declare readonly publishTime: number;
  declare readonly eventTime: number | undefined;
  declare redeliveryCount: number;
  readonly #data: Buffer;
  readonly #entry: EntryFacts;
  readonly #own: OwnFields;
  #error: PulsekitError | undefined;

  /** `own` is the member's metadata in a batch, and else the entry's: a member inherits no key or properties. */
  constructor(id: MessageId, data: Buffer, entry: EntryFacts, own: OwnFields) {
    this.#data = data;
    this.#entry = entry;
    this.#own = own;
    this.id = id;
    this.topic = id.topic as string;
    this.key = own.nullKey ? undefined : own.key;
    this.value = own.nullValue ? null : data;
    this.properties = (own.properties as Record<string, string> | undefined) ?? {};
    this.publishTime = Number(entry.metadata.publishTime);
    this.eventTime = own.eventTime ? Number(own.eventTime) : undefined;
    this.redeliveryCount = entry.redeliveryCount;
  }

  get data(): Buffer {
    return this.#data;
  }

  get error(): PulsekitError | undefined {
    return this.#error;
  }

  get keyIsBase64(): boolean {
    return this.#own.keyIsBase64 ?? false;
  }

  get orderingKey(): Buffer | undefined {
    const key = this.#own.orderingKey as Buffer | undefined;
    const { chunkUuid } = this.#entry.metadata;
    // Our producer gives keyless chunks their uuid as an ordering key, which is not the user's.
    return chunkUuid !== undefined && key?.toString() === chunkUuid ? undefined : key;
  }

  get producerName(): string {
    return this.#entry.metadata.producerName;
  }

  get sequenceId(): bigint {
    return BigInt(this.#own.sequenceId ?? this.#entry.metadata.sequenceId);
  }

  get schemaVersion(): Uint8Array | undefined {
    const { schemaVersion } = this.#entry.metadata;
    return schemaVersion?.length ? schemaVersion : undefined;
  }

  get replicatedFrom(): string | undefined {
    return this.#entry.metadata.replicatedFrom;
  }

  get encryption(): EncryptionInfo | undefined {
    const {
      encryptionKeys: keys,
      encryptionIv: iv,
      compression: code,
      uncompressedSize,
      batchSize,
    } = this.#entry.metadata;
    const compression = compressionName(code);
    return keys && { decrypted: this.#entry.dataKey !== undefined, keys, iv, compression, uncompressedSize, batchSize };
  }

  static isTombstone(message: InboundMessage): boolean {
    return message.#own.nullValue ?? false;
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

  /** From now on, reading the value throws. It is not enumerable, so printing or spreading the message does not. */
  static markUnreadable(message: InboundMessage, error: PulsekitError): InboundMessage {
    message.#error = error;
    return Object.defineProperty(message, "value", {
      enumerable: false,
      get() {
        throw error;
      },
    });
  }
}
