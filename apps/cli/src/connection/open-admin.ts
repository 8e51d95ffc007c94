import type { Admin } from "@pulsekit/admin";
import { UsageError } from "../failure.ts";
import { adminUrlOf, type ConnectionFlags } from "./flags.ts";

export async function openAdmin(flags: ConnectionFlags): Promise<Admin> {
  const url = adminUrlOf(flags);
  if (url === undefined) {
    throw new UsageError("This command uses the admin API: with --url, give --admin-url too (or set PULSAR_ADMIN_URL)");
  }
  const { createAdmin } = await import("@pulsekit/admin");
  return createAdmin({ url });
}

export async function withAdmin<T>(flags: ConnectionFlags, work: (admin: Admin) => Promise<T>): Promise<T> {
  return work(await openAdmin(flags));
}
