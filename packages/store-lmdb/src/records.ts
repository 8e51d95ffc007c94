import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";

// How a key and its value lie in LMDB, in format 1:
//
//   key of up to 1,900 bytes:  [section] [key]                          ->  [CRC] [value]
//   longer key:                [section] [first 1,900 bytes] [SHA-256]  ->  [CRC] [rest's length] [rest] [value]
//
// The section is one byte, and the numbers have four, little-endian. The CRC-32 covers LMDB's key and all that follows
// the CRC. Long keys that begin alike lie side by side, in the order of their hashes, so a range read sorts them.

const MAX_INLINE_BYTES = 1900;
/** The section and the inline part of a key. */
const HEAD_BYTES = 1 + MAX_INLINE_BYTES;
const CRC_BYTES = 4;
const LENGTH_BYTES = 4;

/** The LMDB key at which a read from `key` starts. For all but long keys, it is their own. */
export function headOf(section: number, key: Uint8Array): Buffer {
  const inline = key.length > MAX_INLINE_BYTES ? key.subarray(0, MAX_INLINE_BYTES) : key;
  const head = Buffer.allocUnsafe(1 + inline.length);
  head[0] = section;
  head.set(inline, 1);
  return head;
}

export function recordKey(section: number, key: Uint8Array): Buffer {
  const head = headOf(section, key);
  return key.length > MAX_INLINE_BYTES ? Buffer.concat([head, createHash("sha256").update(key).digest()]) : head;
}

export function isLong(lmdbKey: Uint8Array): boolean {
  return lmdbKey.length > HEAD_BYTES;
}

/** Whether both are long, and differ only in their hashes. */
export function beginAlike(one: Buffer, other: Buffer): boolean {
  return isLong(one) && isLong(other) && one.compare(other, 0, HEAD_BYTES, 0, HEAD_BYTES) === 0;
}

export function recordValue(lmdbKey: Buffer, key: Uint8Array, value: Uint8Array): Buffer {
  const rest = isLong(lmdbKey) ? key.subarray(MAX_INLINE_BYTES) : undefined;
  const valueAt = CRC_BYTES + (rest ? LENGTH_BYTES + rest.length : 0);
  const record = Buffer.allocUnsafe(valueAt + value.length);
  if (rest) record.set(rest, record.writeUInt32LE(rest.length, CRC_BYTES));
  record.set(value, valueAt);
  record.writeUInt32LE(checksum(lmdbKey, rest ? record.subarray(CRC_BYTES) : value));
  return record;
}

/** A copy of what follows the CRC, or `undefined` if the CRC does not match. LMDB reuses the memory of `record`. */
export function checkedBody(lmdbKey: Uint8Array, record: Uint8Array): Buffer | undefined {
  if (record.length < CRC_BYTES) return undefined;
  const body = copyOf(record, CRC_BYTES, record.length);
  return checksum(lmdbKey, body) === Buffer.prototype.readUInt32LE.call(record, 0) ? body : undefined;
}

export function keyIn(lmdbKey: Buffer, body: Buffer): Buffer {
  if (!isLong(lmdbKey)) return copyOf(lmdbKey, 1, lmdbKey.length);
  const rest = body.subarray(LENGTH_BYTES, LENGTH_BYTES + body.readUInt32LE());
  return Buffer.concat([lmdbKey.subarray(1, HEAD_BYTES), rest]);
}

export function valueIn(lmdbKey: Buffer, body: Buffer): Buffer {
  return isLong(lmdbKey) ? body.subarray(LENGTH_BYTES + body.readUInt32LE()) : body;
}

export function copyOf(source: Uint8Array, start: number, end: number): Buffer {
  const copy = Buffer.allocUnsafe(end - start);
  // A view of the source costs more than a loop over a few bytes.
  if (copy.length > 32) copy.set(new Uint8Array(source.buffer, source.byteOffset + start, copy.length));
  else for (let at = start; at < end; at++) copy[at - start] = source[at] as number;
  return copy;
}

function checksum(lmdbKey: Uint8Array, body: Uint8Array): number {
  // zlib starts afresh when it is given no memory, which an empty array may have.
  return body.length === 0 ? crc32(lmdbKey) : crc32(body, crc32(lmdbKey));
}
