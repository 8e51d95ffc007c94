import { type DecimalMark, isAccountingNegative, isIdentifier, readNumber } from "./numbers.ts";

/** What statistics programs, databases and spreadsheets write for a missing number. */
const MISSING = /^(?:#?n\/a|na|nan|null|none|\\N|-)$/i;
const BOOLEAN = /^(?:true|false)$/i;

export interface Sighting {
  readonly cell: string;
  readonly line: number;
}

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

export function isBoolean(cell: string): boolean {
  return BOOLEAN.test(cell);
}

/** Counts the kinds of cell seen so far in one column, and keeps the first example of each notable kind. */
export class ColumnScan {
  numbers = 0;
  booleans = 0;
  texts = 0;
  text: Sighting | undefined;
  missing: Sighting | undefined;
  accountingNegative: Sighting | undefined;
  hasIdentifier = false;
  /** A number that can be read with this decimal mark only, such as 1.5. */
  readonly needs: { [mark in DecimalMark]?: Sighting } = {};
  /** A number whose value depends on the decimal mark, such as 1,234. */
  ambiguous: Sighting | undefined;
  /** Whether some number has a comma that can only be decimal. Points alone may be those of an IP address. */
  hasDecimalComma = false;
  /** For each mark, the first number that has only that mark, such as 101,102. It may really be a list or a label. */
  readonly markedOnlyBy: { [mark in DecimalMark]?: Sighting } = {};
  /** Whether some number has both marks, which shows what each is for. */
  hasBothMarks = false;
  readonly sums: Record<DecimalMark, number> = { ".": 0, ",": 0 };

  add(cell: string, line: number): void {
    if (cell === "") return;
    const withPoint = readNumber(cell, ".");
    const withComma = readNumber(cell, ",");
    if (withPoint !== undefined || withComma !== undefined) {
      this.numbers++;
      if (withPoint !== cell && isAccountingNegative(cell)) this.accountingNegative ??= { cell, line };
      const [hasPoint, hasComma] = [cell.includes("."), cell.includes(",")];
      if (hasPoint && hasComma) this.hasBothMarks = true;
      else if (hasPoint || hasComma) this.markedOnlyBy[hasPoint ? "." : ","] ??= { cell, line };
      this.sums["."] += Number(withPoint ?? 0);
      this.sums[","] += Number(withComma ?? 0);
      if (withComma === undefined) this.needs["."] ??= { cell, line };
      else if (withPoint === undefined) {
        this.needs[","] ??= { cell, line };
        this.hasDecimalComma ||= cell.includes(",");
      } else if (withPoint !== withComma) this.ambiguous ??= { cell, line };
    } else if (isBoolean(cell)) this.booleans++;
    else if (isMissing(cell)) this.missing ??= { cell, line };
    else if (isIdentifier(cell)) this.hasIdentifier = true;
    else {
      this.texts++;
      this.text ??= { cell, line };
    }
  }

  get isNumeric(): boolean {
    return this.numbers > 0 && this.booleans + this.texts === 0 && !this.hasIdentifier;
  }

  get isBoolean(): boolean {
    return this.booleans > 0 && this.numbers + this.texts === 0 && !this.hasIdentifier;
  }
}
