import type { AdminClient, CompareOptions } from "@pulsekit/admin";
import { UsageError } from "../failure.ts";
import { withAdvice } from "./advice.ts";
import { adminUrlOf, type ConnectionFlags } from "./flags.ts";
import { requireOneCluster } from "./one-cluster.ts";
import { securityOf } from "./security.ts";

/** Opens an admin client. Returns `undefined` if the flags give a broker URL but no admin URL. */
export async function openAdmin(flags: ConnectionFlags): Promise<AdminClient | undefined> {
  const url = adminUrlOf(flags);
  if (url === undefined) return undefined;
  const { createAdmin } = await import("@pulsekit/admin");
  return createAdmin({ url, ...(await securityOf(flags)) });
}

export async function requireAdmin(flags: ConnectionFlags): Promise<AdminClient> {
  const admin = await openAdmin(flags);
  if (admin !== undefined) return admin;
  throw new UsageError(
    flags.context === undefined
      ? "This command uses the admin API: with --url, give --admin-url too (or set PULSAR_ADMIN_URL)"
      : `This command uses the admin API, and the context ${flags.context} has no admin URL`,
  );
}

/** For a command that reads through the admin API. A command that changes something uses `withAdminToChange`. */
export async function withAdmin<T>(
  flags: ConnectionFlags,
  work: (admin: AdminClient) => Promise<T>,
  scope: CompareOptions = {},
): Promise<T> {
  const admin = await requireAdmin(flags);
  if (flags.typedAlone === "url") await requireOneCluster(flags, admin, scope, "read");
  return work(admin).catch((error: unknown) => {
    throw withAdvice(error, "--admin-url");
  });
}
