import { PulsekitError } from "@pulsekit/contracts";

/**
 * A signed 64-bit field: a number if it is a safe integer, else a bigint. Decoders keep to that rule, so `===` and
 * Map keys work on what they return, and the usual small values cost no allocation. Encoders take either.
 */
export type Int64 = number | bigint;

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** The form of `value` that a decoder would give. */
export function toInt64(value: Int64): Int64 {
  return typeof value === "bigint" && value <= MAX_SAFE && value >= -MAX_SAFE ? Number(value) : value;
}

/** Throws `VALUE_OUT_OF_RANGE` for what 64 bits cannot hold, which would otherwise be written as another number. */
export function checkedInt64(value: Int64): bigint {
  if (!(value >= -(2 ** 63) && value < 2 ** 63))
    throw new PulsekitError("VALUE_OUT_OF_RANGE", `${value} does not fit a field of 64 bits`);
  return typeof value === "bigint" ? value : BigInt(Math.trunc(value));
}
