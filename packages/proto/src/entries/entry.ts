// An entry is what follows a SEND or MESSAGE command, and what a broker stores:
//   [0x0e02, u32 size, BrokerMetadata] [0x0e01, u32 CRC32C of the rest] u32 size, MessageMetadata, payload
import { PulsekitError } from "@pulsekit/contracts";
import { crc32c } from "../checksum/crc32c.ts";
import { malformed } from "../errors.ts";
import type { BrokerMetadata, MessageMetadata } from "../generated/types.ts";
import { FieldReader } from "../wire/field-reader.ts";
import { FieldWriter } from "../wire/field-writer.ts";
import { decodeMessage } from "../wire/read-message.ts";
import { viewOf } from "../wire/view.ts";
import { readMetadata, writeMetadata } from "./metadata.ts";

const CHECKSUM_MAGIC = 0x0e01;
const BROKER_METADATA_MAGIC = 0x0e02;
const MAGIC_AND_UINT32 = 6;

/** What a broker stores as one unit: a message, a batch or a chunk. */
export interface Entry {
  readonly metadata: MessageMetadata;
  /** A view of the decoded bytes, still compressed, encrypted or batched as the metadata says. */
  readonly payload: Buffer;
  readonly brokerMetadata: BrokerMetadata | undefined;
}

/** Throws `CHECKSUM_MISMATCH` or `MALFORMED_FRAME`. An entry with no checksum is accepted, as Pulsar accepts it. */
export function decodeEntry(bytes: Buffer): Entry {
  let offset = 0;
  let brokerMetadata: BrokerMetadata | undefined;
  if (hasMagic(bytes, offset, BROKER_METADATA_MAGIC)) {
    offset = sectionEnd(bytes, 2);
    brokerMetadata = decodeMessage("BrokerMetadata", bytes.subarray(MAGIC_AND_UINT32, offset));
  }
  if (hasMagic(bytes, offset, CHECKSUM_MAGIC)) {
    const declared = bytes.readUInt32BE(offset + 2);
    offset += MAGIC_AND_UINT32;
    if (crc32c(bytes, 0, offset) !== declared)
      throw new PulsekitError("CHECKSUM_MISMATCH", "The message's bytes do not match its CRC32C checksum");
  }
  const end = sectionEnd(bytes, offset);
  return {
    metadata: readMetadata(new FieldReader(bytes, offset + 4, end)),
    payload: viewOf(bytes, end, bytes.length),
    brokerMetadata,
  };
}

/** A whole entry in one buffer, with its checksum. */
export function encodeEntry(metadata: MessageMetadata, payload: Uint8Array): Buffer {
  const writer = new FieldWriter(128 + payload.length);
  const start = writeEntryHead(writer, metadata);
  writer.raw(payload);
  return stampChecksum(writer.finish(), start);
}

/** The bytes that metadata takes in an entry. They count towards the broker's limit on a message. */
export function metadataSize(metadata: MessageMetadata): number {
  const writer = new FieldWriter(128);
  writeMetadata(writer, metadata);
  return writer.length;
}

/** Writes all of an entry but its checksum and payload, and returns where it starts. */
export function writeEntryHead(writer: FieldWriter, metadata: MessageMetadata): number {
  const start = writer.skip(MAGIC_AND_UINT32 + 4);
  const metadataStart = writer.length;
  writeMetadata(writer, metadata);
  writer.patchUint32(start, CHECKSUM_MAGIC << 16);
  writer.patchUint32(metadataStart - 4, writer.length - metadataStart);
  return start;
}

/** Fills in the checksum of the entry that runs from `start` to the end of `bytes`, and on through `rest`. */
export function stampChecksum(bytes: Buffer, start: number, rest?: Uint8Array): Buffer {
  const checksum = crc32c(bytes, 0, start + MAGIC_AND_UINT32);
  bytes.writeUInt32BE(rest ? crc32c(rest, checksum) : checksum, start + 2);
  return bytes;
}

function hasMagic(bytes: Buffer, offset: number, magic: number): boolean {
  return (
    offset + MAGIC_AND_UINT32 <= bytes.length && bytes[offset] === magic >> 8 && bytes[offset + 1] === (magic & 255)
  );
}

function sectionEnd(bytes: Buffer, sizeOffset: number): number {
  const end =
    sizeOffset + 4 <= bytes.length ? sizeOffset + 4 + bytes.readUInt32BE(sizeOffset) : Number.POSITIVE_INFINITY;
  if (end > bytes.length) throw malformed("its metadata runs past its end");
  return end;
}
