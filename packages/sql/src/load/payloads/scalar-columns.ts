import { isUtf8 } from "node:buffer";
import { JsonNumber, type ValueType } from "@pulsekit/schema";
import { decimalText, isNumberName } from "@pulsekit/support";
import { jsonText, spelt, typedJsonText } from "./json-text.ts";
import { decimalOfBytes, MAX_DECIMAL_DIGITS, numberParts, showsAs, unscaled } from "./numbers.ts";
import { isoText, isTimeType, NANOS_PER_DAY, nanosOf, type TimeType } from "./times.ts";

/** Converts a non-null value to the JSON that DuckDB reads as the column's type, or `undefined` if it does not fit. */
type Encode = (value: unknown) => string | undefined;

/** How a scalar type of a schema is held in DuckDB. */
export interface ScalarColumn {
  readonly sql: string;
  /**
   * Makes an encoder for values that their writer declared as `written`, which may differ from the column's type. The
   * encoder calls `onRounded` if a value loses digits.
   */
  readonly encoder: (written: ValueType | undefined, onRounded: () => void) => Encode;
}

const BOOLEAN: ScalarColumn = {
  sql: "BOOLEAN",
  encoder: (written) => (value) =>
    typeof value === "boolean" || (written?.kind === "string" && (value === "true" || value === "false"))
      ? String(value)
      : undefined,
};

const STRING: ScalarColumn = {
  sql: "VARCHAR",
  encoder: (written) => (given) => {
    const value = spelt(given, written);
    if (typeof value === "string") return JSON.stringify(value);
    if (Buffer.isBuffer(value)) return isUtf8(value) ? JSON.stringify(value.toString()) : undefined;
    const isNested = typeof value === "object" && !(value instanceof JsonNumber);
    if (isNested && (written?.kind ?? "string") === "string") return undefined;
    return JSON.stringify(typeof value === "number" ? String(value) : typedJsonText(value, written));
  },
};

const BYTES: ScalarColumn = {
  sql: "BLOB",
  encoder: (written) => (value) => {
    const bytes = typeof value === "string" ? bytesOfText(value, written) : value;
    return Buffer.isBuffer(bytes) ? `"${bytes.toString("hex").replaceAll(/../g, "\\\\x$&")}"` : undefined;
  },
};

const COLUMNS: Partial<Record<ValueType["kind"], ScalarColumn>> = {
  boolean: BOOLEAN,
  string: STRING,
  bytes: BYTES,
  int8: integer("TINYINT", -(2 ** 7), 2 ** 7),
  int16: integer("SMALLINT", -(2 ** 15), 2 ** 15),
  int32: integer("INTEGER", -(2 ** 31), 2 ** 31),
  int64: integer("BIGINT", -(2 ** 63), 2 ** 63),
  uint32: integer("UINTEGER", 0, 2 ** 32),
  uint64: integer("UBIGINT", 0, 2 ** 64),
  float: real("FLOAT", Math.fround),
  double: real("DOUBLE", Number),
};

/** `undefined` for a type that is not a scalar, or whose column depends on its values. */
export function scalarColumn(type: ValueType): ScalarColumn | undefined {
  if (isTimeType(type)) return time(type);
  if (type.kind !== "decimal") return COLUMNS[type.kind];
  return Number.isFinite(type.precision) ? decimal(type.precision, type.scale) : undefined;
}

/** Whether a type's values are numbers that the column holds as text. */
export function isNumericText(type: ValueType): boolean {
  return type.kind === "decimal"
    ? type.precision > MAX_DECIMAL_DIGITS
    : type.kind === "string" && type.numeric === true;
}

// JSON has bytes as base64. Decoding other text would drop characters, so that is kept as its own bytes.
function bytesOfText(text: string, written: ValueType | undefined): Buffer {
  const decoded = written?.kind === "string" ? undefined : Buffer.from(text, "base64");
  return decoded?.toString("base64") === text ? decoded : Buffer.from(text);
}

/** The digits of a number. Text counts only if its writer declared text: otherwise it breaks its own schema. */
function digitsOf(value: unknown, written: ValueType | undefined): string | undefined {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (value instanceof JsonNumber) return value.text;
  if (Buffer.isBuffer(value)) return written?.kind === "decimal" ? decimalOfBytes(value, written.scale) : undefined;
  const isDeclared = written?.kind === "string" || written?.kind === "any" || written?.kind === "decimal";
  return typeof value === "string" && isDeclared && numberParts(value) ? value : undefined;
}

function integer(sql: string, least: number, above: number): ScalarColumn {
  return {
    sql,
    encoder: (written) => (value) => {
      const isExact = typeof value === "bigint" || Number.isSafeInteger(value);
      const whole = isExact ? (value as number | bigint) : unscaled(digitsOf(value, written) ?? "", 0);
      return whole !== undefined && whole >= least && whole < above ? String(whole) : undefined;
    },
  };
}

function real(sql: string, round: (value: number) => number): ScalarColumn {
  return {
    sql,
    encoder(written, onRounded) {
      // A writer that declared this type, or a narrower one, has promised no more digits than the column keeps.
      const isConverted = written !== undefined && written.kind !== "float" && written.kind !== sql.toLowerCase();
      return (value) => {
        if (typeof value === "string" && isNumberName(value)) return `"${value}"`;
        const digits = typeof value === "number" ? value : digitsOf(value, written);
        if (digits === undefined) return undefined;
        const held = round(Number(digits));
        const parts = isConverted ? numberParts(String(digits)) : undefined;
        if (parts && !showsAs(held, parts.digits)) onRounded();
        return jsonText(held);
      };
    },
  };
}

function decimal(precision: number, scale: number): ScalarColumn {
  const isWide = precision > MAX_DECIMAL_DIGITS;
  const limit = 10n ** BigInt(Math.min(precision, MAX_DECIMAL_DIGITS));
  return {
    sql: isWide ? "VARCHAR" : `DECIMAL(${precision},${scale})`,
    encoder: (written) => {
      // Plain bytes that a later version declares as a decimal have that version's scale.
      const declared: ValueType | undefined =
        written?.kind === "bytes" ? { kind: "decimal", precision, scale } : written;
      return (value) => {
        const digits = digitsOf(value, declared);
        const count = unscaled(digits ?? "", scale);
        if (count === undefined) return isWide && digits !== undefined ? `"${digits}"` : undefined;
        return isWide || (count < limit && count > -limit) ? `"${decimalText(count, scale)}"` : undefined;
      };
    },
  };
}

function time(type: TimeType): ScalarColumn {
  const hasNanos = type.kind !== "date" && type.unit === "nanos";
  return {
    sql: `${type.kind.toUpperCase()}${hasNanos ? "_NS" : ""}`,
    encoder: (written, onRounded) => {
      const source = isTimeType(written) ? written : type;
      if ((source.kind === "time") !== (type.kind === "time")) return () => undefined;
      return (value) => {
        const nanos = nanosOf(value, source);
        if (nanos === undefined || !holds(type, nanos)) return undefined;
        if (!hasNanos && nanos % 1000n !== 0n) onRounded();
        const text = isoText(nanos, hasNanos ? 9 : 6);
        return text && `"${type.kind === "time" ? text.slice(text.indexOf("T") + 1) : text}"`;
      };
    },
  };
}

function holds(type: TimeType, nanos: bigint): boolean {
  if (type.kind === "date") return nanos % NANOS_PER_DAY === 0n;
  if (type.kind === "time") return nanos >= 0n && nanos < NANOS_PER_DAY;
  // 64 bits of nanoseconds reach from 1678 to 2261.
  return type.unit !== "nanos" || Math.abs(Number(nanos)) <= 9.22e18;
}
