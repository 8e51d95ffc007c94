import { Mismatch } from "../mismatch.ts";
import type { LogicalType } from "../shape.ts";
import type { ValueType } from "../value-type.ts";
import { bigDecimalType, decimalType } from "./logical-decimals.ts";
import { DATE, DURATION, timestampType, timeType } from "./logical-times.ts";

const UUID_AS_STRING: LogicalType = { family: "uuid", jsType: "string", read: (text) => text, write: checkUuid };

const UUID_AS_FIXED: LogicalType = {
  family: "uuid",
  jsType: "string",
  read: (bytes) => (bytes as Buffer).toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  write: (value) => Buffer.from(checkUuid(value).replaceAll("-", ""), "hex"),
};

/** The conversion of a type in an Avro document, or `undefined` if it has no valid logical type that Avro defines. */
export function logicalTypeOf(
  { type, logicalType, size }: Record<string, unknown>,
  meaning: ValueType | undefined,
): LogicalType | undefined {
  const fixedSize = type === "fixed" ? Number(size) : undefined;
  if (meaning?.kind === "date") return DATE;
  if (meaning?.kind === "time") return timeType(meaning.unit);
  if (meaning?.kind === "timestamp") return timestampType(meaning.unit);
  if (meaning?.kind === "decimal") return decimalType(meaning.precision, meaning.scale, fixedSize);
  if (logicalType === "big-decimal" && type === "bytes") return bigDecimalType();
  if (logicalType === "duration" && fixedSize === 12) return DURATION;
  if (logicalType === "uuid" && fixedSize === 16) return UUID_AS_FIXED;
  return logicalType === "uuid" && type === "string" ? UUID_AS_STRING : undefined;
}

function checkUuid(value: unknown): string {
  if (typeof value === "string" && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return value;
  throw Mismatch.expected("a UUID as text", value);
}
