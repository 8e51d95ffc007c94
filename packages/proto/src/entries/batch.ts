// The payload of a batch repeats: u32 size, MemberMetadata, that member's payload.
import { malformed } from "../errors.ts";
import type { MemberMetadata } from "../generated/types.ts";
import { FieldReader } from "../wire/field-reader.ts";
import { FieldWriter } from "../wire/field-writer.ts";
import { BufferView } from "../wire/view.ts";

/** The most messages that one batch may hold. */
export const MAX_BATCH_SIZE = 1_000_000;
/** A size prefix and a payload size of zero. */
const MIN_MEMBER_BYTES = 6;

/** One message of a batch. */
export interface BatchMember extends MemberMetadata {
  /** A view of the batch. */
  payload: Buffer;
}

/** Lays out the payload of one batch. Each member is copied once, as it is added. */
export class BatchWriter {
  readonly #writer: FieldWriter;

  /**
   * `capacity` is either an estimate of the final size in bytes, which avoids growing the buffer, or a buffer to write
   * into. If that buffer fills up, the writer moves to a larger one of its own.
   */
  constructor(capacity: number | Buffer = 1024) {
    this.#writer = new FieldWriter(capacity);
  }

  get byteLength(): number {
    return this.#writer.length;
  }

  /** `metadata.payloadSize` must be the payload's size in bytes. A string is written as UTF-8. */
  add(metadata: MemberMetadata, payload: Uint8Array | string): void {
    const writer = this.#writer;
    const start = writer.skip(4);
    writer.properties(1, metadata.properties);
    writer.string(2, metadata.key);
    writer.int(3, metadata.payloadSize);
    writer.bool(4, metadata.compactedOut);
    writer.int(5, metadata.eventTime);
    writer.bool(6, metadata.keyIsBase64);
    writer.bytes(7, metadata.orderingKey);
    writer.int(8, metadata.sequenceId);
    writer.bool(9, metadata.nullValue);
    writer.bool(10, metadata.nullKey);
    writer.patchUint32(start, writer.length - start - 4);
    if (typeof payload === "string") writer.text(payload, metadata.payloadSize);
    else writer.raw(payload);
  }

  /** Removes the members that were added since `byteLength` had this value. */
  truncate(byteLength: number): void {
    this.#writer.truncate(byteLength);
  }

  finish(): Buffer {
    return this.#writer.finish();
  }
}

/** Splits the uncompressed payload of a batch of `size` members. Throws `MALFORMED_FRAME`. */
export function decodeBatch(batch: Buffer, size: number): BatchMember[] {
  if (size < 0 || size > MAX_BATCH_SIZE || size * MIN_MEMBER_BYTES > batch.length) {
    throw malformed(`a batch of ${batch.length} bytes cannot hold ${size} messages`);
  }
  const { buffer, byteOffset, length } = batch;
  const sizes = new DataView(buffer, byteOffset, length);
  const members = new Array<BatchMember>(size);
  const reader = new FieldReader(batch, 0, 0);
  for (let index = 0, offset = 0; index < size; index++) {
    const payloadStart = offset + 4 <= length ? offset + 4 + sizes.getUint32(offset) : length + 1;
    if (payloadStart > length) throw malformed(`the batch ends inside member ${index}`);
    reader.reset(offset + 4, payloadStart);
    const member = readMember(reader, batch);
    offset = payloadStart + member.payloadSize;
    if (member.payloadSize < 0 || offset > length) throw malformed(`member ${index} of the batch has a false size`);
    member.payload = new BufferView(buffer, byteOffset + payloadStart, member.payloadSize);
    members[index] = member;
  }
  return members;
}

function readMember(reader: FieldReader, batch: Buffer): BatchMember {
  const member: BatchMember = {
    payload: batch,
    payloadSize: -1,
    properties: undefined,
    key: undefined,
    compactedOut: undefined,
    eventTime: undefined,
    keyIsBase64: undefined,
    orderingKey: undefined,
    sequenceId: undefined,
    nullValue: undefined,
    nullKey: undefined,
  };
  while (reader.more) {
    const tag = reader.tag();
    // biome-ignore format: one line per field reads as the table that it is
    switch (tag) {
      case 1 * 8 + 2: member.properties = reader.property(member.properties); break;
      case 2 * 8 + 2: member.key = reader.string(); break;
      case 3 * 8: member.payloadSize = reader.int32(); break;
      case 4 * 8: member.compactedOut = reader.bool(); break;
      case 5 * 8: member.eventTime = reader.int64(); break;
      case 6 * 8: member.keyIsBase64 = reader.bool(); break;
      case 7 * 8 + 2: member.orderingKey = reader.bytes(); break;
      case 8 * 8: member.sequenceId = reader.int64(); break;
      case 9 * 8: member.nullValue = reader.bool(); break;
      case 10 * 8: member.nullKey = reader.bool(); break;
      default: reader.skip(tag);
    }
  }
  return member;
}
