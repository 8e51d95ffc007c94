import { counted, printable, printableJson, quoteCsv, withoutFormula } from "@pulsekit/support";
import { widthOf } from "../terminal/text-width.ts";
import type { Rows } from "./row-cap.ts";

export type Format = "table" | "csv" | "json" | "ndjson";

/** What is escaped in a CSV cell: formulas, which a spreadsheet would run, and a terminal's control characters. */
export interface CsvGuards {
  readonly formulas: boolean;
  readonly controls: boolean;
}

/** A wider cell is printed whole, but does not widen its column. */
const MAX_PADDED_WIDTH = 80;
const NUMERIC_TYPE = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(\d+,\d+\))$/;

/** Formats a result as pieces of text. By default, control characters and CSV formulas are made harmless. */
export function formatResult(
  result: Rows,
  format: Format,
  guards: CsvGuards = { formulas: true, controls: true },
): AsyncIterable<string> {
  return format === "csv" ? csv(result, guards) : { table, json, ndjson }[format](result);
}

/** The first batch of rows sets the widths, so that the rest can be printed as it comes. */
async function* table(result: Rows): AsyncGenerator<string> {
  const names = result.columns.map(({ name }) => printable(name));
  const numeric = result.columns.map(({ type }) => isNumeric(type));
  const widths = names.map(widthOf);
  const line = (cells: readonly string[]): string => tableLine(cells, widths, numeric);
  const header = (): string => line(names) + tableRule(widths);

  let count = 0;
  for await (const batch of result.cells("text")) {
    const rows = batch.map((row) => row.map((cell) => printable(cell ?? "NULL")));
    if (count === 0) {
      for (const [column, least] of widths.entries())
        widths[column] = Math.max(least, ...rows.map((row) => Math.min(widthOf(row[column] ?? ""), MAX_PADDED_WIDTH)));
    }
    yield (count === 0 ? header() : "") + rows.map(line).join("");
    count += rows.length;
  }
  yield `${count === 0 ? header() : ""}(${counted(count, "row")})\n`;
}

export function isNumeric(type: string): boolean {
  return NUMERIC_TYPE.test(type);
}

export function tableLine(cells: readonly string[], widths: readonly number[], numeric: readonly boolean[]): string {
  const padded = cells.map((cell, column) => {
    const padding = " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return numeric[column] ? padding + cell : cell + (column < cells.length - 1 ? padding : "");
  });
  return ` ${padded.join(" | ")}\n`;
}

export function tableRule(widths: readonly number[]): string {
  return `${widths.map((width) => "-".repeat(width + 2)).join("+")}\n`;
}

async function* csv(result: Rows, guards: CsvGuards): AsyncGenerator<string> {
  const line = (cells: readonly (string | null)[]): string => `${cells.map((cell) => csvField(cell, guards)).join()}\n`;
  yield line(result.columns.map(({ name }) => name));
  for await (const rows of result.cells("text")) yield rows.map(line).join("");
}

function csvField(cell: string | null, { formulas, controls }: CsvGuards): string {
  if (cell === null) return "";
  const inert = formulas ? withoutFormula(cell) : cell;
  // Line ends and tabs are data in a quoted field.
  const text = !controls
    ? inert
    : inert.replace(/(\r?\n|\t)|[^\r\n\t]+|\r/g, (part, kept: string | undefined) => kept ?? printable(part));
  return quoteCsv(text);
}

async function* json(result: Rows): AsyncGenerator<string> {
  let empty = true;
  for await (const objects of jsonObjects(result)) {
    yield `${empty ? "[" : ","}\n${objects.join(",\n")}`;
    empty = false;
  }
  yield empty ? "[]\n" : "\n]\n";
}

async function* ndjson(result: Rows): AsyncGenerator<string> {
  for await (const objects of jsonObjects(result)) yield `${objects.join("\n")}\n`;
}

export async function* jsonObjects(result: Rows): AsyncGenerator<string[]> {
  const keys = result.columns.map(({ name }) => JSON.stringify(name));
  for await (const rows of result.cells("json"))
    yield rows.map((row) => printableJson(`{${row.map((cell, column) => `${keys[column]}:${cell}`).join()}}`));
}
