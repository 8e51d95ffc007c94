import { isDate } from "node:util/types";
import type { TimeUnit, ValueField, ValueType } from "@pulsekit/schema";
import { quoteName } from "../quote.ts";
import { uniqueNamer } from "../unique-namer.ts";
import { isPlainName } from "./json-shape.ts";

/** How a schema's type is held in DuckDB. */
export interface ColumnType {
  readonly sql: string;
  /** A decoded value as the JSON that DuckDB reads as this type. Throws if the type cannot hold it. */
  readonly encode: (value: unknown) => string;
}

const MAX_DECIMAL_DIGITS = 38;
const NANOS: Record<TimeUnit, bigint> = { millis: 1_000_000n, micros: 1000n, nanos: 1n };
const NANOS_PER_SECOND = 1_000_000_000n;
const NANOS_PER_DAY = 86_400n * NANOS_PER_SECOND;
const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?$/;

export function columnType(type: ValueType): ColumnType {
  const { sql, encode } = requiredType(type);
  return {
    sql,
    encode(value) {
      if (value === null || value === undefined) return "null";
      const json = encode(value);
      if (json === undefined)
        throw new Error(`${anyJson(value).slice(0, 40)} does not fit ${sql.replace(/\(".*/s, "")}`);
      return json;
    },
  };
}

/** `json_transform` takes the text for a BLOB as its bytes. So bytes are read as text, and a cast undoes the escapes. */
export function withBytesAsText(type: ValueType): ValueType {
  switch (type.kind) {
    case "bytes":
      return { kind: "string" };
    case "list":
      return { kind: "list", items: withBytesAsText(type.items) };
    case "map":
      return { kind: "map", values: withBytesAsText(type.values) };
    case "record":
      return { kind: "record", fields: type.fields.map((field) => ({ ...field, type: withBytesAsText(field.type) })) };
    default:
      return type;
  }
}

export function fieldOf(record: unknown, name: string): unknown {
  return isRecord(record) && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** Like `ColumnType`, but it is never given null, and answers `undefined` for a value that does not fit. */
interface RequiredType {
  readonly sql: string;
  readonly encode: (value: unknown) => string | undefined;
}

const ANY: RequiredType = { sql: "JSON", encode: anyJson };

const SCALARS = {
  any: ANY,
  boolean: { sql: "BOOLEAN", encode: (value) => (typeof value === "boolean" ? String(value) : undefined) },
  // Java's JSON has numbers where its schema has strings, for BigDecimal.
  string: {
    sql: "VARCHAR",
    encode: (value) =>
      typeof value === "object" ? undefined : JSON.stringify(typeof value === "string" ? value : anyJson(value)),
  },
  bytes: { sql: "BLOB", encode: blobJson },
  int8: integer("TINYINT", -(2 ** 7), 2 ** 7),
  int16: integer("SMALLINT", -(2 ** 15), 2 ** 15),
  int32: integer("INTEGER", -(2 ** 31), 2 ** 31),
  int64: integer("BIGINT", -(2 ** 63), 2 ** 63),
  uint32: integer("UINTEGER", 0, 2 ** 32),
  uint64: integer("UBIGINT", 0, 2 ** 64),
  float: real("FLOAT", Math.fround),
  double: real("DOUBLE", Number),
  date: { sql: "DATE", encode: (value) => timestampJson(nanosOf(value, NANOS_PER_DAY)) },
} satisfies Record<string, RequiredType>;

function requiredType(type: ValueType): RequiredType {
  switch (type.kind) {
    case "timestamp":
      return timestamp(type.unit);
    case "time":
      return time(type.unit);
    case "decimal":
      return decimal(type.precision, type.scale);
    case "list":
      return list(columnType(type.items));
    case "map":
      return map(columnType(type.values));
    case "record":
      return type.fields.length > 0 && type.fields.every(({ name }) => isPlainName(name)) ? struct(type.fields) : ANY;
    default:
      return SCALARS[type.kind];
  }
}

function isInteger(value: unknown): value is number | bigint {
  return typeof value === "bigint" || Number.isInteger(value);
}

function integer(sql: string, least: number, above: number): RequiredType {
  return { sql, encode: (value) => (isInteger(value) && value >= least && value < above ? String(value) : undefined) };
}

function real(sql: string, round: (value: number) => number): RequiredType {
  return {
    sql,
    encode(value) {
      if (typeof value === "string") return /^(NaN|-?Infinity)$/.test(value) ? `"${value}"` : undefined;
      return typeof value === "number" || typeof value === "bigint" ? anyJson(round(Number(value))) : undefined;
    },
  };
}

function decimal(precision: number, scale: number): RequiredType {
  const limit = 10n ** BigInt(Math.min(precision, MAX_DECIMAL_DIGITS));
  const wide = precision > MAX_DECIMAL_DIGITS;
  return {
    sql: wide ? "VARCHAR" : `DECIMAL(${precision},${scale})`,
    encode(value) {
      if (typeof value === "number" || typeof value === "bigint")
        return wide || Math.abs(Number(value)) < 10 ** (precision - scale) ? `"${value}"` : undefined;
      if (!Buffer.isBuffer(value) || value.length === 0) return undefined;
      const unscaled = BigInt.asIntN(value.length * 8, BigInt(`0x${value.toString("hex")}`));
      const size = unscaled < 0n ? -unscaled : unscaled;
      if (!wide && size >= limit) return undefined;
      const digits = size.toString().padStart(scale + 1, "0");
      return `"${unscaled < 0n ? "-" : ""}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}"`;
    },
  };
}

function timestamp(unit: TimeUnit): RequiredType {
  return {
    sql: unit === "nanos" ? "TIMESTAMP_NS" : "TIMESTAMP",
    encode(value) {
      const nanos = nanosOf(value, NANOS[unit]);
      // 64 bits of nanoseconds reach from 1678 to 2261.
      return unit === "nanos" && Math.abs(Number(nanos)) > 9.22e18 ? undefined : timestampJson(nanos);
    },
  };
}

function time(unit: TimeUnit): RequiredType {
  return {
    sql: unit === "nanos" ? "TIME_NS" : "TIME",
    encode(value) {
      const nanos = nanosOf(typeof value === "string" ? `1970-01-01T${value}` : value, NANOS[unit]);
      if (nanos === undefined || nanos < 0n || nanos >= NANOS_PER_DAY) return undefined;
      return timestampJson(nanos)?.replace("1970-01-01T", "");
    },
  };
}

/** Nanoseconds from 1970. JSON writers often give a time as ISO text, which is UTC unless it names an offset. */
function nanosOf(value: unknown, unit: bigint): bigint | undefined {
  if (isInteger(value)) return BigInt(value) * unit;
  const text = typeof value === "string" ? ISO_TIME.exec(value) : null;
  const epochMs = text
    ? Date.parse(text[1] || text[0].length === 10 ? text[0] : `${text[0]}Z`)
    : isDate(value)
      ? value.getTime()
      : Number.NaN;
  if (Number.isNaN(epochMs)) return undefined;
  const belowMs = /\.\d{3}(\d{1,6})/.exec(text?.[0] ?? "")?.[1] ?? "";
  return BigInt(epochMs) * NANOS.millis + BigInt(belowMs.padEnd(6, "0"));
}

function timestampJson(nanos: bigint | undefined): string | undefined {
  if (nanos === undefined) return undefined;
  const fraction = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  const date = new Date(Number((nanos - fraction) / NANOS.millis));
  if (Number.isNaN(date.getTime())) return undefined;
  return `"${date.toISOString().replace("+", "").slice(0, -4)}${fraction.toString().padStart(9, "0")}"`;
}

function blobJson(value: unknown): string | undefined {
  return Buffer.isBuffer(value) ? `"${value.toString("hex").replaceAll(/../g, "\\\\x$&")}"` : undefined;
}

function list(items: ColumnType): RequiredType {
  return {
    sql: `${items.sql}[]`,
    encode: (value) => (Array.isArray(value) ? `[${value.map(items.encode).join()}]` : undefined),
  };
}

function map(values: ColumnType): RequiredType {
  return {
    sql: `MAP(VARCHAR, ${values.sql})`,
    encode: (value) => (isRecord(value) ? objectJson(value, values.encode) : undefined),
  };
}

function struct(fields: readonly ValueField[]): RequiredType {
  const nameOf = uniqueNamer([]);
  const members = fields.map(({ name: field, type }) => {
    const name = nameOf(field);
    return { field, name, key: JSON.stringify(name), ...columnType(type) };
  });
  return {
    sql: `STRUCT(${members.map(({ name, sql }) => `${quoteName(name)} ${sql}`).join(", ")})`,
    encode: (value) =>
      isRecord(value)
        ? `{${members.map(({ field, key, encode }) => `${key}:${encode(fieldOf(value, field))}`).join()}}`
        : undefined,
  };
}

function objectJson(object: Record<string, unknown>, encode: (value: unknown) => string): string {
  const members = Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}:${encode(value)}`);
  return `{${members.join()}}`;
}

/** Like `JSON.stringify`, but with every digit of a bigint, bytes as base64, and NaN and the infinities as text. */
function anyJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0.0";
  if (typeof value === "number") return Number.isFinite(value) ? String(value) : `"${value}"`;
  if (Buffer.isBuffer(value)) return `"${value.toString("base64")}"`;
  if (Array.isArray(value)) return `[${value.map(anyJson).join()}]`;
  return isRecord(value) && !isDate(value) ? objectJson(value, anyJson) : JSON.stringify(value ?? null);
}
