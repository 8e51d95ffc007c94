import { isDate } from "node:util/types";
import { JsonNumber, type ValueType } from "@pulsekit/schema";
import { decimalOfBytes } from "./numbers.ts";
import { numberClass, roundsInJson } from "./scalar-mix.ts";
import { isTimeType, timeText } from "./times.ts";

const LONG_FRACTION = /\d(?:[\d.]{16}|[eE]-\d{3})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[-+.\deE]*/g;
/** Without a limit, the room left on the stack would decide whether a row is read. */
const MAX_DEPTH = 1000;

type Write = (value: unknown) => string;

const WRITERS = new WeakMap<ValueType, Write>();

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return !Array.isArray(value) && !ArrayBuffer.isView(value) && !(value instanceof JsonNumber);
}

export function fieldOf(record: Record<string, unknown>, name: string): unknown {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

/** A decimal as a `JsonNumber`, and a date or a time as ISO text. Any other value is returned as it is. */
export function spelt(value: unknown, type: ValueType | undefined): unknown {
  if (isTimeType(type)) return timeText(value, type) ?? value;
  const digits = type?.kind === "decimal" && Buffer.isBuffer(value) ? decimalOfBytes(value, type.scale) : undefined;
  return digits === undefined ? value : new JsonNumber(digits);
}

/** Like `JSON.stringify`, but with every digit of a number, bytes as base64, and NaN and the infinities as text. */
export function jsonText(value: unknown): string {
  return jsonTextAt(0, value);
}

function jsonTextAt(depth: number, value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0.0";
  if (typeof value === "number") return Number.isFinite(value) ? String(value) : `"${value}"`;
  if (value instanceof JsonNumber) return value.text;
  if (Buffer.isBuffer(value)) return `"${value.toString("base64")}"`;
  if (depth === MAX_DEPTH && value) throw new RangeError("The value is nested too deeply");
  const write: Write = (inner) => jsonTextAt(depth + 1, inner);
  if (Array.isArray(value)) return `[${value.map(write).join()}]`;
  return isRecord(value) && !isDate(value) ? objectText(value, write) : JSON.stringify(value ?? null);
}

/** Like `jsonText`, but uses `type` to write decimals as numbers and times as ISO text. */
export function typedJsonText(value: unknown, type: ValueType | undefined): string {
  if (!type) return jsonText(value);
  let write = WRITERS.get(type);
  if (!write) {
    write = writerFor(type);
    WRITERS.set(type, write);
  }
  return write(value);
}

export function objectText(object: Record<string, unknown>, write: Write): string {
  const members = Object.keys(object).map((name) => `${JSON.stringify(name)}:${write(object[name])}`);
  return `{${members.join()}}`;
}

/** Whether valid JSON has a fraction that a double cannot hold. */
export function hasInexactFraction(json: string): boolean {
  if (!LONG_FRACTION.test(json)) return false;
  for (const [token] of json.matchAll(STRING_OR_NUMBER))
    if (token[0] !== '"' && roundsInJson(numberClass(token))) return true;
  return false;
}

function writerFor(type: ValueType): Write {
  if (type.kind === "decimal" || isTimeType(type)) return (value) => jsonText(spelt(value, type));
  if (type.kind === "list") {
    const write = writerFor(type.items);
    return (value) => (Array.isArray(value) ? `[${value.map(write).join()}]` : jsonText(value));
  }
  if (type.kind === "map") {
    const write = writerFor(type.values);
    return (value) => (isRecord(value) ? objectText(value, write) : jsonText(value));
  }
  const fields = type.kind === "record" ? type.fields : type.kind === "any" ? type.branches : undefined;
  if (!fields) return jsonText;
  const members = new Map(
    fields.map(({ name, type }) => [name, { key: `,${JSON.stringify(name)}:`, write: writerFor(type) }]),
  );
  return (value) => {
    if (!isRecord(value)) return jsonText(value);
    let json = "";
    for (const name in value) {
      const member = members.get(name);
      json += member ? member.key + member.write(value[name]) : `,${JSON.stringify(name)}:${jsonText(value[name])}`;
    }
    return `{${json.slice(1)}}`;
  };
}
