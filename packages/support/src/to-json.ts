/**
 * A decoded value as JSON text. A bigint keeps every digit, bytes become base64, and NaN and the infinities become
 * strings. `spell` may return the JSON text for any part, to override these rules.
 */
export function toJson(value: unknown, spell?: (part: unknown) => string | undefined): string {
  const spelt = spell?.(value);
  if (spelt !== undefined) return spelt;
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString("base64")}"`;
  if (Array.isArray(value)) return `[${value.map((item) => toJson(item, spell)).join(",")}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${toJson(member, spell)}`);
  return `{${members.join(",")}}`;
}

/** Whether a value has named members, unlike a list, bytes or a Date. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return !(Array.isArray(value) || value instanceof Uint8Array || value instanceof Date);
}

const MAY_BE_JSON = /^\s*(?:[-\d"[{]|(?:true|false|null)\s*$)/;

/** Whether the whole text is one JSON value. */
export function isJson(text: string): boolean {
  if (!MAY_BE_JSON.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether the value is one of the strings that Java writes for the numbers that JSON lacks. */
export function isNumberName(json: unknown): boolean {
  return json === "NaN" || json === "Infinity" || json === "-Infinity";
}
