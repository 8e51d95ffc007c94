import type { WaitOptions } from "@pulsekit/contracts";
import { warnOnce } from "@pulsekit/support";
import { type Backlogs, backlogs } from "./backlog/backlogs.ts";
import { type NamespacesAdmin, namespacesAdmin } from "./namespaces.ts";
import { type AdminOptions, reviewAdminOptions, signalOf } from "./options.ts";
import type { NamespacePolicyValues, TopicPolicyValues } from "./policies/values.ts";
import { type PoliciesAndPermissions, policiesAndPermissions } from "./policies-and-permissions.ts";
import { type RawRequests, rawRequests } from "./request.ts";
import { Rest } from "./rest.ts";
import { type ScalableTopicsAdmin, scalableTopicsAdmin } from "./scalable/scalable-topics.ts";
import { type SchemaRegistryAdmin, type SchemasAdmin, schemasAdmin } from "./schemas.ts";
import type { ApplyOptions, Plan } from "./setup/plan.ts";
import type { Setup, SetupDocument } from "./setup/setup.ts";
import { type SubscriptionsAdmin, subscriptionsAdmin } from "./subscriptions.ts";
import { type TenantsAdmin, tenantsAdmin } from "./tenants.ts";
import { type TopicsAdmin, topicsAdmin } from "./topics.ts";

/** The basic calls of an `AdminClient`. No members will be added, so a test double of this type keeps compiling. */
export interface Admin {
  readonly topics: TopicsAdmin;
  readonly subscriptions: SubscriptionsAdmin;
  readonly namespaces: NamespacesAdmin;
  readonly schemas: SchemasAdmin;
  /** Resolves if the broker can write a message and read it back. */
  health(options?: WaitOptions): Promise<void>;
  /** The broker's release, such as "4.2.4". */
  version(options?: WaitOptions): Promise<string>;
}

/**
 * A client for Pulsar's admin REST API. There is nothing to close: idle connections end by themselves and never keep
 * the process alive.
 */
export interface AdminClient extends Admin, RawRequests {
  readonly subscriptions: SubscriptionsAdmin & Backlogs;
  readonly tenants: TenantsAdmin;
  readonly namespaces: NamespacesAdmin & PoliciesAndPermissions<NamespacePolicyValues>;
  readonly topics: TopicsAdmin & PoliciesAndPermissions<TopicPolicyValues>;
  readonly scalableTopics: ScalableTopicsAdmin;
  readonly schemas: SchemaRegistryAdmin;
  /**
   * Creates and updates what `setup` describes, and deletes nothing. It makes a plan first. If the plan has a conflict,
   * nothing is changed and the call fails with `CONFLICT`, except that a dry run returns the plan. An invalid `setup`
   * fails with a `SetupError`.
   */
  apply(setup: Setup | SetupDocument, options?: ApplyOptions): Promise<Plan>;
}

/** Makes an admin client for a URL such as `http://127.0.0.1:8080`. Throws `INVALID_OPTION`. */
export function createAdmin(options: string | AdminOptions): AdminClient;
export function createAdmin(urlOrOptions: string | AdminOptions, misplaced?: unknown): AdminClient {
  const settings = typeof urlOrOptions === "string" ? { url: urlOrOptions } : { ...urlOrOptions };
  reviewAdminOptions(settings);
  if (typeof misplaced === "object" && misplaced !== null)
    warnOnce("createAdmin takes one argument, and ignores the second. Write createAdmin({ url, ...options })");
  const rest = new Rest(settings);
  const admin: AdminClient = {
    ...rawRequests(rest),
    tenants: tenantsAdmin(rest),
    topics: { ...topicsAdmin(rest), ...policiesAndPermissions(rest, "topics") },
    scalableTopics: scalableTopicsAdmin(rest),
    subscriptions: { ...subscriptionsAdmin(rest), ...backlogs(rest) },
    namespaces: { ...namespacesAdmin(rest), ...policiesAndPermissions(rest, "namespaces") },
    schemas: schemasAdmin(rest),
    // Loaded on first use, so that programs that never call it start faster.
    apply: async (setup, options) => (await import("./setup/apply.ts")).apply(admin, rest, setup, options),
    async health(options) {
      const signal = signalOf("health", options);
      await rest.send("GET", "/brokers/health", { action: "check the broker's health", signal });
    },
    async version(options) {
      const signal = signalOf("version", options);
      return rest.send("GET", "/brokers/version", { action: "read the broker's version", signal });
    },
  };
  return admin;
}
