import { type PermissionCalls, permissionCalls } from "./permissions.ts";
import { type PolicyCalls, policyCalls } from "./policies/calls.ts";
import type { Level } from "./policies/table.ts";
import type { Rest } from "./rest.ts";

/** The policy and permission calls, which both namespaces and topics have. */
export interface PoliciesAndPermissions<Values> {
  readonly policies: PolicyCalls<Values>;
  readonly permissions: PermissionCalls;
}

export function policiesAndPermissions<Values>(rest: Rest, level: Level): PoliciesAndPermissions<Values> {
  return { policies: policyCalls(rest, level), permissions: permissionCalls(rest, level) };
}
