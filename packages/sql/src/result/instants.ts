import {
  DuckDBDateValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampTZNanosecondsValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  type DuckDBValue,
} from "@duckdb/node-api";
import { DAY_MS } from "@pulsekit/support";

const CLASSES = [
  DuckDBTimestampValue,
  DuckDBTimestampTZValue,
  DuckDBDateValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
  DuckDBTimestampTZNanosecondsValue,
];

/** A date or a timestamp of any precision. */
export type Instant =
  | DuckDBTimestampValue
  | DuckDBTimestampTZValue
  | DuckDBDateValue
  | DuckDBTimestampSecondsValue
  | DuckDBTimestampMillisecondsValue
  | DuckDBTimestampNanosecondsValue
  | DuckDBTimestampTZNanosecondsValue;

export function isInstant(value: DuckDBValue): value is Instant {
  return CLASSES.some((kind) => value instanceof kind);
}

/** `undefined` if no `Date` can hold it. The binding's own conversion throws then, and rounds up before 1970. */
export function instantDate(value: Instant): Date | undefined {
  const date = new Date(epochMs(value));
  return Number.isNaN(date.getTime()) || !value.isFinite ? undefined : date;
}

/** The binding prints the infinities of some precisions as far-off dates. */
export function instantText(value: Instant): string {
  if (value.isFinite) return String(value);
  return epochMs(value) > 0 ? "infinity" : "-infinity";
}

function epochMs(value: Instant): number {
  if ("micros" in value) return floorDivide(value.micros, 1000n);
  if ("nanos" in value) return floorDivide(value.nanos, 1_000_000n);
  if ("millis" in value) return Number(value.millis);
  return "seconds" in value ? Number(value.seconds) * 1000 : value.days * DAY_MS;
}

function floorDivide(count: bigint, divisor: bigint): number {
  return Number(count / divisor) - (count % divisor < 0n ? 1 : 0);
}
