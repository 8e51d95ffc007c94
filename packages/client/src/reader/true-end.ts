// The broker's last id stops before an open transaction, and leaves out markers and aborted messages. So it cannot say
// whether something that was stored is still held back. A cursor can: given a permit, it passes markers and aborted
// messages by itself, and stays where it is behind an open transaction.
import { earliestMessageId } from "@pulsekit/messageid";
import type { Position } from "@pulsekit/proto";
import { comparePositions } from "../ids.ts";
import { type Probe, ProbeSubscription, withView } from "../receiving/probe-subscription.ts";
import { findLatest } from "../receiving/resolve-start.ts";

const PURPOSE = "find the end of";
/** A cursor that stays in one place for this long is taken to be behind an open transaction. */
const STUCK_AFTER_MS = 500;
/** The same, when it is known that a transaction is open on the topic. */
const STUCK_BEHIND_OWN_AFTER_MS = 50;
const MAX_POLL_INTERVAL_MS = 100;
const MAX_PROBE_AGE_MS = 10_000;

/** The end of a plain log. */
export interface LogEnd {
  readonly stored: Position;
  readonly readable: Position;
  readonly openTransaction: boolean;
}

/** What the search needs of its reader. */
export interface EndSearch {
  /** Runs one step on the partition's broker, and repeats it after a reconnect. */
  readonly onBroker: <T>(step: (probe: Probe) => Promise<T>) => Promise<T>;
  /** Whether the client has an open transaction that has written to the topic. */
  readonly hasOwnTransaction: () => boolean;
  /** Once this is false the search ends, and its result means nothing. */
  readonly isSameLog: () => boolean;
  readonly wait: boolean;
  /** An earlier result on the same log, which still holds if nothing has been stored since. */
  readonly earlier: LogEnd | undefined;
}

/** Finds the last entry that is stored now, and how much of the log up to there can be read. */
export async function findTrueEnd(search: EndSearch): Promise<LogEnd> {
  const { onBroker, hasOwnTransaction, isSameLog, wait, earlier } = search;
  const latest = await onBroker((probe) => findLatest(withView(probe, false), PURPOSE));
  const { ackedUpTo: stored = latest.position } = latest;
  let readable = latest.position;
  const isOwn = hasOwnTransaction();
  const patience = { stuckAfterMs: isOwn ? STUCK_BEHIND_OWN_AFTER_MS : STUCK_AFTER_MS, wait: wait && !isOwn };
  if (earlier?.openTransaction === false && comparePositions(earlier.stored, stored) === 0)
    return { stored, readable, openTransaction: false };
  let passedLateBefore = false;
  while (isSameLog() && stored.entryId >= 0 && comparePositions(readable, stored) < 0) {
    const after = readable;
    const step = await onBroker((probe) => follow(withView(probe, false), after, stored, patience));
    if (step === "stuck") return { stored, readable, openTransaction: true };
    if (step === "passed" || (step === "passed late" && passedLateBefore)) break;
    // While a cursor waits, message TTL can move it too. A new one shows whether the transaction was really aborted.
    if (step === "passed late") passedLateBefore = true;
    else if (step !== "waiting") readable = step;
  }
  return { stored, readable: comparePositions(readable, stored) > 0 ? stored : readable, openTransaction: false };
}

/** A position means that the log can now be read through there. */
type Step = Position | "passed" | "passed late" | "stuck" | "waiting";

function follow(
  probe: Probe,
  after: Position,
  stored: Position,
  { stuckAfterMs, wait }: { stuckAfterMs: number; wait: boolean },
): Promise<Step> {
  const { clock, operationTimeoutMs } = probe.context.settings;
  const start = { ledgerId: BigInt(after.ledgerId), entryId: BigInt(after.entryId) + 1n };
  return ProbeSubscription.make(probe, PURPOSE, async (subscription): Promise<Step> => {
    const consumerId = await subscription.join(after.entryId < 0 ? earliestMessageId : start);
    subscription.fetchOne(consumerId);
    const began = clock.now();
    // One step must end well within the operation timeout, however long the transaction stays open.
    const maxAgeMs = Math.min(MAX_PROBE_AGE_MS, operationTimeoutMs / 2);
    let [cursor, movedAt, wasStuck] = [after, began, false];
    for (let intervalMs = 1; ; intervalMs = Math.min(2 * intervalMs, MAX_POLL_INTERVAL_MS)) {
      const { fetched } = subscription;
      const { position: lastId, ackedUpTo = stored } = await subscription.positions(consumerId);
      if (comparePositions(lastId, after) > 0) return lastId;
      // A message has come from beyond the last id, which is therefore too early and cannot be the guide.
      if (fetched) return stored;
      if (comparePositions(ackedUpTo, stored) >= 0) return wasStuck ? "passed late" : "passed";
      const now = clock.now();
      if (comparePositions(ackedUpTo, cursor) !== 0) [cursor, movedAt] = [ackedUpTo, now];
      wasStuck ||= now - movedAt >= Math.min(stuckAfterMs, maxAgeMs / 2);
      if (wasStuck && !wait) return "stuck";
      if (now - began >= maxAgeMs) return "waiting";
      await subscription.awaitEntry(intervalMs);
    }
  });
}
