// A half-typed statement does not parse, so completion works on its tokens.

const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|[\p{L}\p{N}_]+|\S/gu;
const NAME = /^["\p{L}_]/u;
const BEFORE_TABLE = /^(from|join|describe|summarize|into|update|table|view|truncate)$/i;
const AFTER_TABLES =
  /^(select|where|on|using|group|order|having|limit|qualify|window|set|union|except|intersect|values|returning)$/i;
const MAX_TABLES = 8;

/** A table in a statement. The name and the alias are as the user typed them, with any quotes. */
export interface NamedTable {
  readonly name: string;
  readonly alias: string;
}

export interface Typed {
  /** The part of a word that is before the cursor. */
  readonly word: string;
  /** The name before that word and its dot, such as `o` in `o.tot`, or "" if there is none. */
  readonly qualifier: string;
  readonly wantsTable: boolean;
  /** The tables that the statement names, on either side of the cursor. */
  readonly tables: readonly NamedTable[];
}

/** Finds out what is being typed at the cursor. Returns `undefined` inside a string or a comment. */
export function readTyped(before: string, after: string): Typed | undefined {
  // Put a letter at the cursor, so that the last token is always the one that is being typed.
  const marked = `${before}x`.match(TOKEN) ?? [];
  let word = (marked.at(-1) ?? "").slice(0, -1);
  if (/^('|--|\/\*)/.test(word)) return undefined;
  // Users often type a hyphenated topic name without quotes. Where a table belongs, treat it as one word.
  const [hyphenated = ""] = word.startsWith('"') ? [] : (/(?<![\w-])\w[\w-]*$/.exec(before) ?? []);
  if (hyphenated !== "" && wantsTable(qualified(before.slice(0, -hyphenated.length)).earlier)) word = hyphenated;

  const { earlier, qualifier } = qualified(before.slice(0, before.length - word.length));
  const later = wordsOf(word.startsWith('"') ? after.replace(/^[^"\s]*"/, "") : after);
  const statement = [...earlier, "?", ...later.slice(0, later.includes(";") ? later.indexOf(";") : undefined)];
  return { word, qualifier, wantsTable: wantsTable(earlier), tables: tablesOf(statement).slice(0, MAX_TABLES) };
}

/** Splits the last statement in `text` into a trailing qualifier, such as `a.b.`, and the words before it. */
function qualified(text: string): { earlier: string[]; qualifier: string } {
  const words = wordsOf(text);
  const earlier = words.slice(words.lastIndexOf(";") + 1);
  const parts: string[] = [];
  while (earlier.at(-1) === ".") parts.unshift(earlier.splice(-2)[0] ?? "");
  return { earlier, qualifier: parts.join(".") };
}

function wordsOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => !/^(--|\/\*)/.test(token));
}

function wantsTable(earlier: readonly string[]): boolean {
  const last = earlier.at(-1) ?? "";
  if (last !== ",") return BEFORE_TABLE.test(last);
  return /^(from|join)$/i.test(earlier.findLast((word) => BEFORE_TABLE.test(word) || AFTER_TABLES.test(word)) ?? "");
}

function tablesOf(words: readonly string[]): NamedTable[] {
  return words.flatMap((word, start) => {
    if (!NAME.test(word) || !wantsTable(words.slice(0, start))) return [];
    let end = start + 1;
    while (words[end] === "." && NAME.test(words[end + 1] ?? "")) end += 2;
    const next = words[words[end]?.toLowerCase() === "as" ? end + 1 : end] ?? "";
    const isAlias = NAME.test(next) && !AFTER_TABLES.test(next) && !/^(join|left|right|full|inner|cross)$/i.test(next);
    return [{ name: words.slice(start, end).join(""), alias: isAlias ? next : (words[end - 1] ?? "") }];
  });
}
