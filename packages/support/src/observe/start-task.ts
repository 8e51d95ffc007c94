import type { ObservedTask, ServiceObserver, ServiceTask } from "@pulsekit/contracts";

export type StartedTask = ObservedTask & Required<Pick<ObservedTask, "run">>;

/**
 * Starts a task on every observer. The first observer's context is the outermost. Only the first call of `end` counts.
 */
export function startTask(observers: readonly ServiceObserver[], task: ServiceTask): StartedTask {
  const holds = observers.map((observer) => observer.start(task));
  const runFrom = <Result>(index: number, work: () => Result): Result => {
    const hold = holds[index];
    if (hold === undefined) return work();
    return hold.run ? hold.run(() => runFrom(index + 1, work)) : runFrom(index + 1, work);
  };
  let ended = false;
  return {
    traceContext: holds.find((hold) => hold.traceContext !== undefined)?.traceContext,
    run: (work) => runFrom(0, work),
    end(outcome) {
      if (ended) return;
      ended = true;
      for (const hold of holds) hold.end(outcome);
    },
  };
}
