// The broker's last id stops before an open transaction, and leaves out markers and aborted messages. So it cannot say
// whether something that was stored is still held back. A cursor can: given a permit, it passes markers and aborted
// messages by itself, and stays where it is behind an open transaction.
import { earliestMessageId } from "@pulsekit/messageid";
import type { Position } from "@pulsekit/proto";
import { comparePositions, later } from "../ids.ts";
import { type Probe, ProbeSubscription, withView } from "../receiving/probe-subscription.ts";
import { findLatest } from "../receiving/resolve-start.ts";
import type { OwnSends } from "../transaction/own-transactions.ts";
import { hasFrozenLastId, isDelivered, readOn } from "../workarounds/frozen-last-id.ts";

const PURPOSE = "find the end of";
/** A cursor that stays in one place for this long is taken to be behind an open transaction. */
const STUCK_AFTER_MS = 500;
/** Replaces `STUCK_AFTER_MS` when this client is known to have a transaction open on the topic. */
const STUCK_BEHIND_OWN_AFTER_MS = 50;
/**
 * The longest wait while this client has sent to another topic in an open transaction. The other writer may be waiting
 * for that transaction in turn.
 */
const MAX_MUTUAL_WAIT_MS = 2000;
// For each last-id request, the broker walks back over the aborted entries at the end of the log. So polling backs off
// quickly, and pauses for longer after a slow answer.
const FIRST_POLL_INTERVAL_MS = 2;
const MAX_POLL_INTERVAL_MS = 1000;
const POLL_BACKOFF = 4;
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
  readonly ownSends: () => OwnSends;
  /** Once this is false the search ends, and its result means nothing. */
  readonly isSameLog: () => boolean;
  readonly wait: boolean;
  /** An earlier result on the same log, which still holds if nothing has been stored since. */
  readonly earlier: LogEnd | undefined;
  /** If the log ends exactly here, only commit markers follow its last message. It must be known before the search. */
  readonly markersEnd: Position | undefined;
  /** An entry that is known to be readable. */
  readonly lastRead?: Position | undefined;
}

/** Finds the last entry that is stored now, and how much of the log up to there can be read. */
export async function findTrueEnd(search: EndSearch): Promise<LogEnd> {
  const { onBroker, ownSends, isSameLog, wait, earlier, markersEnd } = search;
  const { latest, now, isFrozen } = await onBroker(async (probe) => ({
    latest: await findLatest(withView(probe, false), PURPOSE),
    now: probe.context.settings.pauseClock.now(),
    isFrozen: hasFrozenLastId(probe),
  }));
  const { ackedUpTo: stored = latest.position } = latest;
  let readable = latest.position;
  if (isFrozen) {
    for (const known of [earlier?.readable, search.lastRead]) if (known) readable = later(readable, known);
    return findEndByReading(search, { stored, readable }, patienceFor(ownSends(), wait, now));
  }
  const knownEnds = [markersEnd, earlier?.openTransaction === false ? earlier.stored : undefined];
  if (knownEnds.some((end) => end && comparePositions(end, stored) === 0))
    return { stored, readable: first(readable, stored), openTransaction: false };
  const patience = patienceFor(ownSends(), wait, now);
  let [from, reachedBefore] = [readable, readable];
  while (isSameLog() && stored.entryId >= 0 && comparePositions(from, stored) < 0) {
    const stretch = { readable, from, stored };
    const step = await onBroker((probe) => follow(withView(probe, false), stretch, patience));
    if (step.kind === "stuck") return { stored, readable, openTransaction: true };
    if (step.kind === "readable") {
      readable = step.through;
      from = later(from, readable);
    } else {
      // While a cursor waits, message TTL can move it too. So a late move counts once the next cursor has repeated it.
      from = later(step.passed, first(step.reached, reachedBefore));
      reachedBefore = step.reached;
    }
  }
  return { stored, readable: first(readable, stored), openTransaction: false };
}

/**
 * The search for a segment whose last id is unreliable. Usually the broker delivers the last stored entry, which ends
 * the search.
 */
async function findEndByReading(
  { onBroker, isSameLog, earlier }: EndSearch,
  { stored, readable: known }: Pick<LogEnd, "stored" | "readable">,
  { stuckAfterMs, waitUntil }: Patience,
): Promise<LogEnd> {
  const endAt = (readable: Position): LogEnd => ({ stored, readable: first(readable, stored), openTransaction: false });
  const isUnchanged = earlier !== undefined && comparePositions(earlier.stored, stored) === 0;
  if (stored.entryId < 0 || comparePositions(known, stored) >= 0 || (isUnchanged && !earlier.openTransaction))
    return endAt(known);
  if (!isUnchanged && (await onBroker((probe) => isDelivered(withView(probe, false), stored, stuckAfterMs))))
    return endAt(stored);
  let readable = known;
  while (isSameLog() && comparePositions(readable, stored) < 0) {
    const stretch = { from: readable, stored };
    const { step, now } = await onBroker(async (probe) => ({
      step: await readOn(withView(probe, false), stretch, stuckAfterMs),
      now: probe.context.settings.pauseClock.now(),
    }));
    if (step === "passed") break;
    if (step !== "stuck") readable = step;
    else if (now >= waitUntil) return { stored, readable, openTransaction: true };
  }
  return endAt(readable);
}

interface Patience {
  readonly stuckAfterMs: number;
  /** From this time on, a cursor that is stuck ends the search. */
  readonly waitUntil: number;
}

function patienceFor(ownSends: OwnSends, wait: boolean, now: number): Patience {
  if (ownSends === "this topic") return { stuckAfterMs: STUCK_BEHIND_OWN_AFTER_MS, waitUntil: now };
  const waitMs = ownSends === "elsewhere" ? MAX_MUTUAL_WAIT_MS : Number.POSITIVE_INFINITY;
  return { stuckAfterMs: STUCK_AFTER_MS, waitUntil: wait ? now + waitMs : now };
}

/** What is left to search. Between `readable` and `from` lie only markers and aborted messages. */
interface Stretch {
  readonly readable: Position;
  readonly from: Position;
  readonly stored: Position;
}

/** `passed` is where the cursor was when it first got stuck, and `reached` is its final position. */
type Step =
  | { readonly kind: "readable"; readonly through: Position }
  | { readonly kind: "moved"; readonly passed: Position; readonly reached: Position }
  | { readonly kind: "stuck" };

function follow(probe: Probe, { readable, from, stored }: Stretch, patience: Patience): Promise<Step> {
  const { pauseClock: clock, operationTimeoutMs } = probe.context.settings;
  const start = { ledgerId: BigInt(from.ledgerId), entryId: BigInt(from.entryId) + 1n };
  // One step must end well within the operation timeout, however long the transaction stays open.
  const maxAgeMs = Math.min(MAX_PROBE_AGE_MS, operationTimeoutMs / 2);
  const stuckAfterMs = Math.min(patience.stuckAfterMs, maxAgeMs / 2);
  return ProbeSubscription.make(probe, PURPOSE, async (subscription): Promise<Step> => {
    const consumerId = await subscription.join(readable.entryId < 0 && from.entryId < 0 ? earliestMessageId : start);
    subscription.fetchOne(consumerId);
    const began = clock.now();
    let [passed, reached, movedAt, wasStuck] = [from, from, began, false];
    for (let pauseMs = FIRST_POLL_INTERVAL_MS; ; pauseMs = Math.min(POLL_BACKOFF * pauseMs, MAX_POLL_INTERVAL_MS)) {
      const { fetched } = subscription;
      const askedAt = clock.now();
      const { position: lastId, ackedUpTo = stored } = await subscription.positions(consumerId);
      if (comparePositions(lastId, readable) > 0) return { kind: "readable", through: lastId };
      // A message has arrived from beyond the last id, so the last id is too early and cannot be trusted.
      if (fetched) return { kind: "readable", through: stored };
      const now = clock.now();
      if (comparePositions(ackedUpTo, reached) > 0) [reached, movedAt] = [ackedUpTo, now];
      if (!wasStuck) passed = reached;
      if (comparePositions(reached, stored) >= 0) return { kind: "moved", passed, reached };
      // A slow answer tells where the cursor was at the time of the question.
      const isStuck = askedAt - movedAt >= stuckAfterMs;
      wasStuck ||= isStuck;
      if (isStuck && now >= patience.waitUntil) return { kind: "stuck" };
      if (now - began >= maxAgeMs) return { kind: "moved", passed, reached };
      const verdictInMs = (isStuck ? patience.waitUntil : movedAt + stuckAfterMs) - now;
      const waitMs = Math.max(Math.min(pauseMs, verdictInMs), POLL_BACKOFF * (now - askedAt));
      await subscription.awaitEntry(Math.ceil(Math.min(waitMs, began + maxAgeMs - now)));
    }
  });
}

function first(a: Position, b: Position): Position {
  return comparePositions(a, b) > 0 ? b : a;
}
