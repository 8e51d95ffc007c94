export type DecimalMark = "." | ",";

/** Digits that a double always keeps. */
const SAFE_DIGITS = 15;
const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
/** Spares most text the slower patterns. */
const NUMBER_START = /^[-(.,\d\u2212\uff0d-\uff19]/;
const ACCOUNTING_NEGATIVE = /^(?:\((\d[^()]*)\)|(\d[^-]*)-)$/;

// A plain space groups digits only before a fraction: 555 123 456 is more likely a telephone number.
const numberPattern = (mark: string, group: string): RegExp =>
  new RegExp(
    String.raw`^([-\u2212]?)(0|[1-9]\d*|[1-9]\d{0,2}(?:[${group}'\u2019\u00a0\u202f]\d{3})+|[1-9]\d{0,2}(?: \d{3})+(?=[${mark}])|(?=[${mark}]))(?:[${mark}](\d+))?([eE][-+]?\d+)?$`,
  );
const PATTERNS = { ".": numberPattern(".", ","), ",": numberPattern(",", ".") };

/** A cell as a JSON number, or `undefined` if it is none, or would lose a leading zero or digits of an id as one. */
export function readNumber(cell: string, mark: DecimalMark): string | undefined {
  if (SMALL_INTEGER.test(cell)) return cell;
  if (!NUMBER_START.test(cell)) return undefined;
  const match = PATTERNS[mark].exec(cell) ?? PATTERNS[mark].exec(respelt(cell));
  if (match === null) return undefined;
  const [, sign, grouped = "", fraction = "", exponent = ""] = match;
  const whole = grouped.replace(/\D/g, "") || "0";
  const text = `${sign ? "-" : ""}${whole}${fraction && `.${fraction}`}${exponent}`;
  const value = Number(text);
  const hasUnderflowed = value === 0 && /[1-9]/.test(whole + fraction);
  if (!Number.isFinite(value) || hasUnderflowed || !Number.isSafeInteger(Number(whole))) return undefined;
  return whole.length + fraction.length <= SAFE_DIGITS ? String(value) : text;
}

/** Full-width digits as ASCII, and an accountant's negative number with its sign in front. */
function respelt(cell: string): string {
  return (/^[\uff0d-\uff19]/.test(cell) ? cell.normalize("NFKC") : cell).replace(ACCOUNTING_NEGATIVE, "-$1$2");
}

export function isAccountingNegative(cell: string): boolean {
  return ACCOUNTING_NEGATIVE.test(cell);
}

/** An amount with its currency or percent sign. It stays text, as a number would lose the sign. */
export function hasUnit(cell: string): boolean {
  return /^-?\p{Sc}\s?-?\d[\d\s.,]*$|^-?\d[\d\s.,]*[%\p{Sc}]$/u.test(cell);
}

/** Digits that are text by design, which needs no note. */
export function isIdentifier(cell: string): boolean {
  return /^[-+]?\d+$/.test(cell);
}
