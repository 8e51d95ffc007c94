import type { Message } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import type { Scan, Scanner, TopicPartition } from "@pulsekit/scan";

/** One partition, as a read sees it. */
export interface Partition extends TopicPartition {
  readonly scanner: Scanner;
  /** The position of this partition in the list of the topic's partitions. */
  readonly rank: number;
  readonly onScanned: (messages: number) => void;
}

/** Yields the messages through `end`, and counts them towards the read's progress. */
export async function* scanThrough(
  { onScanned }: Partition,
  scan: Scan,
  end: MessageIdAdv | undefined,
): AsyncGenerator<Message[]> {
  for await (const group of scan.through(end)) {
    onScanned(group.length);
    yield group;
  }
}

/** Opens a new scan, and yields the plain (uncompacted) log from `from` to its current end. */
export async function* scanPlain(partition: Partition, from: MessageIdAdv | "earliest"): AsyncGenerator<Message[]> {
  const scan = await partition.scanner.open({ topic: partition.name, from });
  try {
    yield* scanThrough(partition, scan, await scan.lastEntry());
  } finally {
    await scan.close();
  }
}

export function hasMoved(end: MessageIdAdv | undefined, before: MessageIdAdv | undefined): end is MessageIdAdv {
  return end !== undefined && (before === undefined || compareEntries(end, before) > 0);
}
