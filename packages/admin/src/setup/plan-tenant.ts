import { isPulsekitError } from "@pulsekit/contracts";
import { clusterNames, type Tenant, type TenantSettings } from "../tenants.ts";
import { beyond, type Planning, type Step, unless } from "./planning.ts";

const LISTS = ["adminRoles", "allowedClusters"] as const;

/**
 * "hidden" means that this role may not read the tenant's settings. "uncreatable" means that the tenant is missing and
 * this role may not create it.
 */
type Found = Tenant | "hidden" | "missing" | "uncreatable";

export async function findTenant({ admin, wait }: Planning, name: string): Promise<Found> {
  try {
    return await admin.tenants.get(name, wait);
  } catch (error) {
    if (isPulsekitError(error, "NOT_FOUND")) return "missing";
    if (!isPulsekitError(error, "NOT_AUTHORIZED")) throw error;
  }
  // An older broker shows a tenant only to a superuser, but lets its administrators list its namespaces.
  const listing = unless("NOT_AUTHORIZED", admin.namespaces.list(name, wait)).then(() => "hidden" as const);
  return (await unless("NOT_FOUND", listing)) ?? "uncreatable";
}

export async function planTenant(
  planning: Planning,
  target: string,
  wanted: TenantSettings,
  found: Found,
): Promise<Step[]> {
  const { admin, wait } = planning;
  const step = { resource: "tenant", target, path: ["tenants", target] } as const;
  const given = LISTS.filter((list) => wanted[list] !== undefined);
  if (found === "uncreatable")
    return [{ ...step, action: "conflict", note: "it does not exist, and only a superuser can create it" }];
  if (found === "hidden") {
    const note = `this role may not read its ${given.join(" and ")}`;
    return given.length === 0 ? [] : [{ ...step, action: "unchecked", note }];
  }
  const newClusters = beyond(wanted.allowedClusters ?? [], found === "missing" ? [] : found.allowedClusters);
  const note = await unknownClusters(planning, newClusters);
  if (note) return [{ ...step, action: "conflict", path: [...step.path, "allowedClusters"], note }];
  if (found === "missing") {
    const run = async (): Promise<void> => {
      const created = await unless(
        "CONFLICT",
        admin.tenants.create(target, { ...wanted, ...wait }).then(() => true),
      );
      if (!created) for (const list of given) await addTo(planning, target, list, wanted[list] ?? []);
    };
    return [{ ...step, action: "create", to: given.length > 0 ? wanted : undefined, run }];
  }
  return given.flatMap((name): Step[] => {
    const [from, list = []] = [found[name], wanted[name]];
    const part = { ...step, name, path: [...step.path, name] };
    const extra = beyond(from, list);
    const kept = extra.length > 0 ? `it also has ${extra.join(", ")}, which apply does not remove` : undefined;
    if (beyond(list, from).length === 0) return kept ? [{ ...part, action: "keep", note: kept }] : [];
    const to = [...from, ...beyond(list, from)].sort();
    return [{ ...part, action: "update", from, to, note: kept, run: () => addTo(planning, target, name, list) }];
  });
}

/** The list is read again, since someone may have added to it while the plan waited to be confirmed. */
async function addTo(
  { admin, wait }: Planning,
  tenant: string,
  name: keyof Tenant,
  items: readonly string[],
): Promise<void> {
  const current = (await admin.tenants.get(tenant, wait))[name];
  await admin.tenants.update(tenant, { [name]: [...current, ...beyond(items, current)], ...wait });
}

async function unknownClusters({ rest, wait }: Planning, wanted: readonly string[]): Promise<string | undefined> {
  if (wanted.length === 0) return undefined;
  const known = await clusterNames(rest, { action: "list the clusters", ...wait });
  const unknown = beyond(wanted, known);
  if (unknown.length === 0) return undefined;
  return `there is no cluster ${unknown.join(" or ")} here, only ${known.join(", ")}. Leave allowedClusters out to get the one that answers`;
}
