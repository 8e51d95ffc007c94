import type { PickedRows } from "./read-plan.ts";

/** Text that can be read more than once. */
export interface TextSource {
  /** Reads the text in order to check it, and reports its progress. */
  check(): AsyncIterable<string>;
  read(): AsyncIterable<string>;
}

export type CheckedInput = Pick<PickedRows, "columns" | "rowCount" | "batches">;
