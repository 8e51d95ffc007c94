import { IngestError, quoted } from "../error.ts";
import type { Column, IngestOptions } from "../types.ts";
import type { ColumnScan, Sighting } from "./column-scan.ts";
import { type DecimalMark, hasUnit } from "./numbers.ts";

export interface TypedColumn extends Column {
  readonly mark: DecimalMark;
  /** The schema requires numbers here, so it is left to the schema to refuse a cell that is not a number. */
  readonly isWanted?: boolean;
}

export interface ScannedColumn {
  readonly name: string;
  /** Missing for a column that is text by request. */
  readonly scan: ColumnScan | undefined;
  /** The type that the schema requires of the column, if any. */
  readonly wanted?: "number" | "text" | undefined;
}

/** Gives each column one type, and each column of numbers one decimal mark. */
export function typeColumns(
  columns: readonly ScannedColumn[],
  delimiter: string,
  options: IngestOptions,
): TypedColumn[] {
  const numeric = columns.flatMap(({ scan, wanted }) => (scan?.isNumeric && wanted !== "text" ? [scan] : []));
  const showsPoint = numeric.some(({ needs }) => needs["."] && !needs[","]);
  const showsComma = numeric.some(({ needs, hasDecimalComma }) => hasDecimalComma && !needs["."]);
  const fileMark = options.decimal ?? (showsPoint === showsComma ? undefined : showsPoint ? "." : ",");

  return columns.map(({ name, scan, wanted }): TypedColumn => {
    const note = (text: string, { cell, line }: Sighting): void =>
      options.onNote?.(`Column ${quoted(name)} ${text} ${quoted(cell)} on line ${line}`);
    const text = (because?: Sighting): TypedColumn => {
      if (because) note("is text, not numbers, because of", because);
      return { name, type: "text", mark: "." };
    };
    const withMark = (mark: DecimalMark): DecimalMark => {
      const grouped = scan?.markedOnlyBy[mark === "." ? "," : "."];
      const isShown = scan?.hasBothMarks || scan?.markedOnlyBy[mark] || options.decimal;
      if (grouped && !isShown)
        note(`is read with ${mark === "." ? "commas" : "points"} between thousands, as in`, grouped);
      return mark;
    };
    if (scan === undefined || wanted === "text") return text();
    if (wanted === "number") {
      const own = scan.needs["."] ? "." : scan.needs[","] && ",";
      const mark = options.decimal ?? own ?? fileMark ?? markWithoutEvidence(name, scan.ambiguous, delimiter);
      if (scan.missing) note("has null for missing values, such as", scan.missing);
      if (own === "," && delimiter === "," && !options.decimal && scan.needs[","])
        note("is read with a decimal comma, as in", scan.needs[","]);
      return { name, type: "number", mark: withMark(mark), isWanted: true };
    }
    if (!scan.isNumeric && !scan.isBoolean) {
      const wasMeantAsNumbers = scan.numbers >= scan.texts || hasUnit(scan.text?.cell ?? "");
      return text(wasMeantAsNumbers ? scan.text : undefined);
    }

    const { ".": point, ",": comma } = scan.needs;
    if (point && comma) return text(point.line > comma.line ? point : comma);
    if (options.decimal === "," && point) return text(point);
    // Beside decimal points, "1,2" between commas is a list; and 10.100.200.1 is no number unless commas say so.
    const isCommaDoubtful = delimiter === "," ? fileMark !== "," : fileMark !== "," && !scan.hasDecimalComma;
    if (comma && (options.decimal === "." || isCommaDoubtful)) return text(comma);
    if (comma && delimiter === "," && !options.decimal) note("is read with a decimal comma, as in", comma);
    if (scan.accountingNegative) note("has negative numbers written like", scan.accountingNegative);
    if (scan.missing) note("has null for missing values, such as", scan.missing);
    const mark = point ? "." : comma ? "," : (fileMark ?? markWithoutEvidence(name, scan.ambiguous, delimiter));
    return { name, type: scan.isBoolean ? "boolean" : "number", mark: withMark(mark) };
  });
}

/**
 * Chooses the decimal mark when no number shows it. Countries with a decimal comma use semicolons as the delimiter, so
 * a number such as 1.234 is ambiguous only in a file with semicolons.
 */
function markWithoutEvidence(name: string, ambiguous: Sighting | undefined, delimiter: string): DecimalMark {
  if (ambiguous === undefined || (delimiter !== ";" && ambiguous.cell.includes("."))) return ".";
  const { cell, line } = ambiguous;
  const message = `${quoted(cell)} in column ${quoted(name)} could be ${cell.replace(/[.,]/, "")} or a fraction; name the decimal mark`;
  throw new IngestError("AMBIGUOUS_NUMBER", message, { line, option: "decimal" });
}
