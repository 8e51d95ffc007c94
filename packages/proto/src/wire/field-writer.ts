import { checkedInt64, type Int64 } from "./int64.ts";

const VARINT = 0;
const FIXED_64 = 1;
const LENGTH_DELIMITED = 2;
/** A tag and the longest varint. */
const MAX_SCALAR_BYTES = 12;
/** Below this length, a loop beats the call into Node's UTF-8 encoder. */
const SHORT_TEXT = 40;

/**
 * Writes protobuf fields into one growing buffer.
 * A field whose value is `undefined` is left out.
 */
export class FieldWriter {
  #buffer: Buffer;
  #length = 0;

  constructor(capacity: number | Buffer) {
    this.#buffer = typeof capacity === "number" ? Buffer.allocUnsafe(capacity) : capacity;
  }

  get length(): number {
    return this.#length;
  }

  /** What has been written, without a copy. */
  finish(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  truncate(length: number): void {
    this.#length = length;
  }

  int(field: number, value: Int64 | undefined): void {
    if (value === undefined) return;
    this.#reserve(MAX_SCALAR_BYTES);
    this.#uint32(field * 8 + VARINT);
    const number = typeof value === "number" ? value : Number(value);
    if (number >= 0 && number <= 0x7fffffff) this.#uint32(number);
    else if (number >= 0 && number <= Number.MAX_SAFE_INTEGER) this.#wideVarint(number);
    else this.#bigVarint(checkedInt64(value));
  }

  bool(field: number, value: boolean | undefined): void {
    if (value !== undefined) this.int(field, value ? 1 : 0);
  }

  double(field: number, value: number): void {
    this.#reserve(MAX_SCALAR_BYTES);
    this.#uint32(field * 8 + FIXED_64);
    this.#length = this.#buffer.writeDoubleLE(value, this.#length);
  }

  string(field: number, value: string | undefined): void {
    if (value === undefined) return;
    const start = this.begin(field);
    this.text(value);
    this.end(start);
  }

  bytes(field: number, value: Uint8Array | undefined): void {
    if (value === undefined) return;
    const start = this.begin(field);
    this.raw(value);
    this.end(start);
  }

  properties(field: number, properties: Readonly<Record<string, string>> | undefined): void {
    if (properties === undefined) return;
    for (const name of Object.keys(properties)) {
      const start = this.begin(field);
      this.string(1, name);
      this.string(2, properties[name]);
      this.end(start);
    }
  }

  /** Opens a length-delimited field. Pass the result to `end`. */
  begin(field: number): number {
    this.#reserve(MAX_SCALAR_BYTES);
    this.#uint32(field * 8 + LENGTH_DELIMITED);
    return ++this.#length;
  }

  /** One byte was kept for the length, which nearly always suffices; otherwise the content moves up. */
  end(start: number): void {
    const size = this.#length - start;
    if (size < 128) {
      this.#buffer[start - 1] = size;
      return;
    }
    const extra = Math.ceil((32 - Math.clz32(size)) / 7) - 1;
    this.#reserve(extra);
    this.#buffer.copyWithin(start + extra, start, start + size);
    this.#length = start - 1;
    this.#uint32(size);
    this.#length += size;
  }

  raw(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  /** UTF-8 with no tag or length. `byteLength` spares a count where the caller has one. */
  text(value: string, byteLength?: number): void {
    if (value.length < SHORT_TEXT && this.#ascii(value)) return;
    this.#reserve(byteLength ?? Buffer.byteLength(value));
    this.#length += this.#buffer.write(value, this.#length);
  }

  /** Leaves room for `count` bytes that `patchUint32` or the caller fills in, and returns their offset. */
  skip(count: number): number {
    this.#reserve(count);
    this.#length += count;
    return this.#length - count;
  }

  patchUint32(offset: number, value: number): void {
    const buffer = this.#buffer;
    buffer[offset] = value >>> 24;
    buffer[offset + 1] = value >>> 16;
    buffer[offset + 2] = value >>> 8;
    buffer[offset + 3] = value;
  }

  #ascii(value: string): boolean {
    this.#reserve(value.length);
    const buffer = this.#buffer;
    const offset = this.#length;
    for (let index = 0; index < value.length; index++) {
      const unit = value.charCodeAt(index);
      if (unit > 127) return false;
      buffer[offset + index] = unit;
    }
    this.#length += value.length;
    return true;
  }

  #uint32(value: number): void {
    const buffer = this.#buffer;
    let offset = this.#length;
    let rest = value;
    for (; rest > 127; rest >>>= 7) buffer[offset++] = rest | 128;
    buffer[offset++] = rest;
    this.#length = offset;
  }

  #wideVarint(value: number): void {
    let rest = value;
    for (; rest > 0x7fffffff; rest = Math.floor(rest / 128)) this.#buffer[this.#length++] = (rest & 127) | 128;
    this.#uint32(rest);
  }

  #bigVarint(value: bigint): void {
    let rest = BigInt.asUintN(64, value);
    for (; rest > 0x7fffffffn; rest >>= 7n) this.#buffer[this.#length++] = Number(rest & 127n) | 128;
    this.#uint32(Number(rest));
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#buffer.length) return;
    const grown = Buffer.allocUnsafe(Math.max(this.#buffer.length * 2, this.#length + count));
    this.#buffer.copy(grown, 0, 0, this.#length);
    this.#buffer = grown;
  }
}
