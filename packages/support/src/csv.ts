const PLAIN_NUMBER = /^-(\d+(\.\d+)?(e[-+]?\d+)?)$/;
const FORMULA_START = /^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])/;

/** A cell with a ' before it, if a spreadsheet would take it for a formula. */
export function withoutFormula(cell: string): string {
  return FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** A cell as a field of CSV. Empty text is quoted, which tells it from NULL. */
export function quoteCsv(cell: string): string {
  return cell === "" || /[",;\r\n\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
