import { IngestError, quoted } from "../error.ts";
import type { IngestOptions } from "../types.ts";
import { readNumber } from "./numbers.ts";
import type { CsvRecord } from "./records.ts";

const REMEDY = "add a header, or name the line that is one";

/** The column names. Empty ones at the end, which a trailing delimiter leaves, are dropped. */
export function columnNames(header: CsvRecord, body: readonly CsvRecord[], options: IngestOptions): string[] {
  const details = { line: header.line, option: "headerLine" } as const;
  const cells = header.cells.map((cell) => cell.trim());
  const isGuess = options.headerLine === undefined;
  if (isGuess && looksLikeData(cells)) {
    throw new IngestError("BAD_CSV", `this looks like data, not column names; ${REMEDY}`, details);
  }
  const isUsed = (column: number): boolean => body.some((record) => record.cells[column]);
  const names = cells
    .slice(0, cells.findLastIndex((cell, column) => cell !== "" || isUsed(column)) + 1)
    .map((cell, column) => {
      if (cell === "" && isGuess && column > 0 && isUsed(column)) {
        throw new IngestError(
          "BAD_CSV",
          `column ${column + 1} has no name; name it, or name the line of the header`,
          details,
        );
      }
      return cell || `column${column + 1}`;
    });
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name))
      throw new IngestError("BAD_CSV", `two columns are named ${quoted(name)}; rename one`, { line: header.line });
    seen.add(name);
  }
  return names;
}

/** Years are common as column names. Other numbers, and dates in the first column, are not. */
export function looksLikeData(cells: readonly string[]): boolean {
  const isNumber = (cell: string): boolean => (readNumber(cell, ".") ?? readNumber(cell, ",")) !== undefined;
  return /^\d{4}-\d\d-\d\d/.test(cells[0] ?? "") || cells.some((cell) => isNumber(cell) && !/^(19|20)\d\d$/.test(cell));
}
