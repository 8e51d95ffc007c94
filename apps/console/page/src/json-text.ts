// JSON is handled as text, because parsing would round its numbers. The text may have been cut anywhere.

const TOKEN = /"[^"\\]*(?:\\.?[^"\\]*)*"?|[{}[\],:]|[^\s"{}[\],:]+/g;
/** Deeper nesting is indented no further, or a few kilobytes of brackets would fill the memory. */
const MAX_INDENT = 20;

export interface Piece {
  readonly kind: "name" | "string" | "literal" | "layout";
  readonly text: string;
}

const opens = (token: string | undefined): boolean => token === "{" || token === "[";
const closes = (token: string | undefined): boolean => token === "}" || token === "]";

/** The text with one member on each line. */
export function indented(json: string): Piece[] {
  const tokens = json.match(TOKEN) ?? [];
  let depth = 0;
  const newLine = (): string => `\n${"  ".repeat(Math.min(Math.max(0, depth), MAX_INDENT))}`;
  return tokens.map((text, index): Piece => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    depth += Number(opens(text)) - Number(closes(text));
    if (opens(text)) return { kind: "layout", text: closes(after) ? text : text + newLine() };
    if (closes(text)) return { kind: "layout", text: opens(before) ? text : newLine() + text };
    if (text === "," || text === ":") return { kind: "layout", text: text + (text === "," ? newLine() : " ") };
    return { kind: after === ":" ? "name" : text.startsWith('"') ? "string" : "literal", text };
  });
}

/** The members of a complete JSON object, each as the text of a cell. Returns `undefined` if it is not an object. */
export function membersOf(json: string): Map<string, string> | undefined {
  const tokens = json.match(TOKEN) ?? [];
  if (tokens[0] !== "{") return undefined;
  const members = new Map<string, string>();
  let [depth, start] = [0, 1];
  for (const [index, token] of tokens.entries()) {
    depth += Number(opens(token)) - Number(closes(token));
    if (!(depth === 0 || (depth === 1 && token === ",")) || index <= start) continue;
    const [name = "", , ...parts] = tokens.slice(start, index);
    const value = parts.join("");
    members.set(String(JSON.parse(name)), value.startsWith('"') ? String(JSON.parse(value)) : value);
    start = index + 1;
  }
  return members;
}
