import { PulsekitError } from "@pulsekit/contracts";
import { IngestError, type IngestOptions, type InputFormat, openRows, type RowSource } from "@pulsekit/ingest";
import { writeNote } from "../terminal/output.ts";
import { ProgressBar } from "../terminal/progress-bar.ts";

export interface InputFlags {
  readonly file?: string;
  readonly key?: string;
  readonly format?: InputFormat | "tsv" | "jsonl";
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly decimal?: "." | ",";
  readonly headerLine?: number;
  readonly text?: string[];
}

const FLAGS: { readonly [Option in keyof IngestOptions]: string } = {
  key: "--key",
  format: "--format",
  encoding: "--encoding",
  delimiter: "--delimiter",
  decimal: "--decimal",
  headerLine: "--header-line",
  textColumns: "--text",
};

export async function openInput(flags: InputFlags, signal: AbortSignal): Promise<RowSource> {
  const { file = "-", format, key, encoding, decimal, headerLine } = flags;
  if (file === "-" && process.stdin.isTTY) writeNote("Type one message a line. Ctrl-D ends.");
  const progress = new ProgressBar();
  try {
    return await openRows(file === "-" ? process.stdin : file, {
      format: format === "tsv" ? "csv" : format === "jsonl" ? "ndjson" : format,
      delimiter: flags.delimiter?.replace(/^(\\t|tab)$/, "\t") ?? (format === "tsv" ? "\t" : undefined),
      textColumns: flags.text,
      key,
      encoding,
      decimal,
      headerLine,
      signal,
      onNote: (note) => writeNote(`note: ${note}`),
      onProgress: (fraction) => progress.update("checking", fraction),
    });
  } finally {
    progress.clear();
  }
}

/** Adds the flag that stands for the option which an error points to. */
export function withFlag(error: unknown): unknown {
  if (!(error instanceof IngestError) || error.option === undefined) return error;
  return new PulsekitError(error.code, `${error.message} (${FLAGS[error.option]})`, { cause: error });
}
