import { PulsekitError } from "@pulsekit/contracts";
import { malformed } from "../errors.ts";
import { type Int64, toInt64 } from "./int64.ts";
import { setProperty } from "./properties.ts";
import { decodeRepeatedText, decodeText } from "./short-text.ts";

const MAX_VARINT_BYTES = 10;
const MAX_UINT32_BYTES = 5;
/** The limit for all the members of a batch together. Without it, a small compressed entry could fill the heap. */
const MAX_PROPERTIES = 1_000_000;

/** Reads protobuf fields in place. Throws `MALFORMED_FRAME`. */
export class FieldReader {
  readonly #buffer: Buffer;
  #offset: number;
  #end: number;
  #properties = 0;

  constructor(buffer: Buffer, start: number, end: number) {
    this.#buffer = buffer;
    this.#offset = start;
    this.#end = end;
  }

  get more(): boolean {
    return this.#offset < this.#end;
  }

  /** Moves on to another message in the same buffer. */
  reset(start: number, end: number): void {
    this.#offset = start;
    this.#end = end;
  }

  /**
   * Reads a tag: the field number times 8, plus 0 for a varint or 2 for a length-delimited value. Also reads lengths.
   */
  tag(): number {
    const offset = this.#offset;
    const first = this.#buffer[offset] as number;
    if (offset >= this.#end || first > 127) return this.#longUint32();
    this.#offset = offset + 1;
    return first;
  }

  int64(): Int64 {
    const offset = this.#offset;
    const first = this.#buffer[offset] as number;
    if (offset >= this.#end || first > 127) return this.#longVarint();
    this.#offset = offset + 1;
    return first;
  }

  /**
   * Reads a varint's low 32 bits. A negative number takes ten bytes, and is common: a delivery's partition is often -1.
   */
  int32(): number {
    const buffer = this.#buffer;
    let offset = this.#offset;
    let value = 0;
    for (let shift = 0; shift < 70 && offset < this.#end; shift += 7) {
      const byte = buffer[offset++] as number;
      if (shift < 32) value |= (byte & 127) << shift;
      if (byte > 127) continue;
      this.#offset = offset;
      return value;
    }
    throw this.#unendedNumber(offset);
  }

  double(): number {
    return this.#buffer.readDoubleLE(this.#advance(8));
  }

  bool(): boolean {
    return this.int64() !== 0;
  }

  string(): string {
    const start = this.#advance(this.tag());
    return decodeText(this.#buffer, start, this.#offset);
  }

  /** `string`, for a field whose value tends to be the same from one message to the next. */
  repeatedString(): string {
    const start = this.#advance(this.tag());
    return decodeRepeatedText(this.#buffer, start, this.#offset);
  }

  bytes(): Buffer {
    const start = this.#advance(this.tag());
    return this.#buffer.subarray(start, this.#offset);
  }

  /** Reads one Property into `properties`, which it makes if need be. */
  property(properties: Record<string, string> = {}): Record<string, string> {
    if (++this.#properties > MAX_PROPERTIES)
      throw new PulsekitError(
        "MESSAGE_TOO_LARGE",
        `One entry has over ${MAX_PROPERTIES} properties. Send smaller batches`,
      );
    const outerEnd = this.enter();
    let name: string | undefined;
    let value: string | undefined;
    while (this.more) {
      const tag = this.tag();
      if (tag === 1 * 8 + 2) name = this.repeatedString();
      else if (tag === 2 * 8 + 2) value = this.repeatedString();
      else this.skip(tag);
    }
    this.leave(outerEnd);
    setProperty(properties, required(name, "property name"), required(value, "property value"));
    return properties;
  }

  /** Appends a repeated int64, packed or not, to `list`. */
  int64s(tag: number, list: Int64[] = []): Int64[] {
    if ((tag & 7) === 0) {
      list.push(this.int64());
      return list;
    }
    const outerEnd = this.enter();
    while (this.more) list.push(this.int64());
    this.leave(outerEnd);
    return list;
  }

  /** Narrows the reader to a nested message. Pass the result to `leave`. */
  enter(): number {
    const outerEnd = this.#end;
    const start = this.#advance(this.tag());
    this.#end = this.#offset;
    this.#offset = start;
    return outerEnd;
  }

  leave(outerEnd: number): void {
    this.#end = outerEnd;
  }

  skip(tag: number): void {
    const wireType = tag & 7;
    if (tag >>> 3 === 0) throw malformed("a field has the number 0");
    if (wireType === 0) this.int64();
    else if (wireType === 1) this.#advance(8);
    else if (wireType === 2) this.#advance(this.tag());
    else if (wireType === 5) this.#advance(4);
    else throw malformed(`a field has the unknown wire type ${wireType}`);
  }

  #longUint32(): number {
    const start = this.#offset;
    const value = this.#longVarint();
    if (this.#offset - start > MAX_UINT32_BYTES || value > 0xffffffff)
      throw malformed("a tag or a length has more than 32 bits");
    return value as number;
  }

  /** The first seven bytes hold 49 bits, which a number keeps exactly. They are gathered in `low` and `middle`. */
  #longVarint(): Int64 {
    const buffer = this.#buffer;
    let offset = this.#offset;
    let low = 0;
    let middle = 0;
    let high = 0;
    for (let shift = 0; shift < 70 && offset < this.#end; shift += 7) {
      const byte = buffer[offset++] as number;
      if (shift < 28) low |= (byte & 127) << shift;
      else if (shift < 49) middle |= (byte & 127) << (shift - 28);
      else high |= (byte & 127) << (shift - 49);
      if (byte > 127) continue;
      this.#offset = offset;
      const value = middle === 0 ? low : middle * 2 ** 28 + low;
      return high === 0 ? value : withHighBits(value, high);
    }
    throw this.#unendedNumber(offset);
  }

  #unendedNumber(offset: number): Error {
    return malformed(
      offset - this.#offset < MAX_VARINT_BYTES ? "it ends inside a number" : "a number has more than 64 bits",
    );
  }

  #advance(count: number): number {
    const start = this.#offset;
    if (count > this.#end - start) throw malformed("it ends inside a field");
    this.#offset += count;
    return start;
  }
}

function withHighBits(low49: number, high: number): Int64 {
  // Small negative numbers need no bigint.
  if ((high & 0x7fff) === 0x7fff) return low49 - 2 ** 49;
  return toInt64(BigInt.asIntN(64, (BigInt(high) << 49n) | BigInt(low49)));
}

export function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw malformed(`its ${name} is missing`);
  return value;
}
