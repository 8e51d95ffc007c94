import { IngestError } from "./error.ts";
import type { IngestOptions } from "./types.ts";

const CSV_OPTIONS = ["delimiter", "decimal", "headerLine", "textColumns"] as const;

/** The first option given that only CSV has. */
export function csvOptionIn(options: IngestOptions): keyof IngestOptions | undefined {
  return CSV_OPTIONS.find((name) => options[name] !== undefined);
}

export function checkOptions(options: IngestOptions): void {
  const { format, encoding, delimiter, decimal, headerLine, key } = options;
  const refuse = (option: keyof IngestOptions, message: string): never => {
    throw new IngestError("INVALID_OPTION", message, { option });
  };
  if (format !== undefined && !["csv", "json", "ndjson", "lines"].includes(format)) {
    refuse("format", "The format must be csv, json, ndjson or lines");
  }
  if (encoding !== undefined && !isKnownEncoding(encoding)) {
    refuse("encoding", `${JSON.stringify(encoding)} is not an encoding; use a name such as utf-8 or windows-1251`);
  }
  if (delimiter !== undefined && !/^[^"\r\n]$/u.test(delimiter)) {
    refuse("delimiter", "The delimiter must be one character, and not a quote or a line end");
  }
  if (decimal !== undefined && decimal !== "." && decimal !== ",")
    refuse("decimal", 'The decimal mark must be "." or ","');
  if (headerLine !== undefined && !(Number.isInteger(headerLine) && headerLine >= 1)) {
    refuse("headerLine", "The header line must be a whole number of at least 1");
  }
  if (key !== undefined && format === "lines") refuse("key", "Plain lines have no columns to take a key from");
  const csvOption = csvOptionIn(options);
  if (csvOption !== undefined && format !== undefined && format !== "csv") {
    refuse(csvOption, `The option ${csvOption} is for CSV, and the format is ${format}`);
  }
}

function isKnownEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}
