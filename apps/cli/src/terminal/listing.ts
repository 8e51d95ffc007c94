import { printable, printableJson } from "@pulsekit/support";
import { Option } from "commander";
import type { Cell } from "./aligned-table.ts";
import { writeOut } from "./output.ts";

export interface FormatFlags {
  readonly format?: "table" | "json";
}

/** The `--format` of a listing. */
export function formatOption(description = "json is for programs"): Option {
  return new Option("--format <format>", description).choices(["table", "json"]).default("table");
}

/** One JSON document. */
export function printJson(value: unknown): Promise<void> {
  return writeOut(`${printableJson(JSON.stringify(value ?? null, null, 2))}\n`);
}

/**
 * Prints groups of JSON lines as one array, as they arrive. After a failure the array is not closed, so that no parser
 * mistakes it for complete.
 */
export async function printJsonLines(runs: Iterable<string> | AsyncIterable<string>): Promise<void> {
  let isEmpty = true;
  for await (const lines of runs) {
    if (lines === "") continue;
    await writeOut(`${isEmpty ? "[" : ","}\n${lines.slice(0, -1).replaceAll("\n", ",\n")}`);
    isEmpty = false;
  }
  await writeOut(isEmpty ? "[]\n" : "\n]\n");
}

/** Prints one name on each line, or a JSON array of the names. */
export function printNames(names: readonly string[], { format }: FormatFlags): Promise<void> {
  return format === "json" ? printJson(names) : writeOut(names.map((name) => `${printable(name)}\n`).join(""));
}

/** Prints a table, or a JSON array of the whole rows. `columns` maps each heading to a function that gives its cell. */
export async function printRows<Row>(
  rows: readonly Row[],
  columns: Readonly<Record<string, (row: Row) => Cell>>,
  { format }: FormatFlags,
): Promise<void> {
  if (format === "json") return printJson(rows);
  if (rows.length === 0) return;
  const { alignedTable } = await import("./aligned-table.ts");
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  return writeOut(alignedTable(Object.keys(columns), cells));
}
