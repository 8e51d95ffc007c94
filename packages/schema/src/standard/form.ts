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
  /** Turns another type into this one. It leaves a value of this type as it is, so the reader may apply it again. */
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
  /** A key that it does not declare is refused, instead of left out. */
  readonly strict: boolean;
}

export interface Field {
  readonly form: Form;
  /** The key may be missing. */
  readonly optional: boolean;
  /** The value to send for a missing one, or `undefined` to leave it to the reader. */
  readonly fill?: (() => unknown) | undefined;
  /** The value to read for a missing one, where the validator does not know it. */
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
  /** The validator has no first match: it keeps what any matching branch declares. */
  readonly unordered: boolean;
}

export interface Branch {
  readonly form: Form;
  /** Runs the branch's own validator, for a value that has the outline of several branches. */
  readonly accepts?: ((value: unknown) => boolean) | undefined;
}

/** A form inside itself, or one behind a function that sees the value first. */
export interface LazyForm {
  readonly kind: "lazy";
  readonly get: () => Form;
  /** The function may use any key, so none may be left out or added. */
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

/** What a chain of validators takes. If the first takes anything, the first one with a type says what may be sent. */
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

/** The form of a key's value, if the object declares the key without naming it. */
export function restFor({ rest }: ObjectForm, key: string): Form | undefined {
  for (const { form, takesKey } of rest) if (!takesKey || takesKey(key)) return form;
  return undefined;
}
