import type { Client, ClientOptions } from "@pulsekit/client";
import { UsageError } from "../failure.ts";
import { withAdvice, withFlagNotes } from "./advice.ts";
import { type ConnectionFlags, DEFAULT_URL } from "./flags.ts";
import { securityOf } from "./security.ts";

/** Shorter than a service's timeout, because the user is waiting at a terminal. */
const CONNECT_TIMEOUT_MS = 5000;

/** Connects as the flags say, and closes the client when `work` ends. */
export async function withClient<T>(
  flags: ConnectionFlags,
  work: (client: Client) => Promise<T>,
  { signal, maxReconnectDelayMs }: Pick<ClientOptions, "signal" | "maxReconnectDelayMs"> = {},
): Promise<T> {
  // Do not fall back to the default broker URL, which is not the cluster that the context names.
  if (flags.context !== undefined && !flags.url)
    throw new UsageError(`This command uses the broker, and the context ${flags.context} has only an admin URL`);
  const [{ connect }, security] = await Promise.all([import("@pulsekit/client"), securityOf(flags)]);
  const options = {
    url: flags.url || DEFAULT_URL,
    ...security,
    brokerVersion: flags.brokerVersion || undefined,
    subscriptionPrefix: flags.subscriptionPrefix || undefined,
    connectTimeoutMs: CONNECT_TIMEOUT_MS,
    maxReconnectDelayMs,
    signal,
  };
  const client = await connect(options).catch((error: unknown) => {
    throw withAdvice(error);
  });
  try {
    return await work(client);
  } catch (error) {
    throw withFlagNotes(error);
  } finally {
    await client.close();
  }
}
