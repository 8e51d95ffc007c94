import { VARCHAR } from "@duckdb/node-api";
import type { Message } from "@pulsekit/contracts";
import { METADATA_COLUMNS } from "../load/metadata.ts";
import { PAYLOAD_COLUMNS, type Payloads, type StagedPayload } from "../load/payloads.ts";
import { pushRow } from "../load/push-row.ts";
import { defineColumns, StagingTable } from "../load/staging-table.ts";
import type { Session } from "../session.ts";
import { RowStates } from "./row-states.ts";
import type { SharedTable, SharedTables } from "./shared-table.ts";

const COLUMNS = [...METADATA_COLUMNS, ...PAYLOAD_COLUMNS, { name: "note", type: VARCHAR }];
/** The memory that DuckDB needs for a row, besides its text and binary values. */
const FIXED_ROW_BYTES = 80;
/** Moving the rows to a new table is not worthwhile if it frees less than this. */
const MIN_DROPPED_BYTES = 64 * 1024;

/** Stages a message as the next row. Returns a promise only while it fetches a writer's schema. */
export type AddRow = (rank: number, message: Message) => Promise<void> | undefined;

export interface CachedRowsParts {
  readonly tables: SharedTables;
  readonly payloads: Payloads;
  /** Throws if the rows have grown too large. */
  readonly checkSize: () => void;
  /** Called with the new number of each row, after the dropped rows have been removed. */
  readonly onRenumbered: (numbers: Int32Array) => void;
}

/** The rows of one cached view of a topic, with every column. */
export class CachedRows {
  readonly states: RowStates = new RowStates();
  table: SharedTable;
  readonly #parts: CachedRowsParts;
  #exists = false;
  #session: Session | undefined;
  #staging: StagingTable | undefined;
  #appends: Promise<void> = Promise.resolve();

  constructor(parts: CachedRowsParts) {
    this.#parts = parts;
    this.table = parts.tables.name();
  }

  /** Runs `work`, which may call `append`. If `work` fails after it has added a row, the cached rows are unusable. */
  async change(session: Session, work: () => Promise<void>): Promise<void> {
    if (!this.#exists) await session.rows(`CREATE TABLE ${this.table.sql} (${defineColumns(COLUMNS)})`);
    this.#exists = true;
    this.#session = session;
    this.#appends = Promise.resolve();
    try {
      await work();
      this.#staging?.flush();
    } finally {
      this.#closeStaging();
      this.#session = undefined;
    }
  }

  /** Calls run one at a time, so the rows that `fill` adds have consecutive numbers from `states.length`. */
  append(fill: (add: AddRow) => Promise<void>): Promise<void> {
    this.#appends = this.#appends.then(async () => {
      await this.removeDropped(this.#session as Session);
      this.#staging ??= await StagingTable.appendTo(this.#session as Session, this.table.name, COLUMNS);
      await fill(this.#add);
      this.#parts.checkSize();
    });
    return this.#appends;
  }

  /** Moves the rows to a new table once most of the current table is dropped. Running queries keep the old table. */
  async removeDropped(session: Session): Promise<void> {
    const { droppedBytes, tableBytes } = this.states;
    if (droppedBytes < Math.max(MIN_DROPPED_BYTES, tableBytes / 2)) return;
    this.#staging?.flush();
    this.#closeStaging();
    const [old, kept] = [this.table, this.states.kept()];
    this.table = this.#parts.tables.name();
    try {
      await session.rows(`CREATE TABLE ${this.table.sql} AS FROM ${await old.source(session, kept, old.name)}`);
    } finally {
      old.release();
    }
    this.#parts.onRenumbered(this.states.keepOnly(kept));
  }

  readonly #add: AddRow = (rank, message) => {
    const payload = this.#parts.payloads.stage(message);
    if (payload instanceof Promise) return payload.then((staged) => this.#push(rank, message, staged));
    this.#push(rank, message, payload);
    return undefined;
  };

  #push(rank: number, message: Message, payload: StagedPayload): void {
    const table = this.#staging as StagingTable;
    table.columns[COLUMNS.length - 1]?.push(payload.note);
    const bytes = pushRow(table, METADATA_COLUMNS, message, payload) + (payload.note?.length ?? 0);
    this.states.add(rank, payload.shape, bytes + FIXED_ROW_BYTES);
  }

  #closeStaging(): void {
    const staging = this.#staging;
    this.#staging = undefined;
    staging?.close();
  }
}
