import { BLOB, VARCHAR } from "@duckdb/node-api";
import type { Message } from "@pulsekit/contracts";
import type { StagedColumn } from "./staging-table.ts";

/** A payload is staged as JSON text, from which DuckDB makes typed columns, or else as its bytes. */
export const PAYLOAD_COLUMNS: readonly StagedColumn[] = [
  { name: "json", type: VARCHAR },
  { name: "bytes", type: BLOB },
];

/** JSON text, bytes, or `null` for a tombstone and for what does not decode. */
export type StagedPayload = string | Buffer | null;

/** The payload's columns, as SQL over `PAYLOAD_COLUMNS`. */
export interface PayloadProjection {
  /** A struct type. The columns can refer to the JSON, read as that type, as `fields`. */
  readonly fieldsType: string | undefined;
  readonly columns: readonly { readonly name: string; readonly sql: string }[];
}

/** Turns the payloads of one scan into columns. */
export interface Payloads {
  /** Whether the query uses any of them. If not, `stage` is never called. */
  readonly needed: boolean;
  /** Whether the columns are known only once the messages have been read. */
  readonly inferred: boolean;
  /** Returns a promise only while it fetches a writer's schema. */
  stage(message: Message): StagedPayload | Promise<StagedPayload>;
  projection(): PayloadProjection;
}

/** Told of a message that is kept with some or all of its columns NULL. */
export type ReportProblem = (message: Message, reason: string) => void;

const SURROGATE_HINT = /\\ud[89a-f]/i;
const ESCAPES = /\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)/gi;

/** JavaScript reads and writes half of a surrogate pair in JSON, and DuckDB refuses the whole document. */
export function withoutLoneSurrogates(json: string): string {
  return SURROGATE_HINT.test(json) ? json.replace(ESCAPES, (escaped, lone) => (lone ? "\\ufffd" : escaped)) : json;
}
