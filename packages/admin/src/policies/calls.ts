import type { WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, warnOfUnknownOptions, withNearName } from "@pulsekit/support";
import { invalidOption, signalOf } from "../options.ts";
import type { Rest } from "../rest.ts";
import { requireShape } from "../shape.ts";
import { PolicyStore } from "./store.ts";
import { type Level, POLICIES, policyNamed, policyNames } from "./table.ts";
import type { CompletePolicy, PolicyName } from "./values.ts";

/** Options of a call that reads policies or permissions. */
export interface AppliedOptions extends WaitOptions {
  /** Returns the value in force, at whichever level it is set. Default false: only what is set at this level. */
  readonly applied?: boolean | undefined;
}

/**
 * Reads and changes policies. `owner` is the name of the namespace or topic. `Values` maps each policy's name to the
 * type of its value.
 */
export interface PolicyCalls<Values> {
  /** The names of the policies that can be set at this level. */
  readonly names: readonly (keyof Values & string)[];
  /**
   * The policy's value, or `undefined` if it is not set. With `applied`, `undefined` means that the broker's default
   * applies, and that the broker does not show its default to this role.
   */
  get<Name extends keyof Values>(
    owner: string,
    name: Name,
    options?: AppliedOptions,
  ): Promise<CompletePolicy<Values[Name]> | undefined>;
  /** Every policy for which `get` would return a value. */
  list(owner: string, options?: AppliedOptions): Promise<{ [Name in keyof Values]?: CompletePolicy<Values[Name]> }>;
  /** Replaces the whole value. On a topic, it resolves once the broker reports the new value. */
  set<Name extends keyof Values>(owner: string, name: Name, value: Values[Name], options?: WaitOptions): Promise<void>;
  /** Removes the policy from this level, so that the level above applies. It is not an error if it was not set. */
  remove(owner: string, name: keyof Values, options?: WaitOptions): Promise<void>;
}

export function readAppliedOptions(call: string, options: AppliedOptions = {}): WaitOptions & { applied: boolean } {
  warnOfUnknownOptions(call, options, { applied: true, signal: true });
  return { applied: looseBoolean(`${call}.applied`, options.applied, false), signal: options.signal };
}

export function policyCalls<Values>(rest: Rest, level: Level): PolicyCalls<Values> {
  const names = policyNames(level);
  const known = (name: PropertyKey): PolicyName => {
    const found = names.find((each) => each === name);
    if (found) return found;
    const problem = `A ${level.slice(0, -1)} has no policy ${JSON.stringify(name)}`;
    if (Object.hasOwn(POLICIES, name))
      throw invalidOption(`${problem}. Set it on a ${level === "topics" ? "namespace" : "topic"}`);
    const near = withNearName(problem, String(name), names);
    throw invalidOption(near === problem ? `${problem}. It has: ${names.join(", ")}` : near);
  };
  const reader = (call: string, owner: string, what: string, options: AppliedOptions | undefined) => {
    const { applied, signal } = readAppliedOptions(`${level}.policies.${call}`, options);
    const store = new PolicyStore(rest, level, owner, { action: `read the ${what} of ${owner}`, signal });
    return (name: PolicyName) => (applied ? store.applied(name) : store.own(name));
  };
  const writer = (call: string, owner: string, name: PolicyName, options: WaitOptions | undefined): PolicyStore => {
    const signal = signalOf(`${level}.policies.${call}`, options);
    return new PolicyStore(rest, level, owner, { action: `${call} the ${name} of ${owner}`, signal });
  };
  const calls = {
    names,
    get: async (owner: string, name: PropertyKey, options?: AppliedOptions) =>
      reader("get", owner, known(name), options)(known(name)),
    async list(owner: string, options?: AppliedOptions) {
      const read = reader("list", owner, "policies", options);
      const entries = await Promise.all(names.map(async (name) => [name, await read(name)]));
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown;
    },
    async set(owner: string, given: PropertyKey, value: unknown, options?: WaitOptions) {
      const name = known(given);
      const policy = policyNamed(name);
      requireShape(name, policy.shape, value);
      const problem = policy.problemOf?.(value);
      if (problem) throw invalidOption(`${name} ${problem}`);
      await writer("set", owner, name, options).set(name, value);
    },
    remove: async (owner: string, name: PropertyKey, options?: WaitOptions) =>
      writer("remove", owner, known(name), options).remove(known(name)),
  };
  // The table gives each name its type, which the compiler cannot follow through a name that is known only at run time.
  return calls as unknown as PolicyCalls<Values>;
}
