import type { QueryOptions, QueryReport, Sql } from "@pulsekit/sql";
import type { ConnectionFlags, DecryptionFlags } from "../connection/flags.ts";
import { counted, writeNote, writeOut } from "../terminal/output.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";
import { type Format, formatResult } from "./formats.ts";

export interface SqlFlags extends ConnectionFlags, DecryptionFlags {
  readonly format: Format;
  readonly output?: string;
  readonly namespace?: string;
  readonly clockSkew?: number;
  readonly memoryLimit?: number;
  readonly tempDir?: string;
}

const PROGRESS_DELAY_MS = 500;

/** Runs one statement, with its rows on stdout or in a file, and its progress and warnings on stderr. */
export async function runStatement(sql: Sql, statement: string, flags: SqlFlags, signal: AbortSignal): Promise<void> {
  const progress = new ProgressBar();
  const start = performance.now();
  const options: QueryOptions = {
    signal,
    clockSkewMs: flags.clockSkew,
    onProgress({ topic, messages }) {
      if (performance.now() - start > PROGRESS_DELAY_MS)
        progress.update(`Read ${counted(messages, "message")} of ${topic}`);
    },
  };

  if (flags.output !== undefined) {
    const written = await sql.writeParquet(statement, flags.output, options).finally(() => progress.clear());
    warn(written);
    writeNote(`Wrote ${counted(written.rows, "row")} to ${flags.output}`);
    return;
  }
  const result = await sql.query(statement, options).finally(() => progress.clear());
  try {
    for await (const text of formatResult(result, flags.format)) await writeOut(text);
  } finally {
    await result.close();
    // After the rows, where they do not scroll away.
    warn(result);
  }
}

function warn({ warnings }: QueryReport): void {
  for (const { message } of warnings) writeNote(`warning: ${message}`);
}
