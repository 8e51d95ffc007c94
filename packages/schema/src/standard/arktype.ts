import { type Describe, fillWith } from "./describe.ts";
import {
  ANY,
  chainOf,
  type Field,
  type Form,
  instanceOf,
  listOf,
  literalsOf,
  objectOf,
  unionOf,
  unsupported,
} from "./form.ts";

/** A node of ArkType 2 or 3. A type is the root node of its own tree. */
export interface ArkNode {
  readonly kind: string;
  readonly inner: Inner;
  /** What an alias stands for. */
  readonly resolution: ArkNode;
  /** The named fields of a structure. ArkType 3 also has them in the order of their declaration. */
  readonly props: readonly ArkNode[];
  readonly inOrder?: readonly ArkNode[];
  allows(value: unknown): boolean;
}

/** The members of all kinds of node together. A real node has only the members of its own kind. */
interface Inner {
  readonly unit: unknown;
  readonly domain?: ArkNode | string;
  readonly proto?: ArkNode | { readonly name: string };
  readonly divisor?: { readonly rule: number };
  readonly branches: readonly ArkNode[];
  readonly in?: ArkNode;
  readonly morphs: readonly object[];
  readonly structure?: ArkNode;
  readonly sequence?: ArkNode;
  readonly index?: readonly ArkNode[];
  readonly undeclared?: string;
  readonly signature: ArkNode;
  readonly key: string | symbol;
  readonly value: ArkNode;
  readonly default?: unknown;
  readonly prefix?: readonly ArkNode[];
  readonly defaultables?: readonly (readonly [ArkNode, unknown])[];
  readonly optionals?: readonly ArkNode[];
  readonly variadic?: ArkNode;
  readonly postfix?: readonly ArkNode[];
}

export function arkTypeForm(node: ArkNode, describe: Describe<ArkNode>): Form {
  const { inner } = node;
  switch (node.kind) {
    case "unit":
      return literalsOf([inner.unit]);
    case "domain":
      if (inner.domain === "string" || inner.domain === "bigint") return { kind: inner.domain };
      if (inner.domain === "symbol") throw unsupported("a symbol");
      return inner.domain === "number" ? { kind: "double" } : ANY;
    case "proto":
      return instanceOf(inner.proto as { readonly name: string });
    case "union":
      return unionOf(
        inner.branches.map((branch) => ({ form: describe(branch), accepts: (value) => branch.allows(value) })),
        true,
      );
    case "alias":
      return describe(node.resolution);
    case "morph":
      // ArkType 2 has the input type in `in`, and ArkType 3 has it as the first of the morphs.
      return chainOf([...(inner.in ? [inner.in] : []), ...inner.morphs], (stage) =>
        "inner" in stage ? describe(stage as ArkNode) : ANY,
      );
    case "intersection": {
      const basis = (inner.proto ?? inner.domain) as ArkNode | undefined;
      const form = basis ? describe(basis) : ANY;
      if (form.kind === "double" && Number.isInteger(inner.divisor?.rule)) return { kind: "long" };
      const sequence = inner.structure?.inner.sequence;
      if (sequence) return listForm(sequence.inner, describe);
      return inner.structure && form.kind === "any" ? objectForm(inner.structure, describe) : form;
    }
    default:
      throw unsupported(`ArkType's ${node.kind}`);
  }
}

function listForm(sequence: Inner, describe: Describe<ArkNode>): Form {
  const { prefix = [], defaultables = [], optionals = [], variadic, postfix } = sequence;
  if (postfix) throw new Error("a tuple cannot have elements after its variadic one");
  const first = [...prefix, ...defaultables.map(([item]) => item), ...optionals];
  return listOf(
    variadic && describe(variadic),
    first.map((item) => describe(item)),
  );
}

function objectForm({ props, inOrder = props, inner }: ArkNode, describe: Describe<ArkNode>): Form {
  const fields = inOrder.map(({ kind, inner: { key, value, default: given } }): [string, Field] => {
    if (typeof key === "symbol") throw unsupported("a symbol as a key");
    const fill = given === undefined ? undefined : fillWith(given);
    return [key, { form: describe(value, key), optional: kind === "optional", fill }];
  });
  const rest = (inner.index ?? []).map(({ inner: { signature, value } }) => ({
    form: describe(value),
    takesKey: (key: string) => signature.allows(key),
  }));
  return objectOf(fields, rest, inner.undeclared === "reject");
}
