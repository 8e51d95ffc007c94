import { withoutLoneSurrogates } from "../payloads.ts";
import { hasInexactFraction } from "./json-text.ts";
import {
  BOOLEAN,
  mayStartNumber,
  NESTED,
  NESTED_INEXACT,
  NULL,
  numberClass,
  quoted,
  SAFE_DIGITS,
  safeNumberClass,
  TEXT,
} from "./scalar-mix.ts";
import { type NestedShape, ShapeTree, type Step, type ValueShape } from "./shape-tree.ts";

/** What is nested deeper than this stays JSON. */
export const MAX_DEPTH = 16;

const INVALID = -1;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const TRUE = Buffer.from("true");
const FALSE = Buffer.from("false");
const NULL_WORD = Buffer.from("null");
const NAN = Buffer.from('NaN"');
const INFINITY = Buffer.from('Infinity"');
const SHORT_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));
const NOTHING = Buffer.alloc(0);

/**
 * Checks JSON objects and finds their shapes, without building their values. `JSON.parse` would be slower, and on Node
 * 20 it does not tell which digits a number had. The scanner accepts what `JSON.parse` accepts, and leaves it to the
 * caller to check for valid UTF-8.
 */
export class JsonScanner {
  readonly tree: ShapeTree = new ShapeTree();
  /** Whether the latest object may have a `\u` escape. */
  hasUnicodeEscape = false;
  #data: Buffer = NOTHING;
  #at = 0;

  /** The shape of the object that fills `data` from `start` on, or `undefined` if that is anything else. */
  scan(data: Buffer, start: number): NestedShape | undefined {
    this.#data = data;
    this.#at = start;
    this.hasUnicodeEscape = false;
    const shape = this.#skipSpace() === OPEN_OBJECT ? this.#object(0) : INVALID;
    const isWhole = this.#skipSpace() === INVALID;
    this.#data = NOTHING;
    return isWhole && typeof shape === "object" ? shape : undefined;
  }

  /** The next byte that is not space, or `INVALID` at the end. */
  #skipSpace(): number {
    const data = this.#data;
    for (let at = this.#at; at < data.length; at++) {
      const byte = data[at] as number;
      if (byte > 0x20 || (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) {
        this.#at = at;
        return byte;
      }
    }
    this.#at = data.length;
    return INVALID;
  }

  #value(depth: number): ValueShape {
    const byte = this.#skipSpace();
    if (byte === QUOTE) return this.#string();
    if (byte === MINUS || isDigit(byte)) return this.#number();
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (depth >= MAX_DEPTH) return this.#deep();
      return byte === OPEN_OBJECT ? this.#object(depth) : this.#list(depth);
    }
    if (this.#take(NULL_WORD)) return NULL;
    return this.#take(TRUE) || this.#take(FALSE) ? BOOLEAN : INVALID;
  }

  #object(depth: number): ValueShape {
    let shape = this.tree.emptyObject;
    this.#at++;
    let byte = this.#skipSpace();
    if (byte !== CLOSE_OBJECT) {
      for (;;) {
        const step = byte === QUOTE ? this.#name(shape) : undefined;
        if (!step || this.#skipSpace() !== COLON) return INVALID;
        this.#at++;
        const value = this.#value(depth + 1);
        if (value === INVALID) return INVALID;
        shape = this.tree.follow(step, value);
        byte = this.#skipSpace();
        if (byte === CLOSE_OBJECT) break;
        if (byte !== COMMA) return INVALID;
        this.#at++;
        byte = this.#skipSpace();
      }
    }
    this.#at++;
    return shape;
  }

  #name(shape: NestedShape): Step | undefined {
    const { latest } = shape;
    if (latest && this.#take(latest.spelling)) {
      // Such a name may hide half of a surrogate pair.
      if (latest.spelling.length !== latest.name.length + 2) this.hasUnicodeEscape = true;
      return latest;
    }
    const start = this.#at++;
    if (!this.#endString()) return undefined;
    return this.tree.stepByName(shape, this.#data.subarray(start, this.#at), decodeName);
  }

  #list(depth: number): ValueShape {
    let shape = this.tree.emptyList;
    let seen: Set<ValueShape> | undefined;
    this.#at++;
    if (this.#skipSpace() !== CLOSE_LIST) {
      for (;;) {
        const item = this.#value(depth + 1);
        if (item === INVALID) return INVALID;
        if (item !== shape.value && !seen?.has(item)) {
          if (shape.value !== undefined) (seen ??= new Set()).add(shape.value);
          shape = this.tree.follow(this.tree.stepByItem(shape), item);
        }
        const byte = this.#skipSpace();
        if (byte === CLOSE_LIST) break;
        if (byte !== COMMA) return INVALID;
        this.#at++;
      }
    }
    this.#at++;
    return shape;
  }

  /** Passes over an object or a list whose shape does not matter, without recursion. */
  #deep(): number {
    const start = this.#at;
    let open = 0;
    do {
      const byte = this.#data[this.#at++];
      if (byte === undefined || (byte === QUOTE && !this.#endString())) return INVALID;
      if (byte === OPEN_OBJECT || byte === OPEN_LIST) open++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) open--;
    } while (open > 0);
    const text = this.#data.toString("utf8", start, this.#at);
    try {
      JSON.parse(text);
    } catch {
      return INVALID;
    }
    return hasInexactFraction(text) ? NESTED_INEXACT : NESTED;
  }

  #string(): number {
    const data = this.#data;
    const start = ++this.#at;
    if (start < data.length && mayStartNumber(data[start] as number)) {
      const found = this.#number();
      if (found !== INVALID && this.#at < data.length && data[this.#at] === QUOTE) {
        this.#at++;
        return quoted(found);
      }
      this.#at = data[start] === MINUS ? start + 1 : start;
      if (this.#take(INFINITY) || (this.#at === start && this.#take(NAN))) return NOT_FINITE;
    }
    return this.#endString() ? TEXT : INVALID;
  }

  /** Moves past the quote that ends the string. */
  #endString(): boolean {
    const data = this.#data;
    for (let at = this.#at; at < data.length; at++) {
      const byte = data[at] as number;
      if (byte === QUOTE) {
        this.#at = at + 1;
        return true;
      }
      if (byte < 0x20) return false;
      if (byte !== BACKSLASH || SHORT_ESCAPES.has(data[++at] ?? 0)) continue;
      if (!/^u[\da-fA-F]{4}$/.test(data.toString("latin1", at, at + 5))) return false;
      this.hasUnicodeEscape = true;
    }
    return false;
  }

  #number(): number {
    const data = this.#data;
    const start = this.#at;
    const first = data[start] === MINUS ? start + 1 : start;
    let at = this.#endOfDigits(first);
    const whole = at - first;
    if (whole === 0 || (whole > 1 && data[first] === ZERO)) return INVALID;
    let scale = 0;
    if (at < data.length && data[at] === POINT) {
      const point = at;
      at = this.#endOfDigits(point + 1);
      if (at === point + 1) return INVALID;
      for (scale = at - point - 1; data[point + scale] === ZERO; ) scale--;
    }
    const hasExponent = at < data.length && ((data[at] as number) | 0x20) === 0x65;
    if (hasExponent) {
      const digits = data[at + 1] === MINUS || data[at + 1] === 0x2b ? at + 2 : at + 1;
      at = this.#endOfDigits(digits);
      if (at === digits) return INVALID;
    }
    this.#at = at;
    if (!hasExponent && whole + scale <= SAFE_DIGITS) return safeNumberClass(whole, scale);
    const text = data.toString("latin1", start, at);
    // Most long fractions are doubles that were printed in the shortest way.
    if (!hasExponent && whole <= SAFE_DIGITS && String(Number(text)) === text) return safeNumberClass(whole, scale);
    return numberClass(text);
  }

  #endOfDigits(from: number): number {
    const data = this.#data;
    let at = from;
    while (at < data.length && isDigit(data[at] as number)) at++;
    return at;
  }

  /** Moves past these bytes, if they come next. */
  #take(expected: Uint8Array): boolean {
    const data = this.#data;
    const at = this.#at;
    const { length } = expected;
    if (at + length > data.length) return false;
    for (let index = 0; index < length; index++) if (data[at + index] !== expected[index]) return false;
    this.#at = at + length;
    return true;
  }
}

const NOT_FINITE = quoted(numberClass("NaN"));

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= 0x39;
}

function decodeName(spelling: Buffer): string {
  return JSON.parse(withoutLoneSurrogates(spelling.toString())) as string;
}
