import { nanosecondsOf, PreciseDate } from "@pulsekit/contracts";
import { DAY_MS } from "@pulsekit/support";
import { checkDate, checkInteger, Mismatch } from "../mismatch.ts";
import { isObject, type LogicalType } from "../shape.ts";
import type { TimeUnit } from "../value-type.ts";

const DIGITS: Record<TimeUnit, number> = { millis: 3, micros: 6, nanos: 9 };
const UNIT_NAMES: Record<TimeUnit, string> = { millis: "milliseconds", micros: "microseconds", nanos: "nanoseconds" };
const DURATION_PARTS = ["months", "days", "milliseconds"] as const;

/** A `date` is converted to a Date at midnight UTC on that day. */
export const DATE: LogicalType = {
  family: "timestamp",
  jsType: "date",
  read: (days) => inRange(new Date((days as number) * DAY_MS), days),
  write(value) {
    const date = checkDate(value);
    if (nanosecondsOf(date) % (BigInt(DAY_MS) * 1_000_000n) === 0n) return date.getTime() / DAY_MS;
    throw Mismatch.expected('a Date at midnight in UTC, such as new Date("2024-03-01")', value);
  },
};

/** A local timestamp has no zone, so its Date is the one that shows the same time in UTC. */
export function timestampType(unit: TimeUnit): LogicalType {
  const perMilli = 10n ** BigInt(DIGITS[unit] - 3);
  const nanosEach = 1_000_000n / perMilli;
  return {
    family: "timestamp",
    jsType: "date",
    read(underlying) {
      const count = underlying as bigint;
      const whole = count % perMilli === 0n;
      return inRange(whole ? new Date(Number(count / perMilli)) : new PreciseDate(count * nanosEach), count);
    },
    write(value) {
      const nanoseconds = nanosecondsOf(checkDate(value));
      const count = nanoseconds / nanosEach;
      if (count * nanosEach !== nanoseconds) throw Mismatch.expected(`a time in whole ${UNIT_NAMES[unit]}`, value);
      if (count === BigInt.asIntN(64, count)) return count;
      throw Mismatch.expected(`a time that fits 64 bits of ${UNIT_NAMES[unit]}`, value);
    },
  };
}

/** A time of day is text such as "09:30:00.000", with as many digits as its unit has. */
export function timeType(unit: TimeUnit): LogicalType {
  const digits = DIGITS[unit];
  const perSecond = 10 ** digits;
  return {
    family: "time",
    jsType: "string",
    read(underlying) {
      const count = Number(underlying);
      if (count < 0 || count >= 86_400 * perSecond) throw Mismatch.expected("a time within a day", underlying);
      const seconds = new Date(Math.floor(count / perSecond) * 1000).toISOString().slice(11, 19);
      return `${seconds}.${String(count % perSecond).padStart(digits, "0")}`;
    },
    adopt: (text) => (text as string).replace(/(000)+$/, "").padEnd("00:00:00.".length + digits, "0"),
    write(value) {
      const match = typeof value === "string" && /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?$/.exec(value);
      if (!match) throw Mismatch.expected('a time of day such as "09:30:00.000"', value);
      const [, hours, minutes, seconds = "0", fraction = ""] = match;
      if (/[1-9]/.test(fraction.slice(digits))) throw Mismatch.expected(`a time in whole ${UNIT_NAMES[unit]}`, value);
      const whole = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
      return whole * perSecond + Number(fraction.slice(0, digits).padEnd(digits, "0"));
    },
  };
}

/** Months and days have no fixed length, so a duration keeps its three counts apart. */
export const DURATION: LogicalType = {
  family: "duration",
  jsType: "object",
  read: (bytes) => Object.fromEntries(DURATION_PARTS.map((part, i) => [part, (bytes as Buffer).readUInt32LE(i * 4)])),
  write(value) {
    if (!isObject(value) || Object.keys(value).length !== DURATION_PARTS.length) {
      throw Mismatch.expected("{ months, days, milliseconds }", value);
    }
    const bytes = Buffer.alloc(12);
    for (const [i, part] of DURATION_PARTS.entries()) {
      try {
        bytes.writeUInt32LE(checkInteger(value[part], 32, false), i * 4);
      } catch (error) {
        throw Mismatch.under(part, error);
      }
    }
    return bytes;
  },
};

function inRange(date: Date, count: unknown): Date {
  if (!Number.isNaN(date.getTime())) return date;
  throw new Mismatch(`${String(count)} is beyond what a Date can hold; read it without the option logicalTypes`);
}
