import { PulsekitError } from "@pulsekit/contracts";
import type { TopicPartition } from "@pulsekit/scan";

/** The progress of the reads of a scalable topic, in addition to the position within each segment. */
export interface SegmentProgress {
  /** The lowest segment id that the topic had not used yet. */
  readonly next: number;
  /**
   * When the newest segment was created, if the source reports it. This detects a topic that was deleted and created
   * again, because such a topic reuses the segment ids.
   */
  readonly newestAt: number | undefined;
  /** The segments below `next` that have more to read, or may get more. */
  readonly unfinished: readonly number[];
}

export function progressOf(segments: readonly TopicPartition[], unfinished: readonly number[]): SegmentProgress {
  const times = segments.flatMap(({ createdAt }) => createdAt ?? []);
  return { next: nextId(segments), newestAt: times.length > 0 ? Math.max(...times) : undefined, unfinished };
}

/**
 * The segments that earlier reads have not finished, and the ids of the unfinished segments that Pulsar has deleted
 * since. Throws `LOG_REPLACED` if the topic was deleted and created again after those reads.
 */
export function leftToRead(
  topic: string,
  segments: readonly TopicPartition[],
  { next, newestAt = Number.POSITIVE_INFINITY, unfinished }: SegmentProgress,
): { readonly left: TopicPartition[]; readonly deleted: number[] } {
  const end = nextId(segments);
  if (end < next || segments.some(({ index, createdAt = 0 }) => index < next && createdAt > newestAt))
    throw new PulsekitError("LOG_REPLACED", `${topic} has other segments than before: it was made anew`);
  const wanted = new Set([...unfinished, ...Array.from({ length: end - next }, (_, offset) => next + offset)]);
  const present = new Set(segments.map(({ index }) => index));
  return {
    left: segments.filter(({ index }) => wanted.has(index)),
    deleted: [...wanted].filter((id) => !present.has(id)),
  };
}

function nextId(segments: readonly TopicPartition[]): number {
  return (segments.at(-1)?.index ?? -1) + 1;
}
