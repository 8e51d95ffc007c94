import { type OptionNames, OptionReader, warnOfUnknownOptions } from "@pulsekit/support";
import { IngestError } from "./error.ts";
import type { IngestOptions } from "./types.ts";

const CSV_OPTIONS = ["delimiter", "decimal", "headerLine", "textColumns"] as const;
const NAMES: OptionNames<IngestOptions> = {
  format: true,
  encoding: true,
  key: true,
  delimiter: true,
  decimal: true,
  headerLine: true,
  textColumns: true,
  onNote: true,
  onProgress: true,
  signal: true,
};

/** The first option given that only CSV has. */
export function csvOptionIn(options: IngestOptions): keyof IngestOptions | undefined {
  return CSV_OPTIONS.find((name) => options[name] !== undefined);
}

export function checkOptions(options: IngestOptions): void {
  warnOfUnknownOptions("openRows", options, NAMES);
  const { format, encoding, delimiter, decimal, headerLine, key } = options;
  const reader = new OptionReader("openRows", { format, encoding, delimiter, decimal, headerLine }, { error: refusal });
  reader.choice("format", ["csv", "json", "ndjson", "lines"]);
  reader.checked("encoding", "the name of an encoding, such as utf-8 or windows-1251", isKnownEncoding);
  reader.checked("delimiter", "one character, and not a quote or a line end", (value) => /^[^"\r\n]$/u.test(value));
  reader.choice("decimal", [".", ","]);
  reader.integer("headerLine", 1, 1, Number.MAX_SAFE_INTEGER);
  if (key !== undefined && format === "lines") throw refusal("Plain lines have no columns to take a key from", "key");
  const csvOption = csvOptionIn(options);
  if (csvOption !== undefined && format !== undefined && format !== "csv") {
    throw refusal(`The option ${csvOption} is for CSV, and the format is ${format}`, csvOption);
  }
}

function refusal(message: string, option: string | undefined): IngestError {
  // The command line shows these messages too, and its user has never heard of `openRows`.
  const sentence = message.replace("openRows.", "The option ");
  return new IngestError("INVALID_OPTION", sentence, { option: option as keyof IngestOptions | undefined });
}

function isKnownEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}
