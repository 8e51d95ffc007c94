import { isPulsekitError } from "@pulsekit/contracts";
import { sleep } from "./abort.ts";
import type { Clock } from "./clock.ts";

/** How long to go on trying, and how long to wait between attempts. */
export interface RetryPolicy {
  readonly clock: Clock;
  /** No new attempt starts after this long. */
  readonly operationTimeoutMs: number;
  readonly minReconnectDelayMs: number;
  readonly maxReconnectDelayMs: number;
}

/** The pause after attempt number `attempt`, counted from 0. It doubles from `minMs` up to `maxMs`. */
export function backoffMs(attempt: number, minMs: number, maxMs: number): number {
  // The jitter keeps clients that lost one broker from coming back in step.
  return Math.min(minMs * 2 ** attempt, Math.max(minMs, maxMs)) * (0.8 + 0.2 * Math.random());
}

/** Whether the same call may succeed later. */
export function isRetriable(error: unknown): boolean {
  return isPulsekitError(error) && error.retriable;
}

/** Repeats `attempt`, with a doubling delay, while it fails in a way that may pass. Then throws its last error. */
export async function retrying<T>(
  policy: RetryPolicy,
  signal: AbortSignal | undefined,
  attempt: () => Promise<T>,
  mayPass: (error: unknown) => boolean = isRetriable,
): Promise<T> {
  const deadline = policy.clock.now() + policy.operationTimeoutMs;
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      const remainingMs = deadline - policy.clock.now();
      if (remainingMs <= 0 || !mayPass(error)) throw error;
      const delayMs = backoffMs(failures, policy.minReconnectDelayMs, policy.maxReconnectDelayMs);
      await sleep(policy.clock, Math.min(delayMs, remainingMs), signal);
    }
  }
}
