import { decimalText, integerOfBytes } from "@pulsekit/support";

const NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/;
/** A number of more digits is never worked out: that would be slow, and no column could hold it. */
const MAX_DIGITS = 1000;
/** The most that `toPrecision` takes. */
const MAX_PRECISION = 100;

export const MAX_DECIMAL_DIGITS = 38;

/** A number as `digits` times ten to the power of `-scale`. */
export interface NumberParts {
  readonly negative: boolean;
  /** Without zeros at either end, so empty for zero. */
  readonly digits: string;
  readonly scale: number;
  /** The scale with the zeros at the end: 2 for 9.50. */
  readonly writtenScale: number;
}

/** The parts of a number in JSON's spelling, or `undefined` for other text, such as 007. */
export function numberParts(text: string): NumberParts | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const all = whole + fraction;
  let [start, end] = [0, all.length];
  while (all[start] === "0") start++;
  while (end > start && all[end - 1] === "0") end--;
  const writtenScale = fraction.length - Number(exponent);
  const scale = start === end ? 0 : writtenScale - (all.length - end);
  return { negative: sign === "-", digits: all.slice(start, end), scale, writtenScale };
}

/** Whether `value`, rounded to the length of `digits`, has exactly those significant digits. */
export function showsAs(value: number, digits: string): boolean {
  if (digits === "") return value === 0;
  return numberParts(value.toPrecision(Math.min(digits.length, MAX_PRECISION)))?.digits === digits;
}

/** A number times ten to the power of `scale`, or `undefined` if that is not whole. */
export function unscaled(text: string, scale: number): bigint | undefined {
  const parts = numberParts(text);
  if (!parts || parts.scale > scale || parts.digits.length + scale - parts.scale > MAX_DIGITS) return undefined;
  const size = BigInt(parts.digits) * 10n ** BigInt(scale - parts.scale);
  return parts.negative ? -size : size;
}

/** Avro's decimal: the unscaled value, big-endian in two's complement. */
export function decimalOfBytes(bytes: Buffer, scale: number): string | undefined {
  if (bytes.length === 0) return undefined;
  return decimalText(integerOfBytes(bytes), scale);
}
