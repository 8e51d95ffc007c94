import { fittedTable, verticalRows } from "./fitted-table.ts";
import { type Format, formatResult } from "./formats.ts";
import type { Rows } from "./row-cap.ts";

export type Mode = Format | "line";

const SHELL_MAX_ROWS = 40;

/** How results are printed. The dot commands change it. */
export interface Display {
  mode: Mode;
  maxRows: number;
  /** "terminal" follows the window as it is resized. */
  maxWidth: number | "terminal";
  timer: boolean;
  /** Whether CSV is written for a program, without the guards for spreadsheets. */
  readonly raw: boolean;
  /** Whether this is the interactive shell, which reports what a statement that returns no rows has done. */
  readonly interactive: boolean;
}

/** Only the shell on a terminal starts with row and width limits. Output to a pipe or a file is complete. */
export function createDisplay(mode: Mode, raw: boolean, interactive: boolean): Display {
  const fits = interactive && process.stdout.isTTY;
  const unlimited = Number.POSITIVE_INFINITY;
  const limits = { maxRows: fits ? SHELL_MAX_ROWS : unlimited, maxWidth: fits ? ("terminal" as const) : unlimited };
  return { mode, ...limits, timer: false, raw, interactive };
}

export function terminalWidth(): number {
  return process.stdout.isTTY ? process.stdout.columns || 80 : Number.POSITIVE_INFINITY;
}

export function displayResult(result: Rows, { mode, maxRows, maxWidth, raw }: Display): AsyncIterable<string> {
  const fit = {
    maxRows,
    maxWidth: maxWidth === "terminal" ? terminalWidth() : maxWidth,
    moreRows: "To see every row, enter .maxrows -1",
    moreWidth: "To see every value whole, enter .mode line",
  };
  if (mode === "line") return verticalRows(result, fit);
  if (mode === "table" && Number.isFinite(Math.min(maxRows, fit.maxWidth))) return fittedTable(result, fit);
  return formatResult(result, mode, { formulas: !raw, controls: !raw || process.stdout.isTTY });
}
