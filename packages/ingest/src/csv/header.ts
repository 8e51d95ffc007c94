import { IngestError, quoted } from "../error.ts";
import type { IngestOptions } from "../types.ts";
import { readNumber } from "./numbers.ts";
import type { CsvRecord } from "./records.ts";

const NO_HEADER = '--no-header, or in code with "header: false"';
const REMEDY = `say that there is no header with ${NO_HEADER}, or name the line that is one`;
/** Words that are far more often the name of a column than a value in it. */
const COMMON_NAME = /^(?:id|key|name|value|type|title|text|date|time|city|country|e-?mail|status|description)$|_id$/i;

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

/** Makes up a header for a file that has none, and places it on the line before the first record. */
export function madeUpHeader(first: CsvRecord, body: readonly CsvRecord[], { columns }: IngestOptions): CsvRecord {
  const width = first.cells.findLastIndex((cell, column) => cell !== "" || body.some(({ cells }) => cells[column])) + 1;
  const cells =
    columns ?? Array.from({ length: Math.max(width, first.cells.length - 1) }, (_, at) => `column${at + 1}`);
  return { cells, line: first.line - 1 };
}

/** Returns a note if the header looks just like the rows below it, and so may be data. */
export function doubtfulHeaderNote(header: CsvRecord, body: readonly CsvRecord[]): string | undefined {
  const names = header.cells.map((cell) => cell.trim());
  const standsOut = (name: string, column: number): boolean => {
    const below = body.map(({ cells }) => cells[column]?.trim() ?? "").filter((cell) => cell !== "");
    return COMMON_NAME.test(name) || (below.length > 0 && below.every((cell) => lookOf(cell) !== lookOf(name)));
  };
  if (body.length === 0 || names.some((name, column) => name !== "" && standsOut(name, column))) return undefined;
  const line = `Line ${header.line} is taken for the column names (${quoted(names.join(", "))})`;
  return `${line}, though it looks like the rows below it. If it is data, say so with ${NO_HEADER}`;
}

function lookOf(cell: string): string {
  return [/^\p{Lu}/u, /\d/, /@/, /^(?:true|false)$/i].map((pattern) => pattern.test(cell)).join();
}

/** Years are common as column names. Other numbers, and dates in the first column, are not. */
export function looksLikeData(cells: readonly string[]): boolean {
  const isNumber = (cell: string): boolean => (readNumber(cell, ".") ?? readNumber(cell, ",")) !== undefined;
  return /^\d{4}-\d\d-\d\d/.test(cells[0] ?? "") || cells.some((cell) => isNumber(cell) && !/^(19|20)\d\d$/.test(cell));
}
