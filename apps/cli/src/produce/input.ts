import { PulsekitError } from "@pulsekit/contracts";
import {
  IngestError,
  type InputFormat,
  type MessageOptions,
  type MessageSource,
  openMessages,
  type RowSchema,
} from "@pulsekit/ingest";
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
  readonly header?: boolean;
  readonly columns?: string[];
  readonly text?: string[];
  readonly literalKey?: string;
  readonly eventTime?: string;
  readonly eventTimeUnit?: MessageOptions["eventTimeUnit"];
  readonly utc?: boolean;
  readonly property?: Record<string, string>;
  readonly propertyFrom?: Record<string, string>;
  readonly tombstones?: boolean;
  readonly tombstoneIf?: string;
}

const FLAGS: { readonly [Option in keyof MessageOptions]: string } = {
  key: "--key",
  format: "--format",
  encoding: "--encoding",
  delimiter: "--delimiter",
  decimal: "--decimal",
  headerLine: "--header-line",
  header: "--no-header",
  columns: "--columns",
  textColumns: "--text",
  literalKey: "--literal-key",
  eventTime: "--event-time",
  eventTimeUnit: "--event-time-unit",
  utc: "--utc",
  properties: "--property",
  propertyColumns: "--property-from",
  tombstone: "--tombstone-if",
};

export async function openInput(flags: InputFlags, signal: AbortSignal, schema?: RowSchema): Promise<MessageSource> {
  const {
    file = "-",
    format,
    key,
    encoding,
    decimal,
    headerLine,
    columns,
    literalKey,
    eventTime,
    eventTimeUnit,
    utc,
  } = flags;
  if (file === "-" && process.stdin.isTTY) writeNote("Type one message a line. Ctrl-D ends.");
  const progress = new ProgressBar();
  try {
    return await openMessages(file === "-" ? process.stdin : file, {
      format: format === "tsv" ? "csv" : format === "jsonl" ? "ndjson" : format,
      delimiter: flags.delimiter?.replace(/^(\\t|tab)$/, "\t") ?? (format === "tsv" ? "\t" : undefined),
      textColumns: flags.text,
      key,
      encoding,
      decimal,
      headerLine,
      // Commander sets `header` to true without `--no-header`. Passing that on would select CSV instead of detection.
      header: flags.header === false ? false : undefined,
      columns,
      literalKey,
      eventTime,
      eventTimeUnit,
      utc,
      properties: flags.property,
      propertyColumns: flags.propertyFrom,
      tombstone: tombstoneOf(flags),
      schema,
      signal,
      onNote: (note) => writeNote(`note: ${note}`),
      onProgress: (fraction) => progress.update("checking", fraction),
    });
  } finally {
    progress.clear();
  }
}

function tombstoneOf({ tombstones, tombstoneIf }: InputFlags): MessageOptions["tombstone"] {
  if (tombstoneIf === undefined) return tombstones || undefined;
  const [column = "", equals] = tombstoneIf.split(/=(.*)/s);
  return { column, equals };
}

/** If an `IngestError` is about an option, adds that option's flag to the message. */
export function withFlag(error: unknown): unknown {
  if (!(error instanceof IngestError) || error.option === undefined) return error;
  return new PulsekitError(error.code, `${error.message} (${FLAGS[error.option]})`, { cause: error });
}
