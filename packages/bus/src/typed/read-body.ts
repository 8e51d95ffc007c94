import {
  andThen,
  dateFromText,
  hideSecrets,
  isSecretName,
  type MaybeAsync,
  type PlainIssue,
  partOf,
  pathOfIssue,
  plainIssues,
  validateRespelled,
} from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";

const NOT_SHOWN = "refused, for a reason that is not shown, since it may quote a secret";
const DIGITS = /^-?\d{1,1000}$/;
const TYPE_CODES = new Set<unknown>([
  "invalid_type",
  "invalid_union",
  "invalid_value",
  "domain",
  "proto",
  "union",
  "unit",
]);

/**
 * An issue, with the extra members that Zod, Valibot and ArkType add. They only improve how a body is read, so other
 * libraries work without them.
 */
interface Issue extends StandardSchemaV1.Issue {
  readonly code?: unknown;
  readonly kind?: unknown;
  readonly errors?: unknown;
  readonly issues?: unknown;
}

export interface Refusal {
  readonly issues: readonly PlainIssue[];
}

/** A validator's output, with the input that gave it. */
export interface Reading {
  readonly value: unknown;
  readonly input: unknown;
  readonly issues?: undefined;
}

/**
 * Validates a body that arrived as JSON. If the validator refuses a string that represents a Date or a bigint, the
 * string is converted and the validator runs again. This works with any library. `body` itself is not changed.
 */
export function readBody(schema: StandardSchemaV1, body: unknown): MaybeAsync<Reading | Refusal> {
  return andThen(
    schema["~standard"].validate(body),
    (result): MaybeAsync<Reading | Refusal> =>
      result.issues ? readRespelled(schema, body, result.issues) : { value: result.value, input: body },
  );
}

function readRespelled(
  schema: StandardSchemaV1,
  body: unknown,
  issues: readonly Issue[],
): MaybeAsync<Reading | Refusal> {
  const root = { json: structuredClone(body) };
  const respelled = validateRespelled<Issue>(schema["~standard"], root, issues, {
    respell: (parent, key) => respell(parent, key, parent === root),
    pathsIn,
    // If our conversion did not help, report the issue with the value that the sender sent. If it fixed the type,
    // report the new issue, such as a Date that is too early.
    blame: (before, after) => (isAboutType(before) && !isAboutType(after) ? after : before),
  });
  return andThen(respelled, (result): Reading | Refusal =>
    result.issues ? { issues: plainIssues(result.issues) } : { value: result.value, input: root.json },
  );
}

/** Replaces a part with the value of another type that has the same JSON. Returns whether there is such a value. */
function respell(parent: object, key: string, isWhole: boolean): boolean {
  const part = partOf(parent, key);
  // Node's MSB writes null when there is no body, and Java's MSB leaves out a body that is null.
  if (isWhole && part == null) return Reflect.set(parent, key, part === null ? undefined : null);
  if (typeof part !== "string") return false;
  const other = DIGITS.test(part) ? BigInt(part) : dateFromText(part);
  if (other !== undefined) Object.defineProperty(parent, key, { value: other });
  return other !== undefined;
}

/** The issue's own path, and for a union those of its branches' issues. */
function pathsIn(issue: Issue): (readonly string[])[] {
  const path = pathOfIssue(issue);
  const inner = [issue.errors, issue.issues].flatMap((list) => (Array.isArray(list) ? (list.flat() as Issue[]) : []));
  return [path, ...inner.flatMap(pathsIn).map((rest) => [...path, ...rest])];
}

function isAboutType({ code, kind }: Issue): boolean {
  return kind === "schema" || TYPE_CODES.has(code);
}

/**
 * Describes the issues in one line, for an error message. Secrets are hidden, because the message may be logged and
 * Valibot and ArkType quote the value that they refuse.
 */
export function describeIssues({ issues }: Refusal, root: string): string {
  return issues
    .slice(0, 5)
    .map(
      ({ path, message }) =>
        `${[root, ...path].join(".")}: ${path.some(isSecretName) ? NOT_SHOWN : hideSecrets(message)}`,
    )
    .join("; ");
}
