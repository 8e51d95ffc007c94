import { isNumberName } from "@pulsekit/support";
import { MAX_DECIMAL_DIGITS, type NumberParts, numberParts, showsAs, unscaled } from "./numbers.ts";

// A value's class is all that it contributes to its column's type, in one integer.
export const NULL = 0;
export const BOOLEAN = 1;
export const TEXT = 2;
/** An object or a list. */
export const NESTED = 3;
/** The same, with a fraction in it that a double cannot hold. */
export const NESTED_INEXACT = 4;

// A number's class is these flags, its digits before the point, and its digits after.
const NUMBER = 8;
const QUOTED = 16;
const INEXACT = 32;
const BEYOND_BIGINT = 64;
const WHOLE_SHIFT = 7;
const SCALE_SHIFT = 13;
const DIGITS_MASK = 63;
/** Above every class. */
export const CLASS_COUNT: number = 2 ** 19;

const TOO_MANY_DIGITS = MAX_DECIMAL_DIGITS + 1;
/** A double keeps any number of this many digits. */
export const SAFE_DIGITS = 15;

const NOT_FINITE = NUMBER | (TOO_MANY_DIGITS << SCALE_SHIFT);

/**
 * The class of a number that a double holds. Its digit counts are rounded up to a few steps. They matter only if
 * another number in the column needs a DECIMAL, and exact counts would give most rows a shape of their own.
 */
export function safeNumberClass(whole: number, scale: number): number {
  const stepped = scale === 0 ? 0 : scale <= 2 ? 2 : scale <= 4 ? 4 : scale <= 8 ? 8 : Math.max(scale, 18);
  return pack(steppedWhole(whole), stepped);
}

/** The class of a number's text, or `TEXT` if it is not a number. A declared decimal keeps its written scale. */
export function numberClass(text: string, isDecimal = false): number {
  const parts = numberParts(text);
  if (!parts) return isNumberName(text) ? NOT_FINITE : TEXT;
  const whole = Math.max(parts.digits.length - parts.scale, 0);
  const scale = Math.max(isDecimal ? parts.writtenScale : parts.scale, 0);
  const value = Number(text);
  const isShort = parts.digits.length <= SAFE_DIGITS && Math.abs(parts.scale) < 290;
  const printed = isShort ? text : String(value);
  const isExact = printed === text || numberParts(printed)?.digits === parts.digits || isPrintedDouble(parts, value);
  const flags = (isExact ? 0 : INEXACT) | (fitsBigint(text, value) ? 0 : BEYOND_BIGINT);
  if (!isDecimal && !(flags & INEXACT)) return flags | safeNumberClass(whole, scale);
  return flags | pack(scale > MAX_DECIMAL_DIGITS - SAFE_DIGITS ? whole : steppedWhole(whole), scale);
}

/**
 * The class of a string. A string that spells a number counts as a number in a column of numbers, and as text in a
 * column of text.
 */
export function stringClass(text: string, isDecimal = false): number {
  const found = mayStartNumber(text.charCodeAt(0)) ? numberClass(text, isDecimal) : TEXT;
  return found === TEXT ? TEXT : quoted(found);
}

export function quoted(numberClass: number): number {
  return numberClass | QUOTED;
}

/** A digit, a minus, or the first letter of NaN or Infinity. */
export function mayStartNumber(code: number): boolean {
  return (code >= 0x30 && code <= 0x39) || code === 0x2d || code === 0x4e || code === 0x49;
}

/** Whether a value of this class loses digits when DuckDB keeps it as JSON or as text. Whole numbers never do. */
export function roundsInJson(found: number): boolean {
  return found === NESTED_INEXACT || ((found & (INEXACT | QUOTED)) === INEXACT && found >> SCALE_SHIFT > 0);
}

/**
 * C and C++ print a double with up to 17 digits, so 0.1 becomes 0.10000000000000001. A long number with few decimals is
 * more likely a large amount of money, whose last digit counts.
 */
function isPrintedDouble({ digits, scale }: NumberParts, value: number): boolean {
  return digits.length <= 17 && scale >= 10 && showsAs(value, digits);
}

/** On its way to a BIGINT, DuckDB passes a number with a point or an exponent through a double. */
function fitsBigint(text: string, value: number): boolean {
  if (Math.abs(value) < 2 ** 53) return true;
  return Math.abs(value) < 2 ** 63 && (!/[.eE]/.test(text) || BigInt(value) === unscaled(text, 0));
}

function steppedWhole(whole: number): number {
  return whole <= 9 ? 9 : Math.max(whole, SAFE_DIGITS);
}

function pack(whole: number, scale: number): number {
  return NUMBER | (Math.min(whole, TOO_MANY_DIGITS) << WHOLE_SHIFT) | (Math.min(scale, TOO_MANY_DIGITS) << SCALE_SHIFT);
}

/** Why queries on a column may give different results than its original values would. */
export type Caveat = "numbers-as-text" | "scalars-as-json" | "rounded" | "rounded-times";

export interface InferredType {
  /** As DuckDB spells it. */
  readonly sql: string;
  readonly caveats: readonly Caveat[];
}

export interface MixOptions {
  /** The type if there have been only nulls. */
  readonly empty: string;
  /** The query reads the column as JSON, so values of several kinds have to stay JSON. */
  readonly asJson: boolean;
  /** The schema gives the column no type. With `asJson`, it then stays JSON even if all values are of one kind. */
  readonly untyped?: boolean;
  /** The least scale of a column that is declared as a decimal. */
  readonly decimalScale?: number | undefined;
}

/** The classes of the values in one column, and the type that holds them all. */
export class ScalarMix {
  #booleans = false;
  #text = false;
  #nested = false;
  #numbers = false;
  #quotedNumbers = false;
  #roundsInJson = false;
  #flags = 0;
  #whole = 0;
  #scale = 0;

  get hasScalars(): boolean {
    return this.#booleans || this.#text || this.#numbers || this.#quotedNumbers;
  }

  add(found: number): void {
    this.#roundsInJson ||= roundsInJson(found);
    if (found < NUMBER) {
      this.#booleans ||= found === BOOLEAN;
      this.#text ||= found === TEXT;
      this.#nested ||= found >= NESTED;
      return;
    }
    if (found & QUOTED) this.#quotedNumbers = true;
    else this.#numbers = true;
    this.#flags |= found;
    this.#whole = Math.max(this.#whole, (found >> WHOLE_SHIFT) & DIGITS_MASK);
    this.#scale = Math.max(this.#scale, found >> SCALE_SHIFT);
  }

  type({ empty, asJson, untyped = false, decimalScale }: MixOptions): InferredType {
    const kinds = [this.#booleans, this.#numbers, this.#text || this.#quotedNumbers].filter(Boolean).length;
    const rounded: Caveat[] = this.#roundsInJson ? ["rounded"] : [];
    if (this.#nested || (asJson && (untyped || kinds > 1)))
      return { sql: "JSON", caveats: this.hasScalars ? ["scalars-as-json", ...rounded] : rounded };
    const onlyNumbers = !this.#booleans && !this.#text;
    if (onlyNumbers && (this.#numbers || decimalScale !== undefined)) return this.#numeric(decimalScale);
    if (kinds === 0) return { sql: empty, caveats: [] };
    if (kinds === 1 && this.#booleans) return { sql: "BOOLEAN", caveats: [] };
    return { sql: "VARCHAR", caveats: this.#numbers ? ["numbers-as-text", ...rounded] : [] };
  }

  #numeric(decimalScale: number | undefined): InferredType {
    const scale = Math.max(this.#scale, decimalScale ?? 0);
    const inexact = (this.#flags & INEXACT) !== 0;
    if (decimalScale === undefined && scale === 0 && !(this.#flags & BEYOND_BIGINT))
      return { sql: "BIGINT", caveats: [] };
    if ((decimalScale !== undefined || scale === 0 || inexact) && this.#whole + scale <= MAX_DECIMAL_DIGITS)
      return { sql: `DECIMAL(${MAX_DECIMAL_DIGITS},${scale})`, caveats: [] };
    return { sql: "DOUBLE", caveats: inexact ? ["rounded"] : [] };
  }
}
