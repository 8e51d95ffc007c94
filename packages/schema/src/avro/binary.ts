import avsc from "avsc";
import type { Codec } from "../codec.ts";
import { parsing } from "../errors.ts";
import { branchName, type Shape } from "../shape.ts";
import { checkBounds } from "./bounds.ts";
import { renamed, safeName, safeTypeName } from "./safe-names.ts";

/** avsc copies a long's bytes immediately, so one buffer can be reused for every long. */
const VARINT = Buffer.alloc(10);
const VARINT_ENDING_AT = Array.from(VARINT, (_, last) => VARINT.subarray(0, last + 1));

// avsc's own long is a number, which it refuses above 2^53 and gets wrong below -2^52.
const BIGINT_LONG: avsc.Type = avsc.types.LongType.__with(
  {
    fromBuffer: readLong,
    toBuffer: writeLong,
    fromJSON: BigInt,
    toJSON: Number,
    isValid: (value: unknown) => typeof value === "bigint",
    compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
  },
  true,
);

/** Avro's binary form of values that have exactly this shape. */
export function binaryCodec(shape: Shape): Codec<unknown> {
  const named = new Set<Shape>();
  const type = parsing("the Avro definition", () =>
    avsc.Type.forSchema(toAvsc(shape, named) as avsc.Schema, { omitRecordMethods: true }),
  );
  const renames = [...named].some(hasUnsafeName);
  return {
    write: (value) => type.toBuffer(renames ? renamed(shape, value, "safe") : value),
    read(data) {
      checkBounds(shape, data);
      const value: unknown = type.fromBuffer(data);
      return renames ? renamed(shape, value, "real") : value;
    },
  };
}

function hasUnsafeName(shape: Shape): boolean {
  const members =
    shape.kind === "record" ? shape.fields.map(({ name }) => name) : "symbols" in shape ? shape.symbols : [];
  return [...branchName(shape).split("."), ...members].some((name) => safeName(name) !== name);
}

function toAvsc(shape: Shape, defined: Set<Shape>): unknown {
  if ("name" in shape) {
    // The leading dot makes a name absolute, even one without a namespace.
    const name = `.${safeTypeName(shape.name)}`;
    if (defined.has(shape)) return name;
    defined.add(shape);
    if (shape.kind === "fixed") return { type: "fixed", name, size: shape.size };
    if (shape.kind === "enum") return { type: "enum", name, symbols: shape.symbols.map(safeName) };
    const fields = shape.fields.map((field) => ({ name: safeName(field.name), type: toAvsc(field.shape, defined) }));
    return { type: "record", name, fields };
  }
  if (shape.kind === "list") return { type: "array", items: toAvsc(shape.items, defined) };
  if (shape.kind === "map") return { type: "map", values: toAvsc(shape.values, defined) };
  if (shape.kind === "union") return shape.branches.map((branch) => toAvsc(branch, defined));
  return shape.kind === "int64" ? BIGINT_LONG : branchName(shape);
}

function readLong(varint: Buffer): bigint {
  // Seven bytes hold 49 bits, so the usual long needs no bigint arithmetic.
  let low = 0;
  for (let i = Math.min(varint.length, 7) - 1; i >= 0; i--) low = low * 128 + ((varint[i] ?? 0) & 127);
  if (varint.length <= 7) return BigInt(low % 2 === 0 ? low / 2 : -(low + 1) / 2);
  let high = 0;
  for (let i = varint.length - 1; i >= 7; i--) high = high * 128 + ((varint[i] ?? 0) & 127);
  const zigzag = BigInt.asUintN(64, (BigInt(high) << 49n) | BigInt(low));
  return (zigzag >> 1n) ^ -(zigzag & 1n);
}

function writeLong(value: bigint): Buffer {
  let length = 0;
  let rest = (value << 1n) ^ (value >> 63n);
  for (; rest > 0xffff_ffff_ffffn; rest >>= 7n) VARINT[length++] = Number(rest & 127n) | 128;
  let small = Number(rest);
  for (; small > 127; small = Math.floor(small / 128)) VARINT[length++] = (small & 127) | 128;
  VARINT[length] = small;
  return VARINT_ENDING_AT[length] as Buffer;
}
