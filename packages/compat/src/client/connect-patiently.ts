import { type Client, type ClientOptions, connect } from "@pulsekit/client";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { isRetriable, retrying, systemClock } from "@pulsekit/support";
import type { Session } from "../session.ts";

const DELAYS = { minReconnectDelayMs: 100, maxReconnectDelayMs: 2000 };

/** Like pulsar-client, keeps trying for the operation timeout, so that a program may start before its broker. */
export async function connectPatiently(
  options: ClientOptions,
  { closed, operationTimeoutMs }: Session,
): Promise<Client> {
  const attempt = (): Promise<Client> => connect({ ...options, signal: closed });
  const mayPass = (error: unknown): boolean => {
    if (!isRetriable(error)) return false;
    options.logger?.warn({}, describeError(error));
    return true;
  };
  try {
    return await retrying({ ...DELAYS, clock: systemClock, operationTimeoutMs }, closed, attempt, mayPass);
  } catch (cause) {
    throw isRetriable(cause) ? new PulsekitError("TIMEOUT", describeError(cause), { cause, retriable: true }) : cause;
  }
}
