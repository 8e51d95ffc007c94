import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { branchOf, type Describe, fillWith, validateNow } from "./describe.ts";
import {
  ANY,
  chainOf,
  type Field,
  type Form,
  instanceOf,
  listOf,
  literalsOf,
  mapOf,
  NEVER,
  nullable,
  objectOf,
  setOf,
  unionOf,
  unsupported,
  without,
} from "./form.ts";
import { intersect } from "./intersect.ts";

/** A validator of Zod 4, Zod Mini or Zod 3. */
export interface ZodNode extends StandardSchemaV1 {
  readonly _zod?: {
    readonly def: Definition;
    readonly values?: ReadonlySet<unknown>;
    /** The validator that this one is a copy of, as after `refine` or `describe`. */
    readonly parent?: ZodNode;
    readonly bag: { readonly Class?: { readonly name: string } };
  };
  readonly _def: Zod3Definition;
}

/** The members of all of Zod 4's definitions together. A real definition has only the members of its own type. */
interface Definition {
  readonly type: string;
  readonly coerce?: boolean;
  readonly format?: string | undefined;
  readonly checks?: readonly { readonly _zod: { readonly def: { readonly format?: string } } }[];
  readonly values: Iterable<unknown>;
  readonly shape: Readonly<Record<string, ZodNode>>;
  readonly catchall?: ZodNode;
  readonly element: ZodNode;
  readonly items: readonly ZodNode[];
  readonly rest?: ZodNode | null;
  readonly keyType: ZodNode;
  readonly valueType: ZodNode;
  readonly mode?: string;
  readonly options: readonly ZodNode[];
  readonly left: ZodNode;
  readonly right: ZodNode;
  readonly innerType: ZodNode;
  readonly in: ZodNode;
  readonly out: ZodNode;
  readonly getter: () => ZodNode;
  readonly defaultValue: unknown;
  /** Zod 3 only: what happens to an object's undeclared keys, and whether a function sees the value first. */
  readonly unknownKeys?: string;
  readonly effect?: { readonly type: string };
}

interface Zod3Definition extends Omit<Definition, "type" | "shape" | "checks"> {
  readonly typeName: string;
  readonly type: ZodNode;
  readonly schema: ZodNode;
  readonly value: unknown;
  readonly shape?: () => Definition["shape"];
  readonly checks?: readonly { readonly kind: string }[];
}

const ZOD_3_TYPES: Readonly<Record<string, string>> = {
  nativeenum: "enum",
  discriminatedunion: "union",
  pipeline: "pipe",
  branded: "readonly",
  // Zod 3 validates a default, as Zod 4 does a prefault.
  default: "prefault",
};

function definitionOf(node: ZodNode): Definition {
  if (node._zod) return node._zod.def;
  const { typeName, shape, checks, ...old } = node._def;
  const name = typeName.slice("Zod".length).toLowerCase();
  return {
    ...old,
    type: ZOD_3_TYPES[name] ?? name,
    format: checks?.some(({ kind }) => kind === "int") ? "safeint" : undefined,
    values: name === "literal" ? [old.value] : Object.values(old.values ?? []),
    shape: shape?.() ?? {},
    element: old.type,
    innerType: old.innerType ?? old.schema ?? old.type,
  };
}

const COERCIONS = {
  string: String,
  boolean: Boolean,
  number: Number,
  bigint: (value: unknown) => BigInt(value as string),
  date: (value: unknown) => new Date(value as string),
};

export function zodForm(node: ZodNode, describe: Describe<ZodNode>): Form {
  const def = definitionOf(node);
  switch (def.type) {
    case "string":
    case "boolean":
    case "bigint":
    case "date":
    case "number":
      return {
        kind: def.type === "number" ? numberKind(def) : def.type,
        coerce: def.coerce ? COERCIONS[def.type] : undefined,
      };
    case "template_literal":
      return { kind: "string" };
    case "nan":
      return { kind: "double" };
    case "any":
    case "unknown":
    case "transform":
      return ANY;
    case "custom":
      return customForm(node);
    case "never":
      return NEVER;
    case "null":
      return literalsOf([null]);
    case "undefined":
    case "void":
      return literalsOf([undefined]);
    case "literal":
    case "enum":
      return literalsOf(node._zod?.values ?? def.values);
    case "array":
      return listOf(describe(def.element));
    case "tuple":
      return listOf(
        def.rest ? describe(def.rest) : undefined,
        def.items.map((item) => describe(item)),
      );
    case "set":
      return setOf(describe(def.valueType));
    case "map":
      return mapOf(describe(def.keyType), describe(def.valueType));
    case "record":
      return recordForm(def, describe);
    case "object":
      return objectForm(def, describe);
    case "union":
      return unionOf(def.options.map((option) => branchOf(option, describe)));
    case "intersection":
      return intersect(describe(def.left), describe(def.right));
    case "nullable":
      return nullable(describe(def.innerType), true, false);
    case "optional":
    case "default":
    case "prefault":
      return nullable(describe(def.innerType), false, true);
    case "nonoptional":
      return without(describe(def.innerType), { null: false, undefined: true });
    case "readonly":
    case "success":
    case "catch":
      return describe(def.innerType);
    case "effects":
      return chainOf(def.effect?.type === "preprocess" ? [undefined, def.innerType] : [def.innerType], (stage) =>
        stage ? describe(stage) : ANY,
      );
    case "pipe":
      return chainOf([def.in, def.out], describe);
    case "lazy":
      return describe(def.getter());
    default:
      throw unsupported(`Zod's ${def.type}`);
  }
}

function numberKind({ format, checks = [] }: Definition): "int" | "long" | "double" {
  const formats = [format, ...checks.map((check) => check._zod.def.format)];
  if (formats.includes("int32")) return "int";
  return formats.includes("safeint") || formats.includes("uint32") ? "long" : "double";
}

/** Only the validator that `z.instanceof` itself made knows its class. */
function customForm({ _zod: own }: ZodNode): Form {
  if (own?.bag.Class) return instanceOf(own.bag.Class);
  return own?.parent ? customForm(own.parent) : ANY;
}

function recordForm({ mode, keyType, valueType }: Definition, describe: Describe<ZodNode>): Form {
  const form = describe(valueType);
  if (mode !== "loose") return objectOf([], [{ form }]);
  const takes = (key: unknown): boolean => !validateNow(keyType, key)?.issues;
  const takesKey = (key: string): boolean => takes(key) || (/^-?\d+(\.\d+)?$/.test(key) && takes(Number(key)));
  return objectOf([], [{ form, takesKey }, { form: ANY }]);
}

function objectForm({ shape, catchall, unknownKeys }: Definition, describe: Describe<ZodNode>): Form {
  const fields = Object.entries(shape).map(([name, node]): [string, Field] => [
    name,
    { form: describe(node, name), optional: false, ...whenMissing(node) },
  ]);
  const rest = unknownKeys === "passthrough" ? ANY : catchall && describe(catchall);
  if (rest && rest !== NEVER) return objectOf(fields, [{ form: rest }]);
  return objectOf(fields, [], unknownKeys ? unknownKeys === "strict" : rest === NEVER);
}

/** How Zod treats a missing key, or `undefined` if the key is required. */
function whenMissing(node: ZodNode): Pick<Field, "optional" | "fill"> | undefined {
  const def = definitionOf(node);
  switch (def.type) {
    case "default":
      return { optional: true, fill: () => ifUnchanged(def.innerType, def.defaultValue) };
    case "prefault":
      return { optional: true, fill: () => fillWith(def.defaultValue)() };
    case "optional":
      // Only Zod 4 applies a default that lies inside an optional.
      return (node._zod && whenMissing(def.innerType)) ?? { optional: true };
    case "any":
    case "unknown":
      // Zod 4 wants the key, even if its value is undefined.
      return node._zod ? undefined : { optional: true };
    case "catch":
      return whenMissing(def.innerType) ?? { optional: true };
    case "nonoptional": {
      const inner = whenMissing(def.innerType);
      return inner?.fill && inner;
    }
    case "nullable":
    case "readonly":
    case "effects":
      return whenMissing(def.innerType);
    case "pipe":
      return whenMissing(definitionOf(def.in).type === "transform" ? def.out : def.in);
    case "lazy":
      return whenMissing(def.getter());
    case "union":
      return def.options.map(whenMissing).find((option) => option !== undefined);
    default:
      return undefined;
  }
}

/** Zod 4's default is an output that skips the validator, so it can be sent only if it also passes as an input. */
function ifUnchanged(node: ZodNode, value: unknown): unknown {
  try {
    const result = validateNow(node, value);
    return result && !result.issues && isDeepStrictEqual(result.value, value) ? value : undefined;
  } catch {
    return undefined;
  }
}
