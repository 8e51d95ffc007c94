// Each function takes one value of a parsed row, whatever type the file gave it, and throws a `Mismatch`.
import { PreciseDate } from "@pulsekit/contracts";
import { DAY_MS, isNumberName, writtenTime } from "@pulsekit/support";
import { JsonNumber } from "../exact-json.ts";
import { Mismatch } from "../mismatch.ts";

const NUMBER = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;
const DAY = /^\d{4}-\d\d-\d\d$/;
/** The days from 1970 to 9999-12-31. A larger number is not a count of days, but probably a date such as 20240301. */
const MAX_DAYS = 2_932_896n;

export function expected(what: string, value: unknown): Mismatch {
  return Mismatch.expected(what, value instanceof JsonNumber ? Number(value.text) : value);
}

/** The text of a string, a number or a boolean, as it is written. */
export function textOf(value: unknown): string | undefined {
  if (value instanceof JsonNumber) return value.text;
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean"
    ? String(value)
    : undefined;
}

function bareText(value: unknown): string {
  return textOf(value)?.trim() ?? "";
}

export function toText(value: unknown): string {
  const text = textOf(value);
  if (text === undefined) throw expected("text", value);
  return text;
}

export function toBoolean(value: unknown): boolean {
  const text = bareText(value).toLowerCase();
  if (text === "true" || text === "1") return true;
  if (text === "false" || text === "0") return false;
  throw expected("true or false", value);
}

/** 12.0 and 1e3 are whole numbers too. */
export function wholeNumberOf(value: unknown): bigint | undefined {
  const match = NUMBER.exec(bareText(value));
  if (!match || match[0].length > 1000) return undefined;
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  const digits = BigInt(sign + whole + fraction);
  const shift = BigInt(Number(exponent) - fraction.length);
  if (shift >= 0n) return digits * 10n ** shift;
  return digits % 10n ** -shift === 0n ? digits / 10n ** -shift : undefined;
}

export function toWholeNumber(value: unknown): bigint {
  const number = wholeNumberOf(value);
  if (number === undefined) throw expected("a whole number", value);
  return number;
}

export function toFloat(value: unknown, kind: "float" | "double"): number {
  const text = bareText(value);
  if (isNumberName(text)) return Number(text);
  if (!NUMBER.test(text)) throw expected("a number", value);
  if (Number.isFinite(kind === "float" ? Math.fround(Number(text)) : Number(text))) return Number(text);
  throw Mismatch.expected(`a number that fits a ${kind}`, text);
}

/** A number with every digit, spelt as JSON spells it. */
export function toDecimal(value: unknown): string {
  const match = NUMBER.exec(bareText(value));
  if (!match) throw expected("a number", value);
  const [, sign, whole = "", fraction, exponent] = match;
  const digits = whole.replace(/^0+(?=\d)/, "") || "0";
  return `${sign === "-" ? "-" : ""}${digits}${fraction ? `.${fraction}` : ""}${exponent ? `e${exponent}` : ""}`;
}

export function toBytes(value: unknown): Buffer {
  const bytes = Buffer.from(typeof value === "string" ? value : "", "base64");
  if (bytes.toString("base64") === value) return bytes;
  throw expected("bytes as base64", value);
}

/** With `isCell`, a bare number is refused: a spreadsheet counts its days from another year than Avro does. */
export function toDay(value: unknown, isCell: boolean): Date {
  const days = isCell ? undefined : wholeNumberOf(value);
  if (days !== undefined && days <= MAX_DAYS && days >= -MAX_DAYS) return new Date(Number(days) * DAY_MS);
  const text = bareText(value);
  const time = writtenTime(text);
  const date = time && new PreciseDate(time.nanoseconds);
  if (date && (DAY.test(text) || date.toISOString() === `${text.slice(0, 10)}T00:00:00.000Z`)) return date;
  throw expected("a day such as 2024-03-01", value);
}

/** A local time is given as the Date that shows the same time in UTC. */
export function toTime(value: unknown, isLocal: boolean, assumesUtc: boolean): PreciseDate {
  const text = bareText(value);
  const time = writtenTime(text);
  if (!time) throw expected(`a time such as 2024-03-01T09:30:00${isLocal ? "" : "Z"}`, value);
  if (isLocal && time.hasOffset) throw expected("a local time, which has no offset", value);
  if (!isLocal && !time.hasOffset && !assumesUtc)
    throw new Mismatch(
      `${JSON.stringify(text)} names no time zone; add its offset, or have such times taken as \`utc\``,
    );
  return new PreciseDate(time.nanoseconds);
}
