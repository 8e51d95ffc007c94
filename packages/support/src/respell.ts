import { andThen, type MaybeAsync } from "./maybe-async.ts";
import { pathOfIssue, type ValidatorIssue } from "./plain-issues.ts";

// A validator that stops at its first issue needs one run for each value that has to change.
const MAX_RUNS = 20;

type Result<Issue> = { readonly value: unknown; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/**
 * The rules for respelling: replacing a parsed JSON value with another value that has the same JSON, such as a Date.
 */
export interface Respelling<Issue> {
  /** Replaces `parent[key]` with the other value that has the same JSON. Returns whether there is such a value. */
  respell(parent: object, key: string): boolean;
  /** The paths to try changing for an issue. Default: the issue's own path. */
  pathsIn?(issue: Issue): readonly (readonly string[])[];
  /**
   * Chooses the issue to report for a value that was changed and is still refused. Default: the issue before the
   * change.
   */
  blame?(before: Issue, after: Issue): Issue;
}

/**
 * In JSON, a Date looks the same as a string, so a validator may refuse a value that was valid when it was sent. Given
 * the `issues` that a Standard Schema found in `root.json`, this changes the refused parts in place and validates
 * again. It repeats until the value passes or nothing is left to change.
 */
export function validateRespelled<Issue extends ValidatorIssue>(
  validator: { validate(value: unknown): MaybeAsync<Result<Issue>> },
  root: { json: unknown },
  issues: readonly Issue[],
  rules: Respelling<Issue>,
): MaybeAsync<Result<Issue>> {
  /** For each place that was changed, the issue that led to the change. */
  const causes = new Map<string, Issue>();
  const change = (path: readonly string[], issue: Issue): void => {
    const place = JSON.stringify(path);
    if (causes.has(place)) return;
    const parent = ["json", ...path].slice(0, -1).reduce<unknown>(partOf, root);
    if (typeof parent === "object" && parent !== null && rules.respell(parent, path.at(-1) ?? "json"))
      causes.set(place, issue);
  };
  const blame = (issue: Issue): Issue => {
    const cause = causes.get(JSON.stringify(pathOfIssue(issue)));
    return cause === undefined ? issue : (rules.blame?.(cause, issue) ?? cause);
  };
  const retry = (refused: readonly Issue[], runs: number): MaybeAsync<Result<Issue>> => {
    const before = causes.size;
    for (const issue of runs < MAX_RUNS ? refused : [])
      for (const path of rules.pathsIn?.(issue) ?? [pathOfIssue(issue)]) change(path, issue);
    if (causes.size === before) return { issues: [...new Set(Array.from(refused, blame))] };
    return andThen(validator.validate(root.json), (result) =>
      result.issues ? retry(result.issues, runs + 1) : result,
    );
  };
  return retry(issues, 1);
}

/** An object's own member, and never one of its prototype. */
export function partOf(parent: unknown, key: string): unknown {
  return typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;
}
