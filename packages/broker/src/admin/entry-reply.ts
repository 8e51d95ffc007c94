import { describeError } from "@pulsekit/contracts";
import { decodeEntry, type Entry, encodeEncryptionKey, type Int64, type MessageMetadata } from "@pulsekit/proto";
import { timeText } from "../stats/figures.ts";
import { codecOf } from "../storage/codec.ts";
import type { Log } from "../storage/log.ts";
import { HttpError, RawReply } from "./route.ts";

const MAX_PAYLOAD_BYTES = 256 << 20;
const COMPRESSION_NAMES = ["NONE", "LZ4", "ZLIB", "ZSTD", "SNAPPY"];
/** The magic number, the checksum and the length of the metadata, which Pulsar counts into the size of a batch. */
const ENTRY_PREFIX_BYTES = 10;

type HeaderValue = string | Int64 | boolean | readonly string[] | undefined;

/** An entry as Pulsar serves it: the metadata in headers, and the payload uncompressed. A batch is served whole. */
export async function entryReply(log: Log, id: number | undefined): Promise<RawReply> {
  const stored = id === undefined ? undefined : log.get(id);
  if (id === undefined || !stored) throw new HttpError(404, "Message not found");
  const entry = decodeEntry(stored.bytes);
  const { txnLow, txnHigh } = entry.metadata;
  const fields = {
    "Message-ID": `${log.ledgerId}:${id}`,
    ...describeMetadata(entry.metadata),
    "batch-size": entry.metadata.batchSize === undefined ? undefined : entry.payload.length + ENTRY_PREFIX_BYTES,
    // The entries of an aborted transaction are deleted.
    "txn-aborted": txnLow === undefined || txnHigh === undefined ? undefined : false,
    "txn-uncommitted": id >= log.committedEnd,
  };
  const headers: Record<string, string[]> = { "content-type": ["application/json"] };
  for (const [name, value] of Object.entries<HeaderValue>(fields)) {
    if (value !== undefined) headers[`X-Pulsar-${name}`] = [value].flat().map((each) => headerText(String(each)));
  }
  return new RawReply(headers, await uncompressed(entry));
}

/** Java's admin client matches these header names case-sensitively. */
function describeMetadata(metadata: MessageMetadata): Record<string, HeaderValue> {
  const { compression, chunkCount, chunkIndex, encryptionKeys } = metadata;
  return {
    PROPERTY: JSON.stringify(metadata.properties ?? {}),
    "publish-time": timeOf(metadata.publishTime),
    "event-time": timeOf(metadata.eventTime),
    "deliver-at-time": timeOf(metadata.deliverAt),
    "producer-name": metadata.producerName,
    "sequence-id": metadata.sequenceId,
    "highest-sequence-id": metadata.highestSequenceId,
    "num-batch-message": metadata.batchSize,
    "null-value": metadata.nullValue,
    "partition-key": metadata.key,
    "partition-key-b64-encoded": metadata.keyIsBase64,
    "null-partition-key": metadata.nullKey,
    "Base64-ordering-key": base64Of(metadata.orderingKey),
    "Base64-schema-version": base64Of(metadata.schemaVersion),
    compression: compression === undefined ? undefined : COMPRESSION_NAMES[compression],
    "uncompressed-size": metadata.uncompressedSize,
    "Is-Encrypted": encryptionKeys !== undefined,
    "encryption-algo": metadata.encryptionAlgorithm,
    "Base64-encryption-keys": encryptionKeys?.map((key) => Buffer.from(encodeEncryptionKey(key)).toString("base64")),
    "Base64-encryption-param": base64Of(metadata.encryptionIv),
    "replicated-from": metadata.replicatedFrom,
    "replicated-to": metadata.replicateTo,
    "marker-type": metadata.markerType,
    "txnid-least-bits": metadata.txnLow,
    "txnid-most-bits": metadata.txnHigh,
    uuid: metadata.chunkUuid,
    "chunk-id": chunkIndex,
    "num-chunks-from-msg": chunkCount,
    "total-chunk-msg-size": metadata.chunkedSize,
    "PROPERTY-TOTAL-CHUNKS": chunkCount,
    "PROPERTY-CHUNK-ID": chunkCount === undefined ? undefined : chunkIndex,
  };
}

function timeOf(time: Int64 | undefined): string | undefined {
  return time === undefined ? undefined : timeText(Number(time));
}

function base64Of(bytes: Uint8Array | undefined): string | undefined {
  return bytes && Buffer.from(bytes).toString("base64");
}

/** A header holds only printable Latin-1. As in Pulsar, each other UTF-16 unit becomes a space. */
function headerText(text: string): string {
  return text.replace(/[^\t -~\x80-\xff]/g, " ");
}

async function uncompressed({ metadata, payload }: Entry): Promise<Buffer> {
  const { compression, uncompressedSize = 0, chunkCount = 1, encryptionKeys } = metadata;
  if (!compression) return payload;
  const refusal = (reason: string): HttpError =>
    new HttpError(422, `The entry cannot be decompressed: ${reason}. Read it with a client`);
  if (encryptionKeys) throw refusal("it is encrypted");
  if (chunkCount > 1) throw refusal("it is one chunk of a compressed message");
  if (uncompressedSize > MAX_PAYLOAD_BYTES) throw refusal(`it would be over ${MAX_PAYLOAD_BYTES} bytes`);
  try {
    return await (await codecOf(compression)).decompress(payload, uncompressedSize);
  } catch (error) {
    throw refusal(describeError(error));
  }
}
