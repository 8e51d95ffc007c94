const MAX_ISSUES = 20;
const MAX_MESSAGE_LENGTH = 300;

/** What a Standard Schema says of a value that it refuses. */
export interface ValidatorIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** A validator's issue, as JSON. */
export interface PlainIssue {
  readonly path: readonly string[];
  readonly message: string;
}

/**
 * The first 20 issues, with only their path and message. Some validators put whole inputs and schemas into an issue.
 */
export function plainIssues(issues: readonly ValidatorIssue[]): PlainIssue[] {
  // ArkType's lists are subclasses of Array, which `slice` and `map` would keep.
  return Array.from(issues)
    .slice(0, MAX_ISSUES)
    .map((issue) => ({ path: pathOfIssue(issue), message: issue.message.slice(0, MAX_MESSAGE_LENGTH) }));
}

/** The keys that lead to the refused part. */
export function pathOfIssue({ path = [] }: ValidatorIssue): string[] {
  return Array.from(path, (step) => String(typeof step === "object" && step !== null ? step.key : step));
}
