import type { WaitOptions } from "@pulsekit/contracts";
import { type DeleteOptions, readDeleteOptions, signalOf } from "./options.ts";
import { namespacePath, segment } from "./paths.ts";
import { type Policies, policies } from "./policies.ts";
import type { Rest } from "./rest.ts";

/** Namespaces, written `tenant/namespace`. */
export interface NamespacesAdmin extends Policies {
  /** The tenant must exist. */
  create(namespace: string, options?: WaitOptions): Promise<void>;
  /** The namespaces of a tenant, sorted. The default tenant is "public". */
  list(tenant?: string, options?: WaitOptions): Promise<string[]>;
  /** The namespace must have no topics, unless `force` is set and the broker allows forced deletion. */
  delete(namespace: string, options?: DeleteOptions): Promise<void>;
}

export function namespacesAdmin(rest: Rest): NamespacesAdmin {
  return {
    ...policies(rest, "namespaces"),
    async create(namespace, options) {
      const signal = signalOf("namespaces.create", options);
      await rest.send("PUT", namespacePath(namespace), { action: `create namespace ${namespace}`, signal });
    },
    async list(tenant = "public", options) {
      const signal = signalOf("namespaces.list", options);
      const call = { action: `list the namespaces of ${tenant}`, signal };
      return (await rest.get<string[]>(`/namespaces/${segment("tenant", tenant)}`, call)).sort();
    },
    async delete(namespace, options) {
      const { query, signal } = readDeleteOptions("namespaces.delete", options);
      const call = { action: `delete namespace ${namespace}`, signal };
      await rest.send("DELETE", namespacePath(namespace) + query, call);
    },
  };
}
