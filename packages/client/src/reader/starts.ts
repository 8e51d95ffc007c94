// Turns a reader's `from` into the place at which each of its partitions or segments begins.
import type { TopicName } from "@pulsekit/contracts";
import { clientError } from "../errors.ts";
import type { Start } from "../receiving/start.ts";
import type { Layout, SegmentInfo } from "../scalable/layout.ts";
import type { Positions, Resume } from "./checkpoint.ts";

export const EARLIEST: Start = { kind: "earliest" };

export function checkStart(start: Start | Positions, partitions: readonly TopicName[]): void {
  const has = (index: number): boolean => partitions.some(({ partition }) => partition === index);
  if (start.kind === "checkpoint" && ![...start.byPartition.keys()].every(has))
    throw otherTopicError(partitions[0] as TopicName);
  if (start.kind !== "id" || partitions.length <= 1 || has(start.id.partition)) return;
  throw clientError(
    "INVALID_MESSAGE_ID",
    `The id ${start.id.toString()} names none of the ${partitions.length} partitions of ${partitions[0]?.parent}. Give it its \`partition\``,
  );
}

/** An id sets the start of its own partition only. The others are read from the beginning, so nothing is skipped. */
export function partitionStart(start: Start | Positions, topic: TopicName, named: TopicName): Start {
  if (start.kind === "checkpoint") {
    const resume = start.byPartition.get(topic.partition) ?? EARLIEST;
    if (resume === "end") throw noEndError(topic.fullName);
    return resume;
  }
  if (start.kind !== "id" || topic.partition === named.partition) return start;
  return start.id.partition < 0 || start.id.partition === topic.partition ? start : EARLIEST;
}

/** Returns a start for every segment of the layout, and for any deleted segments that `start` names. */
export function segmentStarts(start: Start | Positions, layout: Layout, topic: TopicName): Map<number, Resume> {
  if (start.kind !== "id" && start.kind !== "checkpoint")
    return new Map(layout.segments.map(({ id, sealed }) => [id, sealed && start.kind === "latest" ? "end" : start]));
  const given = start.kind === "id" ? startsOfId(start, layout, topic) : startsOfCheckpoint(start, layout, topic);
  return new Map<number, Resume>([...layout.segments.map(({ id }) => [id, EARLIEST] as const), ...given]);
}

function startsOfCheckpoint(start: Positions, layout: Layout, topic: TopicName): ReadonlyMap<number, Resume> {
  const { byPartition, newestSegmentAt: createdAt = 0 } = start;
  if (!layout.continues({ id: Math.max(...byPartition.keys()), createdAt })) throw otherTopicError(topic);
  const active = layout.active.find(({ id }) => byPartition.get(id) === "end");
  if (active) throw noEndError(`segment ${active.id} of ${topic.fullName}`);
  return byPartition;
}

function startsOfId(start: Start & { kind: "id" }, layout: Layout, topic: TopicName): ReadonlyMap<number, Resume> {
  const { partition } = start.id;
  if (partition < 0 || partition > layout.newest.id)
    throw clientError("INVALID_MESSAGE_ID", `The id ${start.id.toString()} is not from ${topic.fullName}`);
  // Every message in the ancestors of the id's segment came before the id.
  const own = layout.get(partition);
  const ancestors = new Set<SegmentInfo>(own && layout.parentsOf(own));
  for (const ancestor of ancestors) for (const parent of layout.parentsOf(ancestor)) ancestors.add(parent);
  return new Map<number, Resume>([...[...ancestors].map(({ id }) => [id, "end"] as const), [partition, start]]);
}

function noEndError(where: string): Error {
  return clientError("INVALID_OPTION", `The checkpoint is damaged: ${where} has no "end"`);
}

function otherTopicError({ parent }: TopicName): Error {
  return clientError(
    "LOG_REPLACED",
    `${parent} is not the topic of the checkpoint: it was deleted and made anew, or this is another cluster. Read it from "earliest"`,
  );
}
