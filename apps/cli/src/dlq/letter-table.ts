import type { DeadLetter } from "@pulsekit/dead-letters";
import { alignedTable, type Cell, MAX_TABLE_ROWS } from "../terminal/aligned-table.ts";
import { writeOut } from "../terminal/output.ts";

// Scripts rely on the order of these columns, so add a new column at the end.
const HEADER = ["dead since", "key", "bytes", "origin", "subscription", "origin id", "id", "reason"];

/** Counts dead letters, and keeps a table row for the first `MAX_TABLE_ROWS` of them. */
export class LetterTable {
  total = 0;
  readonly #rows: Cell[][] = [];

  get isCut(): boolean {
    return this.total > this.#rows.length;
  }

  add({ message, reason = "", originTopic = "", originSubscription = "", originId = "" }: DeadLetter): void {
    if (++this.total > MAX_TABLE_ROWS) return;
    const { publishTime, key = "", data, id } = message;
    const origin = originTopic.replace(/^persistent:\/\/(public\/default\/)?/, "");
    const since = new Date(publishTime).toISOString();
    this.#rows.push([since, key, data.length, origin, originSubscription, originId, id.toString(), reason]);
  }

  async print(): Promise<void> {
    if (this.#rows.length > 0) await writeOut(alignedTable(HEADER, this.#rows));
  }
}
