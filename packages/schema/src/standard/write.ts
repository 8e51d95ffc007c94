import { asBuffer } from "../codec.ts";

/** The JSON of an `Outgoing` value, in the spelling that Java reads for each type that JSON lacks. */
export function writeJson(value: unknown): string {
  switch (typeof value) {
    case "string":
      return quote(value);
    case "number":
      return writeNumber(value);
    case "object":
      return value === null ? "null" : writeObject(value);
    default:
      return String(value);
  }
}

const NEEDS_ESCAPE = /["\\\u0000-\u001f\ud800-\udfff]/;

function quote(text: string): string {
  return NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

function writeNumber(value: number): string {
  if (!Number.isFinite(value)) return `"${value}"`;
  // Written out in full, a large double would be read as a bigint.
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  return Object.is(value, -0) ? "-0" : String(value);
}

function writeObject(value: object): string {
  if (value instanceof Date) return `"${value.toISOString()}"`;
  if (value instanceof Uint8Array) return `"${asBuffer(value).toString("base64")}"`;
  let text = "";
  if (Array.isArray(value) || value instanceof Set) {
    for (const item of value) text += text === "" ? writeJson(item) : `,${writeJson(item)}`;
    return `[${text}]`;
  }
  const add = (item: unknown, key: string): void => {
    if (item !== undefined) text += `${text === "" ? "" : ","}${quote(key)}:${writeJson(item)}`;
  };
  if (value instanceof Map) (value as Map<string, unknown>).forEach(add);
  else for (const key of Object.keys(value)) add((value as Record<string, unknown>)[key], key);
  return `{${text}}`;
}
