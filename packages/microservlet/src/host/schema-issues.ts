import { PulsekitError } from "@pulsekit/contracts";
import type { StandardSchemaV1 } from "@standard-schema/spec";

const MAX_ISSUES = 20;
const MAX_MESSAGE_LENGTH = 300;

export interface Issue {
  readonly path: readonly string[];
  readonly message: string;
}

/** Only the path and the message: some validators put whole inputs and schemas into their issues. */
export function plainIssues(issues: readonly StandardSchemaV1.Issue[]): Issue[] {
  return issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => ({
    path: path.map((step) => String(typeof step === "object" ? step.key : step)),
    message: message.slice(0, MAX_MESSAGE_LENGTH),
  }));
}

/** A microservlet's settings failed its `configSchema`. */
export class SettingsError extends PulsekitError<"INVALID_CONFIG"> {
  readonly issue: Issue;

  constructor(microservlet: string, [issue = { path: [], message: "it was refused" }]: readonly Issue[]) {
    super("INVALID_CONFIG", `Invalid ${["config", ...issue.path].join(".")} of ${microservlet}: ${issue.message}`);
    this.issue = issue;
  }
}
