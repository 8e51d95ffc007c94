import type { AdminClient, PermissionAction, PoliciesAndPermissions } from "@pulsekit/admin";
import { printable } from "@pulsekit/support";
import type { Command } from "commander";
import { policyFromWords, policyToWords } from "../admin/policy-words.ts";
import { withAdminToChange } from "../connection/change.ts";
import { addChangeFlags, addConnectionFlags, type ConnectionFlags } from "../connection/flags.ts";
import { withAdmin } from "../connection/open-admin.ts";
import { type FormatFlags, formatOption, printJson, printRows } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";

interface Flags extends ConnectionFlags, FormatFlags {
  readonly applied?: boolean;
}

type Kind = "namespace" | "topic";
/** Loosely typed, because the admin library validates the policy names and values that the user enters. */
type Calls = PoliciesAndPermissions<Record<string, unknown>>;
type Work<T> = (calls: Calls) => Promise<T>;

/** Adds `policies` and `permissions` below `pulsekit namespaces` or `pulsekit topics`. */
export function registerPoliciesAndPermissions(parent: Command, kind: Kind): void {
  registerPolicies(parent.command("policies").description(`read, set and remove a ${kind}'s policies`), kind);
  registerPermissions(parent.command("permissions").description(`read, grant and revoke access to a ${kind}`), kind);
}

function registerPolicies(policies: Command, kind: Kind): void {
  const named = (command: Command): Command => command.argument("<policy>", "as `policies list` names it");
  const absent = ({ applied }: Flags): string => (applied ? "the broker's default" : "not set");

  reading(policies, kind, "list", "print every policy").action(async (owner: string, flags: Flags) => {
    const { names, values } = await read(flags, kind, owner, async (calls) => ({
      names: calls.policies.names,
      values: await calls.policies.list(owner, { applied: flags.applied }),
    }));
    if (flags.format === "json") return printJson(values);
    const value = (name: string): string => policyToWords(values[name] ?? absent(flags));
    return printRows(names, { policy: (name) => name, value }, flags);
  });
  named(reading(policies, kind, "get", "print one policy")).action(
    async (owner: string, name: string, flags: Flags) => {
      const value = await read(flags, kind, owner, (calls) =>
        calls.policies.get(owner, name, { applied: flags.applied }),
      );
      if (flags.format === "json") return printJson(value);
      if (value === undefined) return writeNote(`The ${name} of ${owner} is ${absent(flags)}`);
      return writeOut(`${printable(policyToWords(value))}\n`);
    },
  );
  named(changing(policies, kind, "set", "set one policy"))
    .argument("<value...>", "such as 3600, or timeMinutes=60 sizeMb=-1, or JSON")
    .action(async (owner: string, name: string, words: string[], flags: Flags) => {
      const value = policyFromWords(words);
      const what = `the ${name} of ${owner} to ${policyToWords(value)}`;
      await change(flags, kind, owner, `set ${what}`, (calls) => calls.policies.set(owner, name, value));
      writeNote(`Set ${what}`);
    });
  named(changing(policies, kind, "remove", "leave one policy to the level above")).action(
    async (owner: string, name: string, flags: Flags) => {
      await change(flags, kind, owner, `remove the ${name} of ${owner}`, (calls) => calls.policies.remove(owner, name));
      writeNote(`Removed the ${name} of ${owner}`);
    },
  );
}

function registerPermissions(permissions: Command, kind: Kind): void {
  reading(permissions, kind, "list", "print each role's actions").action(async (owner: string, flags: Flags) => {
    const grants = await read(flags, kind, owner, (calls) => calls.permissions.get(owner, { applied: flags.applied }));
    const rows = Object.entries(grants).map(([role, actions]) => ({ role, actions }));
    await printRows(rows, { role: ({ role }) => role, actions: ({ actions }) => actions.join(", ") }, flags);
  });
  changing(permissions, kind, "set", "replace a role's actions")
    .argument("<role>")
    .argument("<actions...>", "such as produce consume")
    .action(async (owner: string, role: string, words: string[], flags: Flags) => {
      // pulsar-admin separates actions with commas, so accept that form too.
      const actions = words.flatMap((word) => word.split(",")).filter(Boolean) as PermissionAction[];
      const what = `the actions of ${role} on ${owner} to ${actions.join(", ")}`;
      await change(flags, kind, owner, `set ${what}`, (calls) => calls.permissions.set(owner, role, actions));
      writeNote(`Set ${what}`);
    });
  changing(permissions, kind, "remove", "revoke a role's actions")
    .argument("<role>")
    .action(async (owner: string, role: string, flags: Flags) => {
      const what = `the actions of ${role} on ${owner}`;
      await change(flags, kind, owner, `revoke ${what}`, (calls) => calls.permissions.remove(owner, role));
      writeNote(`Revoked ${what}`);
    });
}

function reading(parent: Command, kind: Kind, name: string, description: string): Command {
  const command = parent.command(name).description(description).argument(`<${kind}>`).addOption(formatOption());
  return addConnectionFlags(command.option("--applied", "what is in force, wherever it is set"));
}

function changing(parent: Command, kind: Kind, name: string, description: string): Command {
  return addChangeFlags(parent.command(name).description(description).argument(`<${kind}>`));
}

function read<T>(flags: Flags, kind: Kind, owner: string, work: Work<T>): Promise<T> {
  return withAdmin(flags, (admin) => work(callsOf(admin, kind)), { [kind]: owner });
}

function change(flags: Flags, kind: Kind, owner: string, action: string, work: Work<void>): Promise<void> {
  return withAdminToChange(flags, { action, [kind]: owner }, (admin) => work(callsOf(admin, kind)));
}

function callsOf(admin: AdminClient, kind: Kind): Calls {
  return admin[`${kind}s`] as unknown as Calls;
}
