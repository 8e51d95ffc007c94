import { type DuckDBAppender, DuckDBDataChunk, type DuckDBType, type DuckDBValue } from "@duckdb/node-api";
import { quoteName } from "../quote.ts";
import type { Session } from "../session.ts";

const CHUNK_ROWS = 2048;
/** What is appended cannot spill until it is flushed. */
const FLUSH_BYTES = 4 * 1024 * 1024;
const BYTES_PER_VALUE = 32;

export interface StagedColumn {
  readonly name: string;
  readonly type: DuckDBType;
}

export function defineColumns(columns: readonly StagedColumn[]): string {
  return columns.map(({ name, type }) => `${quoteName(name)} ${type.toString()}`).join(", ");
}

/** A temporary table that is filled a chunk at a time. DuckDB moves it to disk when memory runs short. */
export class StagingTable {
  /** Push one value on each, and then call `endRow`. */
  readonly columns: readonly DuckDBValue[][];
  readonly #name: string;
  readonly #appender: DuckDBAppender | undefined;
  readonly #chunk: DuckDBDataChunk | undefined;
  #rows = 0;
  #unflushedBytes = 0;

  private constructor(name: string, columns: readonly StagedColumn[], appender: DuckDBAppender | undefined) {
    this.#name = name;
    this.#appender = appender;
    this.#chunk = appender && DuckDBDataChunk.create(columns.map(({ type }) => type));
    this.columns = columns.map(() => []);
  }

  static async create(session: Session, name: string, columns: readonly StagedColumn[]): Promise<StagingTable> {
    if (columns.length === 0) return new StagingTable(name, columns, undefined);
    await session.rows(`CREATE OR REPLACE TEMP TABLE ${quoteName(name)} (${defineColumns(columns)})`);
    const appender = await session.connection.createAppender(name, "main", "temp");
    return new StagingTable(name, columns, appender);
  }

  /** Fills a table that all sessions see, and that has these columns. */
  static async appendTo(session: Session, name: string, columns: readonly StagedColumn[]): Promise<StagingTable> {
    return new StagingTable(name, columns, await session.connection.createAppender(name, "main", "memory"));
  }

  get rows(): number {
    return this.#rows;
  }

  /** What to select from. Without columns, the number of rows is all there is to keep. */
  get source(): string {
    return this.#appender ? `temp.main.${quoteName(this.#name)}` : `range(${this.#rows})`;
  }

  /** `bytes` is roughly the size of the row's text and binary values. */
  endRow(bytes: number): void {
    this.#rows++;
    if (!this.#appender) return;
    this.#unflushedBytes += bytes + BYTES_PER_VALUE * this.columns.length;
    if (this.#unflushedBytes >= FLUSH_BYTES) this.flush();
    else if (this.columns[0]?.length === CHUNK_ROWS) this.#appendChunk();
  }

  flush(): void {
    this.#appendChunk();
    this.#appender?.flushSync();
    this.#unflushedBytes = 0;
  }

  /** Drops whatever has not been flushed. */
  close(): void {
    this.#appender?.clear();
    this.#appender?.closeSync();
  }

  #appendChunk(): void {
    if (!this.#chunk || !this.columns[0]?.length) return;
    // Reuse the native chunk, because the garbage collector does not see its size. Make a new wrapper each time,
    // because the wrapper caches values.
    const chunk = new DuckDBDataChunk(this.#chunk.chunk);
    chunk.setColumns(this.columns);
    this.#appender?.appendDataChunk(chunk);
    chunk.reset();
    for (const column of this.columns) column.length = 0;
  }
}
