import { MAX_DATE_MS } from "@pulsekit/support";
import type { FoundTopic } from "../load/find-topic.ts";
import type { Narrowing } from "../read/narrowing.ts";
import type { FlagChoices } from "./compacted-flag.ts";
import type { Pushdown } from "./pushdown.ts";
import type { TopicReference } from "./references.ts";

/** Chooses the part of a topic that one reference to it reads. */
export async function narrow(
  reference: TopicReference,
  found: FoundTopic,
  { stated, conditions }: FlagChoices,
  pushdown: Pushdown,
  clockSkewMs: number | undefined,
): Promise<Narrowing> {
  const indexes = found.partitions.map(({ index }) => index);
  const onPartition = await pushdown.partitionConditions(reference);
  const partitions = await pushdown.matchingPartitions(onPartition, indexes);
  const satisfied = new Set([...conditions, ...onPartition]);
  const ids = pushdown.idRanges(reference, satisfied);
  const hasKey = pushdown.keyTest(reference, satisfied);
  const limit = await pushdown.rowLimit(reference, satisfied);
  const { count = 0, order } = limit ?? {};
  const narrowing: Narrowing = { partitions, ids, hasKey, limit: order ? undefined : limit?.count };
  // A compacted read must first find each key's latest message, so it cannot skip by position or time.
  if (stated.get(reference)) return narrowing;
  if (order === "first" || order === "last") return { ...narrowing, top: { end: order, count } };
  if (order === "newest" && clockSkewMs !== undefined) return { ...narrowing, top: { end: order, count, clockSkewMs } };
  if (ids) return narrowing;
  if (order === "newest") return hasKey ? narrowing : { ...narrowing, withClockSkew: { newest: count } };

  const { from, to } = await pushdown.timeWindow(reference);
  if (from === undefined && to === undefined) return narrowing;
  if (clockSkewMs === undefined) return { ...narrowing, withClockSkew: { from, to } };
  const fromTime = Math.min(Math.floor((from ?? 0) - clockSkewMs), MAX_DATE_MS);
  const toTime = to === undefined ? undefined : to + clockSkewMs;
  return { ...narrowing, fromTime: fromTime > 0 ? fromTime : undefined, toTime };
}
