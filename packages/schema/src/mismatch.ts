import { inspect } from "node:util";
import { isDate } from "node:util/types";

/** A value that does not fit. It gathers the path to the value as it passes up through the containers. */
export class Mismatch extends Error {
  readonly #problem: string;
  #path = "";

  constructor(problem: string) {
    super(problem);
    this.#problem = problem;
  }

  static expected(what: string, value: unknown): Mismatch {
    const found = inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 40, breakLength: Infinity });
    return new Mismatch(`expected ${what}, found ${found.slice(0, 100)}`);
  }

  /** Notes the field or index under which `error` arose, and returns it. */
  static under(step: string | number, error: unknown): unknown {
    if (error instanceof Mismatch) {
      error.#path = (typeof step === "number" ? `[${step}]` : `.${step}`) + error.#path;
      error.message = `value${error.#path}: ${error.#problem}`;
    }
    return error;
  }
}

export function checkInteger(value: unknown, bits: 8 | 16 | 32, signed: boolean): number {
  const half = (1 << (bits - 1)) >>> 0;
  const min = signed ? -half : 0;
  const max = min + 2 * half - 1;
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw Mismatch.expected(`an integer from ${min} to ${max}`, value);
}

/** Takes a number only while it is exact. */
export function checkInt64(value: unknown, signed: boolean): bigint {
  const exact = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof exact === "bigint" && exact === (signed ? BigInt.asIntN(64, exact) : BigInt.asUintN(64, exact))) {
    return exact;
  }
  throw Mismatch.expected(`${signed ? "a signed" : "an unsigned"} 64-bit bigint, or a safe integer`, value);
}

export function checkNumber(value: unknown): number {
  if (typeof value === "number") return value;
  throw Mismatch.expected("a number", value);
}

export function checkString(value: unknown): string {
  if (typeof value === "string") return value;
  throw Mismatch.expected("a string", value);
}

export function checkBoolean(value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw Mismatch.expected("true or false", value);
}

export function checkBytes(value: unknown): Buffer {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  throw Mismatch.expected("a Buffer or Uint8Array", value);
}

export function checkDate(value: unknown): Date {
  if (isDate(value) && !Number.isNaN(value.getTime())) return value;
  throw Mismatch.expected("a valid Date", value);
}
