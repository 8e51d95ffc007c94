import { describeError, isPromise, isPulsekitError } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { invalidSchema } from "../errors.ts";
import type { Branch, Form } from "./form.ts";

/** Gives the form of a part of a validator. `key` is the part's name in its object. */
export type Describe<Node> = (node: Node, key?: string) => Form;

/** The adapter for one library. It returns the form of a validator, and calls `describe` for the validator's parts. */
export type Adapter<Node> = (node: Node, describe: Describe<Node>) => Form;

const MAX_DEPTH = 500;

/**
 * Works out a validator's form. A recursive validator becomes a cycle. Throws `INVALID_SCHEMA` with the path of the
 * fault.
 */
export function describeValidator<Node>(root: Node, adapter: Adapter<Node>): Form {
  const forms = new Map<Node, Form>();
  const path: (string | undefined)[] = [];

  const describe: Describe<Node> = (node, key) => {
    const known = forms.get(node);
    if (known) return known;
    if (path.push(key) > MAX_DEPTH) {
      throw invalidSchema("the validator has no end; a recursive one must refer to itself, and not make a new copy");
    }
    try {
      forms.set(node, { kind: "lazy", get: () => form });
      const form: Form = adapter(node, describe);
      forms.set(node, form);
      return form;
    } catch (error) {
      if (isPulsekitError(error)) throw error;
      const place = ["value", ...path.filter((step) => step !== undefined)].join(".");
      throw invalidSchema(`${place}: ${describeError(error)}`, error);
    } finally {
      path.pop();
    }
  };
  return describe(root);
}

/** The branch of a union whose options are validators of their own. */
export function branchOf<Node extends StandardSchemaV1>(node: Node, describe: Describe<Node>): Branch {
  return {
    form: describe(node),
    accepts(value) {
      const result = validateNow(node, value);
      if (!result) throw new Error("the branches of a union look alike, and an asynchronous check cannot choose one");
      return !result.issues;
    },
  };
}

/** The validator's result, or `undefined` if it is asynchronous. */
export function validateNow(node: StandardSchemaV1, value: unknown): StandardSchemaV1.Result<unknown> | undefined {
  const result = node["~standard"].validate(value);
  if (!isPromise(result)) return result;
  result.catch(noop);
  return undefined;
}

/** A default, which the libraries take as a value or as a function that makes one. */
export function fillWith(given: unknown): () => unknown {
  return () => {
    const value: unknown = typeof given === "function" ? Reflect.apply(given, undefined, []) : given;
    if (!isPromise(value)) return value;
    value.catch(noop);
    return undefined;
  };
}
