import { asBuffer } from "../codec.ts";
import { isJsonScalar } from "../exact-json.ts";
import { Mismatch } from "../mismatch.ts";
import { setField } from "../shape.ts";
import { branchesForJson, fieldIn, fitsValue, fullest, hasFields, isOfType } from "./fits.ts";
import { ANY, type Form, type ListForm, type ObjectForm, restFor, type UnionForm } from "./form.ts";

const MAX_DEPTH = 200;
const MAX_EXACT_INTEGER = 10n ** 1000n;
const ANY_LIST: ListForm = { kind: "array", first: [], rest: ANY };
const ANY_OBJECT: ObjectForm = { kind: "object", fields: new Map(), rest: [{ form: ANY }], strict: false };

const EXPECTED: Partial<Record<Form["kind"], string>> = {
  double: "a number",
  int: "a safe integer",
  long: "a safe integer",
  date: "a Date",
  bytes: "a Buffer or Uint8Array",
  literal: "one of the declared values",
  array: "an array",
  set: "a Set",
  map: "a Map",
};

/**
 * The parts of a value that are sent: those that the validator declares, with defaults filled in. The constructor
 * throws for a part that could not be read back unchanged.
 */
export class Outgoing {
  readonly value: unknown;
  /** Whether a reader might choose a different branch of a union. If so, the value has to be read back as a check. */
  ambiguous = false;
  #depth = 0;
  #verbatim = false;

  constructor(form: Form, value: unknown) {
    if (value === undefined) throw new Mismatch("JSON cannot hold undefined");
    this.value = this.#keep(form, value);
  }

  #keep(form: Form, given: unknown): unknown {
    switch (form.kind) {
      case "any":
        return this.#any(given);
      case "object":
        if (!hasFields(given)) throw expected("an object", given);
        return this.#object(form, given);
      case "nullable":
        if (given === null ? form.takesNull : given === undefined && form.takesUndefined) return given;
        return this.#keep(form.inner, given);
      case "union":
        return this.#union(form, given);
      case "lazy": {
        const outer = this.#verbatim;
        this.#verbatim ||= form.verbatim === true;
        const kept = this.#keep(form.get(), given);
        this.#verbatim = outer;
        return kept;
      }
      default:
    }
    const value = "coerce" in form && form.coerce ? coerced(form.coerce, given) : given;
    if (!isOfType(form, value)) throw expected(EXPECTED[form.kind] ?? `a ${form.kind}`, value);
    switch (form.kind) {
      case "bigint":
        if (BigInt.asIntN(64, value as bigint) !== value) throw new Mismatch("a bigint must fit a signed 64-bit long");
        return value;
      case "date":
        return asPlainDate(value as Date);
      case "bytes":
        return form.plain ? asPlainBytes(value as Uint8Array) : asBuffer(value as Uint8Array);
      case "array":
        return this.#list(form, value as unknown[]);
      case "set":
        return new Set(this.#list(form, [...(value as Set<unknown>)]));
      case "map":
        return this.#map(form, value as Map<unknown, unknown>);
      default:
        return value;
    }
  }

  #part(step: string | number, form: Form, value: unknown): unknown {
    if (++this.#depth > MAX_DEPTH) throw new Error(`it holds itself, or is more than ${MAX_DEPTH} levels deep`);
    try {
      const kept = this.#keep(form, value);
      this.#depth--;
      return kept;
    } catch (error) {
      throw Mismatch.under(step, error);
    }
  }

  /** Where the validator names no type, a reader could not restore one. So only JSON's own types are allowed. */
  #any(value: unknown): unknown {
    if (value == null || isJsonScalar(value)) return value;
    if (typeof value === "bigint" && !Number.isSafeInteger(Number(value))) {
      if (value < MAX_EXACT_INTEGER && value > -MAX_EXACT_INTEGER) return value;
    }
    if (Array.isArray(value)) return this.#list(ANY_LIST, value);
    if (isPlainObject(value)) return this.#object(ANY_OBJECT, value);
    throw new Mismatch(`${nameOf(value)} would not be read back, as the validator gives it no type`);
  }

  #list({ first, rest }: ListForm, items: readonly unknown[]): unknown[] {
    const kept: unknown[] = [];
    for (let index = 0; index < items.length; index++) {
      const form = first[index] ?? rest;
      if (!form) throw new Mismatch(`the tuple has only ${first.length} elements`);
      if (items[index] === undefined) throw Mismatch.under(index, new Mismatch("JSON has no undefined in an array"));
      kept.push(this.#part(index, form, items[index]));
    }
    return kept;
  }

  #map(form: ObjectForm, map: Map<unknown, unknown>): Map<string, unknown> {
    const kept = new Map<string, unknown>();
    for (const [key, item] of map) {
      if (typeof key !== "string") throw expected("strings as the keys of a Map", key);
      if (item === undefined) throw Mismatch.under(key, new Mismatch("JSON has no undefined in a Map"));
      kept.set(key, this.#part(key, restFor(form, key) ?? ANY, item));
    }
    return kept;
  }

  #object(form: ObjectForm, object: Record<string, unknown>): Record<string, unknown> {
    const kept: Record<string, unknown> = {};
    for (const [name, field] of form.fields) {
      let item = fieldIn(object, name);
      if (item === undefined && !this.#verbatim) item = field.fill?.();
      if (item !== undefined) setField(kept, name, this.#part(name, field.form, item));
      else if (field.optional) continue;
      else if (fitsValue(field.form, undefined)) setField(kept, name, undefined);
      else throw Mismatch.under(name, new Mismatch("it is missing"));
    }
    if (form.rest.length === 0 && !form.strict && !this.#verbatim) return kept;
    for (const key of Object.keys(object)) {
      if (form.fields.has(key) || object[key] === undefined) continue;
      const rest = restFor(form, key);
      if (rest) setField(kept, key, this.#part(key, rest, object[key]));
      else if (form.strict || this.#verbatim) throw Mismatch.under(key, new Mismatch("no such field is declared"));
    }
    return kept;
  }

  #union(union: UnionForm, value: unknown): unknown {
    let matches = union.branches.filter(({ form }) => fitsValue(form, value));
    if (matches.length > 1) matches = matches.filter(({ accepts }) => accepts?.(value) ?? true);
    const [branch] = matches;
    if (!branch) throw expected("a value of one of the declared types", value);
    if (matches.length > 1 && union.unordered) {
      this.ambiguous = true;
      const kept = fullest(matches.map(({ form }) => this.#keep(form, value)));
      if (kept !== undefined) return kept;
      throw new Mismatch("it has the fields of several branches of a union, and none declares them all");
    }
    const kept = this.#keep(branch.form, value);
    // Such a value has the same outline in JSON, so the branch that a reader will choose can be worked out here.
    const isLikeJson = typeof kept === "object" ? Array.isArray(kept) || hasFields(kept) : isJsonScalar(kept);
    const [read, rival] = isLikeJson && !this.ambiguous ? branchesForJson(union, kept) : [];
    if (read !== branch || rival) this.ambiguous = true;
    return kept;
  }
}

function asPlainDate(date: Date & { readonly extraNanoseconds?: number }): Date {
  if (Number.isNaN(date.getTime())) throw new Mismatch("the Date is invalid");
  if (date.extraNanoseconds) throw new Mismatch("the Date has digits below a millisecond; new Date(value) drops them");
  return new Date(date.getTime());
}

function asPlainBytes({ buffer, byteOffset, length }: Uint8Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

function coerced(coerce: (value: unknown) => unknown, value: unknown): unknown {
  try {
    return coerce(value);
  } catch {
    return value;
  }
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!hasFields(value)) return false;
  // Another realm, such as Jest's, has an Object.prototype of its own.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Names only the type, because the value may hold data that the validator would have left out. */
function nameOf(value: unknown): string {
  if (value == null || (typeof value === "number" && !Number.isSafeInteger(value))) return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  return `an instance of ${value.constructor?.name ?? "Object"}`;
}

function expected(what: string, value: unknown): Mismatch {
  return new Mismatch(`expected ${what}, found ${nameOf(value)}`);
}
