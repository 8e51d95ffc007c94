/** The exact text of a decimal: 1250 at the scale 2 is "12.50". A negative scale is written as an exponent. */
export function decimalText(unscaled: bigint, scale: number): string {
  if (scale <= 0) return scale === 0 ? String(unscaled) : `${unscaled}e${-scale}`;
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/**
 * Reads a big-endian integer in two's complement, which is how Avro and Parquet store a decimal's unscaled value. An
 * empty buffer gives 0.
 */
export function integerOfBytes(bytes: Buffer): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString("hex")}`));
}
