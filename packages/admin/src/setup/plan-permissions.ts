import type { PermissionAction } from "../permissions.ts";
import { entriesOf } from "./check.ts";
import { beyond, type Owner, type Planning, type Step } from "./planning.ts";
import type { TopicSetup } from "./setup.ts";

export async function planPermissions(
  { admin, wait }: Planning,
  { level, target, path, exists }: Owner,
  wanted: TopicSetup["permissions"],
): Promise<Step[]> {
  const { permissions } = admin[level];
  const read = async (): Promise<Map<string, PermissionAction[]>> =>
    new Map(Object.entries(await permissions.get(target, wait)));
  const roles = entriesOf(wanted);
  const granted = exists && roles.length > 0 ? await read() : undefined;
  return roles.flatMap(([name, actions]): Step[] => {
    const from = granted?.get(name);
    const step = { resource: "permission", target, name, path: [...path, "permissions", name] } as const;
    const extra = beyond(from ?? [], actions);
    const note = extra.length > 0 ? `the role may also ${extra.join(", ")}, which apply does not revoke` : undefined;
    if (beyond(actions, from ?? []).length === 0) return note ? [{ ...step, action: "keep", note }] : [];
    const added = (had: readonly PermissionAction[] = []) => [...had, ...beyond(actions, had)].sort();
    // A grant replaces all of the role's actions, so read them again just before adding to them.
    const run = async (): Promise<void> => permissions.set(target, name, added((await read()).get(name)), wait);
    return [{ ...step, action: from ? "update" : "create", from, to: added(from), note, run }];
  });
}
