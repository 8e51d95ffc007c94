import type { Cancel, Clock } from "./clock.ts";

// A thousand sends may share one signal. They share one listener too, as Node warns of a leak at eleven.
const watchers = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

export function noop(): void {}

/** Calls `action` when the signal aborts, or at once if it already has. */
export function onAbort(signal: AbortSignal | undefined, action: (reason: unknown) => void): Cancel {
  if (!signal) return noop;
  if (signal.aborted) {
    action(signal.reason);
    return noop;
  }
  const actions = watchers.get(signal) ?? watch(signal);
  actions.add(action);
  return () => actions.delete(action);
}

function watch(signal: AbortSignal): Set<(reason: unknown) => void> {
  const actions = new Set<(reason: unknown) => void>();
  const abortAll = (): void => {
    for (const action of actions) action(signal.reason);
  };
  signal.addEventListener("abort", abortAll, { once: true });
  watchers.set(signal, actions);
  return actions;
}

/** Stops waiting for `promise` when the signal aborts. The work behind it goes on. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const forget = onAbort(signal, reject);
    promise.then(resolve, reject).finally(forget).catch(noop);
  });
}

/** Runs `work` with a signal that follows any of `signals`. `AbortSignal.any` leaks on a long-lived signal in Node 20. */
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

/** Runs `work` with a signal that also aborts, with the error from `timedOut`, after `timeoutMs`. */
export function withTimeout<T>(
  limit: { clock: Clock; timeoutMs: number; timedOut: () => unknown; signal?: AbortSignal | undefined },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withSignals([limit.signal], (signal, abort) => {
    const cancel = limit.clock.after(limit.timeoutMs, () => abort(limit.timedOut()));
    return abortable(work(signal), signal).finally(cancel);
  });
}

/** Waits for `promise` to settle, either way, but no longer than `timeoutMs`. */
export async function settledWithin(clock: Clock, timeoutMs: number, promise: Promise<unknown>): Promise<void> {
  await withTimeout({ clock, timeoutMs, timedOut: noop }, () => promise).catch(noop);
}

export function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<void> {
  let cancel = noop;
  const elapsed = new Promise<void>((resolve) => {
    cancel = clock.after(delayMs, resolve);
  });
  return abortable(elapsed, signal).finally(cancel);
}
