import { withNearName } from "@pulsekit/support";
import { compatError, invalidOption } from "./errors.ts";

/** A `typeof` result, "array", a list of the allowed values, or "unchecked" where the reader has its own wording. */
type Rule = "string" | "number" | "boolean" | "function" | "object" | "array" | "unchecked" | readonly unknown[];

/** One rule for each option, so that the compiler notices a forgotten one. */
export type Rules<Config> = { readonly [Name in keyof Config]-?: Rule };

/** Throws for an option that would have no effect: pulsar-client passes over unknown names and wrong types. */
export function checkConfig<Config extends object>(what: string, config: Config, rules: Rules<Config>): void {
  if (typeof config !== "object" || config === null) throw invalidOption(`${what} must be an object`);
  for (const name in config) {
    const value = config[name];
    if (value === undefined || value === null) continue;
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules);
      const problem = `${what} has no option "${name}". Remove it, or use one of: ${known.join(", ")}`;
      throw compatError("UNSUPPORTED", withNearName(problem, name, known));
    }
    const rule: Rule = rules[name];
    if (!follows(value, rule)) throw invalidOption(`${what}.${name} must be ${describeRule(rule)}`);
  }
}

/** The keys of a table of choices, as a rule. */
export const oneOf: (choices: object) => readonly string[] = Object.keys;

/** For the limits where 0 or less asks for the default. */
export function positive(value: number | undefined): number | undefined {
  return value !== undefined && value >= 1 ? Math.trunc(value) : undefined;
}

export function nonNegative(value: number | undefined): number | undefined {
  return typeof value === "number" && value >= 0 ? Math.trunc(value) : undefined;
}

export function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

/** Values of any type become text, as in pulsar-client. This also takes what `getProperties()` gives. */
export function textProperties(properties: object | undefined): Record<string, string> | undefined {
  if (!properties) return undefined;
  return Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, String(value)]));
}

function follows(value: unknown, rule: Rule): boolean {
  if (typeof rule !== "string") return rule.includes(value);
  if (rule === "array") return Array.isArray(value);
  return rule === "unchecked" || (typeof value === rule && !Number.isNaN(value));
}

function describeRule(rule: Rule): string {
  return typeof rule === "string" ? `of type ${rule}` : `one of: ${rule.join(", ")}`;
}
