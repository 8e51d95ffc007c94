import type { Schema } from "@pulsekit/contracts";
import { type Codec, codecSchema, detach } from "./codec.ts";
import { invalidSchema } from "./errors.ts";
import {
  checkBoolean,
  checkBytes,
  checkDate,
  checkInt64,
  checkInteger,
  checkNumber,
  checkString,
  Mismatch,
} from "./mismatch.ts";
import type { ValueType } from "./value-type.ts";

/** The value of each primitive schema. */
export interface PrimitiveValues {
  Bytes: Buffer;
  String: string;
  Bool: boolean;
  Int8: number;
  Int16: number;
  Int32: number;
  Int64: bigint;
  Float: number;
  Double: number;
  Date: Date;
  Time: Date;
  Timestamp: Date;
  /** Nanoseconds from 1970-01-01T00:00Z. */
  Instant: bigint;
  /** Days from 1970-01-01. */
  LocalDate: number;
  /** Nanoseconds from midnight. */
  LocalTime: bigint;
  /** Nanoseconds from 1970-01-01T00:00, in no time zone. */
  LocalDateTime: bigint;
}

/** The type that each primitive schema accepts for writing. For some, it is wider than the type that is read. */
interface PrimitiveInputs extends Omit<PrimitiveValues, "Bytes" | "Int64" | "LocalTime"> {
  Bytes: Uint8Array;
  Int64: bigint | number;
  LocalTime: bigint | number;
}

interface Primitive<T> extends Codec<T> {
  readonly type: ValueType;
}

const NANOS_PER_SECOND = 1_000_000_000n;
const NANOS_PER_DAY = 86_400n * NANOS_PER_SECOND;

function fixedWidth<T>(
  type: ValueType,
  width: number,
  write: (target: Buffer, value: T) => unknown,
  read: (data: Buffer) => T,
): Primitive<T> {
  return {
    type,
    write(value) {
      const target = Buffer.allocUnsafe(width);
      write(target, value);
      return target;
    },
    read(data) {
      if (data.length !== width) throw new Error(`it has ${data.length} bytes, not ${width}`);
      return read(data);
    },
  };
}

function integer(bits: 8 | 16 | 32): Primitive<number> {
  return fixedWidth(
    { kind: `int${bits}` },
    bits / 8,
    (target, value) => target.writeIntBE(checkInteger(value, bits, true), 0, bits / 8),
    (data) => data.readIntBE(0, bits / 8),
  );
}

function int64<T>(type: ValueType, toBigint: (value: T) => unknown, fromBigint: (value: bigint) => T): Primitive<T> {
  return fixedWidth(
    type,
    8,
    (target, value) => target.writeBigInt64BE(checkInt64(toBigint(value), true)),
    (data) => fromBigint(data.readBigInt64BE()),
  );
}

/** Splits nanoseconds into whole units and a rest that is never negative, as `java.time` does. */
function splitNanos(value: unknown, unit: bigint): [whole: bigint, rest: bigint] {
  if (typeof value !== "bigint") throw Mismatch.expected("nanoseconds as a bigint", value);
  const rest = ((value % unit) + unit) % unit;
  return [(value - rest) / unit, rest];
}

function checkTimeOfDay(value: unknown): bigint {
  const nanos = checkInt64(value, true);
  if (nanos < 0n || nanos >= NANOS_PER_DAY) throw Mismatch.expected("the nanoseconds of one day", value);
  return nanos;
}

function checkDays(value: number): number {
  if (Number.isSafeInteger(value)) return value;
  throw Mismatch.expected("a whole number of days", value);
}

const epochMillis = int64<Date>(
  { kind: "timestamp", unit: "millis", local: false },
  (value) => checkDate(value).getTime(),
  (millis) => checkDate(new Date(Number(millis))),
);

const PRIMITIVES: { readonly [Name in keyof PrimitiveValues]: Primitive<PrimitiveValues[Name]> } = {
  Bytes: { type: { kind: "bytes" }, write: checkBytes, read: detach },
  String: { type: { kind: "string" }, write: checkString, read: (data) => data.toString() },
  Bool: fixedWidth(
    { kind: "boolean" },
    1,
    (target, value) => target.writeUInt8(checkBoolean(value) ? 1 : 0),
    (data) => data[0] !== 0,
  ),
  Int8: integer(8),
  Int16: integer(16),
  Int32: integer(32),
  Int64: int64({ kind: "int64" }, (value) => value, BigInt),
  Float: fixedWidth(
    { kind: "float" },
    4,
    (target, value) => target.writeFloatBE(checkNumber(value)),
    (data) => data.readFloatBE(),
  ),
  Double: fixedWidth(
    { kind: "double" },
    8,
    (target, value) => target.writeDoubleBE(checkNumber(value)),
    (data) => data.readDoubleBE(),
  ),
  Date: epochMillis,
  Time: epochMillis,
  Timestamp: epochMillis,
  Instant: fixedWidth(
    { kind: "timestamp", unit: "nanos", local: false },
    12,
    (target, value) => {
      const [seconds, nanos] = splitNanos(value, NANOS_PER_SECOND);
      target.writeInt32BE(Number(nanos), target.writeBigInt64BE(seconds));
    },
    (data) => data.readBigInt64BE() * NANOS_PER_SECOND + BigInt(data.readInt32BE(8)),
  ),
  LocalDate: int64({ kind: "date" }, checkDays, (days) => checkDays(Number(days))),
  LocalTime: int64({ kind: "time", unit: "nanos" }, checkTimeOfDay, checkTimeOfDay),
  LocalDateTime: fixedWidth(
    { kind: "timestamp", unit: "nanos", local: true },
    16,
    (target, value) => {
      const [days, nanos] = splitNanos(value, NANOS_PER_DAY);
      target.writeBigInt64BE(nanos, target.writeBigInt64BE(days));
    },
    (data) => data.readBigInt64BE() * NANOS_PER_DAY + data.readBigInt64BE(8),
  ),
};

/** A schema for single values, such as `primitiveSchema("String")`. "Bytes" declares nothing to the broker. */
export function primitiveSchema<Name extends keyof PrimitiveValues>(
  name: Name,
): Schema<PrimitiveValues[Name], PrimitiveInputs[Name]> {
  const type: string = name;
  if (!isPrimitive(type)) {
    throw invalidSchema(`there is no primitive ${JSON.stringify(name)}; use ${Object.keys(PRIMITIVES).join(", ")}`);
  }
  const info = type === "Bytes" ? undefined : { name, type, definition: new Uint8Array(), properties: {} };
  return codecSchema(name, info, PRIMITIVES[name]);
}

export function isPrimitive(name: string): name is keyof PrimitiveValues {
  return Object.hasOwn(PRIMITIVES, name);
}

export function describePrimitive(name: keyof PrimitiveValues): ValueType {
  return PRIMITIVES[name].type;
}
