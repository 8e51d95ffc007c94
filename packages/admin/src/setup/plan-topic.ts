import { isPulsekitError } from "@pulsekit/contracts";
import { isScalable } from "../scalable/routes.ts";
import { entriesOf } from "./check.ts";
import { planPermissions } from "./plan-permissions.ts";
import { completedAll, type Inherited, planPolicies, storeOf, type Values } from "./plan-policies.ts";
import { planSchema } from "./plan-schema.ts";
import { type Owner, type Planning, type Step, unless } from "./planning.ts";
import type { SubscriptionSetup, TopicSetup } from "./setup.ts";

/** What a topic's plan needs to know of its namespace. */
export interface Parent {
  readonly exists: boolean;
  readonly wanted: Values;
  readonly inherited: Inherited;
}

export async function planTopic(planning: Planning, topic: Owner, setup: TopicSetup, parent: Parent): Promise<Step[]> {
  const policies = completedAll(setup.policies);
  async function changesStrategy(): Promise<boolean> {
    if (!(policies.schemaCompatibility ?? parent.wanted.schemaCompatibility)) return false;
    if (!topic.exists) return true;
    const store = storeOf(planning, topic, "read the schemaCompatibility");
    const next =
      policies.schemaCompatibility ?? (await store.own("schemaCompatibility")) ?? parent.wanted.schemaCompatibility;
    return next !== (await store.applied("schemaCompatibility"));
  }
  const circumstances = { namespaceExists: parent.exists, changesStrategy };
  return [
    ...(await planPartitions(planning, topic, setup.partitions)),
    // Before the slower steps, since Pulsar deletes an idle topic that has no subscription.
    ...(await planSubscriptions(planning, topic, setup.subscriptions)),
    ...(await planPolicies(planning, topic, policies, parent.inherited)),
    ...(setup.schema ? await planSchema(planning, topic, setup.schema, circumstances) : []),
    // Last, so that a role gets access only once the rest is in place.
    ...(await planPermissions(planning, topic, setup.permissions)),
  ];
}

async function planPartitions(
  planning: Planning,
  { target, path, exists }: Owner,
  wanted: number | undefined,
): Promise<Step[]> {
  const { admin, wait } = planning;
  const to = wanted ? { partitions: wanted } : undefined;
  if (!exists)
    return [{ action: "create", resource: "topic", target, path, to, run: () => create(planning, target, wanted) }];
  if (wanted === undefined) return [];
  const count = await admin.topics.getPartitionCount(target, wait);
  if (count === wanted) return [];
  const step = {
    resource: "topic",
    target,
    path: [...path, "partitions"],
    from: { partitions: count },
    to: { partitions: wanted },
  } as const;
  if (count === 0) return [{ ...step, action: "conflict", note: "Pulsar cannot partition a plain topic" }];
  if (wanted === 0) return [{ ...step, action: "conflict", note: "Pulsar cannot make a partitioned topic plain" }];
  if (wanted < count) return [{ ...step, action: "conflict", note: "Pulsar cannot remove partitions" }];
  const run = (): Promise<void> => admin.topics.setPartitionCount(target, wanted, wait);
  return [{ ...step, action: "update", note: "keys move between partitions, so their order can break once", run }];
}

/**
 * Another `apply`, or a client's first use, may create the topic first. That is fine if the topic has the wanted number
 * of partitions.
 */
async function create({ admin, wait }: Planning, topic: string, partitions: number | undefined): Promise<void> {
  try {
    await admin.topics.create(topic, { partitions, ...wait });
  } catch (error) {
    if (!isPulsekitError(error, "CONFLICT")) throw error;
    const count = await unless("NOT_FOUND", admin.topics.getPartitionCount(topic, wait));
    if (count === undefined || count !== (partitions ?? count)) throw error;
  }
}

export async function planSubscriptions(
  { admin: { subscriptions }, wait, repeated }: Planning,
  { target, path, exists }: Owner,
  setup: TopicSetup["subscriptions"],
): Promise<Step[]> {
  const list = Array.isArray(setup) ? (setup as readonly string[]) : undefined;
  const wanted = new Map(
    list?.map((name) => [name, null]) ?? entriesOf(setup as Record<string, SubscriptionSetup | null> | undefined),
  );
  const present = exists && wanted.size > 0 ? await subscriptions.list(target, wait) : [];
  const steps: Step[] = [];
  for (const [name, settings] of wanted) {
    const from = settings?.from ?? "latest";
    const run = (): Promise<void> => unless("CONFLICT", subscriptions.create(target, name, { from, ...wait }));
    if (!present.includes(name)) {
      const at = [...path, "subscriptions", list?.indexOf(name) ?? name];
      steps.push({ action: "create", resource: "subscription", target, name, path: at, to: { from }, run });
    } else if (isScalable(target)) {
      // If a consumer created the subscription, Pulsar deletes sealed segments despite its backlog. Creating it again
      // registers it with the topic, which prevents that.
      repeated.push(run);
    }
  }
  return steps;
}
