import {
  andThen,
  dateFromText,
  type MaybeAsync,
  orElse,
  partOf,
  pathOfIssue,
  validateRespelled,
} from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { invalidSchema } from "./errors.ts";
import { setField } from "./shape.ts";

type Issue = StandardSchemaV1.Issue;

const MAX_ISSUES = 5;

/**
 * Runs a Standard Schema validator. Each method returns the output or throws the issues. If the validator is
 * asynchronous, the method returns a promise.
 */
export class Validation {
  readonly #standard: StandardSchemaV1.Props;

  constructor(validator: StandardSchemaV1) {
    const standard = (validator as Partial<StandardSchemaV1> | null | undefined)?.["~standard"];
    if (typeof standard?.validate !== "function") {
      throw invalidSchema("the validator is not a Standard Schema; use one from Zod, Valibot, ArkType or the like");
    }
    this.#standard = standard;
  }

  run(value: unknown): unknown {
    return andThen(this.#standard.validate(value), outputOf);
  }

  /**
   * Validates parsed JSON, and may modify it. If the validator refuses a part whose JSON could also stand for another
   * type, such as the text of a Date, the part is converted and the validator runs again. With a definition, null and a
   * missing field can also stand for each other.
   */
  runOnJson(json: unknown, hasDefinition: boolean): unknown {
    return andThen(this.#standard.validate(json), (result) => {
      if (!result.issues) return result.value;
      const root = { json };
      const respelled = validateRespelled(this.#standard, root, result.issues, {
        respell: (parent, key) => respell(parent, key, parent === root, hasDefinition),
      });
      return andThen(respelled, outputOf);
    });
  }
}

/** Replaces a part with the value of another type that has the same JSON. Returns whether there is such a value. */
function respell(parent: object, key: string, isWhole: boolean, hasDefinition: boolean): boolean {
  const part = partOf(parent, key);
  if (part === null) return hasDefinition && !isWhole && !Array.isArray(parent) && Reflect.deleteProperty(parent, key);
  const other = part === undefined ? (hasDefinition ? null : undefined) : otherType(part);
  if (other !== undefined) setField(parent as Record<string, unknown>, key, other);
  return other !== undefined;
}

function otherType(part: unknown): unknown {
  if (typeof part === "string") return dateFromText(part);
  if (typeof part === "number") return Number.isSafeInteger(part) ? BigInt(part) : undefined;
  return typeof part === "bigint" && Number.isSafeInteger(Number(part)) ? Number(part) : undefined;
}

function outputOf(result: StandardSchemaV1.Result<unknown>): unknown {
  return result.issues ? fail(result.issues) : result.value;
}

function fail(issues: readonly Issue[]): never {
  const problems = Array.from(issues)
    .slice(0, MAX_ISSUES)
    .map((issue) => `${["value", ...pathOfIssue(issue)].join(".")}: ${issue.message}`);
  throw new Error(problems.join("; "), { cause: issues });
}

/** Runs `action`, and wraps what it throws or rejects with. */
export function failingAs<T>(wrap: (cause: unknown) => Error, action: () => MaybeAsync<T>): MaybeAsync<T> {
  return orElse(action, (error) => {
    throw wrap(error);
  });
}
