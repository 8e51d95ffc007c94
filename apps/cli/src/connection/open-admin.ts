import type { Admin } from "@pulsekit/admin";
import { UsageError } from "../failure.ts";
import { withAdvice } from "./advice.ts";
import { adminUrlOf, type ConnectionFlags } from "./flags.ts";
import { securityOf } from "./security.ts";

/** `undefined` if the flags name a broker and not its admin API. */
export async function openAdmin(flags: ConnectionFlags): Promise<Admin | undefined> {
  const url = adminUrlOf(flags);
  if (url === undefined) return undefined;
  const { createAdmin } = await import("@pulsekit/admin");
  return createAdmin({ url, ...(await securityOf(flags)) });
}

/** For a command that cannot do without the admin API. */
export async function withAdmin<T>(flags: ConnectionFlags, work: (admin: Admin) => Promise<T>): Promise<T> {
  const admin = await openAdmin(flags);
  if (admin === undefined) {
    throw new UsageError("This command uses the admin API: with --url, give --admin-url too (or set PULSAR_ADMIN_URL)");
  }
  return work(admin).catch((error: unknown) => {
    throw withAdvice(error, "--admin-url");
  });
}
