import avsc from "avsc";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeSchema, jsonSchema, standardSchema } from "../src/index.ts";
import { build, LIBRARIES, SECRET, specs, values } from "./generated-validators.ts";
import { decodeBytes, infoOf } from "./registry.ts";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 21), numRuns: 100 * Number(process.env.FUZZ_FACTOR ?? 1) };

/** A copy without the secret, and without keys whose value is undefined, as those count as missing. */
function cleaned(value) {
  if (Array.isArray(value)) return Array.from(value, cleaned);
  if (value instanceof Set) return new Set(Array.from(value, cleaned));
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, cleaned(item)]));
  if (value?.constructor !== Object) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined && item !== SECRET);
  return Object.fromEntries(entries.map(([key, item]) => [key, cleaned(item)]));
}

/** Runs `check` on generated validators, each with several values that it accepts. */
function forValidators(
  library,
  plain: boolean,
  check: (validator, accepted: [given: unknown, output: unknown][]) => void,
) {
  const cases = specs(library, plain).chain((spec) =>
    fc.tuple(fc.constant(spec), fc.array(values(spec, !plain), { minLength: 6, maxLength: 6 })),
  );
  const property = fc.property(cases, ([spec, candidates]) => {
    let validator;
    let oracle;
    try {
      validator = build(library, spec);
      // In a union, ArkType would keep the fields of a branch that does not match.
      oracle = (!plain && validator.onDeepUndeclaredKey?.("delete")) || validator;
    } catch {
      // ArkType refuses some unions of transforms.
      fc.pre(false);
    }
    const withOutput = (given) => {
      try {
        const result = oracle["~standard"].validate(cleaned(given));
        return result.issues ? [] : [[given, result.value]];
      } catch {
        // ArkType 2 throws on some values that do not fit.
        return [];
      }
    };
    check(validator, candidates.flatMap(withOutput));
  });
  fc.assert(property, { ...RUNS, endOnFailure: true });
}

/** The payload, or `undefined` if the value is refused as it should be. */
function tryToEncode(schema, value) {
  try {
    return schema.encode(value);
  } catch (error) {
    expect(error).toMatchObject({ code: "INVALID_VALUE" });
    expect(error.message).not.toMatch(/Cannot read|is not a function/);
    return undefined;
  }
}

const libraries = Object.entries(LIBRARIES);

test.for(libraries)(
  "with %s, every ordinary value is sent without its undeclared fields, and comes back",
  ([, library]) => {
    let checked = 0;
    forValidators(library, true, (validator, accepted) => {
      const schema = standardSchema(validator);
      expect(describeSchema(infoOf(schema)).kind).toBe("record");
      // Another parser's word that the definition is Avro. It knows ASCII names only.
      avsc.Type.forSchema(JSON.parse(String(infoOf(schema).definition).replaceAll("é", "e")), { wrapUnions: true });
      for (const [given, output] of accepted) {
        const payload = schema.encode(given) as string;
        expect(payload).not.toContain(SECRET);
        expect(cleaned(decodeBytes(schema, payload))).toStrictEqual(cleaned(output));
        checked++;
      }
    });
    expect(checked).toBeGreaterThan(RUNS.numRuns * 5);
  },
);

test.for(libraries)("with %s, any value is refused or comes back the same", ([, library]) => {
  const count = { read: 0, refused: 0 };
  forValidators(library, false, (validator, accepted) => {
    const schema = standardSchema(validator);
    for (const [given, output] of accepted) {
      const payload = tryToEncode(schema, given);
      count[payload === undefined ? "refused" : "read"]++;
      if (payload === undefined) continue;
      expect(payload).not.toContain(SECRET);
      expect(cleaned(decodeBytes(schema, payload))).toStrictEqual(cleaned(output));
    }
  });
  expect(count.refused).toBeGreaterThan(5);
  expect(count.read).toBeGreaterThan(count.refused * 5);
});

test.for(libraries)("with %s, jsonSchema stores nothing that it cannot read", ([, library]) => {
  let read = 0;
  forValidators(library, false, (validator, accepted) => {
    const { definition } = infoOf(standardSchema(validator));
    for (const schema of [jsonSchema({ validator }), jsonSchema({ validator, definition: String(definition) })]) {
      for (const [given] of accepted) {
        const payload = tryToEncode(schema, given);
        if (payload === undefined) continue;
        expect(decodeBytes(schema, payload)).toBeTypeOf("object");
        read++;
      }
    }
  });
  expect(read).toBeGreaterThan(RUNS.numRuns * 3);
});
