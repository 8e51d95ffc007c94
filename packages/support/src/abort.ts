import { abortable, onAbort } from "@pulsekit/contracts";
import type { Clock } from "./clock.ts";
import { afterTimeout } from "./timeout-alarm.ts";

export { abortable, onAbort };

/** Does nothing. */
export function noop(): void {}

/**
 * Runs `work` with a signal that aborts when any of `signals` does. `AbortSignal.any` would leak on a long-lived signal
 * in Node 20.
 */
export async function withSignals<T>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal, abort: (reason: unknown) => void) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const abort = (reason: unknown): void => controller.abort(reason);
  const forgets = signals.map((signal) => onAbort(signal, abort));
  try {
    controller.signal.throwIfAborted();
    return await work(controller.signal, abort);
  } finally {
    for (const forget of forgets) forget();
  }
}

/** When to abort some work, and with which reason. */
export interface TimeLimit {
  readonly clock: Clock;
  readonly timeoutMs: number;
  readonly timedOut: () => unknown;
  /**
   * Also counts the time for which the event loop is blocked. Use it for a limit that does not measure how long a peer
   * takes to answer. Default: false.
   */
  readonly countsBlockedTime?: boolean | undefined;
  /** Aborts the work sooner. */
  readonly signal?: AbortSignal | undefined;
}

/** Runs `work` with a signal that aborts at the limit. It still waits for `work` to settle, so no result is lost. */
export function withDeadline<T>(limit: TimeLimit, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return withSignals([limit.signal], async (signal, abort) => {
    const { clock, timeoutMs } = limit;
    const expire = (): void => abort(limit.timedOut());
    const cancel = limit.countsBlockedTime ? clock.after(timeoutMs, expire) : afterTimeout(clock, timeoutMs, expire);
    try {
      return await work(signal);
    } finally {
      cancel();
    }
  });
}

/** As `withDeadline`, but rejects as soon as the signal aborts, even if the work goes on. */
export function withTimeout<T>(limit: TimeLimit, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return withDeadline(limit, (signal) => abortable(work(signal), signal));
}

/** Waits for `promise` to settle, either way, but no longer than `timeoutMs`. */
export async function settledWithin(clock: Clock, timeoutMs: number, promise: Promise<unknown>): Promise<void> {
  await withTimeout({ clock, timeoutMs, timedOut: noop }, () => promise).catch(noop);
}

/** Resolves after `delayMs`, or rejects with the reason of `signal`. */
export function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<void> {
  let cancel = noop;
  const elapsed = new Promise<void>((resolve) => {
    cancel = clock.after(delayMs, resolve);
  });
  return abortable(elapsed, signal).finally(cancel);
}
