import { earliestMessageId, latestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { abortable, isRetriable, retrying } from "@pulsekit/support";
import { hasCode } from "../errors.ts";
import { comparePositions, idAt } from "../ids.ts";
import { lastStoredMessage } from "../workarounds/frozen-last-id.ts";
import { type Positions, type Probe, ProbeSubscription, withView } from "./probe-subscription.ts";
import type { SeekFields, Start } from "./start.ts";

const PURPOSE = "find the start on";

/**
 * Turns "latest" or a time into an id, using a temporary subscription. A reconnect then resumes from that id. Asking
 * for "latest" again would skip what was published meanwhile.
 */
export async function resolveStart(start: Start, probe: Probe): Promise<{ id: MessageIdAdv; inclusive: boolean }> {
  const { topic, signal } = probe;
  if (start.kind === "id") return start;
  if (start.kind === "earliest" || !topic.persistent) return { id: earliestMessageId, inclusive: false };
  signal.throwIfAborted();
  // An abort ends only the wait: a subscription that stopped halfway would leave its cursor on the broker.
  const found = await abortable(
    start.kind === "time" ? findBySeek({ publishTime: start.time }, probe) : findLatest(probe, PURPOSE),
    signal,
  );
  const position = start.kind === "latest" && start.inclusive ? await lastStoredMessage(found, probe) : undefined;
  if (!position || position.entryId < 0)
    return { id: idAt(found.ackedUpTo ?? found.position, topic), inclusive: false };
  return { id: { ...idAt(position, topic), batchIndex: position.batchIndex }, inclusive: true };
}

/** A new cursor at "latest" has the last stored entry as its mark-delete position, even behind an open transaction. */
export function findLatest(probe: Probe, purpose: string): Promise<Positions> {
  return ProbeSubscription.make(probe, purpose, async (subscription) =>
    subscription.positions(await subscription.join(latestMessageId)),
  );
}

/** A seek puts the mark-delete position on the entry before its target. Nothing else tells where an earlier ledger ends. */
export async function findEntryBefore(
  { ledgerId, entryId }: MessageIdAdv,
  probe: Probe,
): Promise<MessageIdAdv | undefined> {
  const position = { ledgerId, entryId };
  const { ackedUpTo } = await abortable(findBySeek({ position }, withView(probe, false)), probe.signal);
  const isEntry = ackedUpTo && ackedUpTo.entryId >= 0 && comparePositions(ackedUpTo, position) < 0;
  return isEntry ? idAt(ackedUpTo, probe.topic) : undefined;
}

/**
 * Seeks with a standby consumer attached, which keeps the subscription alive. A seek closes the active consumer, and if
 * that is the only consumer, the broker keeps a cursor that nobody owns. A lost connection would leave that cursor
 * behind to hold back deletion, and an unload would lose its position.
 */
async function findBySeek(target: SeekFields, probe: Probe): Promise<Positions> {
  try {
    return await ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
      await subscription.join(latestMessageId, { kind: "Failover", priority: 0 });
      const standby = await subscription.join(latestMessageId, { kind: "Failover", priority: 1 });
      await subscription.seek(standby, target);
      return subscription.positions(standby);
    });
  } catch (error) {
    // A namespace may forbid failover, or a second consumer.
    if (!hasCode(error, "NOT_ALLOWED", "CONSUMER_BUSY")) throw error;
    return findBySeekAlone(target, probe);
  }
}

function findBySeekAlone(target: SeekFields, probe: Probe): Promise<Positions> {
  return ProbeSubscription.make(probe, PURPOSE, async (subscription) => {
    await subscription.seek(await subscription.join(latestMessageId), target);
    // The broker refuses a consumer while it cleans up after the seek. The start position matters only if an unload has
    // lost the cursor, and then starting too early is better than too late.
    return retrying(
      probe.context.settings,
      undefined,
      async () => subscription.positions(await subscription.join(earliestMessageId)),
      (error) => isRetriable(error) && !probe.connection.closed,
    );
  });
}
