import { isDeepStrictEqual } from "node:util";
import { PolicyStore } from "../policies/store.ts";
import { completed } from "../policies/table.ts";
import type { CompletePolicy, PolicyName, PolicyValues } from "../policies/values.ts";
import { entriesOf } from "./check.ts";
import type { Owner, Planning, Step } from "./planning.ts";

export type Values = { [Name in PolicyName]?: CompletePolicy<PolicyValues[Name]> | undefined };
/** A policy's value for a topic that has none of its own, once the namespace's changes have been made. */
export type Inherited = <Name extends PolicyName>(name: Name) => Promise<Values[Name]>;

const QUOTAS = ["backlogQuota", "backlogAgeQuota"] as const;
const TIED = ["retention", ...QUOTAS] as const;
const REMOVES = "the broker may then remove messages";
type Quota = (typeof QUOTAS)[number];

export function completedAll(policies: Readonly<Record<string, unknown>> | null | undefined): Values {
  return Object.fromEntries(entriesOf(policies).map(([name, value]) => [name, completed(name as PolicyName, value)]));
}

export function storeOf({ rest, wait }: Planning, { level, target }: Owner, action: string): PolicyStore {
  return new PolicyStore(rest, level, target, { action: `${action} of ${target}`, ...wait });
}

export async function planPolicies(
  planning: Planning,
  owner: Owner,
  wanted: Values,
  inherited?: Inherited,
): Promise<Step[]> {
  const names = Object.keys(wanted) as PolicyName[];
  const touchesTied = TIED.some((name) => name in wanted);
  const own: Values = {};
  const before: Values = {};
  for (const name of new Set([...names, ...(touchesTied ? TIED : [])])) {
    const value = owner.exists ? await storeOf(planning, owner, `read the ${name}`).own(name) : undefined;
    Object.assign(own, { [name]: value });
    Object.assign(before, { [name]: value ?? (await inherited?.(name)) });
  }
  const after = { ...before, ...wanted };
  const changed = names.filter((name) => !isDeepStrictEqual(own[name], wanted[name]));
  // On a namespace, Pulsar checks only the size quota against the retention.
  const quotas = owner.level === "topics" ? QUOTAS : QUOTAS.slice(0, 1);

  // Pulsar checks each change of a quota or the retention against the current value of the other. So a quota that fits
  // the old retention is set first, which lets the retention shrink. Any other quota is set after the retention has
  // grown.
  const rank = (name: PolicyName): number => {
    const quota = quotas.find((each) => each === name);
    if (quota === undefined) return 0;
    return fits(quota, { ...after, retention: before.retention }) ? -1 : 1;
  };
  return changed
    .sort((a, b) => rank(a) - rank(b))
    .map((name): Step => {
      const { target, path, exists } = owner;
      const step = {
        resource: "policy",
        target,
        name,
        path: [...path, "policies", name],
        from: own[name],
        to: wanted[name],
      } as const;
      // A clash is reported once: on the quota if the quota changes, and otherwise on the retention.
      const clash = quotas.find(
        (quota) => !fits(quota, after) && name === (changed.includes(quota) ? quota : "retention"),
      );
      if (clash) {
        const note = `Pulsar wants the ${clash} ${JSON.stringify(after[clash])} to be below the retention ${JSON.stringify(after.retention)}`;
        return { ...step, action: "conflict", note };
      }
      return {
        ...step,
        action: own[name] === undefined ? "create" : "update",
        note: exists && mayRemoveMessages(name, before, after) ? REMOVES : undefined,
        run: () => storeOf(planning, owner, `set the ${name}`).set(name, wanted[name]),
      };
    });
}

/**
 * Whether a change to a namespace's policy must wait until its topics have their own policies. `topics` holds the
 * policies that the set-up gives them. Pulsar enforces a TTL at once, so a topic that got its own TTL a moment later
 * would already have lost its messages.
 */
export function waitsForTopics({ name = "", from, note }: Step, own: Values, topics: readonly Values[]): boolean {
  if (note !== REMOVES || !topics.some((topic) => name in topic)) return false;
  if (name !== "retention") return name === "messageTtlSeconds" || name === "inactiveTopics";
  // If the retention waits, Pulsar checks the new quotas against the old retention, so they must fit it.
  const retention = from as Values["retention"];
  return [own, ...topics].every((values) => QUOTAS.every((quota) => fits(quota, { ...values, retention })));
}

function fits(quota: Quota, { retention, backlogQuota, backlogAgeQuota }: Values): boolean {
  const [limit = -1, kept] =
    quota === "backlogQuota"
      ? [backlogQuota?.limitBytes, (retention?.sizeMb ?? 0) * 2 ** 20]
      : [backlogAgeQuota?.limitSeconds, (retention?.timeMinutes ?? 0) * 60];
  return kept <= 0 || limit < kept;
}

/**
 * `apply` deletes nothing, but a stricter policy makes the broker delete messages. An unknown value counts as no limit.
 */
function mayRemoveMessages(name: PolicyName, before: Values, after: Values): boolean {
  const old = limitsOf(name, before);
  return limitsOf(name, after).some((limit, index) => limit < (old[index] ?? Infinity));
}

/** The limits beyond which a policy removes messages. */
function limitsOf(name: PolicyName, values: Values): number[] {
  const limit = (value: number | undefined = -1): number => (value < 0 ? Infinity : value);
  const { retention, messageTtlSeconds, backlogQuota, backlogAgeQuota, inactiveTopics } = values;
  const evicts = (quota: Values[Quota]): boolean => quota?.policy === "consumer_backlog_eviction";
  if (name === "retention") return [limit(retention?.timeMinutes), limit(retention?.sizeMb)];
  if (name === "messageTtlSeconds") return [messageTtlSeconds || Infinity];
  if (name === "backlogQuota" && evicts(backlogQuota)) return [limit(backlogQuota?.limitBytes)];
  if (name === "backlogAgeQuota" && evicts(backlogAgeQuota)) return [limit(backlogAgeQuota?.limitSeconds)];
  if (name !== "inactiveTopics" || !inactiveTopics?.delete) return [];
  const { afterSeconds, mode } = inactiveTopics;
  // The second limit applies to a topic that has subscriptions.
  return [afterSeconds, mode === "delete_when_subscriptions_caught_up" ? afterSeconds : Infinity];
}
