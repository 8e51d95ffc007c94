import type { Logger } from "@pulsekit/contracts";
import { nearNames, withNearName } from "./near-names.ts";
import { warnOnce } from "./warn-once.ts";

/** Every option of a call, as an object, so that the compiler notices one that is left out. */
export type OptionNames<Options> = Readonly<Record<Options extends unknown ? keyof Options : never, true>>;

/** Where a warning goes, and the hints that it can give for particular unknown names. */
export interface WarningRules {
  /** Default: `process.emitWarning`. */
  readonly logger?: Logger | undefined;
  /** A sentence for each name that people often try, such as `{ token: "It belongs under auth" }`. */
  readonly hints?: Readonly<Record<string, string>> | undefined;
}

/**
 * Warns once of each option that `owner` does not have, and never throws. It is for calls where an error would break
 * existing programs. It costs one lookup for each option given.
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
  for (const name in options) {
    if (isUnknown(name, options, known)) warnOfUnknownOption(owner, name, Object.keys(known), rules);
  }
}

/**
 * Throws the error that `refusal` makes, for the first option that is not a key of `known`. `advice` lists the known
 * options.
 */
export function refuseUnknownOptions(
  options: object,
  known: object,
  refusal: (name: string, advice: string) => Error,
): void {
  for (const name in options) {
    if (!isUnknown(name, options, known)) continue;
    const names = Object.keys(known);
    throw refusal(name, withNearName(listOptions(names), name, names));
  }
}

function isUnknown(name: string, options: object, known: object): boolean {
  if (Object.hasOwn(known, name) || !Object.hasOwn(options, name)) return false;
  const value: unknown = Reflect.get(options, name);
  return value !== undefined && value !== null;
}

export function warnOfUnknownOption(owner: string, name: string, known: readonly string[], rules?: WarningRules): void {
  warnOnce(`${owner} has no option ${JSON.stringify(name)}, and ignores it`, rules?.logger, (problem) => {
    if (rules?.hints && Object.hasOwn(rules.hints, name)) return `${problem}. ${rules.hints[name]}`;
    return nearNames(name, known).length > 0 ? withNearName(problem, name, known) : `${problem}. ${listOptions(known)}`;
  });
}

export function listOptions(known: readonly string[]): string {
  return `The options are: ${known.toSorted().join(", ")}`;
}
