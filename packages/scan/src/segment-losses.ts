// Detects data that retention has removed from the table of a scalable topic. On a classic topic, compaction would have
// kept this data.

import { PulsekitError } from "@pulsekit/contracts";
import { compareEntries } from "@pulsekit/messageid";
import { isSegmentName } from "@pulsekit/support";
import { describePartition, type TopicPartition } from "./list-partitions.ts";
import { findStart } from "./retention.ts";
import type { Scanner } from "./scanner.ts";

const MAX_NAMED = 5;

/**
 * The ids of the segments that Pulsar has deleted. Segment ids are consecutive and start at 0, so each id that is
 * missing from the list belongs to a deleted segment.
 */
export function deletedSegments(partitions: readonly TopicPartition[]): number[] {
  const last = partitions.at(-1);
  if (!last || !isSegmentName(last.name)) return [];
  const listed = new Set(partitions.map(({ index }) => index));
  return Array.from({ length: last.index }, (_, id) => id).filter((id) => !listed.has(id));
}

/** The warning for a table that lacks these deleted segments. */
export function deletedSegmentsWarning(topic: string, ids: readonly number[]): PulsekitError {
  const more = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : "";
  const segments = `segment${ids.length > 1 ? "s" : ""} ${ids.slice(0, MAX_NAMED).join(", ")}${more}`;
  return new PulsekitError(
    "PARTITIONS_MISSING",
    `Pulsar has deleted ${segments} of ${topic}, so the keys that were last written there are missing or out of date. Compaction does not keep a sealed segment. Give the topic unlimited retention.`,
  );
}

/**
 * Whether there is evidence that retention has removed the start of a plain log. A segment's compacted view has no
 * tombstones, so only its plain log can show that a key from an ancestor segment was deleted.
 */
export async function hasLostStart(scanner: Scanner, topic: string): Promise<boolean> {
  // Read the compacted view first. In the other order, a message that arrives between the two reads would look like one
  // that retention has removed from the plain log.
  const compacted = await scanner.open({ topic, compacted: true, prefetch: 1 });
  const oldest = await compacted.next().finally(() => compacted.close());
  const plain = await scanner.open({ topic, prefetch: 1 });
  try {
    const start = await findStart(plain);
    if (oldest && (!start?.first || compareEntries(oldest.id, start.first) < 0)) return true;
    if (!start) return false;
    const first = start.first ?? { ledgerId: start.floor.ledgerId, entryId: start.floor.entryId + 1n };
    // Entries before the first message may still be stored, such as those of an aborted transaction.
    return first.entryId > 0n && !(await plain.entryBefore(first));
  } finally {
    await plain.close();
  }
}

/** The warning for a segment for which `hasLostStart` is true and whose ancestors have keys. */
export function lostDeletesWarning(segment: string): PulsekitError {
  return new PulsekitError(
    "TOPIC_TRIMMED",
    `Retention has removed the first messages of ${describePartition(segment)}, so a key that was deleted there may show its value from an earlier segment. Give the topic unlimited retention.`,
  );
}
