import { quoted } from "../error.ts";

// For this error V8 gives no position, but an excerpt. One that is cut at its start begins ten characters before the token.
const UNEXPECTED_TOKEN = /^Unexpected token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s;
const EXCERPT_LEAD = 10;

/** What the message of `JSON.parse` says is wrong with `json`, on one line, and where. */
export function readSyntaxError(message: string, json: string): { reason: string; position: number } {
  const [, token, isCut, excerpt] = UNEXPECTED_TOKEN.exec(message) ?? [];
  if (token === undefined || excerpt === undefined) {
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    return { reason: message.replace(/( in JSON)? at position.*/s, ""), position };
  }
  const position = isCut ? json.indexOf(excerpt) + EXCERPT_LEAD : excerpt.indexOf(token);
  const word = /^[^\s,:\]}]+/.exec(json.slice(position, position + 40))?.[0] ?? token;
  return { reason: `${quoted(word)} is unexpected`, position };
}
