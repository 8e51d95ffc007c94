import { createHash } from "node:crypto";
import type { DuckDBType, DuckDBValue } from "@duckdb/node-api";
import { PulsekitError } from "@pulsekit/contracts";
import { checkCellFormat, type StreamedResult, toRow } from "../result/streamed-result.ts";
import { toJson, toText, toValue } from "../result/values.ts";
import type { WatchedRows } from "../types.ts";

const MAX_ANSWER_CHARACTERS = 32 * 1024 * 1024;
const BATCH_ROWS = 2048;
/** DuckDB's threads add doubles in no fixed order, so the digits of a sum beyond these differ between runs. */
const ROUGH_DIGITS = 10;

interface Cell {
  readonly value: DuckDBValue;
  readonly type: DuckDBType;
  readonly json: string;
}

export interface Answer {
  /** Equal for two answers with the same content. */
  readonly fingerprint: string;
  /** Like `fingerprint`, but ignores the last digits of doubles. */
  roughFingerprint(): string;
  /** How many rows of topics the answer was computed from. */
  readonly rowsRead: number;
  /** Whether its run had to bring the cache up to date. */
  readonly hasNewMessages: boolean;
  rows(): WatchedRows;
}

/** Reads a whole result into memory. With `ordered`, the order of the rows is part of the fingerprint. */
export async function readAnswer(result: StreamedResult, maxRows: number, ordered: boolean): Promise<Answer> {
  const { columns, scans, warnings } = result;
  const rows: (Cell | null)[][] = [];
  let characters = 0;
  const toCell = (value: DuckDBValue, type: DuckDBType): Cell => {
    const json = toJson(value, type);
    characters += json.length;
    if (characters > MAX_ANSWER_CHARACTERS)
      throw tooLarge(`${MAX_ANSWER_CHARACTERS} characters as JSON`, "select less");
    return { value, type, json };
  };
  for await (const batch of result.batches(toCell)) {
    if (rows.push(...batch) > maxRows) throw tooLarge(`${maxRows} rows`, "raise maxRows");
  }

  // Leave out a warning's text: its counts and ids change while the problem stays the same.
  const troubles = [...new Set(warnings.map(({ code, topic }) => `${code} ${topic}`))].sort();
  const fingerprintOf = (spell: (cell: Cell) => string): string => {
    const lines = rows.map((row) => JSON.stringify(row.map((cell) => cell && spell(cell))));
    const hash = createHash("sha256").update(JSON.stringify([columns, troubles]));
    for (const line of ordered ? lines : lines.sort()) hash.update(line);
    return hash.digest("base64");
  };

  async function* batches(format: "text" | "json"): AsyncGenerator<(string | null)[][]> {
    const print = (cell: Cell | null): string | null =>
      cell && (format === "json" ? cell.json : toText(cell.value, cell.type));
    for (let at = 0; at < rows.length; at += BATCH_ROWS)
      yield rows.slice(at, at + BATCH_ROWS).map((row) => row.map(print));
  }
  const cells: WatchedRows["cells"] = (format) => batches(checkCellFormat(format));
  return {
    fingerprint: fingerprintOf(({ json }) => json),
    roughFingerprint: () => fingerprintOf(roughly),
    rowsRead: scans.reduce((sum, scan) => sum + scan.rows, 0),
    hasNewMessages: scans.some(({ cache }) => (cache?.messages ?? 0) > 0),
    rows() {
      const values = rows.map((row) => row.map((cell) => cell && toValue(cell.value, cell.type)));
      const extras = { columns, scans, warnings, cells };
      const answer = Object.assign(
        values.map((row) => toRow(columns, row)),
        extras,
      );
      // It then prints and compares as a plain array of rows.
      for (const name of Object.keys(extras)) Object.defineProperty(answer, name, { enumerable: false });
      return answer;
    },
  };
}

function roughly({ value, json }: Cell): string {
  return typeof value === "number" ? value.toPrecision(ROUGH_DIGITS) : json;
}

function tooLarge(limit: string, remedy: string): PulsekitError {
  return new PulsekitError(
    "ANSWER_TOO_LARGE",
    `A watched answer is held in memory, and this one has more than ${limit}. Aggregate it, add a LIMIT, or ${remedy}.`,
  );
}
