import { isDate } from "node:util/types";
import { JsonNumber, type TimeUnit, type ValueType } from "@pulsekit/schema";
import { numberParts, unscaled } from "./numbers.ts";

export type TimeType = Extract<ValueType, { kind: "time" | "timestamp" }> | { readonly kind: "date" };

const NANOS: Record<TimeUnit, bigint> = { millis: 1_000_000n, micros: 1000n, nanos: 1n };
const DIGITS: Record<TimeUnit, number> = { millis: 3, micros: 6, nanos: 9 };
const NANOS_PER_SECOND = 1_000_000_000n;
export const NANOS_PER_DAY: bigint = 86_400n * NANOS_PER_SECOND;
const ISO_TIME =
  /^(\d{4}|[-+]\d{6})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([-+])(\d\d)(?::?(\d\d))?)?(?:\[[\w/+-]+\])?)?$/;

export function isTimeType(type: ValueType | undefined): type is ValueType & TimeType {
  return type?.kind === "timestamp" || type?.kind === "date" || type?.kind === "time";
}

/**
 * Nanoseconds from 1970, or for a time of day from midnight. An integer counts the type's unit. JSON also has ISO text,
 * which is UTC unless it names an offset, and Java's forms: a list such as [2024,1,31], and seconds with nine decimals.
 */
export function nanosOf(value: unknown, type: TimeType): bigint | undefined {
  const unit = type.kind === "date" ? NANOS_PER_DAY : NANOS[type.unit];
  if (typeof value === "bigint" || Number.isInteger(value)) return BigInt(value as number | bigint) * unit;
  if (value instanceof JsonNumber) return numberNanos(value.text, unit);
  if (typeof value === "string") return textNanos(type.kind === "time" ? `1970-01-01T${value}` : value);
  if (isDate(value)) return Number.isNaN(value.getTime()) ? undefined : BigInt(value.getTime()) * NANOS.millis;
  if (!Array.isArray(value) || value.length < (type.kind === "time" ? 2 : 3)) return undefined;
  return partsNanos(type.kind === "time" ? [1970, 1, 1, ...value] : value);
}

/** ISO text with no `Z`, and `digits` digits after the seconds. `undefined` beyond the years that a `Date` holds. */
export function isoText(nanos: bigint, digits = 9): string | undefined {
  const fraction = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  const date = new Date(Number((nanos - fraction) / NANOS.millis));
  if (Number.isNaN(date.getTime())) return undefined;
  return date.toISOString().replace("+", "").slice(0, -4) + fraction.toString().padStart(9, "0").slice(0, digits);
}

/** A date, a time of day or a timestamp as ISO 8601 has it. */
export function timeText(value: unknown, type: TimeType): string | undefined {
  const nanos = nanosOf(value, type);
  if (nanos === undefined) return undefined;
  if (type.kind === "date") return isoText(nanos)?.split("T")[0];
  const text = isoText(nanos, nanos % NANOS[type.unit] === 0n ? DIGITS[type.unit] : 9);
  if (type.kind === "time") return nanos >= 0n && nanos < NANOS_PER_DAY ? text?.split("T")[1] : undefined;
  return text && (type.local ? text : `${text}Z`);
}

function numberNanos(text: string, unit: bigint): bigint | undefined {
  if (numberParts(text)?.writtenScale !== 9) {
    const count = unscaled(text, 0);
    return count === undefined ? undefined : count * unit;
  }
  const nanos = unscaled(text, 9);
  if (nanos === undefined || nanos >= 0n) return nanos;
  // Java's fraction counts forwards even before 1970: -2.250000000 means 1.75 seconds before 1970.
  return nanos - 2n * (nanos % NANOS_PER_SECOND);
}

function textNanos(text: string): bigint | undefined {
  const match = ISO_TIME.exec(text);
  if (!match) return undefined;
  const [fraction = "", sign, hours = 0, minutes = 0] = match.slice(7);
  const parts = match.slice(1, 7).map((part) => Number(part || 0));
  const local = partsNanos([...parts, Number(fraction.slice(0, 9).padEnd(9, "0"))]);
  const offset = BigInt(Number(hours) * 3600 + Number(minutes) * 60) * NANOS_PER_SECOND;
  return local === undefined ? undefined : sign === "-" ? local + offset : local - offset;
}

function partsNanos(parts: readonly unknown[]): bigint | undefined {
  if (parts.length > 7 || !parts.every(Number.isInteger)) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, nano = 0] = parts as number[];
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  // `Date` would take February 30 for a day in March.
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return undefined;
  const seconds = hour * 3600 + minute * 60 + second;
  if (Math.min(hour, minute, second, nano) < 0 || Math.max(minute, second) > 59 || seconds > 86_400 || nano >= 1e9)
    return undefined;
  return BigInt(date.getTime() + seconds * 1000) * NANOS.millis + BigInt(nano);
}
