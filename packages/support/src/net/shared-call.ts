import { abortable } from "../index.ts";

interface Run<T> {
  readonly result: Promise<T>;
  readonly stop: AbortController;
  callers: number;
}

/** Callers share the run of `work` that is under way. It is aborted once they have all stopped waiting. */
export function sharedCall<T>(work: (signal: AbortSignal) => Promise<T>): (signal?: AbortSignal) => Promise<T> {
  let current: Run<T> | undefined;
  const start = (): Run<T> => {
    const stop = new AbortController();
    return { result: work(stop.signal), stop, callers: 0 };
  };
  return async (signal) => {
    signal?.throwIfAborted();
    current ??= start();
    const run = current;
    run.callers++;
    try {
      return await abortable(run.result, signal);
    } finally {
      if (--run.callers === 0) {
        current = undefined;
        run.stop.abort();
      }
    }
  };
}
