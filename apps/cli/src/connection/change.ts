import type { AdminClient, CompareOptions } from "@pulsekit/admin";
import { PulsekitError } from "@pulsekit/contracts";
import { printable } from "@pulsekit/support";
import { UsageError } from "../failure.ts";
import { writeNote } from "../terminal/output.ts";
import { withAdvice } from "./advice.ts";
import { clusterName } from "./cluster-name.ts";
import { adminUrlOf, type ConnectionFlags, DEFAULT_URL } from "./flags.ts";
import { compareUrls, describeComparison, requireOneCluster } from "./one-cluster.ts";
import { openAdmin, requireAdmin } from "./open-admin.ts";

/**
 * What a command is about to do. Its topic or namespace is used to check that the broker URL and the admin URL belong
 * to the same cluster.
 */
export interface Change extends CompareOptions {
  /** Completes "Really ...?", such as "delete orders". */
  readonly action: string;
}

/**
 * For a command that changes something through the admin API. Checks the URLs, prints the cluster's name, and asks for
 * confirmation if the context requires it.
 */
export async function withAdminToChange<T>(
  flags: ConnectionFlags,
  { action, ...scope }: Change,
  work: (admin: AdminClient) => Promise<T>,
): Promise<T> {
  const admin = await requireAdmin(flags);
  // If only the admin URL was typed, the change goes there, and the broker URL in the environment does not matter.
  if (flags.url && flags.typedAlone !== "adminUrl") await requireOneCluster(flags, admin, scope, "change");
  await announce(flags, adminUrlOf(flags), { action, ...scope });
  return work(admin).catch((error: unknown) => {
    throw withAdvice(error, "--admin-url");
  });
}

/**
 * For a command that changes something through the broker's URL. Prints the cluster's name, and asks for confirmation
 * if the context requires it. Continue with the returned flags: if the admin URL belongs to another cluster, they omit
 * it, because advice based on that cluster would be wrong.
 */
export async function approveChange<Flags extends ConnectionFlags>(flags: Flags, change: Change): Promise<Flags> {
  const approved = await withoutForeignAdmin(flags, change);
  await announce(flags, flags.url || DEFAULT_URL, change);
  return approved;
}

async function withoutForeignAdmin<Flags extends ConnectionFlags>(
  flags: Flags,
  { action: _, ...scope }: Change,
): Promise<Flags> {
  // These commands work without the admin API, so they continue if the flags cannot open an admin client.
  const admin = flags.typedAlone && (await openAdmin(flags).catch(() => undefined));
  if (!admin) return flags;
  const comparison = await compareUrls(flags, admin, scope);
  if (comparison.verdict === "same") return flags;
  const isForeign = comparison.verdict === "different";
  writeNote(`warning: ${describeComparison(flags, comparison)}${isForeign ? ". The admin URL is not used" : ""}`);
  return isForeign ? { ...flags, adminUrl: "" } : flags;
}

async function announce(flags: ConnectionFlags, url: string | undefined, { action, signal }: Change): Promise<void> {
  writeNote(printable(`Cluster: ${clusterName(flags.context, url)}`));
  if (!flags.needsConfirmation || flags.yes) return;
  if (!process.stdin.isTTY)
    throw new UsageError(`The context ${flags.context} wants changes confirmed. Add --yes to ${printable(action)}`);
  const { createInterface } = await import("node:readline");
  process.stderr.write(printable(`Really ${action} on ${flags.context}? [y/N] `));
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const line = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (line.done || !/^y(es)?$/i.test(line.value.trim()))
    throw new PulsekitError("NOT_CONFIRMED", "Nothing was changed");
}
