import { randomUUID } from "node:crypto";
import { isObject } from "./shape.ts";

// Node 20 gives no access to a number's source text, so long integers cross the built-in codec under this marker.
const MARKER = randomUUID();
const MARKED = new RegExp(`"${MARKER}([^"]+)"`, "g");
const LONG_DIGITS = /\d{16}/;
const INTEGER = /^-?[1-9]\d{15,999}$/;

/** `JSON.parse`, except that an integer which a number cannot hold becomes a bigint. */
export function parseExactJson(text: string): unknown {
  const marked = LONG_DIGITS.test(text) ? markIntegers(text) : text;
  if (marked === text) return JSON.parse(text);
  return JSON.parse(marked, (_, value: unknown) =>
    isObject(value) && typeof value[MARKER] === "string" ? BigInt(value[MARKER]) : value,
  );
}

/** Whether JSON holds this value as it is, apart from null. */
export function isJsonScalar(value: unknown): boolean {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Java's spelling of the numbers that JSON lacks. */
export function isNumberName(json: unknown): boolean {
  return json === "NaN" || json === "Infinity" || json === "-Infinity";
}

function markIntegers(text: string): string {
  const token = /"|[-\d][-+.\deE]*/g;
  let marked = "";
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    if (found === '"') {
      token.lastIndex = endOfString(text, token.lastIndex);
    } else if (INTEGER.test(found) && !Number.isSafeInteger(Number(found))) {
      marked += `${text.slice(copied, match.index)}{"${MARKER}":"${found}"}`;
      copied = token.lastIndex;
    }
  }
  return copied === 0 ? text : marked + text.slice(copied);
}

function endOfString(text: string, start: number): number {
  let at = start;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Makes a `JSON.stringify` whose output `parseExactJson` reads back with the same digits. */
export function createExactStringify(): (value: unknown) => string {
  // Finding a bigint costs an exception, so after the first one the plain attempt is left out.
  let seenBigint = false;
  return (value) => {
    if (!seenBigint) {
      try {
        const text = defined(JSON.stringify(value));
        if (!LONG_DIGITS.test(text)) return text;
      } catch {
        seenBigint = true;
      }
    }
    return defined(JSON.stringify(value, markNumber)).replace(MARKED, "$1");
  };
}

function markNumber(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : MARKER + value;
  // Written out in full, a large double would come back as a bigint.
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    return MARKER + value.toExponential();
  }
  return value;
}

function defined(text: string | undefined): string {
  if (text === undefined) throw new TypeError("JSON cannot hold undefined, a function or a symbol");
  return text;
}
