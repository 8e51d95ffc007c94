type Action = (reason: unknown) => void;

interface Watch {
  readonly waits: Set<{ readonly action: Action }>;
  readonly listener: () => void;
}

// A thousand waits may share one signal. They share one listener too, as Node warns of a leak at eleven.
const watches = new WeakMap<AbortSignal, Watch>();

function nothing(): void {}

function watchOf(signal: AbortSignal): Watch {
  let watch = watches.get(signal);
  if (watch === undefined) {
    const waits: Watch["waits"] = new Set();
    watch = { waits, listener: () => waits.forEach(({ action }) => action(signal.reason)) };
    watches.set(signal, watch);
  }
  return watch;
}

/**
 * Calls `action`, which must not throw, when the signal aborts, or at once if it already has. Returns the function that
 * cancels this. Any number of actions put one listener on the signal.
 */
export function onAbort(signal: AbortSignal | undefined, action: (reason: unknown) => void): () => void {
  if (!signal) return nothing;
  if (signal.aborted) {
    action(signal.reason);
    return nothing;
  }
  const { waits, listener } = watchOf(signal);
  const wait = { action };
  if (waits.size === 0) signal.addEventListener("abort", listener, { once: true });
  waits.add(wait);
  return () => {
    if (waits.delete(wait) && waits.size === 0) signal.removeEventListener("abort", listener);
  };
}

/** Settles as `work` does, or rejects with the signal's reason as soon as it aborts. The work itself goes on. */
export function abortable<T>(work: PromiseLike<T>, signal: AbortSignal | undefined): Promise<T> {
  const promise = Promise.resolve(work);
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const forget = onAbort(signal, reject);
    void promise.then(resolve, reject).then(forget);
  });
}
