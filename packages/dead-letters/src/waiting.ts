import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import type { Scanner } from "@pulsekit/scan";
import { noop } from "@pulsekit/support";
import { openCursor, waitingMessages } from "./cursor.ts";
import { IdRanges } from "./id-ranges.ts";
import { inParallel } from "./in-parallel.ts";
import { Picker } from "./picker.ts";
import type { Query } from "./query.ts";

/** The messages of one partition that have not been removed. With a `count`, it may end once it has enough letters. */
export interface Waiting {
  readonly partition: string;
  /** The entry at which a reader must start. Absent for the earliest. */
  readonly start: MessageIdAdv | undefined;
  /** The entry of the last waiting message. */
  readonly end: MessageIdAdv;
  /** The last entry that the partition had, removed or not. */
  readonly lastEntry: MessageIdAdv;
  readonly has: (id: MessageId) => boolean;
}

/** Finds the waiting messages of each partition, and leaves out the partitions that have none. It changes nothing. */
export async function findWaiting(query: Query, scanner: Scanner, partitions: readonly string[]): Promise<Waiting[]> {
  const found = await inParallel(partitions, query.signal, (partition, signal) =>
    waitingOn({ ...query, signal }, scanner, partition),
  );
  return found.filter((waiting) => waiting !== undefined);
}

async function waitingOn(query: Query, scanner: Scanner, partition: string): Promise<Waiting | undefined> {
  const scan = await scanner.open({ topic: partition });
  const lastEntry = await scan.lastEntry();
  await scan.close();
  if (!lastEntry) return undefined;
  // If the cursor subscription does not exist, no letter has been removed.
  if (!(await query.subscriptions.exists(partition, query.cursor, query.signal)))
    return { partition, lastEntry, start: undefined, end: lastEntry, has: () => true };
  const ids = await readWaitingIds(query, partition);
  const { start, end } = ids;
  return end && { partition, lastEntry, start, end, has: (id) => ids.has(id) };
}

async function readWaitingIds(query: Query, partition: string): Promise<IdRanges> {
  const consumer = await openCursor(query, [partition], { ackUnreadable: false });
  try {
    const ids = new IdRanges();
    // This picker only detects when `count` is reached. The pass that takes the letters gives the warnings.
    const picker = new Picker({ ...query, warn: noop });
    for await (const messages of waitingMessages(consumer, query)) {
      for (const { id } of messages) ids.add(id);
      if (Number.isFinite(query.count)) picker.pick(messages);
      if (picker.isFull) break;
    }
    return ids;
  } finally {
    await consumer.close();
  }
}
