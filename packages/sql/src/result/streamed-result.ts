import type { DuckDBResult, DuckDBType, DuckDBValue } from "@duckdb/node-api";
import { PulsekitError } from "@pulsekit/contracts";
import type { Session } from "../session.ts";
import type {
  QueryReport,
  QueryResult,
  QueryWarning,
  ResultColumn,
  ScanSummary,
  SqlChange,
  SqlRow,
  SqlValue,
} from "../types.ts";
import { toJson, toText, toValue, typeName } from "./values.ts";

export class StreamedResult implements QueryResult {
  readonly columns: readonly ResultColumn[];
  readonly scans: readonly ScanSummary[];
  readonly warnings: readonly QueryWarning[];
  declare readonly change?: SqlChange;
  readonly #session: Session;
  readonly #stream: DuckDBResult;
  readonly #types: readonly DuckDBType[];
  #started = false;

  constructor(session: Session, stream: DuckDBResult, { scans, warnings }: QueryReport, change?: SqlChange) {
    if (change) this.change = change;
    this.#session = session;
    this.#stream = stream;
    this.#types = stream.columnTypes();
    const names = distinctNames(stream.columnNames());
    this.columns = this.#types.map((type, index) => ({ name: names[index] ?? "", type: typeName(type) }));
    this.scans = scans;
    this.warnings = warnings;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<SqlRow> {
    for await (const rows of this.#objects()) {
      for (const row of rows) {
        this.#session.signal.throwIfAborted();
        yield row;
      }
    }
  }

  async toArray(): Promise<SqlRow[]> {
    const all: SqlRow[] = [];
    for await (const rows of this.#objects()) all.push(...rows);
    return all;
  }

  cells(format: "text" | "json"): AsyncIterable<(string | null)[][]> {
    return this.batches(checkCellFormat(format) === "json" ? toJson : toText);
  }

  close(): Promise<void> {
    return this.#session.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async *#objects(): AsyncGenerator<SqlRow[]> {
    for await (const rows of this.batches(toValue)) yield rows.map((row) => toRow(this.columns, row));
  }

  async *batches<T>(convert: (value: DuckDBValue, type: DuckDBType) => T): AsyncGenerator<(T | null)[][]> {
    if (this.#started) throw new PulsekitError("RESULT_CLOSED", "A result can be read once. Run the query again.");
    this.#started = true;
    try {
      for (;;) {
        const chunk = await this.#session.guard(() => this.#stream.fetchChunk());
        if (!chunk?.rowCount) return;
        yield chunk.getRows().map((row) =>
          this.#types.map((type, index) => {
            const value = row[index] ?? null;
            return value === null ? null : convert(value, type);
          }),
        );
      }
    } finally {
      await this.close();
    }
  }
}

export function toRow(columns: readonly ResultColumn[], values: readonly SqlValue[]): SqlRow {
  return Object.fromEntries(columns.map(({ name }, index) => [name, values[index] ?? null]));
}

export function checkCellFormat(format: string): "text" | "json" {
  if (format === "text" || format === "json") return format;
  throw new PulsekitError("INVALID_OPTION", 'The format of cells must be "text" or "json"');
}

/**
 * Renames a second `a` to `a:1`, as DuckDB's binding does. The binding's own method can produce a name that another
 * column already has.
 */
function distinctNames(wanted: readonly string[]): string[] {
  const taken = new Set<string>();
  for (const stem of wanted) {
    let name = stem;
    for (let suffix = 1; taken.has(name); suffix++) name = `${stem}:${suffix}`;
    taken.add(name);
  }
  return [...taken];
}
