import type { Segment, TopicName } from "@pulsekit/contracts";
import type { LayoutSegment, TopicLayout } from "@pulsekit/proto";
import { isSegmentName, segmentName } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import type { BrokerUrls } from "../lookup/lookup.ts";

/** The highest segment hash, and the highest bucket hash. */
export const MAX_HASH = 0xffff;

interface HashRange {
  readonly hashStart: number;
  readonly hashEnd: number;
}

/** One segment, as the client works with it. */
export interface SegmentInfo extends HashRange {
  readonly id: number;
  /** Its `fullName` is the topic that holds the messages, which after a migration can be a classic one. */
  readonly topic: TopicName;
  readonly sealed: boolean;
  readonly createdAt: number;
  /** The first bucket hash of each bucket. */
  readonly bucketStarts: readonly number[];
}

/** The segments of a scalable topic at one epoch. */
export class Layout {
  readonly epoch: number;
  /** In order of id, so parents come before their children. */
  readonly segments: readonly SegmentInfo[];
  /** In order of their hash ranges, which together cover every hash. */
  readonly active: readonly SegmentInfo[];
  readonly controller: BrokerUrls;
  readonly #byId: ReadonlyMap<number, SegmentInfo>;
  readonly #parents = new Map<SegmentInfo, SegmentInfo[]>();

  constructor(topic: TopicName, { epoch, segments = [], controllerUrl, controllerUrlTls }: TopicLayout) {
    this.epoch = Number(epoch);
    this.segments = segments.map((segment) => describe(topic, segment)).sort((a, b) => a.id - b.id);
    this.active = this.segments.filter(({ sealed }) => !sealed).sort((a, b) => a.hashStart - b.hashStart);
    this.controller = { brokerUrl: controllerUrl, brokerUrlTls: controllerUrlTls };
    this.#byId = new Map(this.segments.map((segment) => [segment.id, segment]));
    const isWhole = this.active.every(
      ({ hashStart }, index) => hashStart === (this.active[index - 1]?.hashEnd ?? -1) + 1,
    );
    if (!isWhole || this.active.at(-1)?.hashEnd !== MAX_HASH)
      throw clientError("BROKER_ERROR", `The active segments of ${topic.parent} do not hold each key exactly once`);
  }

  /** The segment that was made last. It is always active. */
  get newest(): SegmentInfo {
    return this.segments.at(-1) as SegmentInfo;
  }

  get(id: number): SegmentInfo | undefined {
    return this.#byId.get(id);
  }

  /**
   * Whether this layout belongs to the same topic as an earlier layout whose newest segment is given. False if the
   * topic has been deleted and recreated since.
   */
  continues({ id, createdAt }: Pick<SegmentInfo, "id" | "createdAt">): boolean {
    const same = this.get(id);
    if (same) return same.createdAt === createdAt;
    // The segment may have been deleted. If so, its creation time must lie after that of every segment with a lower id,
    // and before that of every segment with a higher id.
    return (
      this.newest.id > id &&
      this.segments.every((other) => (other.id < id ? other.createdAt <= createdAt : other.createdAt >= createdAt))
    );
  }

  /**
   * Finds a segment's parents by hash range and not from the broker's list, so that an older ancestor replaces a parent
   * that was deleted.
   */
  parentsOf(segment: SegmentInfo): readonly SegmentInfo[] {
    let parents = this.#parents.get(segment);
    if (parents) return parents;
    parents = [];
    let orphaned: HashRange[] = isMigrated(segment) ? [] : [segment];
    for (const older of this.segments.slice(0, this.segments.indexOf(segment)).reverse()) {
      if (!orphaned.some((range) => overlap(range, older))) continue;
      parents.unshift(older);
      // Each partition of a migrated topic can hold any key.
      if (!isMigrated(older)) orphaned = orphaned.flatMap((range) => without(range, older));
    }
    this.#parents.set(segment, parents);
    return parents;
  }

  /** The layout as tables and applications get it. */
  toSegments(): Segment[] {
    return this.segments.map((segment) => ({
      id: segment.id,
      name: segmentName(segment.topic, segment),
      parents: this.parentsOf(segment).map(({ id }) => id),
      sealed: segment.sealed,
      createdAt: segment.createdAt,
      ...(isMigrated(segment) ? { migrated: true } : {}),
    }));
  }
}

export function overlap(a: HashRange, b: HashRange): boolean {
  return a.hashStart <= b.hashEnd && b.hashStart <= a.hashEnd;
}

/** Whether the segment is a classic topic, or a partition of one, that was migrated. */
export function isMigrated({ topic }: Pick<SegmentInfo, "topic">): boolean {
  return topic.scalable === true && !isSegmentName(topic.fullName);
}

function describe(topic: TopicName, segment: LayoutSegment): SegmentInfo {
  const { hashStart, hashEnd, legacyTopic, bucketSplits = [] } = segment;
  const id = Number(segment.segmentId);
  return {
    ...{ id, hashStart, hashEnd },
    topic: { ...topic, partition: id, fullName: legacyTopic || segmentName(topic, { id, hashStart, hashEnd }) },
    sealed: segment.state !== "Active",
    createdAt: Number(segment.createdAtMs),
    bucketStarts: [0, ...bucketSplits],
  };
}

function without(range: HashRange, taken: HashRange): HashRange[] {
  return [
    { hashStart: range.hashStart, hashEnd: Math.min(range.hashEnd, taken.hashStart - 1) },
    { hashStart: Math.max(range.hashStart, taken.hashEnd + 1), hashEnd: range.hashEnd },
  ].filter(({ hashStart, hashEnd }) => hashStart <= hashEnd);
}
