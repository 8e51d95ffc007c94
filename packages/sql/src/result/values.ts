import {
  ANY,
  DuckDBArrayValue,
  DuckDBBlobValue,
  DuckDBDecimalValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  DuckDBTupleValue,
  type DuckDBType,
  DuckDBTypeId,
  DuckDBUnionValue,
  type DuckDBValue,
  DuckDBVariantValue,
} from "@duckdb/node-api";
import type { SqlValue } from "../types.ts";
import { instantDate, instantText, isInstant } from "./instants.ts";

type Typed = readonly [value: DuckDBValue, type: DuckDBType];

/** A value for a program. */
export function toValue(value: DuckDBValue, type: DuckDBType): SqlValue {
  if (value === null || typeof value !== "object") return value;
  if (value instanceof DuckDBBlobValue) return Buffer.from(value.bytes);
  if (value instanceof DuckDBDecimalValue && value.scale === 0) return value.value;
  if (isInstant(value)) return instantDate(value) ?? instantText(value);
  const parts = partsOf(value, type);
  if (!parts) return String(value);
  if ("inner" in parts) return toValue(...parts.inner);
  if ("items" in parts) return parts.items.map((item) => toValue(...item));
  return Object.fromEntries(parts.fields.map(([name, field]) => [name, toValue(...field)]));
}

/** A value as plain text. Lists, structs and maps are JSON. */
export function toText(value: DuckDBValue, type: DuckDBType): string {
  if (typeof value === "number" && type.typeId === DuckDBTypeId.FLOAT) return floatText(value);
  // Always to the millisecond at least, so that a column of times lines up.
  if (type.typeId === DuckDBTypeId.TIMESTAMP)
    return String(value).replace(
      /(:\d\d)(?:\.(\d\d?))?$/,
      (_, seconds: string, fraction: string = "") => `${seconds}.${fraction.padEnd(3, "0")}`,
    );
  if (value === null || typeof value !== "object") return String(value);
  if (isInstant(value)) return instantText(value);
  const parts = partsOf(value, type);
  if (!parts) return String(value);
  return "inner" in parts ? toText(...parts.inner) : toJson(value, type);
}

/** A value as JSON on one line. Numbers keep every digit. */
export function toJson(value: DuckDBValue, type: DuckDBType): string {
  if (typeof value === "string") return type.alias === "JSON" ? embedJson(value) : JSON.stringify(value);
  if (typeof value === "number") return Number.isFinite(value) ? toText(value, type) : `"${value}"`;
  if (value === null || typeof value !== "object" || value instanceof DuckDBDecimalValue) return String(value);
  if (value instanceof DuckDBBlobValue) return `"${Buffer.from(value.bytes).toString("base64")}"`;
  if (isInstant(value)) return JSON.stringify(isoTimestamp(instantText(value)));
  const parts = partsOf(value, type);
  if (!parts) return JSON.stringify(String(value));
  if ("inner" in parts) return toJson(...parts.inner);
  if ("items" in parts) return `[${parts.items.map((item) => toJson(...item)).join()}]`;
  return `{${parts.fields.map(([name, field]) => `${JSON.stringify(name)}:${toJson(...field)}`).join()}}`;
}

/** The type as a query would spell it. The binding's own text leaves out that a VARCHAR is JSON. */
export function typeName(type: DuckDBType): string {
  return type.alias ?? (type.typeId === DuckDBTypeId.LIST ? `${typeName(type.valueType)}[]` : type.toString());
}

function partsOf(
  value: DuckDBValue,
  type: DuckDBType,
): { inner: Typed } | { items: Typed[] } | { fields: [string, Typed][] } | undefined {
  if (value instanceof DuckDBVariantValue) return { inner: typed(value.value, value.type) };
  if (value instanceof DuckDBUnionValue && type.typeId === DuckDBTypeId.UNION)
    return { inner: [value.value, type.memberTypeForTag(value.tag)] };
  if ((value instanceof DuckDBListValue || value instanceof DuckDBArrayValue) && "valueType" in type)
    return { items: value.items.map((item) => [item, type.valueType]) };
  if (value instanceof DuckDBMapValue && type.typeId === DuckDBTypeId.MAP)
    return { fields: value.entries.map((entry) => [toText(entry.key, type.keyType), [entry.value, type.valueType]]) };
  if (!("entryTypes" in type)) return undefined;
  if (value instanceof DuckDBTupleValue)
    return { items: value.items.map((item, at) => typed(item, type.entryTypes[at])) };
  if (!(value instanceof DuckDBStructValue)) return undefined;
  return { fields: type.entryNames.map((name, at) => [name, typed(value.entries[name] ?? null, type.entryTypes[at])]) };
}

function typed(value: DuckDBValue, type: DuckDBType | undefined): Typed {
  return [value, type ?? ANY];
}

/** The fewest digits that name this 32-bit number: 0.1, not 0.10000000149011612. */
function floatText(value: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return String(shorter);
  }
  return String(value);
}

function isoTimestamp(text: string): string {
  const match = /^(\d{4}-\d\d-\d\d) ([\d:.]+)(?:([-+]\d\d)(:\d\d)?)?$/.exec(text);
  if (!match) return text;
  const [, date, time, hours = "+00", minutes = ":00"] = match;
  return `${date}T${time}${hours + minutes === "+00:00" ? "Z" : hours + minutes}`;
}

// DuckDB's JSON may span lines, and allows NaN and trailing commas. What other readers would refuse becomes a string.
function embedJson(json: string): string {
  try {
    JSON.parse(json);
    return json.replaceAll(/[\r\n\t]/g, " ");
  } catch {
    return JSON.stringify(json);
  }
}
