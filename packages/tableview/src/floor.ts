import type { TableSource } from "@pulsekit/contracts";
import { Scanner } from "@pulsekit/scan";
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
    const scan = await scanner.open({ topic, createTopic, prefetch: 1 });
    let first = await scan.next();
    if (!first) {
      const { stored, openTransaction } = await scan.findEnd();
      first = await scan.next();
      if (!first) return openTransaction ? undefined : stored;
    }
    return { ledgerId: (first.id.firstChunkMessageId ?? first.id).ledgerId, entryId: -1n };
  } finally {
    await scanner.close();
  }
}
