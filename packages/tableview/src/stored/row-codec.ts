// A stored row has four parts: one byte for its kind, four bytes for the length of its index terms, the terms as JSON,
// and its value. Unlike `v8.serialize`, this format does not depend on the version of Node.
import { types } from "node:util";
import { nanosecondsOf, PreciseDate, PulsekitError } from "@pulsekit/contracts";

const BYTES = 1;
const PLAIN_JSON = 2;
/** JSON in which every array begins with a tag that names the type of value that the array encodes. */
const TAGGED_JSON = 3;
const HEADER_BYTES = 5;
const MAX_DEPTH = 100;

/** Throws `ROW_NOT_STORABLE` for a row that would not decode to the same value. */
export function encodeRow(row: unknown, terms: readonly string[] | undefined): Buffer {
  const termsText = terms?.length ? JSON.stringify(terms) : "";
  const start = HEADER_BYTES + (termsText ? Buffer.byteLength(termsText) : 0);
  const kind = Buffer.isBuffer(row) ? BYTES : isPlainJson(row, 0) ? PLAIN_JSON : TAGGED_JSON;
  const body = Buffer.isBuffer(row) ? row : JSON.stringify(kind === PLAIN_JSON ? row : tag(row, []));
  const record = Buffer.allocUnsafe(start + Buffer.byteLength(body));
  record[0] = kind;
  record.writeUInt32BE(start - HEADER_BYTES, 1);
  if (termsText) record.write(termsText, HEADER_BYTES);
  if (typeof body === "string") record.write(body, start);
  else record.set(body, start);
  return record;
}

export function decodeRow(record: Buffer): unknown {
  const start = HEADER_BYTES + record.readUInt32BE(1);
  if (record[0] === BYTES) return record.subarray(start);
  const parsed: unknown = JSON.parse(record.toString("utf8", start));
  return record[0] === PLAIN_JSON ? parsed : untag(parsed);
}

export function decodeTerms(record: Buffer): string[] {
  const length = record.readUInt32BE(1);
  return length === 0 ? [] : (JSON.parse(record.toString("utf8", HEADER_BYTES, HEADER_BYTES + length)) as string[]);
}

function isPlainJson(value: unknown, depth: number): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== "object" || value === null)
    return value === null || typeof value === "string" || typeof value === "boolean";
  if (depth >= MAX_DEPTH || !(isPlainArray(value) || isPlainObject(value))) return false;
  for (const member of Array.isArray(value) ? value : Object.values(value))
    if (!isPlainJson(member, depth + 1)) return false;
  return true;
}

// This check and `isPlainArray` use the length of the prototype chain, because a test runner may give each file its own
// `Object` and `Array`.
function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isPlainArray(value: object): value is unknown[] {
  return Array.isArray(value) && isPlainObject(Object.getPrototypeOf(value) as object);
}

// Checks the shape and not the class, because a program may have two copies of the class, and a bundler may rename it.
function isPreciseDate(value: object): value is PreciseDate {
  return types.isDate(value) && Object.keys(value).join() === "extraNanoseconds" && !Number.isNaN(value.getTime());
}

function tag(value: unknown, path: string[]): unknown {
  if (typeof value === "bigint") return ["bigint", `${value}`];
  if (value === undefined) return ["undefined"];
  if (typeof value === "function" || typeof value === "symbol") throw notStorable(path, `a ${typeof value}`);
  if (typeof value === "number" && !isPlainJson(value, 0)) return ["number", value === 0 ? "-0" : `${value}`];
  if (typeof value !== "object" || value === null) return value;
  if (Buffer.isBuffer(value)) return ["buffer", value.toString("base64")];
  if (path.length >= MAX_DEPTH) throw notStorable(path.slice(0, 1), `circular, or more than ${MAX_DEPTH} levels deep`);
  const member = (name: string | number, child: unknown): unknown => {
    path.push(`${name}`);
    const tagged = tag(child, path);
    path.pop();
    return tagged;
  };
  if (isPlainArray(value)) return ["array", ...Array.from(value, (child, i) => member(i, child))];
  if (isPlainObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, member(name, child)]));
  const className = (value as { constructor?: { name?: string } }).constructor?.name;
  if (types.isDate(value) && className === "Date") return ["date", `${value.getTime()}`];
  if (isPreciseDate(value)) return ["nanoseconds", `${nanosecondsOf(value)}`];
  if (types.isUint8Array(value) && className === "Uint8Array") return ["bytes", Buffer.from(value).toString("base64")];
  throw notStorable(path, `an instance of ${className || "a class"}`);
}

function untag(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    // `JSON.parse` has made every name an own property, so even "__proto__" is assigned as data.
    const members = value as Record<string, unknown>;
    for (const name of Object.keys(members)) members[name] = untag(members[name]);
    return members;
  }
  const text = value[1] as string;
  switch (value[0]) {
    case "array":
      return value.slice(1).map(untag);
    case "bigint":
      return BigInt(text);
    case "number":
      return Number(text);
    case "date":
      return new Date(Number(text));
    case "nanoseconds":
      return new PreciseDate(BigInt(text));
    case "buffer":
      return Buffer.from(text, "base64");
    case "bytes":
      return new Uint8Array(Buffer.from(text, "base64"));
    default:
      return undefined;
  }
}

function notStorable(path: readonly string[], what: string): PulsekitError {
  return new PulsekitError(
    "ROW_NOT_STORABLE",
    `${["row", ...path].join(".")} is ${what}. A store keeps plain objects, arrays, primitives, Dates and bytes, so convert it in map`,
  );
}
