import { isPulsekitError } from "@pulsekit/contracts";
import { noop, sleep } from "./abort.ts";
import type { Clock } from "./clock.ts";
import { TimeoutAlarm } from "./timeout-alarm.ts";

/** How long to go on trying, and how long to wait between attempts. */
export interface RetryPolicy {
  readonly clock: Clock;
  /** For the pauses between attempts. Default: `clock`. */
  readonly retryClock?: Clock | undefined;
  /** No new attempt starts after this long. */
  readonly operationTimeoutMs: number;
  readonly minReconnectDelayMs: number;
  readonly maxReconnectDelayMs: number;
  /**
   * Returns a lower limit than `maxReconnectDelayMs` for the pause after this error. It is for errors that do not mean
   * that the peer is in trouble.
   */
  readonly longestDelayMsAfter?: ((error: unknown) => number | undefined) | undefined;
}

/**
 * The pause after attempt number `attempt`, counted from 0. It doubles from `minMs` up to `maxMs`. It has jitter unless
 * `clock` is exact.
 */
export function backoffMs(attempt: number, minMs: number, maxMs: number, clock?: Clock): number {
  // The jitter keeps clients that lost one broker from coming back in step.
  return Math.min(minMs * 2 ** attempt, Math.max(minMs, maxMs)) * (clock?.isExact ? 1 : 0.8 + 0.2 * Math.random());
}

/** Whether the same call may succeed later. */
export function isRetriable(error: unknown): boolean {
  return isPulsekitError(error) && error.retriable;
}

/**
 * Repeats `attempt`, with a doubling delay, while `mayPass` says that its error may be temporary and there is time
 * left. Then throws the last error.
 */
export async function retrying<T>(
  policy: RetryPolicy,
  signal: AbortSignal | undefined,
  attempt: () => Promise<T>,
  mayPass: (error: unknown) => boolean = isRetriable,
): Promise<T> {
  const { clock, operationTimeoutMs, minReconnectDelayMs: minMs, maxReconnectDelayMs: maxMs } = policy;
  // The alarm is used only for its `now()`, which leaves out the time that the event loop was blocked. A peer drops the
  // connection of a process that is blocked for long, and that failure deserves a new attempt.
  const timer = new TimeoutAlarm(clock, noop);
  const deadline = timer.now() + operationTimeoutMs;
  if (Number.isFinite(deadline)) timer.set(operationTimeoutMs);
  try {
    for (let doublings = 0; ; ) {
      signal?.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        signal?.throwIfAborted();
        const remainingMs = deadline - timer.now();
        if (remainingMs <= 0 || !mayPass(error)) throw error;
        const longestMs = Math.min(maxMs, policy.longestDelayMsAfter?.(error) ?? maxMs);
        const delayMs = backoffMs(doublings, minMs, longestMs, clock);
        if (minMs * 2 ** doublings < longestMs) doublings++;
        await sleep(policy.retryClock ?? clock, Math.min(delayMs, remainingMs), signal);
      }
    }
  } finally {
    timer.clear();
  }
}
