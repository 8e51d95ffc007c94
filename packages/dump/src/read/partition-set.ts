import { PulsekitError, type TopicName } from "@pulsekit/contracts";
import type { TopicPartition } from "@pulsekit/scan";
import { PartitionRead, type Position, type ReadContext, trimmed } from "./partition-read.ts";
import { leftToRead, progressOf, type SegmentProgress } from "./segment-progress.ts";

const PARALLEL_OPENINGS = 16;

/** Where a later read continues. */
export interface Progress {
  /** One position for each partition. For a scalable topic, one for each segment that is begun but not finished. */
  readonly positions: readonly (Position | undefined)[];
  /** Set only for a scalable topic. */
  readonly segments?: SegmentProgress | undefined;
}

/** One partition or segment that may have messages to read. */
export interface Member {
  readonly partition: TopicPartition;
  /** Its number in a dump: a partition's position in the list of partitions, or a segment's id. */
  readonly number: number;
  readonly after: Position | undefined;
  read?: PartitionRead;
}

/** The reads of a topic's partitions. The read of a segment begins only when the reads of its ancestors have ended. */
export class PartitionSet {
  readonly #context: ReadContext;
  /** Absent for a classic topic. */
  readonly #segments: readonly TopicPartition[] | undefined;
  readonly #members: readonly Member[];
  #open: readonly Member[] = [];

  constructor(context: ReadContext, topic: TopicName, partitions: readonly TopicPartition[], earlier?: Progress) {
    const { fullName, scalable } = topic;
    const positions = earlier?.positions ?? [];
    this.#context = context;
    this.#segments = scalable && partitions;
    if (!scalable) {
      if (positions.length > partitions.length)
        throw new PulsekitError("LOG_REPLACED", `${fullName} has fewer partitions than before: it was made anew`);
      this.#members = partitions.map((partition, number) => ({ partition, number, after: positions[number] }));
      return;
    }
    const { left = partitions, deleted = [] } = earlier?.segments
      ? leftToRead(fullName, partitions, earlier.segments)
      : {};
    for (const id of deleted) context.report.gap(trimmed(`segment ${id} of ${fullName}`));
    this.#members = left.map((partition) => ({
      partition,
      number: partition.index,
      after: positions.find((position) => position?.id.partition === partition.index),
    }));
  }

  /** Whether none of the partitions exists. Use it only after `openReady`. */
  get isMissing(): boolean {
    return !this.#segments && this.#members.every(({ read }) => read?.missing);
  }

  /** The progress after the messages that have been taken so far. */
  get progress(): Progress {
    const positionOf = ({ read, after }: Member): Position | undefined => read?.position ?? after;
    if (!this.#segments) return { positions: this.#members.map(positionOf) };
    const unfinished = this.#members.filter((member) => !isFinished(member));
    const ids = unfinished.map(({ number }) => number);
    return { positions: unfinished.map(positionOf).filter(Boolean), segments: progressOf(this.#segments, ids) };
  }

  /** The member whose next message has the earliest publish time, or `undefined` if no messages are left. */
  earliest(): Member | undefined {
    let earliest: Member | undefined;
    let time = Number.POSITIVE_INFINITY;
    for (const member of this.#open) {
      const head = member.read?.head;
      if (!head || head.publishTime >= time) continue;
      earliest = member;
      time = head.publishTime;
    }
    return earliest;
  }

  /** Begins every read that is not waiting for an ancestor. Call it at the start, and whenever a read has ended. */
  async openReady(): Promise<void> {
    for (let ready = this.#ready(); ready.length > 0; ready = this.#ready())
      await Promise.all(ready.slice(0, PARALLEL_OPENINGS).map((member) => this.#begin(member)));
    this.#open = this.#members.filter(({ read }) => read?.head);
  }

  #ready(): Member[] {
    const unfinished = new Set(this.#members.filter((member) => !isFinished(member)).map(({ number }) => number));
    return this.#members.filter(
      ({ read, partition }) => !read && !partition.ancestors.some((id) => unfinished.has(id)),
    );
  }

  async #begin(member: Member): Promise<void> {
    member.read = await PartitionRead.open(this.#context, member.partition.name, member.after);
    // Unlike a partition, a segment exists as soon as it is listed. So a missing segment has been deleted.
    if (this.#segments && !member.partition.migrated && member.read.missing)
      this.#context.report.gap(trimmed(member.partition.name));
  }
}

/**
 * A segment is not finished while an open transaction holds back messages in it. Reading its children earlier would
 * break the order of a key's messages.
 */
function isFinished({ partition, read }: Member): boolean {
  return partition.sealed && read !== undefined && !read.head && !read.heldBack;
}
