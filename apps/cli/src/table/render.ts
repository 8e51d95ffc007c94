import { isRecord, printable, printableJson, toJson } from "@pulsekit/support";
import { alignedTable, type Cell } from "../terminal/aligned-table.ts";

const MAX_FIELD_COLUMNS = 50;

export type Entry = readonly [key: string, value: unknown];

/** Sorts by key, and compares the numbers inside keys by value: A-2 comes before A-10. */
export function sortedEntries(table: ReadonlyMap<string, unknown>): Entry[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...table].sort(([a], [b]) => compare(a, b));
}

/** A column for each field if every value is an object, and one for the whole value otherwise. */
export function entriesAsTable(entries: readonly Entry[]): string {
  const values = entries.map(([, value]) => value);
  const fields = values.every(isRecord) ? [...new Set(values.flatMap(Object.keys))] : [];
  const isSpread = fields.length > 0 && fields.length <= MAX_FIELD_COLUMNS;
  const cellsOf = (value: unknown): unknown[] =>
    isSpread && isRecord(value) ? fields.map((field) => (Object.hasOwn(value, field) ? value[field] : null)) : [value];
  const rows = entries.map(([key, value]) => [key, ...cellsOf(value).map(cellOf)]);
  return alignedTable(["key", ...(isSpread ? fields : ["value"])], rows);
}

export function entryAsJson([key, value]: Entry): string {
  return printableJson(`{"key":${JSON.stringify(key)},"value":${toJson(value)}}\n`);
}

export function changeAsText([key, value]: Entry): string {
  return `${printable(`${key} ${value === null ? "deleted" : `= ${cellOf(value)}`}`)}\n`;
}

function cellOf(value: unknown): Cell {
  if (typeof value === "string" || typeof value === "number") return value;
  return value === null || value === undefined ? "" : toJson(value);
}
