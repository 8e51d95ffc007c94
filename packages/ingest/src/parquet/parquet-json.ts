// hyparquet rounds decimals to doubles and times to milliseconds. To keep every digit, this module removes their type
// annotations from the metadata that hyparquet uses, and converts the raw values itself.

import { PreciseDate } from "@pulsekit/contracts";
import { DAY_MS, decimalText, integerOfBytes, isJson } from "@pulsekit/support";
import type { SchemaElement, SchemaTree } from "hyparquet";

/** Writes a value that is not null as JSON. */
type Write = (value: unknown) => string;

const NANOS_EACH = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };

/**
 * Makes a function that writes the rows of a schema as JSON. Removes from the schema each annotation that the function
 * handles in place of hyparquet.
 */
export function jsonWriterOf(node: SchemaTree): Write {
  const write = singleWriter(node);
  return node.element.repetition_type === "REPEATED" && node.path.length > 0 ? listWriter(write) : write;
}

export function instantText(nanoseconds: bigint): string {
  return new PreciseDate(nanoseconds).toISOString();
}

function singleWriter({ element, children }: SchemaTree): Write {
  const [group] = children;
  if (!group) return leafWriter(element);
  if (element.logical_type?.type === "VARIANT") return plainJson;
  const [first, second] = group.children;
  const isRepeated = children.length === 1 && group.element.repetition_type === "REPEATED";
  if (isRepeated && element.converted_type === "LIST" && !second)
    return listWriter(first ? jsonWriterOf(first) : leafWriter(group.element));
  if (isRepeated && element.converted_type === "MAP" && first && second) {
    const [writeKey, writeValue] = [jsonWriterOf(first), jsonWriterOf(second)];
    // hyparquet has already turned the keys into text. Only an annotated key needs further conversion.
    const nameOf = (key: string): string =>
      writeKey === plainJson ? JSON.stringify(key) : writeKey(key).replace(/^[^"].*/, '"$&"');
    return objectWriter((name) => [nameOf(name), writeValue]);
  }
  const fields = new Map(children.map((child) => [child.element.name, jsonWriterOf(child)]));
  return objectWriter((name) => [JSON.stringify(name), fields.get(name) ?? plainJson]);
}

function listWriter(write: Write): Write {
  return (list) => `[${Array.from(list as unknown[], (item) => orNull(write, item)).join(",")}]`;
}

function objectWriter(memberOf: (name: string) => readonly [name: string, write: Write]): Write {
  return (object) => {
    const members = Object.entries(object as object).map(([key, value]) => {
      const [name, write] = memberOf(key);
      return `${name}:${orNull(write, value)}`;
    });
    return `{${members.join(",")}}`;
  };
}

function orNull(write: Write, value: unknown): string {
  return value === null || value === undefined ? "null" : write(value);
}

function leafWriter(element: SchemaElement): Write {
  const write = annotatedWriter(element);
  if (!write) return element.type === "FLOAT" ? floatJson : plainJson;
  delete element.converted_type;
  delete element.logical_type;
  return write;
}

function annotatedWriter({ converted_type: old, logical_type: type, scale = 0 }: SchemaElement): Write | undefined {
  const [kind, oldUnit] = old?.split("_") ?? [];
  const unit = type && "unit" in type ? type.unit : oldUnit === "MILLIS" ? "MILLIS" : "MICROS";
  const timeText = (count: unknown): string => instantText(BigInt(count as bigint) * NANOS_EACH[unit]);
  switch (type?.type ?? kind) {
    case "DECIMAL":
      return (value) => decimalText(unscaledOf(value), type?.type === "DECIMAL" ? type.scale : scale);
    case "DATE":
      return (days) => `"${new Date(Number(days) * DAY_MS).toISOString().replace(/T.*/, "")}"`;
    case "TIME":
      return (count) => `"${timeText(count).slice(11, -1)}"`;
    case "TIMESTAMP": {
      const isLocal = type?.type === "TIMESTAMP" && !type.isAdjustedToUTC;
      return (count) => `"${timeText(count).slice(0, isLocal ? -1 : undefined)}"`;
    }
    case "ENUM":
      return (bytes) => JSON.stringify(textOf(bytes));
    case "JSON":
      return (bytes) => (isJson(textOf(bytes)) ? textOf(bytes) : JSON.stringify(textOf(bytes)));
    default:
      return undefined;
  }
}

function textOf(bytes: unknown): string {
  return Buffer.from(bytes as Uint8Array).toString();
}

function unscaledOf(value: unknown): bigint {
  return value instanceof Uint8Array ? integerOfBytes(Buffer.from(value)) : BigInt(value as bigint);
}

/** The fewest digits that give the same 32 bits: 0.1, and not 0.10000000149011612. */
function floatJson(value: unknown): string {
  for (let digits = 1; digits <= 9 && Number.isFinite(value); digits++) {
    const short = Number((value as number).toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return plainJson(value);
}

function plainJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString("base64")}"`;
  if (Array.isArray(value)) return listWriter(plainJson)(value);
  if (typeof value !== "object" || value instanceof Date) return JSON.stringify(value);
  return objectWriter((name) => [JSON.stringify(name), plainJson])(value);
}
