import { printable } from "@pulsekit/support";
import { widthOf } from "./text-width.ts";

/** A wider cell is printed whole, but does not widen its column for the other rows. */
const MAX_COLUMN_WIDTH = 80;

/** Aligning needs every row in memory, and nobody reads a longer table. Commands offer ndjson for more rows. */
export const MAX_TABLE_ROWS = 10_000;

export type Cell = string | number;

/** Rows under a header, in columns, safe for a terminal. Numbers are aligned to the right. */
export function alignedTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => {
      const text = printable(String(cell));
      return { text, width: widthOf(text) };
    }),
  );
  const columns = header.map((_, column) => ({
    width: lines.reduce((most, line) => Math.max(most, Math.min(line[column]?.width ?? 0, MAX_COLUMN_WIDTH)), 0),
    isNumeric: rows.length > 0 && rows.every((row) => typeof row[column] === "number" || row[column] === ""),
  }));
  const render = (line: (typeof lines)[number]): string =>
    line
      .map(({ text, width }, column) => {
        const padding = " ".repeat(Math.max(0, (columns[column]?.width ?? 0) - width));
        return columns[column]?.isNumeric ? padding + text : text + padding;
      })
      .join("  ")
      .trimEnd();
  return lines.map((line) => `${render(line)}\n`).join("");
}
