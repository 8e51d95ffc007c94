import type { WaitOptions } from "@pulsekit/contracts";
import { type DeleteOptions, invalidOption, readDeleteOptions, signalOf } from "./options.ts";
import { segment } from "./paths.ts";
import { readSettings } from "./policies/store.ts";
import type { Call, Rest } from "./rest.ts";
import { fields, requireShape, type Shape } from "./shape.ts";

/** A tenant's settings. Both lists are sorted. */
export interface Tenant {
  /** The roles that administer the tenant's namespaces and topics. */
  readonly adminRoles: string[];
  /** The clusters on which its namespaces may live. */
  readonly allowedClusters: string[];
}

/** The settings to give a tenant. */
export interface TenantSettings {
  /** Default, for a new tenant: none. */
  readonly adminRoles?: readonly string[] | undefined;
  /** Default, for a new tenant: the cluster that this admin client is connected to. */
  readonly allowedClusters?: readonly string[] | undefined;
}

/** Tenants. Listing and creating them needs a superuser. */
export interface TenantsAdmin {
  /** The names, sorted. */
  list(options?: WaitOptions): Promise<string[]>;
  get(tenant: string, options?: WaitOptions): Promise<Tenant>;
  create(tenant: string, options?: TenantSettings & WaitOptions): Promise<void>;
  /** Replaces each list that is given. A list that is left out stays unchanged. */
  update(tenant: string, options: TenantSettings & WaitOptions): Promise<void>;
  /** The tenant must have no namespaces, unless `force` is set and the broker allows forced deletion. */
  delete(tenant: string, options?: DeleteOptions): Promise<void>;
}

const NAME: Shape = { type: "string", pattern: "\\S", patternErrorMessage: "a name" };

export const TENANT_SHAPE: Shape = fields("A tenant", {
  adminRoles: { type: "array", description: "The roles that administer its namespaces and topics", items: NAME },
  allowedClusters: {
    type: "array",
    description: "Leave this out to get the cluster that answers, whatever its name",
    items: NAME,
    minItems: 1,
  },
});

export function tenantsAdmin(rest: Rest): TenantsAdmin {
  const pathOf = (tenant: string): string => `/tenants/${segment("tenant", tenant)}`;
  async function read(tenant: string, call: Call): Promise<Tenant> {
    const { adminRoles, allowedClusters } = await rest.get<TenantSettings>(pathOf(tenant), call);
    return { adminRoles: (adminRoles ?? []).toSorted(), allowedClusters: (allowedClusters ?? []).toSorted() };
  }
  return {
    async list(options) {
      const signal = signalOf("tenants.list", options);
      return (await rest.get<string[]>("/tenants", { action: "list the tenants", signal })).sort();
    },
    get: async (tenant, options) =>
      read(tenant, { action: `read tenant ${tenant}`, signal: signalOf("tenants.get", options) }),
    async create(tenant, { signal, ...settings } = {}) {
      requireShape("options", TENANT_SHAPE, settings);
      const path = pathOf(tenant);
      const call = { action: `create tenant ${tenant}`, signal };
      const { adminRoles = [], allowedClusters = [await localCluster(rest, call)] } = settings;
      await rest.send("PUT", path, { ...call, body: { adminRoles, allowedClusters } });
    },
    async update(tenant, { signal, ...settings } = {}) {
      requireShape("options", TENANT_SHAPE, settings);
      const call = { action: `update tenant ${tenant}`, signal };
      const current = await read(tenant, call);
      const { adminRoles = current.adminRoles, allowedClusters = current.allowedClusters } = settings;
      await rest.send("POST", pathOf(tenant), { ...call, body: { adminRoles, allowedClusters } });
    },
    async delete(tenant, options) {
      const { query, signal } = readDeleteOptions("tenants.delete", options);
      await rest.send("DELETE", pathOf(tenant) + query, { action: `delete tenant ${tenant}`, signal });
    },
  };
}

export async function clusterNames(rest: Rest, call: Call): Promise<string[]> {
  // Older brokers list "global", which is not a real cluster.
  return (await rest.get<string[]>("/clusters", call)).filter((name) => name !== "global").sort();
}

async function localCluster(rest: Rest, call: Call): Promise<string> {
  const names = await clusterNames(rest, call);
  const name = names.length === 1 ? names[0] : (await readSettings(rest, call))?.clusterName;
  if (name !== undefined) return name;
  throw invalidOption(`Could not ${call.action}: give allowedClusters, from these: ${names.join(", ")}`);
}
