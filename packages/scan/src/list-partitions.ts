import { PulsekitError, parseTopicName, type Segment, type TableSource, type WaitOptions } from "@pulsekit/contracts";
import { isSegmentName } from "@pulsekit/support";

const HASH_RANGE = /\/([\da-f]{4})-([\da-f]{4})-\d+$/;
const ALL_HASHES = { start: 0, end: 0xffff };

/** One log of a topic: a partition, a topic that is not partitioned, or a segment of a scalable topic. */
export interface TopicPartition extends Pick<Segment, "migrated" | "createdAt"> {
  /** The full name to use when opening a scan. The messages of a segment carry the scalable topic's name instead. */
  readonly name: string;
  /**
   * The `partition` in the ids of its messages: -1 on a non-partitioned topic, and the segment's id on a scalable one.
   */
  readonly index: number;
  /** Whether it takes no more messages. Only a segment can be sealed. */
  readonly sealed: boolean;
  /** The indexes of the segments that hold the earlier messages of its keys: its parents, their parents, and so on. */
  readonly ancestors: readonly number[];
}

/**
 * Lists the partitions of a topic, or the segments of a scalable topic. They are sorted by index, so parent segments
 * come before their children. It creates nothing unless `createTopic` is true.
 *
 * It throws `UNSUPPORTED` for a `segment://` name, and for a `topic://` name if the source has no `getSegments`.
 */
export async function listPartitions(
  source: Pick<TableSource, "getPartitions" | "getSegments">,
  topic: string,
  { signal, createTopic = false }: WaitOptions & { readonly createTopic?: boolean | undefined } = {},
): Promise<TopicPartition[]> {
  const { scalable, fullName, parent } = parseTopicName(topic);
  if (!scalable) {
    const names = await source.getPartitions(topic, { createTopic, signal });
    return names.map((name) => ({ name, index: parseTopicName(name).partition, sealed: false, ancestors: [] }));
  }
  if (fullName !== parent)
    throw new PulsekitError(
      "UNSUPPORTED",
      `${fullName} is one segment, which has only a part of each key's history. Use ${parent}`,
    );
  if (!source.getSegments) {
    throw new PulsekitError(
      "UNSUPPORTED",
      `${fullName} is a scalable topic, and this source has no getSegments to list its segments. Pass a client from @pulsekit/client`,
    );
  }
  const segments = await source.getSegments(fullName, { createTopic, signal });
  // Ancestors are found by their hash ranges. `parents` cannot be used, because it no longer leads to a grandparent
  // once Pulsar has deleted the segment in between.
  const ranged = segments.map((segment) => ({ segment, ...hashRangeOf(segment) }));
  return ranged.map(({ segment: { id, name, sealed, migrated, createdAt }, start, end }) => {
    const earlier = ranged.filter((other) => other.segment.id < id && other.segment.sealed);
    const sharing = migrated ? [] : earlier.filter((other) => other.start <= end && start <= other.end);
    return { name, index: id, sealed, migrated, createdAt, ancestors: sharing.map(({ segment }) => segment.id) };
  });
}

/**
 * Groups a list from `listPartitions`, or a part of one, so that each segment is in a later group than its ancestors.
 * The members of a group can be read at the same time. A classic topic has one group.
 */
export function inWaves<Partition extends Pick<TopicPartition, "index" | "ancestors">>(
  partitions: readonly Partition[],
): Partition[][] {
  const waves: Partition[][] = [];
  const waveOf = new Map<number, number>();
  for (const partition of partitions) {
    const wave = partition.ancestors.reduce((last, index) => Math.max(last, waveOf.get(index) ?? -1), -1) + 1;
    waveOf.set(partition.index, wave);
    (waves[wave] ??= []).push(partition);
  }
  return waves;
}

/** How to name a partition in an error or a warning. A segment is named by its id and its topic. */
export function describePartition(name: string): string {
  if (!isSegmentName(name)) return name;
  const { partition, parent } = parseTopicName(name);
  return `segment ${partition} of ${parent}`;
}

function hashRangeOf({ name, migrated }: Segment): { start: number; end: number } {
  const [, start, end] = (!migrated && HASH_RANGE.exec(name)) || [];
  return start && end ? { start: Number.parseInt(start, 16), end: Number.parseInt(end, 16) } : ALL_HASHES;
}
