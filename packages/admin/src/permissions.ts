import { parseTopicName, type WaitOptions } from "@pulsekit/contracts";
import { signalOf } from "./options.ts";
import { namespacePath, segment } from "./paths.ts";
import { type AppliedOptions, readAppliedOptions } from "./policies/calls.ts";
import { ownerPath } from "./policies/store.ts";
import type { Level } from "./policies/table.ts";
import type { Call, Rest } from "./rest.ts";
import { onClassicName } from "./scalable/classic-names.ts";
import { readLayout } from "./scalable/layout.ts";
import { isScalable, scalablePath } from "./scalable/routes.ts";
import { choice, requireShape, type Shape } from "./shape.ts";

/** What a role may be allowed to do. */
export type PermissionAction = "produce" | "consume" | "functions" | "sources" | "sinks" | "packages";

/** Reads and changes which role may do what. `owner` is the name of the namespace or topic. */
export interface PermissionCalls {
  /**
   * The actions of each role, sorted. With `applied`, a topic's result includes the actions that its namespace grants.
   */
  get(owner: string, options?: AppliedOptions): Promise<Record<string, PermissionAction[]>>;
  /** Replaces the role's actions at this level. */
  set(owner: string, role: string, actions: readonly PermissionAction[], options?: WaitOptions): Promise<void>;
  /** Revokes the role's actions at this level. What a namespace grants still holds for its topics. */
  remove(owner: string, role: string, options?: WaitOptions): Promise<void>;
}

type Grants = Readonly<Record<string, readonly PermissionAction[]>>;

interface NamespaceBody {
  readonly auth_policies?: { readonly destination_auth?: Readonly<Record<string, Grants>> };
}

export const ACTIONS_SHAPE: Shape = {
  type: "array",
  description: "What the role may do",
  minItems: 1,
  items: choice("An action", ["produce", "consume", "functions", "sources", "sinks", "packages"]),
};

export function permissionCalls(rest: Rest, level: Level): PermissionCalls {
  /** Runs `work` with the path of the owner's permissions. */
  async function on<T>(owner: string, call: Call, work: (path: string) => Promise<T>): Promise<T> {
    if (level === "topics" && isScalable(owner)) {
      await readLayout(rest, owner, call);
      return work(`${scalablePath(owner)}/permissions`);
    }
    const path = `${ownerPath(level, owner)}/permissions`;
    // A grant on the classic name of a migrated topic would not apply to the scalable topic, so it is refused. Reading
    // and revoking are harmless.
    return level === "topics" && call.body ? onClassicName(rest, owner, call, () => work(path)) : work(path);
  }
  return {
    async get(owner, options) {
      const { applied, signal } = readAppliedOptions(`${level}.permissions.get`, options);
      const call = { action: `read the permissions of ${owner}`, signal };
      const inForce = await on(owner, call, (path) => rest.get<Grants>(path, call));
      if (applied || level === "namespaces") return sorted(inForce);
      // The topic's route includes the namespace's grants. Only the namespace's record lists the topic's grants
      // separately.
      const { namespace, fullName } = parseTopicName(owner);
      const record = await rest.get<NamespaceBody>(namespacePath(namespace), call);
      return sorted(record.auth_policies?.destination_auth?.[fullName] ?? {});
    },
    async set(owner, role, actions, options) {
      const signal = signalOf(`${level}.permissions.set`, options);
      requireShape("actions", ACTIONS_SHAPE, actions);
      const call = { action: `grant permissions on ${owner} to ${role}`, body: actions, signal };
      const name = segment("role", role);
      await on(owner, call, (path) => rest.send("POST", `${path}/${name}`, call));
    },
    async remove(owner, role, options) {
      const signal = signalOf(`${level}.permissions.remove`, options);
      const call = { action: `revoke the permissions of ${role} on ${owner}`, signal };
      const name = segment("role", role);
      await on(owner, call, (path) => rest.send("DELETE", `${path}/${name}`, call));
    },
  };
}

function sorted(grants: Grants): Record<string, PermissionAction[]> {
  const roles = Object.keys(grants).sort();
  return Object.fromEntries(roles.map((role) => [role, (grants[role] ?? []).toSorted()]));
}
