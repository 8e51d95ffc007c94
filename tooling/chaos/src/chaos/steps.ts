import { becomes, within } from "../waiting.ts";
import type { Scene } from "./scene.ts";
import type { Sender } from "./sender.ts";

/** The time limit for a recovery, and for each step at the end of a run. */
export const LIMIT_MS = 120_000;

interface Sending {
  readonly senders: readonly Sender[];
}

export function total({ senders }: Sending, count: "sent" | "chunked" | "deduplicated"): number {
  return senders.reduce((sum, sender) => sum + sender[count], 0);
}

/** A step that fails or hangs is a violation, and the checks after it still run. */
export async function step(
  { history }: Scene,
  name: string,
  limitMs: number,
  work: () => Promise<unknown>,
): Promise<void> {
  const ended = work()
    .catch((error: unknown) => history.report("error", `${name}: ${String(error)}`))
    .then(() => true);
  if (!(await (Number.isFinite(limitMs) ? within(ended, limitMs) : ended)))
    history.report("unsettled", `${name} did not end in ${limitMs} ms`);
}

/** Waits until every producer has caught up with what it has sent so far, and every observer has got something more. */
export async function recovery({ history, servers }: Scene, { senders }: Sending): Promise<void> {
  const goals = [
    ...senders.map((sender) => ({ name: sender.plan.name, goal: sender.sent, now: () => sender.settled })),
    ...history.observers.map((each) => ({ name: each.name, goal: each.deliveries, now: () => each.deliveries })),
  ];
  const behind = (): string[] => goals.filter(({ goal, now }) => now() <= goal).map(({ name }) => name);
  // The time that servers take to start does not count against the clients.
  for (let limitMs = LIMIT_MS; limitMs > 0; limitMs = LIMIT_MS - servers.steadyMs)
    if (await becomes(() => behind().length === 0, limitMs)) return;
  history.report("stalled", `${behind().join(", ")} made no progress in ${LIMIT_MS} ms`);
  throw new Error("The clients did not recover.");
}

/** Waits until every call has settled, and then for as long as confirmed messages still arrive. */
export async function lastArrivals(
  { history }: Scene,
  callers: readonly { readonly sent: number; readonly settled: number }[],
  patienceMs: number,
): Promise<void> {
  const open = (): number => callers.reduce((sum, { sent, settled }) => sum + sent - settled, 0);
  if (!(await becomes(() => open() === 0, LIMIT_MS))) history.report("unsettled", `${open()} sends and requests`);
  for (let left = history.outstanding(); left > 0; left = history.outstanding()) {
    if (!(await becomes(() => history.outstanding() < left, patienceMs))) break;
  }
}
