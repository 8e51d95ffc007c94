import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";

// How a key and its value lie in LMDB, in format 1:
//
//   key of up to 1,900 bytes:  [section] [key]                          ->  [checks] [value]
//   longer key:                [section] [first 1,900 bytes] [SHA-256]  ->  [checks] [rest's length] [rest] [value]
//
// The section is one byte. Numbers are four bytes, little-endian. The checks are two CRC-32s: one of LMDB's key, and
// one of that key followed by everything after the checks. Long keys with the same first 1,900 bytes are stored side by
// side in the order of their hashes, so a range read has to sort them.

const MAX_INLINE_BYTES = 1900;
/** The section and the inline part of a key. */
const HEAD_BYTES = 1 + MAX_INLINE_BYTES;
const CRC_BYTES = 4;
export const CHECKS_BYTES: number = 2 * CRC_BYTES;
const LENGTH_BYTES = 4;

/** The catalog's key sorts after every section, so each range read ends at a record whose checksum can be checked. */
export const CATALOG_KEY: Buffer = Buffer.of(0xff);

/** The LMDB key at which a read from `key` starts. Unless `key` is long, this is also the key of its record. */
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
  const valueAt = CHECKS_BYTES + (rest ? LENGTH_BYTES + rest.length : 0);
  const record = Buffer.allocUnsafe(valueAt + value.length);
  if (rest) record.set(rest, record.writeUInt32LE(rest.length, CHECKS_BYTES));
  record.set(value, valueAt);
  const keyCrc = crc32(lmdbKey);
  record.writeUInt32LE(keyCrc);
  record.writeUInt32LE(checksum(keyCrc, rest ? record.subarray(CHECKS_BYTES) : value), CRC_BYTES);
  return record;
}

/** Whether the record at offset `at` was written for this key. Only the record's checks are read. */
export function isKeyOf(lmdbKey: Uint8Array, bytes: Buffer, at: number): boolean {
  return crc32(lmdbKey) === bytes.readUInt32LE(at);
}

/** A copy of what follows the checks, or `undefined` if it does not match them. LMDB reuses the memory of `record`. */
export function checkedBody(lmdbKey: Uint8Array, record: Uint8Array): Buffer | undefined {
  if (record.length < CHECKS_BYTES) return undefined;
  const body = copyOf(record, CHECKS_BYTES, record.length);
  let expected = 0;
  for (let at = CHECKS_BYTES - 1; at >= CRC_BYTES; at--) expected = 256 * expected + (record[at] as number);
  return checksum(crc32(lmdbKey), body) === expected ? body : undefined;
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

function checksum(keyCrc: number, body: Uint8Array): number {
  // zlib resets the CRC if it is given a null pointer, which can happen with an empty array.
  return body.length === 0 ? keyCrc : crc32(body, keyCrc);
}
