import type { AdminClient } from "@pulsekit/admin";
import type { Client } from "@pulsekit/client";
import { type StartOptions, startConsole } from "@pulsekit/console";
import type { WaitOptions } from "@pulsekit/contracts";
import type { ConnectionFlags } from "../connection/flags.ts";
import { requireAdmin } from "../connection/open-admin.ts";
import { withClient } from "../connection/open-client.ts";

/** Short, because a user is watching the page for the broker to come back. */
const MAX_RECONNECT_DELAY_MS = 2000;

interface Served {
  readonly url: string;
  readonly client: Client;
  readonly admin: AdminClient;
}

/** Serves the console for the cluster that the flags name, until `work` ends. */
export async function withConsole(
  flags: ConnectionFlags,
  { signal, ...options }: Omit<StartOptions, "client" | "admin"> & WaitOptions,
  work: (served: Served) => Promise<void>,
): Promise<void> {
  const admin = await requireAdmin(flags);
  const serve = async (client: Client): Promise<void> => {
    const running = await startConsole({ ...options, client, admin });
    await work({ url: running.url, client, admin }).finally(() => running.close());
  };
  return withClient(flags, serve, { signal, maxReconnectDelayMs: MAX_RECONNECT_DELAY_MS });
}
