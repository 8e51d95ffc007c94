import { type Domain, listTopics } from "../topics/discovery.ts";
import type { Topic } from "../topics/topic.ts";
import { permissionRoutes } from "./permission-routes.ts";
import { BUNDLES, describePolicies, policiesIn } from "./policy-document.ts";
import { propertyRoutes } from "./property-routes.ts";
import { type AdminRequest, flag, HttpError, NAMESPACE, namespaceOf, type Routes } from "./route.ts";
import { listNamespaces, tenantRoutes } from "./tenant-routes.ts";

const DOMAINS = new Map<string, Domain>([
  ["PERSISTENT", "Persistent"],
  ["NON_PERSISTENT", "NonPersistent"],
  ["ALL", "All"],
]);

function topicsIn(request: AdminRequest): Iterable<Topic> {
  return request.state.catalog.namespace(namespaceOf(request)).topics.values();
}

function createNamespace(request: AdminRequest): void {
  const name = namespaceOf(request);
  if (listNamespaces(request).includes(name)) throw new HttpError(409, "Namespace already exists");
  request.state.catalog.createNamespace(name, policiesIn(request.body));
}

function describeNamespace(request: AdminRequest): object {
  return describePolicies(request.state.catalog.namespace(namespaceOf(request)));
}

function describeBundles(request: AdminRequest): object {
  request.state.catalog.namespace(namespaceOf(request));
  return BUNDLES;
}

function deleteNamespace(request: AdminRequest): void {
  const { catalog, scalable } = request.state;
  const name = namespaceOf(request);
  if (catalog.namespace(name).families.size > 0 && !flag(request, "force"))
    throw new HttpError(409, "Cannot delete non empty namespace");
  for (const topic of scalable.all) if (topic.name.namespace === name) scalable.delete(topic);
  catalog.deleteNamespace(name);
}

function topicsOfNamespace(request: AdminRequest): string[] {
  const domain = DOMAINS.get(request.query.get("mode") ?? "PERSISTENT");
  if (!domain) throw new HttpError(400, `mode must be one of ${[...DOMAINS.keys()].join(", ")}`);
  return listTopics(request.state.catalog, namespaceOf(request), domain);
}

function unloadNamespace(request: AdminRequest): void {
  for (const topic of topicsIn(request)) topic.unload();
}

/** Clears the backlog of the subscription that the path names, or of every subscription if it names none. */
function clearBacklog(request: AdminRequest): void {
  const only = request.param("subscription");
  for (const topic of topicsIn(request))
    for (const subscription of topic.subscriptions.ofUsers)
      if (only === "" || subscription.name === only) subscription.skip(Number.POSITIVE_INFINITY);
}

function unsubscribe(request: AdminRequest): void {
  const found = [...topicsIn(request)].flatMap(({ subscriptions }) => {
    const subscription = subscriptions.find(request.param("subscription"));
    return subscription ? [{ subscriptions, subscription }] : [];
  });
  if (found.some(({ subscription }) => subscription.consumers.size > 0))
    throw new HttpError(412, "Subscription has active connected consumers");
  for (const { subscriptions, subscription } of found) subscriptions.delete(subscription);
}

/** Tenants and namespaces, with the permissions and properties of namespaces and topics. */
export const namespaceRoutes: Routes = {
  ...tenantRoutes,
  ...permissionRoutes,
  ...propertyRoutes,
  [NAMESPACE]: { GET: describeNamespace, PUT: createNamespace, DELETE: deleteNamespace },
  [`${NAMESPACE}/bundles`]: { GET: describeBundles },
  [`${NAMESPACE}/topics`]: { GET: topicsOfNamespace },
  [`${NAMESPACE}/unload`]: { PUT: unloadNamespace },
  [`${NAMESPACE}/clearBacklog`]: { POST: clearBacklog },
  [`${NAMESPACE}/clearBacklog/:subscription`]: { POST: clearBacklog },
  [`${NAMESPACE}/unsubscribe/:subscription`]: { POST: unsubscribe },
};
