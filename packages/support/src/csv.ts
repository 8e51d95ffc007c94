const PLAIN_NUMBER = /^-(\d+(\.\d+)?(e[-+]?\d+)?)$/;
const FORMULA_START = /^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])/;

/** Puts a ' before a cell that a spreadsheet would treat as a formula. */
export function withoutFormula(cell: string): string {
  return FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** A cell as a CSV field. An empty string is quoted, to distinguish it from NULL. */
export function quoteCsv(cell: string): string {
  return cell === "" || /[",;\r\n\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
