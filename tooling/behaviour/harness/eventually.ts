import { setTimeout as sleep } from "node:timers/promises";

/**
 * Repeats `assertion` until it neither throws nor returns false, and gives its result. Default limit: 30 s.
 * Do not use `.rejects` or `.resolves` in it: vitest can charge a failed try to another test that runs at the same time.
 */
export async function eventually<T>(assertion: () => T | Promise<T>, { timeoutMs = 30_000 } = {}): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 2, 200)) {
    try {
      const result = await assertion();
      if (result === false) throw new Error(`Still false after ${timeoutMs} ms: ${assertion.toString()}`);
      return result;
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
