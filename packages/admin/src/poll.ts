import { setTimeout as sleep } from "node:timers/promises";

/** Asks, less and less often, until the answer is true. */
export async function pollUntil(isDone: () => Promise<boolean>, signal: AbortSignal | undefined): Promise<void> {
  for (let delayMs = 20; !(await isDone()); delayMs = Math.min(delayMs * 1.5, 1000)) {
    await sleep(delayMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}
