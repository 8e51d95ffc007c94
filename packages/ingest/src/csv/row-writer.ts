import { IngestError, quoted } from "../error.ts";
import type { PickedRow } from "../read-plan.ts";
import { isBoolean, isMissing } from "./column-scan.ts";
import type { TypedColumn } from "./column-types.ts";
import { readNumber } from "./numbers.ts";
import type { CsvRecord } from "./records.ts";

/** Writes records as JSON objects, by hand, so that columns keep their order and numbers their digits. */
export function rowWriter(
  columns: readonly TypedColumn[],
  keyIndex: number,
  pickIndexes: readonly number[] | undefined,
): (record: CsvRecord) => PickedRow {
  const fields = columns.map((column, index) => ({
    column,
    index,
    prefix: `${index === 0 ? "{" : ","}${JSON.stringify(column.name)}:`,
  }));
  return ({ cells, line }) => {
    let value = "";
    let key: string | undefined;
    for (const { column, index, prefix } of fields) {
      const cell = cells[index] ?? "";
      const json = toJson(cell, column, line);
      value += prefix + json;
      if (index === keyIndex && json !== "null") key = column.type === "text" ? cell : cell.trim();
    }
    const row = { value: `${value}}`, key, line };
    return pickIndexes ? { ...row, picked: pickIndexes.map((index) => cells[index] || null) } : row;
  };
}

function toJson(cell: string, { name, type, mark, isWanted }: TypedColumn, line: number): string {
  if (cell === "") return "null";
  if (type === "text") return JSON.stringify(cell);
  const bare = cell.trim();
  const json = type === "number" ? readNumber(bare, mark) : isBoolean(bare) ? bare.toLowerCase() : undefined;
  if (json !== undefined) return json;
  if (bare === "" || isMissing(bare)) return "null";
  // Pass the cell as a string. The schema can read numbers that JSON cannot, such as 007, but expects a decimal point.
  if (isWanted && (mark === "." || !/^[-+]?\d*\.\d/.test(bare)))
    return JSON.stringify(mark === "," ? bare.replace(/^([-+]?\d+),(\d+)$/, "$1.$2") : cell);
  if (isWanted) {
    const problem = `${quoted(cell)} in column ${quoted(name)} is not a number with a decimal comma`;
    throw new IngestError("BAD_CSV", problem, { line, option: "decimal" });
  }
  const message = `${quoted(cell)} in column ${quoted(name)} is not a ${type}: the file changed after it was checked`;
  throw new IngestError("BAD_CSV", message, { line });
}
