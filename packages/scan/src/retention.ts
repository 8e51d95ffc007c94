// Finds out what retention has removed, for code that keeps a copy of a topic between reads. Only the plain
// (uncompacted) log shows this.
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { hasReached } from "./order.ts";
import type { Scan } from "./scan.ts";
import type { Scanner } from "./scanner.ts";

/** Where the plain (uncompacted) log of a partition begins. */
export interface LogStart {
  /**
   * The start of the ledger that holds the first message. If there is no message, the last entry that was ever stored.
   *
   * Retention removes only messages that compaction has already processed. So up to the floor, the compacted view lacks
   * no delete that a copy of the topic could need. After the floor, a later compaction may remove a delete, and then
   * only the plain log has it.
   */
  readonly floor: MessageIdAdv;
  /** The entry with which the first message begins, if there is one. */
  readonly first: MessageIdAdv | undefined;
}

/** Finds where a partition's plain log begins. Returns `undefined` if that cannot be determined. */
export function findLogStart(scanner: Scanner, topic: string, createTopic = false): Promise<LogStart | undefined> {
  return scanner.open({ topic, createTopic, prefetch: 1 }).then(findStartAndClose);
}

/**
 * The position after which a copy of a topic needs the plain log: the later of `position` and `floor`. `position` is
 * how far the copy has read, and `floor` is the `LogStart.floor` that was found before its first read.
 */
export function neededAfter(position: MessageIdAdv, floor: MessageIdAdv | undefined): MessageIdAdv {
  return floor && compareEntries(floor, position) >= 0 ? floor : position;
}

/**
 * Whether the plain log still has everything that a copy of the topic needs in order to continue. `last` is the last
 * message that the copy has read.
 */
export async function isRetained(
  scanner: Scanner,
  topic: string,
  last: MessageIdAdv,
  floor: MessageIdAdv | undefined,
): Promise<boolean> {
  const needed = neededAfter(last, floor);
  const from = { ledgerId: last.ledgerId, entryId: last.entryId };
  const start = await findStartAndClose(await scanner.open({ topic, from, prefetch: 1 }));
  if (!start) return false;
  // Retention removes whole ledgers, oldest first.
  if (start.first) return start.floor.ledgerId <= needed.ledgerId;
  return compareEntries(needed, start.floor) === 0 && hasReached(needed, start.floor);
}

/** Finds where the log begins. `scan` must be a scan of the plain log that has not read anything yet. */
export async function findStart(scan: Scan): Promise<LogStart | undefined> {
  let message = await scan.next();
  if (!message) {
    // A scan is sure to ask the broker for the stored end only if it has read nothing. Otherwise it may answer from its
    // own cursor.
    const { stored, openTransaction } = await scan.findEnd();
    message = await scan.next();
    if (!message) return stored && !openTransaction ? { floor: stored, first: undefined } : undefined;
  }
  const { ledgerId, entryId } = message.id.firstChunkMessageId ?? message.id;
  return { floor: { ledgerId, entryId: -1n }, first: { ledgerId, entryId } };
}

function findStartAndClose(scan: Scan): Promise<LogStart | undefined> {
  return findStart(scan).finally(() => scan.close());
}
