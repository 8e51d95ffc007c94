import type { StandardSchemaV1 } from "@standard-schema/spec";
import { branchOf, type Describe, fillWith } from "./describe.ts";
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

/** The members of all of Valibot's schemas and actions together. A real node has only the members of its own type. */
export interface ValibotNode extends StandardSchemaV1 {
  readonly kind: string;
  readonly type: string;
  readonly pipe?: readonly ValibotNode[];
  readonly literal: unknown;
  readonly options: readonly ValibotNode[];
  readonly class: { readonly name: string };
  readonly entries: Readonly<Record<string, ValibotNode>>;
  readonly item: ValibotNode;
  readonly items: readonly ValibotNode[];
  readonly rest?: ValibotNode;
  readonly key: ValibotNode;
  readonly value: ValibotNode;
  readonly wrapped: ValibotNode;
  readonly getter: (input?: unknown) => ValibotNode;
  readonly async: boolean;
  readonly default?: unknown;
  readonly fallback?: unknown;
}

const OPTIONAL = ["optional", "exact_optional", "nullish"];
/** Transformations that leave the value as it is. */
const TYPE_ONLY = ["brand", "flavor", "readonly"];

export function valibotForm(node: ValibotNode, describe: Describe<ValibotNode>): Form {
  if (node.pipe) return pipeForm(node, describe);
  const rest = (): Form | undefined => (node.type.startsWith("loose_") ? ANY : node.rest && describe(node.rest));
  switch (node.type) {
    case "string":
    case "boolean":
    case "bigint":
    case "date":
      return { kind: node.type };
    case "number":
    case "nan":
      return { kind: "double" };
    case "any":
    case "unknown":
    case "custom":
      return ANY;
    case "instance":
      return instanceOf(node.class);
    case "never":
      return NEVER;
    case "null":
      return literalsOf([null]);
    case "undefined":
    case "void":
      return literalsOf([undefined]);
    case "literal":
      return literalsOf([node.literal]);
    case "picklist":
    case "enum":
      return literalsOf(node.options);
    case "array":
      return listOf(describe(node.item));
    case "tuple":
    case "strict_tuple":
    case "loose_tuple":
    case "tuple_with_rest":
      return listOf(
        rest(),
        node.items.map((item) => describe(item)),
      );
    case "set":
      return setOf(describe(node.value));
    case "map":
      return mapOf(describe(node.key), describe(node.value));
    case "record":
      return objectOf([], [{ form: describe(node.value) }]);
    case "object":
    case "strict_object":
    case "loose_object":
    case "object_with_rest": {
      const fields = Object.entries(node.entries).map(([name, entry]) => fieldOf(name, entry, describe));
      const form = rest();
      return objectOf(fields, form ? [{ form }] : [], node.type === "strict_object");
    }
    case "union":
    case "variant":
      return unionOf(node.options.map((option) => branchOf(option, describe)));
    case "intersect":
      return node.options.map((option) => describe(option)).reduce(intersect, ANY);
    case "optional":
    case "exact_optional":
    case "undefinedable":
    case "nullable":
    case "nullish":
      return nullable(describe(node.wrapped), node.type.startsWith("null"), node.type !== "nullable");
    case "non_optional":
    case "non_nullable":
    case "non_nullish":
      return without(describe(node.wrapped), {
        null: node.type !== "non_optional",
        undefined: node.type !== "non_nullable",
      });
    case "lazy":
      if (node.async || node.getter.length > 0)
        throw new Error("a lazy schema must be known without a value or a wait");
      return describe(node.getter());
    default:
      throw unsupported(`Valibot's ${node.type}`);
  }
}

function pipeForm(node: ValibotNode, describe: Describe<ValibotNode>): Form {
  const flatten = (stage: ValibotNode): ValibotNode[] => stage.pipe?.flatMap(flatten) ?? [stage];
  const stages = flatten(node);
  const form = chainOf(
    stages.filter(({ kind }) => kind === "schema"),
    describe,
  );
  // After a transformation, a check says nothing about the input.
  const decisive = stages.find(({ kind, type }) =>
    kind === "transformation" ? !TYPE_ONLY.includes(type) : type === "integer" || type === "safe_integer",
  );
  return form.kind === "double" && decisive?.kind === "validation" ? { kind: "long" } : form;
}

function fieldOf(name: string, entry: ValibotNode, describe: Describe<ValibotNode>): [string, Field] {
  const optional = OPTIONAL.includes(entry.type);
  const fill = optional && entry.default !== undefined ? fillWith(entry.default) : undefined;
  return [name, { form: describe(entry, name), optional: optional || entry.fallback !== undefined, fill }];
}
