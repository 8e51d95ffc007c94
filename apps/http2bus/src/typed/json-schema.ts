import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { GenericSchema } from "valibot";

/** JSON Schema 2020-12, with the keywords that the gateway reads. */
export interface JsonSchema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, JsonSchema>>;
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly required?: readonly string[];
  readonly items?: JsonSchema | boolean;
  readonly prefixItems?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly allOf?: readonly JsonSchema[];
  readonly not?: JsonSchema;
  readonly [keyword: string]: unknown;
}

const target = "draft-2020-12";
const NO_JSON = { not: {} };

/** How a typed service represents the types that JSON lacks. */
const SPELLINGS = new Map<unknown, JsonSchema>([
  ["date", { type: "string", format: "date-time" }],
  ["bigint", { type: "string", pattern: "^-?\\d+$" }],
  ["void", NO_JSON],
  ["undefined", NO_JSON],
]);

interface ZodOverride {
  readonly zodSchema: { readonly _zod: { readonly def: { readonly type: string } } };
  readonly jsonSchema: object;
}

interface ArkTypeFallback {
  readonly code: string;
  readonly base: object;
  readonly domain?: string;
  readonly unit?: unknown;
}

/** Without these options, each library throws when it meets a Date, a bigint or a custom check. */
const LIBRARY_OPTIONS: Readonly<Record<string, Record<string, unknown>>> = {
  zod: {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }: ZodOverride) =>
      Object.assign(jsonSchema, SPELLINGS.get(zodSchema._zod.def.type)),
  },
  arktype: {
    fallback: {
      default: ({ code, base, domain, unit }: ArkTypeFallback) => ({
        ...base,
        ...SPELLINGS.get(code === "unit" ? typeof unit : (domain ?? code)),
      }),
    },
  },
};

/** The JSON Schema of a validator's input, which is the form that is sent. Throws if its library cannot make one. */
export async function jsonSchemaOf(validator: StandardSchemaV1): Promise<JsonSchema> {
  const standard: StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props> = validator["~standard"];
  if (standard.vendor === "valibot" && "kind" in validator) {
    const { toJsonSchema } = await import("@valibot/to-json-schema");
    return toJsonSchema(validator as unknown as GenericSchema, {
      target,
      typeMode: "input",
      errorMode: "ignore",
      overrideSchema: ({ valibotSchema }) => structuredClone(SPELLINGS.get(valibotSchema.type)) as object | undefined,
    }) as JsonSchema;
  }
  if (standard.jsonSchema === undefined)
    throw new Error(`this version of ${standard.vendor} has no Standard JSON Schema`);
  return standard.jsonSchema.input({ target, libraryOptions: LIBRARY_OPTIONS[standard.vendor] });
}

/** Whether the schema accepts only `undefined`. */
export function isVoid({ not }: JsonSchema): boolean {
  return not !== undefined && Object.keys(not).length === 0;
}

/** Follows a reference within `root`. */
export function resolve(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const { $ref } = schema;
  if ($ref === undefined) return schema;
  return $ref === "#" ? root : (root.$defs?.[$ref.slice("#/$defs/".length)] ?? {});
}

/** The schema, or the members of its unions and intersections. */
export function branchesOf(schema: JsonSchema, root: JsonSchema, seen: Set<JsonSchema> = new Set()): JsonSchema[] {
  if (seen.has(schema)) return [];
  seen.add(schema);
  if (schema.$ref !== undefined) return branchesOf(resolve(schema, root), root, seen);
  const members = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((list) => list ?? []);
  return members.length === 0 ? [schema] : members.flatMap((member) => branchesOf(member, root, seen));
}

/** The JSON types that a schema names. The set is empty if the schema accepts any value. */
export function typesOf(schema: JsonSchema, root: JsonSchema): Set<string> {
  return new Set(
    branchesOf(schema, root).flatMap((branch) => {
      const values = "const" in branch ? [branch.const] : (branch.enum ?? []);
      return [branch.type ?? [], values.map((value) => (value === null ? "null" : typeof value))].flat();
    }),
  );
}

/** The fields that any branch of an object's schema declares. */
export function fieldsOf(schema: JsonSchema, root: JsonSchema): Map<string, JsonSchema> {
  const fields = new Map<string, JsonSchema>();
  for (const [name, field] of branchesOf(schema, root).flatMap(({ properties = {} }) => Object.entries(properties))) {
    const other = fields.get(name);
    fields.set(name, other === undefined ? field : { anyOf: [other, field] });
  }
  return fields;
}

/** Whether an object's schema requires this field. */
export function requires(schema: JsonSchema, root: JsonSchema, name: string): boolean {
  const { required, allOf, anyOf, oneOf = anyOf } = resolve(schema, root);
  const inMember = (member: JsonSchema): boolean => requires(member, root, name);
  return Boolean(required?.includes(name) || allOf?.some(inMember) || oneOf?.every(inMember));
}

/** An object's schema without the named fields. */
export function withoutFields(schema: JsonSchema, root: JsonSchema, names: readonly string[]): JsonSchema {
  const { properties, required, anyOf, oneOf, allOf, ...rest } = resolve(schema, root);
  const each = (members: readonly JsonSchema[]): JsonSchema[] => members.map((one) => withoutFields(one, root, names));
  // `oneOf` becomes `anyOf`: once the field that told the branches apart is removed, several of them may match.
  const alternatives = anyOf ?? oneOf;
  return {
    ...rest,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).filter(([key]) => !names.includes(key))),
    }),
    ...(required && { required: required.filter((key) => !names.includes(key)) }),
    ...(alternatives && { anyOf: each(alternatives) }),
    ...(allOf && { allOf: each(allOf) }),
  };
}
