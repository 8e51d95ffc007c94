import type { Logger } from "@pulsekit/contracts";
import { nearNames } from "./near-names.ts";

/** Names can come from data, so each log remembers only this many warnings, and gives no more after them. */
const MAX_WARNINGS = 1000;

// A call in a loop must not flood the log, so each logger, and the process, hears each warning once.
const heard = new WeakMap<object, Set<string>>();

/** Every option of a call, as an object, so that the compiler notices one that is left out. */
export type OptionNames<Options> = Readonly<Record<Options extends unknown ? keyof Options : never, true>>;

/** Where a warning goes, and what it can say about names that are near no option. */
export interface WarningRules {
  /** Default: `process.emitWarning`. */
  readonly logger?: Logger | undefined;
  /** A sentence for each name that people often try, such as `{ token: "It belongs under auth" }`. */
  readonly hints?: Readonly<Record<string, string>> | undefined;
}

/**
 * Warns once of each option that `owner` does not have, and never throws. It is for calls that have always passed over
 * such options, and costs one lookup for each option given.
 */
export function warnOfUnknownOptions<Options extends object>(
  owner: string,
  options: Options | null | undefined,
  known: NoInfer<OptionNames<Options>>,
  rules?: WarningRules,
): void {
  if (options === undefined || options === null) return;
  if (typeof options !== "object" || Array.isArray(options) || options instanceof AbortSignal) {
    const example = Object.keys(known).join(", ");
    warnOnce(`${owner} takes its options as an object, and ignores anything else. Write { ${example} }`, rules?.logger);
    return;
  }
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(known, name) && options[name as keyof Options] !== undefined)
      warnOfUnknownOption(owner, name, Object.keys(known), rules);
  }
}

export function warnOfUnknownOption(owner: string, name: string, known: readonly string[], rules?: WarningRules): void {
  const problem = `${owner} has no option ${JSON.stringify(name)}, and ignores it`;
  warnOnce(problem, rules?.logger, () => adviceOn(name, known, rules) ?? listOptions(known));
}

/** What the user probably meant by `name`, as a sentence, if that can be told. */
export function adviceOn(name: string, known: readonly string[], rules?: WarningRules): string | undefined {
  if (rules?.hints && Object.hasOwn(rules.hints, name)) return rules.hints[name];
  const near = nearNames(name, known);
  return near.length === 0 ? undefined : `Did you mean ${near.map((each) => `"${each}"`).join(" or ")}?`;
}

export function listOptions(known: readonly string[]): string {
  return `The options are: ${known.toSorted().join(", ")}`;
}

/** `problem` must not quote a value, which may be a secret. */
export function warnOnce(problem: string, logger: Logger | undefined, advise?: () => string): void {
  const log = typeof logger?.warn === "function" ? logger : undefined;
  const problems = heard.get(log ?? process) ?? new Set();
  if (problems.has(problem) || problems.size >= MAX_WARNINGS) return;
  heard.set(log ?? process, problems.add(problem));
  const message = advise ? `${problem}. ${advise()}` : problem;
  if (log) log.warn({ code: "IGNORED_OPTION" }, message);
  else process.emitWarning(message, { type: "PulsekitWarning", code: "IGNORED_OPTION" });
}
