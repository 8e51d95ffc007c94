import { IngestError, MAX_ROW_LENGTH, quoted, rowTooLarge } from "../error.ts";
import type { Row } from "../types.ts";

/** What may come next between rows. */
type Expecting = "anything" | "value" | "first element" | "element" | "comma" | "end";

/**
 * Cuts a JSON array into its elements, or a run of JSON values into those, without holding more than one of them.
 * It follows only strings and brackets: `JSON.parse` checks each row.
 */
export async function* splitValues(pieces: AsyncIterable<string>): AsyncGenerator<Row[]> {
  const splitter = new ValueSplitter();
  for await (const piece of pieces) yield splitter.push(piece);
  yield splitter.push(" ");
  splitter.finish();
}

class ValueSplitter {
  #expecting: Expecting = "anything";
  #line = 1;
  /** The row that is being read. */
  #row: { text: string; readonly line: number } | undefined;
  #depth = 0;
  #inString = false;
  #isEscaped = false;

  push(piece: string): Row[] {
    const rows: Row[] = [];
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const character = piece.charAt(at);
      if (this.#row !== undefined && this.#endsBefore(character)) {
        rows.push({ value: this.#extendRow(this.#row, piece.slice(start, at)), key: undefined, line: this.#row.line });
        this.#row = undefined;
      }
      if (this.#row === undefined && this.#startsRow(character)) {
        this.#row = { text: "", line: this.#line };
        start = at;
      }
      if (this.#row !== undefined) this.#follow(character);
      if (character === "\n" || (character === "\r" && piece[at + 1] !== "\n")) this.#line++;
    }
    if (this.#row !== undefined) this.#extendRow(this.#row, piece.slice(start));
    return rows;
  }

  finish(): void {
    if (this.#row !== undefined)
      throw this.#fault("the input ends before this row does; is it cut off?", this.#row.line);
    if (["first element", "element", "comma"].includes(this.#expecting)) {
      throw this.#fault('the input ends before the array\'s "]"; is it cut off?');
    }
  }

  #extendRow(row: { text: string; readonly line: number }, text: string): string {
    row.text += text;
    if (row.text.length <= MAX_ROW_LENGTH) return row.text;
    throw rowTooLarge(row.line, "the rows must be the elements of a top-level array, or follow one another");
  }

  #endsBefore(character: string): boolean {
    return this.#depth === 0 && !this.#inString && ' \t\r\n,]{["'.includes(character);
  }

  #follow(character: string): void {
    if (this.#isEscaped) this.#isEscaped = false;
    else if (character === '"') this.#inString = !this.#inString;
    else if (this.#inString) {
      if (character === "\n") throw this.#fault("a string is not closed on its line");
      this.#isEscaped = character === "\\";
    } else if (character === "{" || character === "[") this.#depth++;
    else if (character === "}" || character === "]") this.#depth--;
  }

  #startsRow(character: string): boolean {
    if (" \t\r\n".includes(character)) return false;
    const was = this.#expecting;
    if (was === "anything" && character === "[") this.#expecting = "first element";
    else if (was === "comma" && character === ",") this.#expecting = "element";
    // A comma before the bracket is not JSON, but it has only one meaning.
    else if (character === "]" && ["first element", "element", "comma"].includes(was)) this.#expecting = "end";
    else if (was === "comma") throw this.#fault(`expected "," or "]" after a row, but found ${quoted(character)}`);
    else if (was === "end") throw this.#fault("there is more text after the end of the array");
    else if (!/[-\d"[{tfn]/.test(character)) throw this.#fault(`a JSON value cannot start with ${quoted(character)}`);
    else {
      this.#expecting = was === "anything" || was === "value" ? "value" : "comma";
      return true;
    }
    return false;
  }

  #fault(message: string, line: number = this.#line): IngestError {
    return new IngestError("BAD_JSON", message, { line });
  }
}
