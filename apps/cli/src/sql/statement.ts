import type { LiveSql, QueryOptions, QueryReport, SqlChange } from "@pulsekit/sql";
import { counted } from "@pulsekit/support";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";
import { type Display, displayResult, type Mode } from "./display.ts";

export interface SqlFlags extends ConnectionFlags, DecryptionFlags {
  readonly format: Mode;
  readonly file?: string;
  readonly watch?: boolean;
  readonly raw?: boolean;
  readonly output?: string;
  readonly namespace?: string;
  readonly clockSkew?: number;
  readonly memoryLimit?: number;
  readonly tempDir?: string;
}

/** What all statements of one run of the command share. */
export interface SqlRun {
  readonly sql: LiveSql;
  readonly flags: SqlFlags;
  readonly display: Display;
}

const PROGRESS_DELAY_MS = 500;
const DONE = { create: "Created", drop: "Dropped", alter: "Altered" } as const;
const DONE_TO_ROWS = { insert: "Inserted", update: "Updated", delete: "Deleted" } as const;

/** Runs one statement, with its rows on stdout, and its progress and warnings on stderr. */
export async function runStatement(run: SqlRun, statement: string, signal: AbortSignal): Promise<void> {
  const { sql, display } = run;
  const start = performance.now();
  const result = await withProgress(run, signal, (options) => sql.query(statement, options));
  try {
    if (result.columns.length > 0)
      for await (const text of displayResult(result, display)) await writeOut(text, { signal });
    if (result.change && display.interactive) writeNote(describeChange(result.change));
  } finally {
    await result.close();
    // Print the warnings after the rows, so that they do not scroll out of sight.
    warn(result);
  }
  if (display.timer) writeNote(`Run time: ${((performance.now() - start) / 1000).toFixed(3)} s`);
}

export async function writeParquet(run: SqlRun, query: string, path: string, signal: AbortSignal): Promise<void> {
  const written = await withProgress(run, signal, (options) => run.sql.writeParquet(query, path, options));
  warn(written);
  writeNote(`Wrote ${counted(written.rows, "row")} to ${path}`);
}

/** Runs `work`. If its reads take long, shows their progress until it settles. */
export function withProgress<T>(
  { flags }: SqlRun,
  signal: AbortSignal,
  work: (options: QueryOptions) => Promise<T>,
): Promise<T> {
  const progress = new ProgressBar();
  let showFrom = performance.now() + PROGRESS_DELAY_MS;
  return work({
    signal,
    clockSkewMs: flags.clockSkew,
    onProgress({ topic, messages }) {
      if (performance.now() > showFrom) progress.update(`Read ${counted(messages, "message")} of ${topic}`);
    },
  }).finally(() => {
    showFrom = Number.POSITIVE_INFINITY;
    progress.clear();
  });
}

function warn({ warnings }: QueryReport): void {
  for (const { message } of warnings)
    writeNote(`warning: ${message.replace(" with clockSkewMs ", " with --clock-skew ")}`);
}

function describeChange({ action, kind, name, rows }: SqlChange): string {
  if (action === "none") return "Nothing to do";
  if (action === "insert" || action === "update" || action === "delete")
    return `${DONE_TO_ROWS[action]} ${counted(rows ?? 0, "row")}`;
  return `${DONE[action]} ${kind} ${name}${rows === undefined ? "" : ` with ${counted(rows, "row")}`}`;
}
