// The little of the protobuf encoding that an id needs, which spares this package a dependency.
import { invalid } from "./invalid.ts";

const VARINT = 0;
const LENGTH_DELIMITED = 2;
const FIXED_WIDTHS: Readonly<Record<number, number>> = { 1: 8, 5: 4 };

export interface Field {
  readonly number: number;
  readonly value: bigint | Uint8Array;
}

export function writeFields(fields: readonly Field[]): Uint8Array {
  const bytes: number[] = [];
  const writeVarint = (value: bigint | number): void => {
    let rest = BigInt.asUintN(64, BigInt(value));
    for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
    bytes.push(Number(rest));
  };
  for (const { number, value } of fields) {
    writeVarint(number * 8 + (typeof value === "bigint" ? VARINT : LENGTH_DELIMITED));
    writeVarint(typeof value === "bigint" ? value : value.length);
    if (typeof value !== "bigint") for (const byte of value) bytes.push(byte);
  }
  return Uint8Array.from(bytes);
}

/** Varints come back signed. Fixed-width fields, of which ids have none, are skipped. */
export function readFields(bytes: Uint8Array): Field[] {
  const reader = new Reader(bytes);
  const fields: Field[] = [];
  while (!reader.done) {
    const tag = Number(reader.varint());
    const number = Math.floor(tag / 8);
    const width = FIXED_WIDTHS[tag % 8];
    if (number < 1) throw invalid("the bytes are not a protobuf message");
    if (tag % 8 === VARINT) fields.push({ number, value: reader.varint() });
    else if (tag % 8 === LENGTH_DELIMITED) fields.push({ number, value: reader.take(Number(reader.varint())) });
    else if (width !== undefined) reader.take(width);
    else throw invalid(`the bytes hold the unknown wire type ${tag % 8}`);
  }
  return fields;
}

export function readPackedVarints(bytes: Uint8Array): bigint[] {
  const reader = new Reader(bytes);
  const values: bigint[] = [];
  while (!reader.done) values.push(reader.varint());
  return values;
}

class Reader {
  readonly #bytes: Uint8Array;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#offset >= this.#bytes.length;
  }

  varint(): bigint {
    let value = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.#bytes[this.#offset++];
      if (byte === undefined) throw invalid("the bytes end inside a number");
      value |= BigInt(byte & 127) << shift;
      if (byte < 128) return BigInt.asIntN(64, value);
    }
    throw invalid("the bytes hold a number of more than 64 bits");
  }

  take(length: number): Uint8Array {
    if (length < 0 || length > this.#bytes.length - this.#offset) throw invalid("the bytes end inside a field");
    this.#offset += length;
    return this.#bytes.subarray(this.#offset - length, this.#offset);
  }
}
