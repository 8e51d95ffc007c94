import { decimalText, integerOfBytes } from "@pulsekit/support";
import { Mismatch } from "../mismatch.ts";
import type { LogicalType } from "../shape.ts";
import { binaryCodec } from "./binary.ts";

// A few bytes can state any scale, and writing out all of its zeros would take gigabytes.
const MAX_PLAIN_SCALE = 1000;
const DECIMAL_TEXT = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,10}))?$/i;

/** The number `unscaled` times ten to the power of minus `scale`. */
interface Decimal {
  readonly unscaled: bigint;
  readonly scale: number;
}

/** A decimal is exact text with `scale` digits after the point. `size` is set if the underlying type is `fixed`. */
export function decimalType(precision: number, scale: number, size: number | undefined): LogicalType {
  return {
    family: "decimal",
    jsType: "string",
    read: (bytes) => format({ unscaled: fromBytes(bytes as Buffer), scale }),
    // If the writer's value has more digits than this scale, they are kept.
    adopt(text) {
      const scaled = atScale(parse(text), scale);
      return scaled ? format(scaled) : text;
    },
    write(value) {
      const decimal = parse(value);
      const unscaled = atScale(decimal, scale)?.unscaled;
      if (unscaled === undefined && decimal.scale > scale) {
        throw Mismatch.expected(`a decimal with at most ${scale} digits after the point`, value);
      }
      if (unscaled === undefined || digitsOf(unscaled).length > precision) {
        throw Mismatch.expected(`a decimal with at most ${precision - scale} digits before the point`, value);
      }
      const bytes = toBytes(unscaled);
      if (size === undefined) return bytes;
      if (bytes.length > size) throw Mismatch.expected(`a decimal that fits ${size} bytes`, value);
      return Buffer.concat([Buffer.alloc(size - bytes.length, unscaled < 0n ? 0xff : 0), bytes]);
    },
  };
}

/** Each value of a `big-decimal` carries its own scale: its bytes hold the unscaled number and then the scale. */
export function bigDecimalType(): LogicalType {
  const codec = binaryCodec({
    kind: "record",
    name: "BigDecimal",
    aliases: [],
    fields: [
      { name: "unscaled", aliases: [], shape: { kind: "bytes" } },
      { name: "scale", aliases: [], shape: { kind: "int32" } },
    ],
  });
  return {
    family: "decimal",
    jsType: "string",
    read(bytes) {
      const { unscaled, scale } = codec.read(bytes as Buffer) as { unscaled: Buffer; scale: number };
      return format({ unscaled: fromBytes(unscaled), scale });
    },
    write(value) {
      const { unscaled, scale } = parse(value);
      if (scale !== (scale | 0)) throw Mismatch.expected("a decimal whose exponent fits 32 bits", value);
      return codec.write({ unscaled: toBytes(unscaled), scale });
    },
  };
}

function parse(value: unknown): Decimal {
  // A number is refused: it may have lost digits before it got here.
  const match = typeof value === "string" && DECIMAL_TEXT.exec(value);
  if (!match) throw Mismatch.expected('a decimal as text, such as "12.50"', value);
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  return { unscaled: BigInt(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}

function format({ unscaled, scale }: Decimal): string {
  return scale > MAX_PLAIN_SCALE ? `${unscaled}e${-scale}` : decimalText(unscaled, scale);
}

/** The same number at another scale, or `undefined` if that would lose digits or add too many zeros. */
function atScale({ unscaled, scale: from }: Decimal, scale: number): Decimal | undefined {
  if (from === scale || unscaled === 0n) return { unscaled, scale };
  const distance = Math.abs(scale - from);
  if (distance > (scale > from ? MAX_PLAIN_SCALE : digitsOf(unscaled).length)) return undefined;
  const factor = 10n ** BigInt(distance);
  if (scale > from) return { unscaled: unscaled * factor, scale };
  return unscaled % factor === 0n ? { unscaled: unscaled / factor, scale } : undefined;
}

function digitsOf(number: bigint): string {
  return String(number < 0n ? -number : number);
}

function fromBytes(bytes: Buffer): bigint {
  if (bytes.length === 0) throw new Mismatch("a decimal has no bytes");
  return integerOfBytes(bytes);
}

/** Big-endian two's complement, in the fewest bytes that leave room for the sign. */
function toBytes(number: bigint): Buffer {
  const size = ((number < 0n ? ~number : number).toString(2).length >> 3) + 1;
  const hex = BigInt.asUintN(size * 8, number).toString(16);
  return Buffer.from(hex.padStart(size * 2, "0"), "hex");
}
