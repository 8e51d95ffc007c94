import { randomUUID } from "node:crypto";
import { isObject, setField } from "./shape.ts";

// Node 20 gives no access to a number's source text. So long numbers pass through `JSON.parse` and `JSON.stringify` as
// strings that are tagged with this marker.
const MARKER = randomUUID();
const MARKED = new RegExp(`"${MARKER}([^"]+)"`, "g");
const LONG_DIGITS = /\d{16}/;
const INTEGER = /^-?[1-9]\d{15,999}$/;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;
const LONG_NUMBER = /\d(?:[\d.]{15}|[eE][-+]?\d+(?![\w"-]))/;
const LONG_OR_FRACTIONAL = /\d(?:\d{15}|\.|[eE][-+]?\d+(?![\w"-]))/;

/** `JSON.parse`, except that an integer which a number cannot hold becomes a bigint. */
export function parseExactJson(text: string): unknown {
  const marked = LONG_DIGITS.test(text) ? markNumbers(text, isUnsafeInteger) : text;
  if (marked === text) return JSON.parse(text);
  return JSON.parse(marked, (_, value: unknown) =>
    isObject(value) && typeof value[MARKER] === "string" ? BigInt(value[MARKER]) : value,
  );
}

/** A number in JSON, as it is written there. */
export class JsonNumber {
  /** Such as `9.50` or `1E+3`. */
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/**
 * `JSON.parse`, except that a number of 16 digits or more, or with an exponent, becomes a `JsonNumber`. With
 * `fractions`, so does any number with a decimal point.
 */
export function parseJsonNumbers(text: string, fractions: boolean): unknown {
  const wanted = fractions ? LONG_OR_FRACTIONAL : LONG_NUMBER;
  const marked = wanted.test(text) ? markNumbers(text, (found) => wanted.test(found) && NUMBER.test(found)) : text;
  return marked === text ? JSON.parse(text) : unmark(JSON.parse(marked));
}

// A reviver would take several times as long.
function unmark(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const members = value as Record<string, unknown>;
  if (typeof members[MARKER] === "string") return new JsonNumber(members[MARKER]);
  for (const name of Object.keys(members))
    if (typeof members[name] === "object") setField(members, name, unmark(members[name]));
  return members;
}

/** Whether the value is a string, a boolean or a finite number, which JSON holds unchanged. */
export function isJsonScalar(value: unknown): boolean {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

function isUnsafeInteger(token: string): boolean {
  return INTEGER.test(token) && !Number.isSafeInteger(Number(token));
}

function markNumbers(text: string, isWanted: (token: string) => boolean): string {
  const token = /"|[-\d][-+.\deE]*/g;
  let marked = "";
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [found] = match;
    if (found === '"') {
      token.lastIndex = endOfString(text, token.lastIndex);
    } else if (isWanted(found)) {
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
  // A plain `JSON.stringify` throws on a bigint, which is slow. So after the first bigint it is no longer tried.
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
