// What a stored table needs to know of retention, which shows only in the plain log.
import type { TableSource } from "@pulsekit/contracts";
import { compareEntries } from "@pulsekit/messageid";
import { hasReached, type Scan, Scanner } from "@pulsekit/scan";
import { entryOf, type Position } from "./position.ts";

/** For a look at the plain log before the table's own reader is open, as a scanner keeps its first reader open. */
export async function withOwnScanner<Result>(
  source: TableSource,
  signal: AbortSignal,
  look: (scanner: Scanner) => Promise<Result>,
): Promise<Result> {
  const scanner = new Scanner(source, { signal });
  try {
    return await look(scanner);
  } finally {
    await scanner.close();
  }
}

/**
 * Finds the floor of a partition: the place where its plain log begins, before a stored table reads anything of it.
 *
 * Retention removes only what compaction has finished with. So up to the floor, the compacted view lacks no delete that
 * the table could need. After it, a later compaction may remove one, and every gap is filled from the plain log.
 */
export async function findFloor(scanner: Scanner, topic: string, createTopic: boolean): Promise<Position | undefined> {
  return (await findStart(await scanner.open({ topic, createTopic, prefetch: 1 })))?.position;
}

/** The place after which a table at `position` needs the plain log. */
export function neededAfter(position: Position, floor: Position | undefined): Position {
  return floor && compareEntries(floor, position) >= 0 ? floor : position;
}

/** Whether retention has removed nothing that a table needs, whose last message is `last`. */
export async function isRetained(
  scanner: Scanner,
  topic: string,
  last: Position,
  floor: Position | undefined,
): Promise<boolean> {
  const needed = neededAfter(last, floor);
  const scan = await scanner.open({ topic, from: entryOf(last), prefetch: 1 });
  try {
    const start = await findStart(scan);
    if (!start) return false;
    // Retention removes whole ledgers, oldest first.
    if (!start.isEmpty) return start.position.ledgerId <= needed.ledgerId;
    return compareEntries(needed, start.position) === 0 && hasReached(needed, start.position);
  } finally {
    await scan.close();
  }
}

/**
 * Where a new scan of the plain log begins: at the start of its first message's ledger or, if it has no message, at the
 * last entry that was ever stored. It is `undefined` if that cannot be told.
 */
async function findStart(scan: Scan): Promise<{ position: Position; isEmpty: boolean } | undefined> {
  let first = await scan.next();
  if (!first) {
    // Only a scan that has read nothing is sure to ask the broker for this, and not to go by its own cursor.
    const { stored, openTransaction } = await scan.findEnd();
    first = await scan.next();
    if (!first) return stored && !openTransaction ? { position: stored, isEmpty: true } : undefined;
  }
  const { ledgerId } = first.id.firstChunkMessageId ?? first.id;
  return { position: { ledgerId, entryId: -1n }, isEmpty: false };
}
