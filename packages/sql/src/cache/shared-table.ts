import type { DuckDBInstance } from "@duckdb/node-api";
import { noop, WorkSet } from "@pulsekit/support";
import { quoteName, quoteText } from "../quote.ts";
import type { Session } from "../session.ts";
import type { RowSet } from "./row-states.ts";

/**
 * A table that all sessions see. Its rows never change, so a query that selects them by number gets a stable answer.
 */
export class SharedTable {
  readonly name: string;
  /** Its name in SQL. */
  readonly sql: string;
  readonly #drop: (table: SharedTable) => void;
  #users = 1;

  constructor(name: string, drop: (table: SharedTable) => void) {
    this.name = name;
    this.sql = `memory.main.${quoteName(name)}`;
    this.#drop = drop;
  }

  /** Keeps the table until a matching `release`. Its creator counts as the first user. */
  retain(): void {
    this.#users++;
  }

  release(): void {
    if (--this.#users === 0) this.#drop(this);
  }

  /** The SQL to select these rows from. `variable` must be a name that the session uses for nothing else. */
  async source(session: Session, { from, to, bits }: RowSet, variable: string): Promise<string> {
    if (bits) await session.rows(`SET VARIABLE ${quoteName(variable)} = $1::BLOB::BIT`, [bits]);
    const inSet = bits ? ` AND get_bit(getvariable(${quoteText(variable)}), rowid::INTEGER) = 1` : "";
    return `(FROM ${this.sql} WHERE rowid >= ${from} AND rowid < ${to}${inSet})`;
  }
}

/** Names the shared tables of one database, and drops each when its last user has gone. */
export class SharedTables {
  readonly #database: DuckDBInstance;
  readonly #drops = new WorkSet();
  #count = 0;
  #isClosed = false;

  constructor(database: DuckDBInstance) {
    this.#database = database;
  }

  /** Reserves a name for a new table. The caller creates the table in DuckDB. */
  name(): SharedTable {
    // No topic's name has a control character.
    return new SharedTable(`cache\t${this.#count++}`, (table) => {
      // A table that cannot be dropped now goes with the database.
      if (!this.#isClosed) void this.#drops.add(this.#drop(table).catch(noop));
    });
  }

  /** Resolves when the database can be closed. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#drops.settled();
  }

  async #drop({ sql }: SharedTable): Promise<void> {
    const connection = await this.#database.connect();
    try {
      await connection.run(`DROP TABLE IF EXISTS ${sql}`);
    } finally {
      connection.closeSync();
    }
  }
}
