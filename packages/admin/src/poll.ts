import { backoffMs, sleep, systemClock } from "@pulsekit/support";
import { AdminError } from "./error.ts";
import type { Call } from "./rest.ts";

const POLICY_WAIT_MS = 30_000;
const MIN_POLL_MS = 15;
const MAX_POLL_MS = 1000;

/** Calls `isDone`, at growing intervals, until it returns true. */
export async function pollUntil(isDone: () => Promise<boolean>, signal: AbortSignal | undefined): Promise<void> {
  for (let attempt = 0; !(await isDone()); attempt++)
    await sleep(systemClock, backoffMs(attempt, MIN_POLL_MS, MAX_POLL_MS), signal);
}

/** Waits until the broker reports a change that it has accepted. */
export async function pollUntilApplied({ action, signal }: Call, isApplied: () => Promise<boolean>): Promise<void> {
  const deadline = systemClock.now() + POLICY_WAIT_MS;
  await pollUntil(async () => {
    if (await isApplied()) return true;
    if (systemClock.now() < deadline) return false;
    const message = `Could not ${action}: the broker accepted the change, but did not show it within ${POLICY_WAIT_MS} ms; check that nothing else is changing it`;
    throw new AdminError("TIMEOUT", message, { retriable: true });
  }, signal);
}
