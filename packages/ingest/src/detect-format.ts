import { extname } from "node:path";
import { isJson } from "@pulsekit/support";
import { looksLikeData } from "./csv/header.ts";
import { detectLayout } from "./csv/layout.ts";
import { csvOptionIn } from "./options.ts";
import type { ReadPlan } from "./read-plan.ts";
import { LINE_END } from "./text/line-ends.ts";
import type { InputFormat } from "./types.ts";

const CSV_EXTENSIONS = [".csv", ".tsv", ".tab", ".psv"];
const JSON_EXTENSIONS = [".json", ".jsonl", ".ndjson"];
/** How a JSON document opens, and a log line such as `[INFO] ...` or `[2024-01-31] ...` does not. */
const JSON_OPENING = /^\s*(?:\{\s*(?:"|\}|$)|\[\s*(?:[{["\]]|$|(?:-?[\d.]+|true|false|null)\s*,))/;

export async function detectFormat(sample: string, path: string, options: ReadPlan): Promise<InputFormat> {
  if (options.format !== undefined) return options.format;
  const extension = extname(path.replace(/\.gz$/i, "")).toLowerCase();
  if (CSV_EXTENSIONS.includes(extension) || csvOptionIn(options) !== undefined) return "csv";

  const lines = sample.split(LINE_END).filter((line) => line.trim() !== "");
  const first = lines[0]?.trim() ?? "";
  const isNamedJson = JSON_EXTENSIONS.includes(extension);
  if (isNamedJson || JSON_OPENING.test(sample) || (first.startsWith("[") && isJson(first))) {
    const isOnePerLine = isJson(first) && (lines.length > 1 || !first.startsWith("["));
    // A broken first line does not make JSON Lines a document.
    return isOnePerLine || (!/^[[{]/.test(first) && extension !== ".json") ? "ndjson" : "json";
  }
  const needsColumns = options.key !== undefined || options.picks !== undefined;
  return needsColumns || (extension !== ".log" && (await looksLikeCsv(sample))) ? "csv" : "lines";
}

/** Whether a lone first line may be a header, so that the next line is worth waiting for. */
export function mayBeHeader(sample: string): boolean {
  const text = sample.trim();
  return !LINE_END.test(text) && !/^[[{]/.test(text) && /[,;\t|]\S/.test(text);
}

/** Prose and logs have commas too. A table has names above rows of their width, and no space after each comma. */
async function looksLikeCsv(sample: string): Promise<boolean> {
  const { delimiter, header, body } = await detectLayout(sample, {});
  if (header === undefined || header.cells.length < 2 || looksLikeData(header.cells)) return false;
  const headerText = sample.split(LINE_END, header.line).at(-1) ?? "";
  if (delimiter !== "\t" && headerText.includes(`${delimiter} `) && !headerText.includes('"')) return false;
  const fitting = body.filter(({ cells }) => cells.length === header.cells.length);
  return fitting.length > 0 && fitting.length * 2 >= body.length + header.line - 1;
}
