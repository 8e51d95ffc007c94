// Permissions are stored and reported. The broker has no authentication, so they have no effect.
import type { Grants } from "../topics/policies.ts";
import { familyLevel, type LevelOf, namespaceLevel } from "./policy-level.ts";
import { oneOf, setOf, textOf } from "./policy-values.ts";
import { type AdminRequest, NAMESPACE, type Routes, TOPIC, topicOf } from "./route.ts";

const actionsOf = setOf(oneOf(["produce", "consume", "functions", "sources", "sinks", "packages"]));
const topicLevel: LevelOf = (request) => familyLevel(request, topicOf(request));

function listIn(grants: Grants | undefined, name: string): readonly string[] {
  return (grants && Object.hasOwn(grants, name) && grants[name]) || [];
}

/** Replaces the list for `name`, or removes it if `list` is undefined. Returns `undefined` if no list is left. */
function withList(grants: Grants | undefined, name: string, list: readonly string[] | undefined): Grants | undefined {
  const entries = Object.entries(grants ?? {}).filter(([other]) => other !== name);
  if (list) entries.push([name, list]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A topic's permissions include those of its namespace. */
export function permissionsOf(request: AdminRequest, levelOf: LevelOf): Grants {
  const { own, above } = levelOf(request);
  const roles = Object.keys({ ...above.permissions, ...own.permissions });
  const merged = (role: string): string[] => [
    ...new Set([...listIn(above.permissions, role), ...listIn(own.permissions, role)]),
  ];
  return Object.fromEntries(roles.map((role) => [role, merged(role)]));
}

/** Grants and revokes a role's permissions. */
export function roleActions(levelOf: LevelOf): Routes[string] {
  const grant = (request: AdminRequest, actions: readonly string[] | undefined): void => {
    const level = levelOf(request);
    level.change({ permissions: withList(level.own.permissions, request.param("role"), actions) });
  };
  return {
    POST: (request) => grant(request, actionsOf(request.body, "the actions")),
    DELETE: (request) => grant(request, undefined),
  };
}

function changeRoles(request: AdminRequest, change: (roles: readonly string[]) => readonly string[]): void {
  const level = namespaceLevel(request);
  const subscription = request.param("subscription");
  const roles = change(listIn(level.own.subscriptionRoles, subscription));
  const subscriptionRoles = withList(level.own.subscriptionRoles, subscription, roles.length > 0 ? roles : undefined);
  level.change({ subscriptionRoles });
}

/** Permissions on namespaces, topics and subscriptions. */
export const permissionRoutes: Routes = {
  [`${NAMESPACE}/permissions`]: { GET: (request) => permissionsOf(request, namespaceLevel) },
  [`${NAMESPACE}/permissions/subscription`]: { GET: (request) => namespaceLevel(request).own.subscriptionRoles ?? {} },
  [`${NAMESPACE}/permissions/subscription/:subscription`]: {
    POST: (request) => changeRoles(request, () => setOf(textOf)(request.body, "the roles")),
  },
  [`${NAMESPACE}/permissions/:role`]: roleActions(namespaceLevel),
  [`${NAMESPACE}/permissions/:subscription/:role`]: {
    DELETE: (request) => changeRoles(request, (roles) => roles.filter((role) => role !== request.param("role"))),
  },
  [`${TOPIC}/permissions`]: { GET: (request) => permissionsOf(request, topicLevel) },
  [`${TOPIC}/permissions/:role`]: roleActions(topicLevel),
};
