import { ConfigError, type ConfigLocation } from "./config-error.ts";
import { MAX_DEPTH, type Reference, type Scalar, type Written, type WrittenBlock } from "./syntax-tree.ts";

const SPACE = /[^\S\n]*/y;
const COMMENT = /(?:#|\/\/)[^\n]*/y;
const KEY_WORD = /[^\s.:=+,{}[\]"#$/]+/y;
const REFERENCE = /\$\{\??[^\s{}$]+\}/y;
const SECRET_KEY = /password|secret|token|url/i;
const VALUE_END = new Set(["", "\n", ",", "}", "]"]);

/**
 * Reads the part of HOCON that MSB's files use, of which JSON is a subset. Unlike HOCON, it allows `:` and `://` in a
 * value without quotes, as in `search:parsers:facets:v1`.
 */
export function parseConfig(text: string, file: string): WrittenBlock {
  // A file means the same whichever line ends an editor or a checkout gave it.
  return new Parser(text.replace(/\r\n?/g, "\n"), file).document();
}

class Parser {
  readonly #text: string;
  readonly #file: string;
  readonly #path: string[] = [];
  #offset = 0;
  #line = 1;
  /** The last setting, if it may hold a secret and had no quotes. */
  #bareSecret: ConfigLocation | undefined;

  constructor(text: string, file: string) {
    this.#text = text;
    this.#file = file;
  }

  document(): WrittenBlock {
    this.#skipLines();
    const root = this.#eat("{") ? this.#block("}") : this.#block("");
    this.#skipLines();
    if (this.#next !== "") throw this.#unexpected("the end of the file");
    return root;
  }

  get #next(): string {
    return this.#text.charAt(this.#offset);
  }

  #block(closer: "}" | ""): WrittenBlock {
    const block: WrittenBlock = { kind: "block", line: this.#line, fields: new Map() };
    this.#sequence(closer, () => this.#field(block));
    return block;
  }

  #list(): Written {
    const line = this.#line;
    const items: Written[] = [];
    this.#sequence("]", () => {
      this.#descend(String(items.length));
      items.push(this.#value());
      this.#path.pop();
    });
    return { kind: "list", line, items };
  }

  /** Items, separated by a comma or a line end, up to `closer`. The empty closer is the end of the file. */
  #sequence(closer: string, item: () => void): void {
    const openedAt = this.#line;
    for (this.#skipLines(); this.#next !== closer; this.#skipLines()) {
      if (this.#next === "") throw this.#error(`the closing ${closer} is missing`, openedAt);
      item();
      const crossedLine = this.#skipLines();
      if (!this.#eat(",") && !crossedLine && this.#next !== closer && this.#next !== "")
        throw this.#unexpected("a comma or a new line");
    }
    this.#offset += closer.length;
  }

  #field(block: WrittenBlock): void {
    const line = this.#line;
    const depth = this.#path.length;
    do this.#descend(this.#next === '"' ? this.#quoted() : this.#keyWord());
    while (this.#eat("."));
    // If an unquoted broker URL is cut short, its remainder (`password@host:port`) looks like a setting. The error for
    // an unknown setting would then quote the password.
    if (this.#bareSecret && this.#path[depth - 1] === "brokerConfig" && this.#path.slice(depth).join().includes("@"))
      throw this.#keyWithoutValue(line);
    if (this.#path.at(-1) === "include" && /^\s*("|\w+\()/.test(this.#text.slice(this.#offset, this.#offset + 20)))
      throw this.#error("other files cannot be included. Put their settings in this one");
    this.#skipLines();
    if (this.#next !== "{") {
      if (!this.#eat("=") && !this.#eat(":")) throw this.#keyWithoutValue(line);
      // A value may start on the next line, as in JSON, but the next line's key is not this one's value.
      if (
        this.#skipLines() &&
        !/^(["{[\d-]|true\b|false\b|null\b)/.test(this.#text.slice(this.#offset, this.#offset + 6))
      )
        throw this.#error("the value is missing", line);
    }
    let value = this.#value();
    const isBare = value.kind === "joined" || (value.kind === "scalar" && value.bare);
    const maybeCut = isBare && SECRET_KEY.test(this.#path.at(-1) ?? "");
    this.#bareSecret = maybeCut ? { file: this.#file, line, key: this.#path.join(".") } : undefined;
    const [key = "", ...inner] = this.#path.splice(depth);
    for (const name of inner.reverse()) value = { kind: "block", line, fields: new Map([[name, [value]]]) };
    const assignments = block.fields.get(key);
    if (assignments === undefined) block.fields.set(key, [value]);
    else assignments.push(value);
  }

  /** A comma or a line end ends an unquoted value, so what looks like a key may be the rest of a secret. */
  #keyWithoutValue(line: number): ConfigError {
    if (!this.#bareSecret) return this.#error("expected =, : or { after this key", line);
    const problem = `what follows on line ${line} is not a setting. If it is part of this value, put the value in quotes`;
    return new ConfigError(this.#bareSecret, problem);
  }

  #keyWord(): string {
    const word = this.#match(KEY_WORD);
    if (word === "") throw this.#unexpected("a key");
    return word;
  }

  #value(): Written {
    if (this.#eat("{")) return this.#block("}");
    if (this.#eat("[")) return this.#list();
    const line = this.#line;
    const parts: (Scalar | Reference)[] = [];
    while (!this.#atValueEnd()) {
      if (this.#next === "{" || this.#next === "[")
        throw this.#error(`${this.#next} cannot follow other text. Put the value in quotes`);
      if (this.#next === '"') parts.push({ kind: "scalar", line, text: this.#quoted(), bare: false });
      else if (this.#at("${")) parts.push(this.#reference());
      else {
        const text = this.#bareText();
        const trimmed = this.#atValueEnd() ? text.trimEnd() : text;
        if (trimmed !== "") parts.push({ kind: "scalar", line, text: trimmed, bare: true });
      }
    }
    const [first] = parts;
    if (first === undefined) throw this.#unexpected("a value");
    return parts.length === 1 ? first : { kind: "joined", line, parts };
  }

  #bareText(): string {
    const start = this.#offset;
    do {
      if (this.#next === "=")
        throw this.#error("a value with = needs quotes, and two settings need a comma or a new line between them");
      this.#offset += this.#at("://") ? 3 : 1;
    } while (!this.#atValueEnd() && !'"{['.includes(this.#next) && !this.#at("${"));
    return this.#text.slice(start, this.#offset);
  }

  #atValueEnd(): boolean {
    return VALUE_END.has(this.#next) || this.#next === "#" || this.#at("//");
  }

  #reference(): Reference {
    const text = this.#match(REFERENCE);
    if (text === "") throw this.#error("a substitution must look like ${name} or ${?NAME}");
    const optional = text[2] === "?";
    return { kind: "reference", line: this.#line, path: text.slice(optional ? 3 : 2, -1), optional };
  }

  #quoted(): string {
    if (this.#eat('"""')) {
      const end = this.#text.indexOf('"""', this.#offset);
      if (end < 0) throw this.#error('the closing """ is missing');
      const text = this.#text.slice(this.#offset, end);
      this.#offset = end + 3;
      this.#line += text.split("\n").length - 1;
      return text;
    }
    const start = this.#offset++;
    while (!this.#eat('"')) {
      if (this.#next === "" || this.#next === "\n") throw this.#error("the closing quote is missing");
      this.#offset += this.#next === "\\" ? 2 : 1;
    }
    try {
      return String(JSON.parse(this.#text.slice(start, this.#offset)));
    } catch {
      throw this.#error("the string has a control character or a bad escape. Write a backslash as \\\\");
    }
  }

  #descend(key: string): void {
    if (this.#path.length >= MAX_DEPTH) throw this.#error(`the settings nest deeper than ${MAX_DEPTH} levels`);
    this.#path.push(key);
  }

  /** Skips space, comments and line ends. Returns whether it passed a line end. */
  #skipLines(): boolean {
    const line = this.#line;
    for (;;) {
      this.#match(SPACE);
      this.#match(COMMENT);
      if (!this.#eat("\n")) return this.#line > line;
      this.#line++;
    }
  }

  #at(token: string): boolean {
    return this.#text.startsWith(token, this.#offset);
  }

  #eat(token: string): boolean {
    if (!this.#at(token)) return false;
    this.#offset += token.length;
    return true;
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#offset;
    const text = pattern.exec(this.#text)?.[0] ?? "";
    this.#offset += text.length;
    return text;
  }

  #unexpected(expected: string): ConfigError {
    return this.#error(
      `expected ${expected}, but found ${this.#next === "" ? "the end of the file" : JSON.stringify(this.#next)}`,
    );
  }

  #error(problem: string, line = this.#line): ConfigError {
    return new ConfigError({ file: this.#file, line, key: this.#path.join(".") }, problem);
  }
}
