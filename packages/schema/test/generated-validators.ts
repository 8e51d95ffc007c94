import { type } from "arktype";
import { type as type2 } from "arktype2";
import fc from "fast-check";
import * as v from "valibot";
import { z } from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";

export const SECRET = "4111-1111-card";

const zodLike = (z, own) => ({
  string: () => z.string(),
  number: () => z.number(),
  boolean: () => z.boolean(),
  bigint: () => z.bigint(),
  date: () => z.date(),
  bytes: () => z.instanceof(Uint8Array),
  any: () => z.unknown(),
  literal: (value) => z.literal(value),
  array: (item) => z.array(item),
  tuple: (items) => z.tuple(items),
  set: (item) => z.set(item),
  map: (item) => z.map(z.string(), item),
  record: (item) => z.record(z.string(), item),
  nullable: (inner) => z.nullable(inner),
  union: (options) => z.union(options),
  object: (fields) =>
    z.object(
      Object.fromEntries(
        fields.map(({ name, made, presence, fallback }) => [
          name,
          presence === "required" ? made : presence === "optional" ? z.optional(made) : own.preset(made, fallback),
        ]),
      ),
    ),
  ...own,
});

const arkLike = (type) => ({
  string: () => type("string"),
  number: () => type("number"),
  integer: () => type("number.integer"),
  boolean: () => type("boolean"),
  bigint: () => type("bigint"),
  date: () => type("Date"),
  bytes: () => type("TypedArray.Uint8"),
  any: () => type("unknown"),
  literal: (value) => type.unit(value),
  array: (item) => item.array(),
  tuple: (items) => type(items),
  set: () => type("Set"),
  map: () => type("Map"),
  record: (item) => type({ "[string]": item }),
  nullable: (inner) => inner.or("null"),
  union: (options) => options.reduce((a, b) => a.or(b)),
  wrap: (inner) => inner.pipe((value) => [value]),
  object: (fields) =>
    type(
      Object.fromEntries(
        fields.map(({ name, made, presence, fallback }) => [
          name,
          presence === "required"
            ? made
            : presence === "optional"
              ? made.optional()
              : made.default(() => structuredClone(fallback)),
        ]),
      ),
    ),
});

/** How each library spells each kind of validator. `wrap` is a transform that shows if it is applied twice. */
export const LIBRARIES = {
  "Zod 4": zodLike(z, {
    integer: () => z.int(),
    wrap: (inner) => inner.transform((value) => [value]),
    preset: (inner, value) => inner.prefault(value),
  }),
  "Zod Mini": zodLike(mini, {
    integer: () => mini.int(),
    wrap: (inner) =>
      mini.pipe(
        inner,
        mini.transform((value) => [value]),
      ),
    preset: (inner, value) => mini._default(inner, value),
  }),
  "Zod 3": zodLike(z3, {
    integer: () => z3.number().int(),
    // It does not tell the class of an `instanceof`.
    bytes: undefined,
    wrap: (inner) => inner.transform((value) => [value]),
    preset: (inner, value) => inner.default(value),
  }),
  Valibot: zodLike(
    { ...v, instanceof: v.instance },
    {
      integer: () => v.pipe(v.number(), v.integer()),
      wrap: (inner) =>
        v.pipe(
          inner,
          v.transform((value) => [value]),
        ),
      preset: (inner, value) => v.optional(inner, () => value),
    },
  ),
  "ArkType 3": arkLike(type),
  "ArkType 2": arkLike(type2),
};

const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.constantFrom("NaN", "2020-01-01T00:00:00.000Z", "AAAA", "", '"\\', "\ud800", "12345678901234567890"),
);
const key = fc.constantFrom("a", "b", "1", "", "é-x", "toJSON");
const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer(), fc.constant(2 ** 60));
const long = fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(-3n, 3n));
const SCALARS = {
  string: text,
  number,
  integer: fc.maxSafeInteger(),
  boolean: fc.boolean(),
  bigint: long,
  date: fc.date({ noInvalidDate: true }),
  bytes: fc.uint8Array({ maxLength: 4 }),
  any: fc.oneof(text, number, fc.constantFrom(null, { a: [1, {}] })),
};

// Made anew each time, since a validator may change what it is given.
const awkwardValues = () => [
  ...[undefined, null, Number.NaN, Number.POSITIVE_INFINITY, -0, 1e30, 5n, 2n ** 64n, new Date(Number.NaN)],
  ...[new Date(5), new Set([1]), new Map([[1, 2]]), new Map([["a", 1n]]), [undefined], new Array(2), new URL("a:b")],
  ...[[new Date(5)], Uint8Array.of(1), /x/, () => 1, Symbol.iterator, {}, []],
];
const awkward = fc.nat(awkwardValues().length - 1).map((index) => awkwardValues()[index]);

/**
 * Descriptions of validators. A `plain` one has nothing that may be refused: its unions are told apart by a tag, and
 * it has no Set or Map, whose contents ArkType does not describe.
 */
export function specs(library, plain: boolean) {
  const { fields } = fc.letrec((tie) => ({
    fields: fc.uniqueArray(
      fc.record({
        name: fc.constantFrom("a", "b", "c", "é"),
        spec: tie("spec"),
        presence: fc.constantFrom("required", "required", "optional", "default"),
      }),
      { selector: ({ name }) => name, minLength: 1, maxLength: 3 },
    ),
    spec: fc.oneof(
      { maxDepth: 3, depthSize: "large" },
      {
        weight: 4,
        arbitrary: fc.record({ kind: fc.constantFrom(...Object.keys(SCALARS).filter((kind) => library[kind])) }),
      },
      fc.record({ kind: fc.constant("literal"), value: fc.constantFrom("x", 1, 1.5, true, 5n) }),
      {
        weight: 2,
        arbitrary: fc.record({
          kind: fc.constantFrom("array", "record", "nullable", "wrap", ...(plain ? [] : ["set", "map"])),
          inner: tie("spec"),
        }),
      },
      {
        weight: plain ? 1 : 3,
        arbitrary: fc.record({
          kind: fc.constantFrom("tuple", ...(plain ? [] : ["union", "union", "union"])),
          parts: fc.array(tie("spec"), { minLength: 2, maxLength: 3 }),
        }),
      },
      { weight: 2, arbitrary: fc.record({ kind: fc.constant("object"), fields: tie("fields") }) },
      fc.array(tie("fields"), { minLength: 2, maxLength: 2 }).map((all) => ({
        kind: "union",
        tagged: true,
        parts: all.map((own, tag) => ({
          kind: "object",
          fields: [{ name: "tag", spec: { kind: "literal", value: `t${tag}` }, presence: "required" }, ...own],
        })),
      })),
    ),
  }));
  return fields.map((fields) => ({ kind: "object", fields }));
}

export function build(library, spec) {
  const make = (part) => build(library, part);
  const fields = spec.fields?.map(({ name, spec, presence }) => ({
    name,
    made: make(spec),
    presence,
    fallback: presence === "default" && fc.sample(values(spec, false, false), { seed: 1, numRuns: 1 })[0],
  }));
  return library[spec.kind](fields ?? spec.parts?.map(make) ?? (spec.inner ? make(spec.inner) : spec.value));
}

/** Values for a description. With `hostile`, some parts are swapped for ones that JSON has no good spelling for. */
export function values(spec, hostile: boolean, secrets = true) {
  const of = (part, withSecrets = secrets) => values(part, hostile, withSecrets);
  const few = { maxLength: 2 };
  const entries = () => fc.array(fc.tuple(key, of(spec.inner)), few);
  const kinds = {
    literal: () => fc.constant(spec.value),
    array: () => fc.array(of(spec.inner), few),
    set: () => fc.array(of(spec.inner, false), few).map((items) => new Set(items)),
    map: () => fc.array(fc.tuple(key, of(spec.inner, false)), few).map((pairs) => new Map(pairs)),
    record: () => entries().map(Object.fromEntries),
    nullable: () => fc.option(of(spec.inner)),
    wrap: () => of(spec.inner),
    tuple: () => fc.tuple(...spec.parts.map((part) => of(part))),
    // Another branch might declare the secret, as a record does.
    union: () => fc.oneof(...spec.parts.map((part) => of(part, secrets && spec.tagged === true))),
    object: () =>
      fc
        .record(Object.fromEntries(spec.fields.map(({ name, spec }) => [name, of(spec)])), {
          requiredKeys: spec.fields.filter(({ presence }) => presence === "required").map(({ name }) => name),
        })
        .map((object) => ({ ...object, ...(secrets && { card: SECRET }) })),
  };
  const fitting = SCALARS[spec.kind] ?? kinds[spec.kind]();
  return hostile ? fc.oneof({ weight: 12, arbitrary: fitting }, awkward) : fitting;
}
