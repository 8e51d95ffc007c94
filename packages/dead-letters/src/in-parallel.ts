import { withSignals } from "@pulsekit/support";

const AT_A_TIME = 16;

/** Maps the items, a few at a time. The first failure aborts the other calls, and is thrown once they have ended. */
export function inParallel<Item, Result>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  map: (item: Item, signal: AbortSignal) => Promise<Result>,
): Promise<Result[]> {
  return withSignals([signal], async (stop, abort) => {
    const results: Result[] = [];
    const queue = items.entries();
    const work = async (): Promise<void> => {
      for (const [index, item] of queue) if (!stop.aborted) results[index] = await map(item, stop);
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, () => work().catch(abort)));
    stop.throwIfAborted();
    return results;
  });
}
