import type { RowSource } from "./types.ts";

/** Text that can be read more than once. */
export interface TextSource {
  /** A pass that reports its progress. */
  check(): AsyncIterable<string>;
  read(): AsyncIterable<string>;
}

export type CheckedInput = Pick<RowSource, "columns" | "rowCount" | "batches">;
