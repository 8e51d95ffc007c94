import type { QueryResult } from "@pulsekit/sql";
import { counted, printable } from "@pulsekit/support";

export type Rows = Pick<QueryResult, "columns" | "cells">;

/** A row as printable text, and its place in the answer, from 1. */
export interface ShownRow {
  readonly number: number;
  readonly cells: readonly string[];
}

/**
 * Picks the rows to show: all of them, or some from the start and some from the end. It reads every row, so that the
 * count is exact.
 */
export class RowCap {
  readonly #maxRows: number;
  #total = 0;

  constructor(maxRows: number) {
    this.#maxRows = maxRows;
  }

  get cuts(): boolean {
    return this.#total > this.#maxRows;
  }

  /** Such as "3 rows" or "1,000 rows, 40 shown". */
  get summary(): string {
    return counted(this.#total, "row") + (this.cuts ? `, ${this.#maxRows.toLocaleString("en-US")} shown` : "");
  }

  /** Yields the rows to show. With a row limit, they all come in one batch. */
  async *batches(result: Rows): AsyncGenerator<ShownRow[]> {
    const capped = Number.isFinite(this.#maxRows);
    const first = Math.ceil(this.#maxRows / 2);
    const kept: (string | null)[][] = [];
    for await (const rows of result.cells("text")) {
      const before = this.#total;
      this.#total += rows.length;
      if (!capped) yield rows.map((row, index) => shown(row, before + index + 1));
      else if (kept.push(...rows) > this.#maxRows) kept.splice(first, kept.length - this.#maxRows);
    }
    const skipped = this.#total - kept.length;
    if (kept.length > 0) yield kept.map((row, index) => shown(row, index + 1 + (index < first ? 0 : skipped)));
  }
}

function shown(row: readonly (string | null)[], number: number): ShownRow {
  return { number, cells: row.map((cell) => printable(cell ?? "NULL")) };
}
