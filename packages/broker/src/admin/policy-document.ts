// The document that holds all the policies of a namespace.
import type { Namespace } from "../topics/catalog.ts";
import { CLUSTER, type Policies } from "../topics/policies.ts";
import { POLICY_ROWS, QUOTA_TYPES } from "./policy-table.ts";
import { propertiesOf, quotaOf } from "./policy-values.ts";
import { fieldsOf } from "./route.ts";

/** Pulsar's default split of a namespace. Nothing here depends on it. */
export const BUNDLES: object = {
  boundaries: ["0x00000000", "0x40000000", "0x80000000", "0xc0000000", "0xffffffff"],
  numBundles: 4,
};

/** The backlog quotas that are set, by type. */
export function quotasOf(policies: Readonly<Policies>): object {
  return Object.fromEntries(Object.entries(QUOTA_TYPES).map(([type, name]) => [type, policies[name]]));
}

/** The response to a GET of the namespace. */
export function describePolicies({ policies, families }: Namespace): object {
  const members = POLICY_ROWS.flatMap(([name, { member, byCluster, namespace }]) => {
    const value = policies[name] ?? namespace?.unset;
    const isHidden = member === undefined || (name === "maxTopics" && policies.maxTopics === undefined);
    return isHidden ? [] : [[member, byCluster ? { [CLUSTER]: value } : value] as const];
  });
  return {
    auth_policies: {
      namespace_auth: policies.permissions ?? {},
      destination_auth: Object.fromEntries(
        Array.from(families, ([name, family]) => [name, family.policies.permissions]),
      ),
      subscription_auth_roles: policies.subscriptionRoles ?? {},
    },
    allowed_clusters: [],
    bundles: BUNDLES,
    backlog_quota_map: quotasOf(policies),
    clusterDispatchRate: { [CLUSTER]: policies.dispatchRate },
    latency_stats_sample_rate: {},
    offload_threshold: -1,
    offload_threshold_in_seconds: -1,
    properties: policies.properties ?? {},
    deleted: false,
    migrated: false,
    ...Object.fromEntries(members),
  };
}

/** The policies in the document that a namespace is created with. */
export function policiesIn(body: unknown): Policies {
  const document = fieldsOf(body ?? {}, "The policies");
  const quotas = fieldsOf(document.backlog_quota_map ?? {}, "backlog_quota_map");
  const policies: Record<string, unknown> = {};
  for (const [name, { member, byCluster, parse }] of POLICY_ROWS) {
    if (member === undefined) continue;
    const value = (byCluster ? fieldsOf(document[member] ?? {}, member)[CLUSTER] : document[member]) ?? undefined;
    // The official admin libraries send an empty list or string for a policy that is not set.
    const isEmpty = value === undefined || value === "" || (Array.isArray(value) && value.length === 0);
    if (!isEmpty) policies[name] = parse(value, member);
  }
  for (const [type, name] of Object.entries(QUOTA_TYPES))
    if (quotas[type]) policies[name] = quotaOf(quotas[type], type);
  if (document.properties) policies.properties = propertiesOf(document.properties, "properties");
  return policies;
}
