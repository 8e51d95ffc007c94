import type { TableSource } from "@pulsekit/contracts";
import { type Scan, Scanner } from "@pulsekit/scan";
import type { Position } from "./position.ts";

/**
 * Finds the floor of a partition: the place where its plain log begins, before a stored table reads anything of it.
 *
 * Retention removes only what compaction has finished with. So up to the floor, the compacted view lacks no delete that
 * the table could need. After it, a later compaction may remove one, and every gap is filled from the plain log.
 */
export async function findFloor(
  source: TableSource,
  topic: string,
  createTopic: boolean,
  signal: AbortSignal,
): Promise<Position | undefined> {
  // It has a scanner of its own, since a scanner keeps its first reader open.
  const scanner = new Scanner(source, { signal });
  try {
    return (await findPlainStart(await scanner.open({ topic, createTopic, prefetch: 1 })))?.position;
  } finally {
    await scanner.close();
  }
}

/**
 * Where a new scan of the plain log begins: at the start of its first message's ledger or, if it has no message, at the
 * last entry that was ever stored. It is `undefined` if that cannot be told.
 */
export async function findPlainStart(scan: Scan): Promise<{ position: Position; isEmpty: boolean } | undefined> {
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
