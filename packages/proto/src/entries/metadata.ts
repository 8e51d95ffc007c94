// Reads and writes MessageMetadata with dedicated code, because it occurs once per entry. Property tests check that the
// results match those of protobufjs.
import type { EncryptionKey, MessageMetadata } from "../generated/types.ts";
import { type FieldReader, required } from "../wire/field-reader.ts";
import type { FieldWriter } from "../wire/field-writer.ts";
import { decodeMessage } from "../wire/read-message.ts";
import { encodeMessage } from "../wire/write-message.ts";

/** Encodes one encryption key as it appears in an entry's metadata. */
export function encodeEncryptionKey(key: EncryptionKey): Uint8Array {
  return encodeMessage("EncryptionKey", key);
}

export function writeMetadata(writer: FieldWriter, metadata: MessageMetadata): void {
  writer.string(1, metadata.producerName);
  writer.int(2, metadata.sequenceId);
  writer.int(3, metadata.publishTime);
  writer.properties(4, metadata.properties);
  writer.string(5, metadata.replicatedFrom);
  writer.string(6, metadata.key);
  if (metadata.replicateTo) for (const cluster of metadata.replicateTo) writer.string(7, cluster);
  writer.int(8, metadata.compression);
  writer.int(9, metadata.uncompressedSize);
  writer.int(11, metadata.batchSize);
  writer.int(12, metadata.eventTime);
  if (metadata.encryptionKeys) for (const key of metadata.encryptionKeys) writer.bytes(13, encodeEncryptionKey(key));
  writer.string(14, metadata.encryptionAlgorithm);
  writer.bytes(15, metadata.encryptionIv);
  writer.bytes(16, metadata.schemaVersion);
  writer.bool(17, metadata.keyIsBase64);
  writer.bytes(18, metadata.orderingKey);
  writer.int(19, metadata.deliverAt);
  writer.int(20, metadata.markerType);
  writer.int(22, metadata.txnLow);
  writer.int(23, metadata.txnHigh);
  writer.int(24, metadata.highestSequenceId);
  writer.bool(25, metadata.nullValue);
  writer.string(26, metadata.chunkUuid);
  writer.int(27, metadata.chunkCount);
  writer.int(28, metadata.chunkedSize);
  writer.int(29, metadata.chunkIndex);
  writer.bool(30, metadata.nullKey);
  writer.int(33, metadata.bucketHashMin);
  writer.int(34, metadata.bucketHashMax);
}

export function readMetadata(reader: FieldReader): MessageMetadata {
  // The usual fields are laid out at once, so that most entries share one object shape.
  const metadata: { [Name in keyof MessageMetadata]?: MessageMetadata[Name] | undefined } = {
    producerName: undefined,
    sequenceId: undefined,
    publishTime: undefined,
    properties: undefined,
    key: undefined,
    keyIsBase64: undefined,
    compression: undefined,
    uncompressedSize: undefined,
    batchSize: undefined,
    eventTime: undefined,
    schemaVersion: undefined,
    highestSequenceId: undefined,
  };
  let replicateTo: string[] | undefined;
  let encryptionKeys: EncryptionKey[] | undefined;
  while (reader.more) {
    const tag = reader.tag();
    // biome-ignore format: one line per field reads as the table that it is
    switch (tag) {
      case 1 * 8 + 2: metadata.producerName = reader.repeatedString(); break;
      case 2 * 8: metadata.sequenceId = reader.int64(); break;
      case 3 * 8: metadata.publishTime = reader.int64(); break;
      case 4 * 8 + 2: metadata.properties = reader.property(metadata.properties); break;
      case 5 * 8 + 2: metadata.replicatedFrom = reader.string(); break;
      case 6 * 8 + 2: metadata.key = reader.string(); break;
      case 7 * 8 + 2: (replicateTo ??= []).push(reader.string()); break;
      case 8 * 8: metadata.compression = reader.int32(); break;
      case 9 * 8: metadata.uncompressedSize = reader.int32() >>> 0; break;
      case 11 * 8: metadata.batchSize = reader.int32(); break;
      case 12 * 8: metadata.eventTime = reader.int64(); break;
      case 13 * 8 + 2: (encryptionKeys ??= []).push(decodeMessage("EncryptionKey", reader.bytes()) as EncryptionKey); break;
      case 14 * 8 + 2: metadata.encryptionAlgorithm = reader.string(); break;
      case 15 * 8 + 2: metadata.encryptionIv = reader.bytes(); break;
      case 16 * 8 + 2: metadata.schemaVersion = reader.bytes(); break;
      case 17 * 8: metadata.keyIsBase64 = reader.bool(); break;
      case 18 * 8 + 2: metadata.orderingKey = reader.bytes(); break;
      case 19 * 8: metadata.deliverAt = reader.int64(); break;
      case 20 * 8: metadata.markerType = reader.int32(); break;
      case 22 * 8: metadata.txnLow = reader.int64(); break;
      case 23 * 8: metadata.txnHigh = reader.int64(); break;
      case 24 * 8: metadata.highestSequenceId = reader.int64(); break;
      case 25 * 8: metadata.nullValue = reader.bool(); break;
      case 26 * 8 + 2: metadata.chunkUuid = reader.string(); break;
      case 27 * 8: metadata.chunkCount = reader.int32(); break;
      case 28 * 8: metadata.chunkedSize = reader.int32(); break;
      case 29 * 8: metadata.chunkIndex = reader.int32(); break;
      case 30 * 8: metadata.nullKey = reader.bool(); break;
      case 33 * 8: metadata.bucketHashMin = reader.int32(); break;
      case 34 * 8: metadata.bucketHashMax = reader.int32(); break;
      default: reader.skip(tag);
    }
  }
  if (replicateTo) metadata.replicateTo = replicateTo;
  if (encryptionKeys) metadata.encryptionKeys = encryptionKeys;
  required(metadata.producerName, "producer name");
  required(metadata.sequenceId, "sequence id");
  required(metadata.publishTime, "publish time");
  return metadata as MessageMetadata;
}
