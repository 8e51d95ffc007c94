import { isPulsekitError } from "@pulsekit/contracts";
import type { PolicyName } from "../policies/values.ts";
import { listScalable } from "../scalable/classic-names.ts";
import { entriesOf } from "./check.ts";
import { planPermissions } from "./plan-permissions.ts";
import { completedAll, type Inherited, planPolicies, storeOf, waitsForTopics } from "./plan-policies.ts";
import { planScalableTopic } from "./plan-scalable-topic.ts";
import { findTenant } from "./plan-tenant.ts";
import { planTopic } from "./plan-topic.ts";
import { type Owner, type Planning, type Step, unless } from "./planning.ts";
import type { NamespaceSetup } from "./setup.ts";

const TOPICS_AT_ONCE = 8;

/** `tenants` are those that the set-up describes. */
export async function planNamespace(
  planning: Planning,
  target: string,
  setup: NamespaceSetup,
  tenants: ReadonlyMap<string, "exists" | "planned">,
): Promise<Step[]> {
  const { admin, wait } = planning;
  const path = ["namespaces", target];
  const [tenant = ""] = target.split("/");
  // Listing the topics shows whether the namespace exists. Listing the tenant's namespaces would need a permission on
  // the tenant, which a role for one namespace lacks.
  const topics =
    tenants.get(tenant) === "planned"
      ? undefined
      : await unless("NOT_FOUND", admin.topics.list(target, { scalable: true, ...wait }));
  const namespace: Owner = { level: "namespaces", target, path, exists: topics !== undefined };
  const steps: Step[] = [];
  if (!namespace.exists) {
    const step = { resource: "namespace", target, path } as const;
    const found = tenants.has(tenant) ? undefined : await findTenant(planning, tenant);
    if (found === "missing" || found === "uncreatable")
      return [{ ...step, action: "conflict", note: `there is no tenant ${tenant}. Add it under tenants` }];
    steps.push({ ...step, action: "create", run: () => unless("CONFLICT", admin.namespaces.create(target, wait)) });
  }

  const wanted = completedAll(setup.policies);
  const entries = entriesOf(setup.topics);
  const ofTopics = entries.map(([, topic]) => completedAll(topic?.policies));
  const waiting: Step[] = [];
  for (const step of await planPolicies(planning, namespace, wanted))
    (waitsForTopics(step, wanted, ofTopics) ? waiting : steps).push(step);
  const store = storeOf(planning, namespace, "read the policies");
  const inForce = new Map<PolicyName, Promise<unknown>>();
  const inherited = async (name: PolicyName): Promise<unknown> => {
    if (name in wanted || !namespace.exists || name === "maxMessageSizeBytes") return wanted[name];
    // Pulsar checks a topic's quota against a retention that is explicitly set, but not against the broker's default.
    if (!inForce.has(name)) inForce.set(name, name === "retention" ? store.own(name) : store.applied(name));
    return inForce.get(name);
  };
  const parent = { exists: namespace.exists, wanted, inherited: inherited as Inherited };
  const present = new Set(topics);
  for (let start = 0; start < entries.length; start += TOPICS_AT_ONCE) {
    const plans = entries.slice(start, start + TOPICS_AT_ONCE).map(([name, topic]) => {
      const exists = present.has(`persistent://${target}/${name}`);
      const owner = { level: "topics", target: `${target}/${name}`, path: [...path, "topics", name], exists } as const;
      const twin = `topic://${owner.target}`;
      if (!exists && present.has(twin))
        return otherKind(owner, `it is the scalable topic ${twin}. Move it under scalableTopics`);
      return planTopic(planning, owner, topic ?? {}, parent);
    });
    steps.push(...(await Promise.all(plans)).flat());
  }
  const scalable = entriesOf(setup.scalableTopics);
  // On a broker without scalable topics, fail before anything is changed.
  if (scalable.length > 0)
    await listScalable(planning.rest, target, { action: `plan the scalable topics of ${target}`, ...wait }).catch(
      (error: unknown) => {
        if (isPulsekitError(error, "UNSUPPORTED") || namespace.exists) throw error;
      },
    );
  const changesStrategy = async (): Promise<boolean> =>
    steps.some(({ name, target: owner, run }) => run && owner === target && name === "schemaCompatibility");
  for (const [name, topic] of scalable) {
    const full = `topic://${target}/${name}`;
    // Ask about the topic itself: the list can include a deleted topic, and listing scalable topics may have failed.
    const layout = namespace.exists ? await unless("NOT_FOUND", admin.scalableTopics.inspect(full, wait)) : undefined;
    const owner = {
      level: "topics",
      target: full,
      path: [...path, "scalableTopics", name],
      exists: layout !== undefined,
    } as const;
    const isClassic = !owner.exists && present.has(`persistent://${target}/${name}`);
    const circumstances = { namespaceExists: namespace.exists, changesStrategy };
    steps.push(
      ...(await (isClassic
        ? otherKind(owner, "it is a classic topic, and apply does not migrate one")
        : planScalableTopic(planning, owner, topic ?? {}, circumstances))),
    );
  }
  // Permissions come after the topics, so that a newly permitted client cannot auto-create one of those topics first.
  return [...steps, ...waiting, ...(await planPermissions(planning, namespace, setup.permissions))];
}

async function otherKind({ target, path }: Owner, note: string): Promise<Step[]> {
  return [{ action: "conflict", resource: "topic", target, path, note }];
}
