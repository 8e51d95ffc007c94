import { isPulsekitError } from "@pulsekit/contracts";
import type { NamespacesAdmin } from "../namespaces.ts";
import type { Level } from "../policies/table.ts";
import type { NamespacePolicyValues, TopicPolicyValues } from "../policies/values.ts";
import type { PoliciesAndPermissions } from "../policies-and-permissions.ts";
import type { Rest } from "../rest.ts";
import type { ScalableTopicsAdmin } from "../scalable/scalable-topics.ts";
import type { SchemaRegistryAdmin } from "../schemas.ts";
import type { Path } from "../shape.ts";
import type { SubscriptionsAdmin } from "../subscriptions.ts";
import type { TenantsAdmin } from "../tenants.ts";
import type { TopicsAdmin } from "../topics.ts";
import type { PlanStep } from "./plan.ts";

/** The calls that plan and make changes. */
export interface Calls {
  readonly tenants: TenantsAdmin;
  readonly namespaces: NamespacesAdmin & PoliciesAndPermissions<NamespacePolicyValues>;
  readonly topics: TopicsAdmin & PoliciesAndPermissions<TopicPolicyValues>;
  readonly scalableTopics: ScalableTopicsAdmin;
  readonly schemas: SchemaRegistryAdmin;
  readonly subscriptions: SubscriptionsAdmin;
}

/** What all parts of one `apply` share. */
export interface Planning {
  readonly admin: Calls;
  readonly rest: Rest;
  readonly wait: { readonly signal: AbortSignal | undefined };
  /**
   * Collects the requests that every run repeats, because Pulsar does not show whether they are needed. They do not
   * appear as steps of the plan.
   */
  readonly repeated: (() => Promise<void>)[];
}

/** A namespace or a topic of the set-up. */
export interface Owner {
  readonly level: Level;
  readonly target: string;
  readonly path: Path;
  /** If it does not exist yet, there is nothing to read. */
  readonly exists: boolean;
}

export interface Step extends Omit<PlanStep, "line" | "description"> {
  readonly path: Path;
  /** Only a change has this. */
  readonly run?: () => Promise<void>;
}

/** The result of a call, or `undefined` if it fails with this code. */
export async function unless<T>(code: string, call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isPulsekitError(error, code)) return undefined;
    throw error;
  }
}

/** The items of `list` that `other` lacks, each once. */
export function beyond<T>(list: readonly T[], other: readonly T[]): T[] {
  return [...new Set(list)].filter((item) => !other.includes(item));
}
