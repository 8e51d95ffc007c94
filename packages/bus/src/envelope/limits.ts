export const DEFAULT_MAX_ENVELOPE_BYTES: number = 32 * 1024 * 1024;

/** Levels of arrays and objects, the envelope included. Far deeper values overflow the stack of `JSON.stringify`. */
export const MAX_NESTING = 256;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
// Setting this bit turns "[" into "{" and "]" into "}".
const BRACKET_TO_BRACE = 0x20;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** Whether JSON text nests deeper than `limit`, found without building the value. */
export function nestsDeeperThan(json: string, limit: number): boolean {
  if (json.length <= limit) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const code = json.charCodeAt(index);
    if (inString) {
      if (code === BACKSLASH) index++;
      else if (code === QUOTE) inString = false;
    } else if (code === QUOTE) inString = true;
    else if ((code | BRACKET_TO_BRACE) === CLOSE_BRACE) depth--;
    else if ((code | BRACKET_TO_BRACE) === OPEN_BRACE && ++depth > limit) return true;
  }
  return false;
}
