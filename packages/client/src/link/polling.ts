import { type Clock, sleep } from "@pulsekit/support";

/** Runs `check` at each interval until `stop`. A check that fails is reported, and the next one still runs. */
export async function poll(
  clock: Clock,
  intervalMs: number,
  stop: AbortSignal,
  check: () => Promise<void>,
  failed: (error: unknown) => void,
): Promise<void> {
  while (intervalMs > 0 && !stop.aborted) {
    try {
      await sleep(clock, intervalMs, stop);
      await check();
    } catch (error) {
      if (!stop.aborted) failed(error);
    }
  }
}
