export const DEFAULT_MAX_ENVELOPE_BYTES: number = 32 * 1024 * 1024;

/** Levels of arrays and objects, the envelope included. Far deeper values overflow the stack of `JSON.stringify`. */
export const MAX_NESTING = 256;

// A parsed `{}` takes twenty times its text, so a limit on bytes alone does not bound memory.
const BYTES_PER_VALUE = 32;

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
// Setting this bit turns "[" into "{" and "]" into "}".
const BRACKET_TO_BRACE = 0x20;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** How many JSON values a limit of `maxBytes` allows. A limit below the default allows as many as the default. */
export function maxValuesFor(maxBytes: number): number {
  return Math.floor(Math.max(maxBytes, DEFAULT_MAX_ENVELOPE_BYTES) / BYTES_PER_VALUE);
}

/** The first limit that JSON text passes, found without building its value. Member names are not values. */
export function findExcess(json: string, maxDepth: number, maxValues: number): "nesting" | "values" | undefined {
  // Most texts are too short, and have too few brackets, to exceed either limit. A native search shows that much faster
  // than the full scan.
  if (json.length <= maxValues && countUpTo(json, "{", maxDepth) + countUpTo(json, "[", maxDepth) < maxDepth)
    return undefined;
  let depth = 0;
  let values = 1;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const code = json.charCodeAt(index);
    if (inString) {
      if (code === BACKSLASH) index++;
      else if (code === QUOTE) inString = false;
    } else if (code === QUOTE) inString = true;
    else if (code === COMMA) values++;
    else if ((code | BRACKET_TO_BRACE) === CLOSE_BRACE) depth--;
    else if ((code | BRACKET_TO_BRACE) === OPEN_BRACE) {
      if (++depth > maxDepth) return "nesting";
      // No comma announces the first value inside.
      if ((json.charCodeAt(index + 1) | BRACKET_TO_BRACE) !== CLOSE_BRACE) values++;
    }
  }
  return values > maxValues ? "values" : undefined;
}

/**
 * Whether JSON text has more values than the bus takes at a `maxEnvelopeBytes` of `maxBytes`. A gateway asks this
 * before it parses text from outside.
 */
export function hasTooManyValues(json: string, maxBytes: number): boolean {
  const maxValues = maxValuesFor(maxBytes);
  // Valid JSON spends two characters on each value after the first.
  return json.length > 2 * maxValues && findExcess(json, Number.POSITIVE_INFINITY, maxValues) !== undefined;
}

function countUpTo(text: string, character: string, most: number): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < most; at = text.indexOf(character, at + 1)) count++;
  return count;
}
