// Checks of one value, for arguments and for the calls that run once for each message.
import { type Logger, PulsekitError } from "@pulsekit/contracts";
import { MAX_DELAY_MS } from "./clock.ts";
import { warnOnce } from "./warn-once.ts";

/** Describes a value by its type, for an error. It never quotes the value, which may be a secret. */
export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (typeof value === "object") return Array.isArray(value) ? "an array" : "an object";
  return `a ${typeof value}`;
}

export function isIntegerIn(value: unknown, min: number, max: number): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

/** Returns `value`, or throws `INVALID_OPTION`. `error` makes the package's own class of error. */
export function checkInteger(
  name: string,
  value: number,
  min: number,
  max: number = MAX_DELAY_MS,
  error: (message: string) => Error = invalidOption,
): number {
  if (isIntegerIn(value, min, max)) return value;
  const given = typeof value === "number" ? value : kindOf(value);
  throw error(`${name} must be a whole number from ${min} to ${max}, not ${given}`);
}

function invalidOption(message: string): Error {
  return new PulsekitError("INVALID_OPTION", message);
}

/**
 * Reads a choice without throwing, for an option where an error would break existing programs. Letter case does not
 * matter. Any other value gives `fallback`, with a warning.
 */
export function looseChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
  fallback: Choice,
  logger?: Logger,
): Choice {
  if (value === undefined || value === null) return fallback;
  const choice = choices.find((each) => each.toLowerCase() === wordIn(value));
  if (choice !== undefined) return choice;
  const expected = choices.map((each) => `"${each}"`).join(" or ");
  warnOnce(`${name} must be ${expected}. The value given is taken for "${fallback}"`, logger);
  return fallback;
}

/**
 * Reads a boolean without throwing, for an option where an error would break existing programs. The strings "true" and
 * "false", as from an environment variable, count as those booleans. `undefined` gives `fallback`. Any other value is
 * judged by its truthiness, with a warning.
 */
export function looseBoolean(name: string, value: unknown, fallback: boolean, logger?: Logger): boolean {
  if (typeof value === "boolean") return value;
  if (value === undefined) return fallback;
  const word = wordIn(value);
  if (word === "true" || word === "false") return word === "true";
  warnOnce(`${name} must be true or false. The value given is taken for ${Boolean(value)}`, logger);
  return Boolean(value);
}

function wordIn(value: unknown): string | undefined {
  return typeof value === "string" ? value.trim().toLowerCase() : undefined;
}
