import { counted, printable } from "@pulsekit/support";
import { cutToWidth, widthOf } from "../terminal/text-width.ts";
import { isNumeric, tableLine, tableRule } from "./formats.ts";
import { RowCap, type Rows, type ShownRow } from "./row-cap.ts";

/** Values are never cut shorter than this; a column is left out instead. A timestamp fits in this width. */
const MIN_CUT_WIDTH = 23;
/** The width of the bar between two cells and the space on each side of it. */
const SEPARATOR_WIDTH = 3;

/** How much may be shown, and how the reader gets the rest. A limit may be `Infinity`. */
export interface Fit {
  readonly maxRows: number;
  readonly maxWidth: number;
  readonly moreRows: string;
  readonly moreWidth: string;
}

/** Prints a table within the limits. Its last lines say what was left out. The first batch of rows sets the widths. */
export async function* fittedTable(result: Rows, fit: Fit): AsyncGenerator<string> {
  const names = result.columns.map(({ name }) => printable(name));
  const numeric = result.columns.map(({ type }) => isNumeric(type));
  const cap = new RowCap(fit.maxRows);
  let widths: number[] = [];
  let cutCells = 0;
  const line = (cells: readonly string[]): string => {
    const fitted = widths.map((width, column) => {
      const cell = cells[column] ?? "";
      const cut = Number.isFinite(fit.maxWidth) ? cutToWidth(cell, width) : cell;
      if (cut !== cell) cutCells++;
      return cut;
    });
    return tableLine(fitted, widths, numeric);
  };
  const header = (rows: readonly ShownRow[]): string => {
    const wanted = names.map((name, column) =>
      rows.reduce((most, { cells }) => Math.max(most, widthOf(cells[column] ?? "")), widthOf(name) || 1),
    );
    widths = shareWidth(wanted, numeric, fit.maxWidth);
    return line(names) + tableRule(widths);
  };

  let last = 0;
  for await (const rows of cap.batches(result)) {
    let text = last === 0 ? header(rows) : "";
    for (const { number, cells } of rows) {
      text += (number > last + 1 ? line(widths.map(() => "·")) : "") + line(cells);
      last = number;
    }
    yield text;
  }
  if (last === 0) yield header([]);

  const hidden = names.slice(widths.length);
  const facts = [cap.summary];
  if (hidden.length > 0) facts.push(`${counted(names.length, "column")}, ${widths.length} shown`);
  if (cutCells > 0) facts.push(`${counted(cutCells, "cell")} cut at …`);
  const advice = [...(cap.cuts ? [fit.moreRows] : []), ...(hidden.length + cutCells > 0 ? [fit.moreWidth] : [])];
  const notes = [
    ...(hidden.length > 0 ? [cutToWidth(`Not shown: ${hidden.join(", ")}`, fit.maxWidth)] : []),
    ...new Set(advice),
  ];
  yield [`(${facts.join("; ")})`, ...notes, ""].join("\n");
}

/** Each row as a block with a line for each column. Nothing is cut. */
export async function* verticalRows(result: Rows, fit?: Fit): AsyncGenerator<string> {
  const names = result.columns.map(({ name }) => printable(name));
  const width = Math.max(0, ...names.map(widthOf));
  const labels = names.map((name) => `${" ".repeat(width - widthOf(name))}${name} = `);
  const cap = new RowCap(fit?.maxRows ?? Number.POSITIVE_INFINITY);
  let last = 0;
  for await (const rows of cap.batches(result)) {
    let text = "";
    for (const { number, cells } of rows) {
      if (number > last + 1) text += `· ${counted(number - last - 1, "row")} not shown\n\n`;
      text += `${cells.map((cell, column) => `${labels[column]}${cell}\n`).join("")}\n`;
      last = number;
    }
    yield text;
  }
  yield `(${cap.summary})\n${cap.cuts ? `${fit?.moreRows}\n` : ""}`;
}

/**
 * The widths of the columns that fit. Columns are kept from the left, where the payload's columns are. Text columns are
 * narrowed first, starting with the widest. A number is cut only if it does not fit even as the only column.
 */
function shareWidth(wanted: readonly number[], numeric: readonly boolean[], maxWidth: number): number[] {
  const capped = (limit: number, count: number): number[] =>
    wanted.slice(0, count).map((width, column) => (numeric[column] ? width : Math.min(width, limit)));
  const fits = (widths: readonly number[]): boolean =>
    widths.reduce((sum, width) => sum + width + SEPARATOR_WIDTH, -1) <= maxWidth;
  if (fits(wanted)) return [...wanted];
  let count = 0;
  while (count < wanted.length && fits(capped(MIN_CUT_WIDTH, count + 1))) count++;
  if (count === 0) return [Math.max(1, maxWidth - 2)];
  let limit = MIN_CUT_WIDTH;
  while (limit < maxWidth && fits(capped(limit + 1, count))) limit++;
  return capped(limit, count);
}
