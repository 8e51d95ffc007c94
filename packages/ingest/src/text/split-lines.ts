import { MAX_ROW_LENGTH, rowTooLarge } from "../error.ts";
import type { Row } from "../types.ts";
import { LINE_END } from "./line-ends.ts";

/** Each line that is not blank, without its line end. */
export async function* splitLines(pieces: AsyncIterable<string>): AsyncGenerator<Row[]> {
  let unfinished = "";
  let line = 0;
  for await (const piece of pieces) {
    const lines = piece.split(piece.includes("\r") ? LINE_END : "\n");
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_ROW_LENGTH) throw rowTooLarge(line + 1, "check that the input has line ends");
    unfinished = lines.pop() ?? "";
    const rows: Row[] = [];
    for (const value of lines) {
      line++;
      if (value.trim() !== "") rows.push({ value, key: undefined, line });
    }
    if (rows.length > 0) yield rows;
  }
  if (unfinished.trim() !== "") yield [{ value: unfinished, key: undefined, line: line + 1 }];
}
