import { IngestError } from "../error.ts";
import { isMissing } from "./column-scan.ts";
import type { ScannedColumn } from "./column-types.ts";
import { readNumber } from "./numbers.ts";
import type { CsvRecord } from "./records.ts";

const LABEL = /^(?:grand )?(?:totals?|sum|summe|gesamt|totale|totaal|suma|somme)\b/i;

/** Whether a last row is labelled as a total, and some number in it is indeed the sum of those above. */
export function isTotalsRow({ cells }: CsvRecord, columns: readonly ScannedColumn[]): boolean {
  if (!LABEL.test(cells.find((cell) => cell !== "") ?? "")) return false;
  return columns.some(({ scan }, index) =>
    ([".", ","] as const).some((mark) => {
      const total = Number(readNumber(cells[index] ?? "", mark));
      return (
        scan !== undefined &&
        scan.numbers > 1 &&
        total !== 0 &&
        Math.abs(total - scan.sums[mark]) <= Math.abs(total) * 1e-9
      );
    }),
  );
}

/** A first row that is filled only with the sole text of columns of numbers would turn each of them into text. */
export function refuseUnitsRow({ cells, line }: CsvRecord, columns: readonly ScannedColumn[]): void {
  const isUnit = ({ scan }: ScannedColumn): boolean =>
    scan?.texts === 1 && scan.text?.line === line && scan.numbers > 1;
  // A dash or "n/a" stands for a column without a unit.
  const isBlank = (cell = ""): boolean => cell === "" || isMissing(cell);
  if (
    columns.length > 1 &&
    columns.some(isUnit) &&
    columns.every((column, index) => isBlank(cells[index]) || isUnit(column))
  ) {
    const message = "this looks like units or a second header, not data; delete the line, or name its columns as text";
    throw new IngestError("BAD_CSV", message, { line, option: "textColumns" });
  }
}
