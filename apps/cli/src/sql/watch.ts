import { text as textOf } from "node:stream/consumers";
import type { PulsekitError } from "@pulsekit/contracts";
import type { WatchedRows, WatchOptions } from "@pulsekit/sql";
import { printable, printableLines } from "@pulsekit/support";
import { writeNote, writeOut } from "../terminal/output.ts";
import { cutToWidth, widthOf } from "../terminal/text-width.ts";
import { terminalWidth } from "./display.ts";
import { fittedTable, verticalRows } from "./fitted-table.ts";
import { jsonObjects } from "./formats.ts";
import { type SqlRun, withProgress } from "./statement.ts";

const STALE = "warning: this answer may be out of date";
const ADVICE = "To see everything, add --format json";

interface Watcher {
  show(rows: WatchedRows): Promise<void>;
  readonly onStale: NonNullable<WatchOptions["onStale"]>;
  close?(): void;
}

/** Shows each answer until `signal` aborts. The abort is not an error. */
export async function watchQuery(run: SqlRun, query: string, signal: AbortSignal): Promise<void> {
  const { mode } = run.display;
  const redraws = process.stdout.isTTY && (mode === "table" || mode === "line");
  const watcher = redraws ? screenWatcher(query, mode) : lineWatcher(signal);
  try {
    const { answers, first } = await withProgress(run, signal, async (options) => {
      const answers = run.sql.watch(query, { ...options, onStale: watcher.onStale });
      return { answers, first: await answers.next() };
    });
    if (!first.done) await watcher.show(first.value);
    for await (const rows of answers) await watcher.show(rows);
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    watcher.close?.();
  }
}

function lineWatcher(signal: AbortSignal): Watcher {
  let warned = new Set<string>();
  return {
    async show(rows) {
      const objects: string[] = [];
      for await (const batch of jsonObjects(rows)) objects.push(...batch);
      await writeOut(`[${objects.join()}]\n`, { signal });
      const warnings = new Set(rows.warnings.map(({ message }) => message));
      for (const message of warnings) if (!warned.has(message)) writeNote(`warning: ${message}`);
      warned = warnings;
    },
    onStale: (cause) => writeNote(cause ? `${STALE}: ${cause.message}` : "The answer is up to date again"),
  };
}

function screenWatcher(query: string, mode: "table" | "line"): Watcher {
  let shown: { rows: WatchedRows; at: Date } | undefined;
  let stale: PulsekitError | undefined;
  let drawing = Promise.resolve();
  let cleared = false;
  const draw = async (): Promise<void> => {
    if (!shown) return;
    const { rows, at } = shown;
    const title = `Changed at ${at.toTimeString().slice(0, 8)}. Ctrl-C stops. ${printable(query.replaceAll(/\s+/g, " "))}`;
    const warnings = [
      ...(stale ? [`${STALE}: ${stale.message}`] : []),
      ...rows.warnings.map(({ message }) => `warning: ${message}`),
    ];
    const size = { width: terminalWidth(), height: process.stdout.rows || 24 };
    const frame = await renderFrame(rows, mode, { ...size, title, warnings });
    // The first frame pushes what was on the screen into the scrollback. Later ones overwrite, which does not flicker.
    const room = cleared ? "" : "\n".repeat(size.height - 1);
    cleared = true;
    await writeOut(`${room}\x1b[H${frame.replaceAll(/^(?=.|\n)/gm, "\x1b[2K")}\x1b[J`);
  };
  const redraw = (): Promise<void> => (drawing = drawing.then(draw));
  // A failure to write stays in `drawing`, and so ends the command at the next answer.
  const redrawLater = (): void => void redraw().catch(() => {});
  process.stdout.on("resize", redrawLater);
  return {
    show(rows) {
      shown = { rows, at: new Date() };
      return redraw();
    },
    onStale(cause) {
      stale = cause;
      redrawLater();
    },
    close: () => void process.stdout.off("resize", redrawLater),
  };
}

interface Frame {
  readonly width: number;
  readonly height: number;
  readonly title: string;
  readonly warnings: readonly string[];
}

/**
 * Renders as many rows as fit beside the warnings. The warnings come last, so that they stay visible on the smallest
 * screen.
 */
export async function renderFrame(
  rows: Pick<WatchedRows, "columns" | "cells" | "length">,
  mode: "table" | "line",
  { width, height, title, warnings }: Frame,
): Promise<string> {
  const heightOf = (text: string): number =>
    text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(widthOf(line) / width)), 0);
  const notes = warnings.map((warning) => `${printableLines(warning)}\n`).join("");
  const linesPerRow = mode === "line" ? rows.columns.length + 1 : 1;
  let maxRows = Math.max(1, Math.min(rows.length, Math.floor(height / linesPerRow)));
  for (;;) {
    const fit = { maxRows, maxWidth: width, moreRows: ADVICE, moreWidth: ADVICE };
    const body = await textOf(mode === "line" ? verticalRows(rows, fit) : fittedTable(rows, fit));
    const frame = `${cutToWidth(title, width)}\n\n${body}${notes}`;
    const excess = heightOf(frame) - height;
    if (excess <= 0 || maxRows === 1) return frame;
    maxRows = Math.max(1, maxRows - Math.ceil(excess / linesPerRow));
  }
}
