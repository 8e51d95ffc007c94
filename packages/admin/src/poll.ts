import { setTimeout as sleep } from "node:timers/promises";
import { AdminError } from "./error.ts";
import type { Call } from "./rest.ts";

const POLICY_WAIT_MS = 30_000;

/** Asks, less and less often, until the answer is true. */
export async function pollUntil(isDone: () => Promise<boolean>, signal: AbortSignal | undefined): Promise<void> {
  for (let delayMs = 20; !(await isDone()); delayMs = Math.min(delayMs * 1.5, 1000)) {
    await sleep(delayMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}

/** Waits for a policy that the broker has taken to show. */
export async function pollUntilApplied({ action, signal }: Call, isApplied: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + POLICY_WAIT_MS;
  await pollUntil(async () => {
    if (await isApplied()) return true;
    if (Date.now() < deadline) return false;
    const message = `Could not ${action}: the broker took the policy, but did not show it within ${POLICY_WAIT_MS} ms; check that nothing else is setting it`;
    throw new AdminError("TIMEOUT", message, { retriable: true });
  }, signal);
}
