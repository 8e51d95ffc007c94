// Fault: on a segment of a scalable topic, the last id stays at the first answer that the broker gave, until the
// segment is unloaded. The reported id is never later than the true one, and for a compacted reader it still covers the
// compacted ledger.
// Versions: seen on Pulsar 5.0.1 with transactions enabled, and assumed on every release that has scalable topics.
// To reproduce: ask an empty segment for its last id, send a message, and ask again. The answer is still -1:-1.
// It can go when a release is known to be free of it.

import { earliestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { decodeEntry, type Position } from "@pulsekit/proto";
import { isSegmentName } from "@pulsekit/support";
import { comparePositions } from "../ids.ts";
import { type Positions, type Probe, ProbeSubscription, withView } from "../receiving/probe-subscription.ts";

const PURPOSE = "find the end of";
const FIRST_POLL_MS = 5;
/** A read that has received entries ends after this much silence, and leaves the rest to the next read. */
const QUIET_MS = 50;
const PERMITS = 100_000;
const PATIENCE_MS = 400;

/** Whether the broker's last id of this partition may be too early. */
export function hasFrozenLastId({ connection, topic }: Pick<Probe, "connection" | "topic">): boolean {
  return isSegmentName(topic.fullName) && connection.faults.freezesLastIdOfSegments;
}

/** The broker's answer, with a last id that is no earlier than an entry that has been read. */
export function notBefore(read: MessageIdAdv | undefined, answer: Positions): Positions {
  if (!read || comparePositions(answer.position, read) >= 0) return answer;
  return { ...answer, position: { ledgerId: read.ledgerId, entryId: read.entryId } };
}

/** The last message for a new cursor at "latest", whose mark-delete position is the last stored entry. */
export function lastStoredMessage({ position, ackedUpTo }: Positions, probe: Probe): Promise<Positions["position"]> {
  const isEarly =
    hasFrozenLastId(probe) && ackedUpTo && ackedUpTo.entryId >= 0 && comparePositions(position, ackedUpTo) < 0;
  return isEarly ? lastMessageOf(probe, ackedUpTo, PATIENCE_MS) : Promise.resolve(position);
}

/**
 * Whether the broker delivers this entry, or a later one, within the time. It gives up early if the cursor passes it.
 */
export async function isDelivered(probe: Probe, entry: Position, patienceMs: number): Promise<boolean> {
  return (await fetchFrom(probe, entry, patienceMs)) !== undefined;
}

/** The entry's position with the batch index of its last message, if it is a batch and is delivered within the time. */
export async function lastMessageOf(probe: Probe, entry: Position, patienceMs: number): Promise<Positions["position"]> {
  const fetched = await fetchFrom(withView(probe, false), entry, patienceMs);
  const isThere = fetched && comparePositions(fetched.position, entry) === 0;
  const batchSize = isThere ? decodeEntry(fetched.bytes).metadata.batchSize : undefined;
  return { ledgerId: entry.ledgerId, entryId: entry.entryId, batchIndex: (batchSize ?? 0) - 1 };
}

function fetchFrom(probe: Probe, entry: Position, patienceMs: number): Promise<ProbeSubscription["fetched"]> {
  const { pauseClock: clock } = probe.context.settings;
  return ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
    const consumerId = await subscription.join(idOf(entry, 0n));
    subscription.fetchOne(consumerId);
    const began = clock.now();
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs *= 2) {
      await subscription.awaitEntry(Math.min(pauseMs, patienceMs));
      if (subscription.fetched) return subscription.fetched;
      const isLate = clock.now() - began >= patienceMs;
      const { ackedUpTo } = await subscription.positions(consumerId);
      // A compacted reader's cursor can start beyond an entry that the compacted ledger still has.
      const hasPassed = !probe.settings.readCompacted && ackedUpTo && comparePositions(ackedUpTo, entry) >= 0;
      if (isLate || hasPassed) return subscription.fetched;
    }
  });
}

/**
 * Reads the entries after `from` for a limited time, and returns the position of the last one that arrived. If none
 * arrives, returns "passed" when all entries up to `stored` are aborted or deleted, and "stuck" when an open
 * transaction seems to hold them back.
 */
export function readOn(
  probe: Probe,
  { from, stored }: { readonly from: Position; readonly stored: Position },
  stuckAfterMs: number,
): Promise<Position | "passed" | "stuck"> {
  const { pauseClock: clock, operationTimeoutMs } = probe.context.settings;
  return ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
    const consumerId = await subscription.join(from.entryId < 0 ? earliestMessageId : idOf(from, 1n));
    subscription.fetch(consumerId, PERMITS);
    const began = clock.now();
    let [reached, movedAt] = [from, began];
    for (;;) {
      const { lastFetched } = subscription;
      const askedAt = clock.now();
      const { ackedUpTo = reached } = await subscription.positions(consumerId);
      if (lastFetched) {
        const isQuiet = !(await subscription.awaitNextEntry(QUIET_MS));
        const latest = subscription.lastFetched ?? lastFetched;
        if (isQuiet || comparePositions(latest, stored) >= 0 || askedAt - began >= operationTimeoutMs / 4)
          return latest;
      } else if (!subscription.lastFetched) {
        if (comparePositions(ackedUpTo, stored) >= 0) return "passed";
        if (comparePositions(ackedUpTo, reached) > 0) [reached, movedAt] = [ackedUpTo, clock.now()];
        if (askedAt - movedAt >= stuckAfterMs) return "stuck";
        await subscription.awaitNextEntry(QUIET_MS);
      }
    }
  });
}

/**
 * Whether the compacted view has the last entry of the uncompacted log. If compaction has removed that entry as a
 * tombstone, the only sign is that nothing arrives. So between two attempts the entry is fetched from the uncompacted
 * log, to make sure that the silence is not just a slow broker.
 */
export async function isInCompactedView(probe: Probe, entry: Position): Promise<boolean> {
  if (await isDelivered(probe, entry, PATIENCE_MS)) return true;
  await isDelivered(withView(probe, false), entry, probe.context.settings.operationTimeoutMs / 4);
  return isDelivered(probe, entry, PATIENCE_MS);
}

function idOf({ ledgerId, entryId }: Position, ahead: bigint): MessageIdAdv {
  return { ledgerId: BigInt(ledgerId), entryId: BigInt(entryId) + ahead };
}
