import { type Token, tokenize } from "../plan/parser.ts";
import type { Session } from "../session.ts";

/**
 * A cursor over the tokens of a text's first statement, without its comments. It is needed because DuckDB gives a
 * syntax tree only for queries.
 */
export class Tokens {
  /** Whether another statement follows. */
  readonly hasMore: boolean;
  readonly #bytes: Buffer;
  readonly #tokens: readonly Token[];
  #at = 0;

  private constructor(text: string, all: readonly Token[]) {
    const start = all.findIndex((token) => token.text !== ";");
    const end = all.findIndex((token, index) => index > start && token.text === ";");
    this.#tokens = all.slice(start, end < 0 ? undefined : end);
    this.#bytes = Buffer.from(text).subarray(0, all[end]?.offset);
    this.hasMore = end >= 0 && all.slice(end).some((token) => token.text !== ";");
  }

  static async of(session: Session, text: string): Promise<Tokens> {
    const tokens = (await tokenize(session, text)).filter((token) => token.type !== "COMMENT" && token.text !== "");
    return new Tokens(text, tokens);
  }

  /** The next token in lower case, or "" at the end. */
  peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead]?.text.toLowerCase() ?? "";
  }

  /** Moves past these words if they all come next. */
  take(...words: string[]): boolean {
    if (!words.every((word, index) => this.peek(index) === word)) return false;
    this.#at += words.length;
    return true;
  }

  /** Moves past a name such as `temp."my table"`, and gives its parts. */
  takePath(): string[] {
    const path: string[] = [];
    do {
      const text = this.#tokens[this.#at++]?.text ?? "";
      const [quote = ""] = /^["']/.exec(text) ?? [];
      path.push(quote ? text.slice(1, -1).replaceAll(quote + quote, quote) : text);
    } while (this.take("."));
    return path;
  }

  /** Moves past a list in brackets, and gives it with them. Gives "" if none comes next. */
  takeBrackets(): string {
    if (this.peek() !== "(") return "";
    const start = this.#offset();
    let depth = 0;
    do {
      depth += depthChange(this.peek());
      this.#at++;
    } while (depth > 0 && this.peek() !== "");
    return `${this.#bytes.toString("utf8", start, this.#offset())}\n`;
  }

  /** The remaining words that are outside all brackets, in lower case. A whole list in brackets is ")". */
  outerWords(): string[] {
    let depth = 0;
    return this.#tokens.slice(this.#at).flatMap(({ text }) => {
      depth += depthChange(text);
      return depth === 0 ? [text.toLowerCase()] : [];
    });
  }

  /** The remaining text. It may end in a comment. */
  rest(): string {
    return this.#bytes.toString("utf8", this.#offset());
  }

  #offset(): number {
    return this.#tokens[this.#at]?.offset ?? this.#bytes.length;
  }
}

function depthChange(text: string): number {
  return Number(text === "(") - Number(text === ")");
}
