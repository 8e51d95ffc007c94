import { type OptionNames, OptionReader, warnOfUnknownOptions } from "@pulsekit/support";
import { IngestError } from "./error.ts";
import type { MessageOptions } from "./messages/types.ts";
import type { IngestOptions } from "./types.ts";

const CSV_OPTIONS = ["delimiter", "decimal", "headerLine", "header", "columns", "textColumns"] as const;
const NAMES: OptionNames<IngestOptions> = {
  format: true,
  encoding: true,
  key: true,
  delimiter: true,
  decimal: true,
  headerLine: true,
  header: true,
  columns: true,
  textColumns: true,
  onNote: true,
  onProgress: true,
  signal: true,
};
const MESSAGE_NAMES: OptionNames<MessageOptions> = {
  ...NAMES,
  literalKey: true,
  eventTime: true,
  eventTimeUnit: true,
  utc: true,
  properties: true,
  propertyColumns: true,
  tombstone: true,
  schema: true,
};

/** The name of the first CSV-only option that is set. */
export function csvOptionIn(options: IngestOptions): keyof IngestOptions | undefined {
  return CSV_OPTIONS.find((name) => options[name] !== undefined);
}

export function checkOptions(options: IngestOptions): void {
  warnOfUnknownOptions("openRows", options, NAMES);
  checkReading(options);
}

export function checkMessageOptions(options: MessageOptions): void {
  warnOfUnknownOptions("openMessages", options, MESSAGE_NAMES);
  checkReading(options);
  const { key, literalKey, eventTime, eventTimeUnit, properties, propertyColumns, tombstone, schema } = options;
  const given = { literalKey, eventTime, eventTimeUnit, properties, propertyColumns, tombstone, schema };
  const reader = new OptionReader("openRows", given, { error: refusal });
  reader.text("literalKey");
  reader.text("eventTime");
  reader.choice("eventTimeUnit", ["s", "ms", "us", "ns"]);
  reader.properties("properties");
  reader.properties("propertyColumns");
  reader.checked("tombstone", "true or { column }", (value) => value === true || typeof value.column === "string");
  reader.methods("schema", ["columnType", "encode"]);
  if (key !== undefined && literalKey !== undefined)
    throw refusal("Give a key's column or a literal key, not both", "key");
  if (schema?.encodeKey && (key ?? literalKey) !== undefined)
    throw refusal('Under this key/value schema, the key is each row\'s member "key"', key ? "key" : "literalKey");
  if (eventTimeUnit && eventTime === undefined) throw refusal("A unit needs the event time's column", "eventTime");
}

function checkReading(options: IngestOptions): void {
  const { format, encoding, delimiter, decimal, headerLine, header, columns, key } = options;
  const given = { format, encoding, delimiter, decimal, headerLine, header, columns };
  const reader = new OptionReader("openRows", given, { error: refusal });
  reader.choice("format", ["csv", "json", "ndjson", "lines", "parquet"]);
  reader.boolean("header", true);
  reader.checked("columns", "a list of different names", isNameList);
  if (headerLine !== undefined && (header === false || columns))
    throw refusal("A file that has no header has no header line", "headerLine");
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
  return new IngestError("INVALID_OPTION", sentence, { option: option as keyof MessageOptions | undefined });
}

function isNameList(names: readonly unknown[]): boolean {
  if (!Array.isArray(names) || names.length === 0) return false;
  return names.every((name) => typeof name === "string" && name !== "") && new Set(names).size === names.length;
}

function isKnownEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}
