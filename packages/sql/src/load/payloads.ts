import { BLOB, VARCHAR } from "@duckdb/node-api";
import type { Message } from "@pulsekit/contracts";
import type { UsedColumns } from "../plan/used-columns.ts";
import type { QueryWarning } from "../types.ts";
import type { StagedColumn } from "./staging-table.ts";

/** The columns that hold `json` and `bytes` of a `StagedPayload`. A projection refers to no others. */
export const PAYLOAD_COLUMNS: readonly StagedColumn[] = [
  { name: "json", type: VARCHAR },
  { name: "bytes", type: BLOB },
];

/** How many distinct shapes the rows of a topic may have before `answersSubsets` turns false. */
export const MAX_SHAPES = 10_000;

/** How many rows of a shape a warning can name. */
export const MAX_EXAMPLES = 5;

/** One message's payload, ready for a table. */
export interface StagedPayload {
  /** The text from which DuckDB makes typed columns. */
  readonly json: string | null;
  /** The payload, if it cannot be recovered from `json`. It may be a view of the message's memory. */
  readonly bytes: Buffer | null;
  /**
   * The row's shape: a small integer that stands for everything that the row contributes to column types and to
   * warnings. It has meaning only for the `Payloads` that returned it.
   */
  readonly shape: number;
  /** What a warning needs to say about this row in particular. It is `null` for all but faulty rows. */
  readonly note: string | null;
}

/** The rows that have one shape. */
export interface ShapeRows {
  readonly shape: number;
  /**
   * 0 if the shape occurs only in sampled messages that are not rows. Those still affect the column types, and so the
   * warnings about types.
   */
  readonly count: number;
  /** The first `MAX_EXAMPLES` rows. */
  readonly first: readonly ExampleRow[];
}

/** A row that a warning may name. */
export interface ExampleRow {
  /** Any number that rises in the order of the rows, over all shapes. */
  readonly position: number;
  /** As in `__message_id__`. */
  readonly id: string;
  readonly key: string | undefined;
  readonly note: string | null;
}

/** The payload's columns, as SQL over `PAYLOAD_COLUMNS`. */
export interface PayloadProjection {
  /** A struct type. The columns can refer to the JSON, read as that type, as `fields`. */
  readonly fieldsType: string | undefined;
  /** A hidden column is present only because the query names it, and is not part of `*`. */
  readonly columns: readonly { readonly name: string; readonly sql: string; readonly hidden?: boolean }[];
}

/**
 * Turns the payloads of one topic into columns. `projection` and `warnings` depend only on their arguments, so they can
 * answer for any subset of the rows that were staged, and for many queries. Shapes are listed in order of first
 * appearance.
 */
export interface Payloads {
  /**
   * Turns false once the rows have had more distinct shapes than the limit. From then on, `projection` and `warnings`
   * are right only when they are given the shapes of all the rows that were staged.
   */
  readonly answersSubsets: boolean;
  /** Whether a query uses any of the payload's columns. If not, its rows need no staging. */
  needs(used: UsedColumns): boolean;
  /** Whether a query's columns are known only once the messages have been read. */
  infers(used: UsedColumns): boolean;
  /**
   * Accepts any message, even a tombstone or one with an `error`. Returns a promise only while it fetches a writer's
   * schema.
   */
  stage(message: Message): StagedPayload | Promise<StagedPayload>;
  projection(shapes: readonly number[], used: UsedColumns): PayloadProjection;
  warnings(shapes: readonly ShapeRows[], used: UsedColumns): QueryWarning[];
}

const SURROGATE_HINT = /\\ud[89a-f]/i;
const ESCAPES = /\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)/gi;

/** Replaces each lone surrogate. JavaScript accepts them in JSON, but DuckDB would refuse the whole document. */
export function withoutLoneSurrogates(json: string): string {
  return SURROGATE_HINT.test(json) ? json.replace(ESCAPES, (escaped, lone) => (lone ? "\\ufffd" : escaped)) : json;
}
