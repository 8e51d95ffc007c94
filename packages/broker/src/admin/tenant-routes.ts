import { CLUSTER, OPEN_TENANT, type Tenant } from "../topics/policies.ts";
import { setOf, textOf } from "./policy-values.ts";
import { type AdminRequest, fieldsOf, flag, HttpError, nameOf, type Routes } from "./route.ts";

function describe({ state, param }: AdminRequest): Tenant {
  const tenant = state.catalog.tenants.get(param("tenant"));
  if (tenant) return tenant;
  throw new HttpError(404, "Tenant does not exist");
}

/** The namespaces of the tenant of the path, which must exist. */
export function listNamespaces(request: AdminRequest): string[] {
  describe(request);
  return request.state.catalog.namespaceNames.filter((name) => name.startsWith(`${request.param("tenant")}/`));
}

function tenantIn(body: unknown): Tenant {
  const fields = fieldsOf(body ?? {}, "The tenant");
  const allowedClusters = setOf(textOf)(fields.allowedClusters ?? [], "allowedClusters");
  if (allowedClusters.length === 0) throw new HttpError(412, `Clusters cannot be empty: allow "${CLUSTER}"`);
  if (allowedClusters.some((cluster) => cluster !== CLUSTER))
    throw new HttpError(412, `Clusters do not exist: the only one is "${CLUSTER}"`);
  const roles = fields.adminRoles ?? undefined;
  const adminRoles = roles === undefined ? roles : setOf(textOf)(roles, "adminRoles");
  if (adminRoles?.some((role) => role !== role.trim()))
    throw new HttpError(412, "An admin role may not begin or end with white space");
  return { adminRoles, allowedClusters };
}

/** Unlike Pulsar, this accepts a request with no body, because programs that use this broker rely on that. */
function create({ state, param, body }: AdminRequest): void {
  const name = nameOf(param("tenant"));
  const tenant = body === undefined ? OPEN_TENANT : tenantIn(body);
  if (state.catalog.tenants.has(name)) throw new HttpError(409, "Tenant already exists");
  state.catalog.setTenant(name, tenant);
}

function update(request: AdminRequest): void {
  const tenant = tenantIn(request.body);
  describe(request);
  request.state.catalog.setTenant(request.param("tenant"), tenant);
}

function remove(request: AdminRequest): void {
  const { catalog } = request.state;
  const namespaces = listNamespaces(request);
  if (namespaces.length > 0 && flag(request, "force"))
    throw new HttpError(405, "Broker doesn't allow forced deletion of tenants: delete its namespaces first");
  if (namespaces.length > 0) throw new HttpError(409, "The tenant still has active namespaces");
  catalog.setTenant(request.param("tenant"), undefined);
}

/** Tenants, and the list of a tenant's namespaces. */
export const tenantRoutes: Routes = {
  "/admin/v2/tenants": { GET: ({ state }) => [...state.catalog.tenants.keys()].sort() },
  "/admin/v2/tenants/:tenant": { GET: describe, PUT: create, POST: update, DELETE: remove },
  "/admin/v2/namespaces/:tenant": { GET: listNamespaces },
};
