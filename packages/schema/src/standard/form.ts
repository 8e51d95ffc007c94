import { isDate } from "node:util/types";
import { isJsonScalar } from "../exact-json.ts";

/**
 * What a validator takes, whichever library made it. It leaves out the rules that only narrow a type, such as a length,
 * since the validator itself still runs.
 */
export type Form = ScalarForm | LiteralForm | ListForm | ObjectForm | NullableForm | UnionForm | LazyForm;

export interface ScalarForm {
  /** `double`, `int` and `long` are numbers. `any` is whatever JSON itself can hold. */
  readonly kind: "string" | "boolean" | "double" | "int" | "long" | "bigint" | "date" | "bytes" | "any";
  /**
   * Converts a value of another type to this type. A value of this type is left unchanged, so the reader can safely
   * convert again.
   */
  readonly coerce?: ((value: unknown) => unknown) | undefined;
  /** Bytes are a plain Uint8Array, and not a Buffer. */
  readonly plain?: boolean;
}

export interface LiteralForm {
  readonly kind: "literal";
  /** Strings, finite numbers and booleans. */
  readonly values: ReadonlySet<unknown>;
}

/** An array, a tuple or a Set. */
export interface ListForm {
  readonly kind: "array" | "set";
  readonly first: readonly Form[];
  readonly rest: Form | undefined;
}

/** An object with named fields, with keys of the user's choice, or with both; or a Map. */
export interface ObjectForm {
  readonly kind: "object" | "map";
  readonly fields: ReadonlyMap<string, Field>;
  readonly rest: readonly Rest[];
  /** Whether an undeclared key is refused instead of left out. */
  readonly strict: boolean;
}

export interface Field {
  readonly form: Form;
  /** The key may be missing. */
  readonly optional: boolean;
  /** Makes the value to send if the field is missing. A result of `undefined` leaves the default to the reader. */
  readonly fill?: (() => unknown) | undefined;
  /** Makes the value to read if the field is missing, for a default that the validator does not know. */
  readonly assume?: (() => unknown) | undefined;
}

/** The keys of an object that have no field of their own. */
export interface Rest {
  readonly form: Form;
  readonly takesKey?: (key: string) => boolean;
}

export interface NullableForm {
  readonly kind: "nullable";
  readonly inner: Form;
  readonly takesNull: boolean;
  readonly takesUndefined: boolean;
}

export interface UnionForm {
  readonly kind: "union";
  readonly branches: readonly Branch[];
  /**
   * Whether the validator keeps the fields of every matching branch, instead of using the first branch that matches.
   */
  readonly unordered: boolean;
}

export interface Branch {
  readonly form: Form;
  /** Runs the branch's own validator, for a value that has the outline of several branches. */
  readonly accepts?: ((value: unknown) => boolean) | undefined;
}

/** A recursive form, or a form whose value first passes through a function, such as Zod's `preprocess`. */
export interface LazyForm {
  readonly kind: "lazy";
  readonly get: () => Form;
  /** Set if a function sees the value first. The function may use any key, so no key may be left out or added. */
  readonly verbatim?: boolean;
}

export const ANY: Form = { kind: "any" };
export const NEVER: Form = { kind: "union", branches: [], unordered: false };

export function listOf(rest: Form | undefined, first: readonly Form[] = []): Form {
  return { kind: "array", first, rest };
}

export function setOf(rest: Form): Form {
  return { kind: "set", first: [], rest };
}

export function objectOf(fields: Iterable<[string, Field]>, rest: readonly Rest[] = [], strict = false): Form {
  return { kind: "object", fields: new Map(fields), rest, strict };
}

export function mapOf(keys: Form, values: Form): Form {
  const areText =
    keys.kind === "literal" ? [...keys.values].every((key) => typeof key === "string") : keys.kind === "string";
  if (!areText && keys.kind !== "any") throw new Error("JSON has only strings as the keys of a Map");
  return { kind: "map", fields: new Map(), rest: [{ form: values }], strict: false };
}

export function nullable(inner: Form, takesNull: boolean, takesUndefined: boolean): Form {
  if (inner.kind !== "nullable")
    return takesNull || takesUndefined ? { kind: "nullable", inner, takesNull, takesUndefined } : inner;
  return nullable(inner.inner, takesNull || inner.takesNull, takesUndefined || inner.takesUndefined);
}

export function without(form: Form, absent: { readonly null: boolean; readonly undefined: boolean }): Form {
  if (form.kind !== "nullable") return form;
  return nullable(form.inner, form.takesNull && !absent.null, form.takesUndefined && !absent.undefined);
}

/** Takes null and undefined out of the branches and joins the literals, so that most unions need no choice. */
export function unionOf(given: readonly Branch[], unordered = false): Form {
  const branches: Branch[] = [];
  const values = new Set<unknown>();
  let [takesNull, takesUndefined] = [false, false];
  for (const { form: whole, accepts } of given) {
    const form = whole.kind === "nullable" ? whole.inner : whole;
    takesNull ||= whole.kind === "nullable" && whole.takesNull;
    takesUndefined ||= whole.kind === "nullable" && whole.takesUndefined;
    if (form.kind === "literal") {
      if (values.size === 0) branches.push({ form: { kind: "literal", values } });
      for (const value of form.values) values.add(value);
    } else if (form !== NEVER) branches.push({ form, accepts });
  }
  const inner: Form = branches.length > 1 ? { kind: "union", branches, unordered } : (branches[0]?.form ?? NEVER);
  return nullable(inner, takesNull, takesUndefined);
}

export function literalsOf(values: Iterable<unknown>): Form {
  return unionOf(Array.from(values, (value) => ({ form: literalOf(value), accepts: (given) => given === value })));
}

function literalOf(value: unknown): Form {
  if (value == null) return nullable(NEVER, value === null, value === undefined);
  if (isJsonScalar(value)) return { kind: "literal", values: new Set([value]) };
  if (typeof value === "number") return { kind: "double" };
  if (typeof value === "bigint") return { kind: "bigint" };
  if (isDate(value)) return { kind: "date" };
  throw unsupported(`a literal ${typeof value}`);
}

export function instanceOf({ name }: { readonly name: string }): Form {
  if (name === "Date") return { kind: "date" };
  if (name === "Uint8Array" || name === "Buffer") return { kind: "bytes", plain: name === "Uint8Array" };
  if (name === "Array") return listOf(ANY);
  if (name === "Set") return setOf(ANY);
  if (name === "Map") return mapOf(ANY, ANY);
  throw unsupported(`an instance of ${name}`);
}

/**
 * The form that a chain of validators accepts. If the first accepts anything, the first validator that has a type
 * decides what may be sent.
 */
export function chainOf<Node>(stages: readonly Node[], describe: (node: Node) => Form): Form {
  for (const [index, stage] of stages.entries()) {
    const form = describe(stage);
    if (form.kind !== "any") return index === 0 ? form : { kind: "lazy", get: () => form, verbatim: true };
  }
  return ANY;
}

export function unsupported(what: string): Error {
  return new Error(`JSON cannot hold ${what}`);
}

/**
 * The form of the value under a key that is not a named field, or `undefined` if the object does not allow that key.
 */
export function restFor({ rest }: ObjectForm, key: string): Form | undefined {
  for (const { form, takesKey } of rest) if (!takesKey || takesKey(key)) return form;
  return undefined;
}
