import { compareEntries, type MessageId } from "@pulsekit/messageid";
import { deletedSegments, type TopicPartition } from "@pulsekit/scan";
import type { Position } from "./position.ts";
import type { KnownSegment } from "./rows.ts";

/**
 * Tracks which segments of a scalable topic a table has finished, and therefore which segments it may read. A segment
 * is read only after its ancestors are finished, which keeps each key's messages in order. This class does no I/O.
 */
export class Segments {
  /** Sorted by id. */
  #listed: readonly TopicPartition[];
  /** The finished segments by id, each with its end if this run has seen that end. */
  readonly #finished = new Map<number, Position | undefined>();

  /** `known` is what an earlier run has stored. */
  constructor(known: readonly KnownSegment[] = []) {
    this.#listed = known.map((segment) => ({ ...segment, ancestors: [] }));
    for (const { index, finished } of known) if (finished) this.#finished.set(index, undefined);
  }

  get known(): KnownSegment[] {
    return this.#listed.map(({ name, index, sealed, createdAt }) => ({
      name,
      index,
      sealed,
      createdAt,
      finished: this.#finished.has(index),
    }));
  }

  /** The segments that still have messages to apply, or can get more. */
  get unfinished(): TopicPartition[] {
    return this.#listed.filter(({ index }) => !this.#finished.has(index));
  }

  /**
   * The unfinished segments whose ancestors are all finished. No two of them have a key in common, unless they are
   * migrated partitions.
   */
  get ready(): TopicPartition[] {
    const isFinished = (index: number): boolean => this.#finished.has(index);
    return this.#listed.filter(({ index, ancestors }) => !isFinished(index) && ancestors.every(isFinished));
  }

  /** -1 until there is a layout. */
  get lastId(): number {
    return this.#listed.at(-1)?.index ?? -1;
  }

  nameOf(id: number): string | undefined {
    return this.#listed.find(({ index }) => index === id)?.name;
  }

  /** Whether a segment may have an ancestor, including one that Pulsar has deleted. */
  mayHaveAncestors({ index, ancestors }: TopicPartition): boolean {
    return ancestors.length > 0 || deletedSegments(this.#listed).some((id) => id < index);
  }

  /** Whether an id lies in a segment that is finished, or that Pulsar has deleted. */
  hasPassed(id: MessageId): boolean {
    if (!this.#finished.has(id.partition)) return deletedSegments(this.#listed).includes(id.partition);
    const end = this.#finished.get(id.partition);
    return !end || compareEntries(id, end) <= 0;
  }

  /** Whether the known layout can have developed into this one. If not, the topic was deleted and created again. */
  leadsTo(layout: readonly TopicPartition[]): boolean {
    const { lastId } = this;
    const byId = new Map(this.#listed.map((segment) => [segment.index, segment]));
    const continues = ({ index, name, sealed, createdAt }: TopicPartition): boolean => {
      const known = byId.get(index);
      if (!known) return index > lastId;
      return known.name === name && known.createdAt === createdAt && (sealed || !known.sealed);
    };
    return (layout.at(-1)?.index ?? -1) >= lastId && layout.every(continues);
  }

  /**
   * Adopts a layout that `leadsTo` has accepted. Returns the ids of the segments that Pulsar deleted before the table
   * had finished them, or before it had seen them at all.
   */
  update(layout: readonly TopicPartition[]): number[] {
    const { lastId } = this;
    const deleted = deletedSegments(layout);
    const lost = deleted.filter((id) => id > lastId || (this.nameOf(id) !== undefined && !this.#finished.has(id)));
    for (const id of deleted) this.#finished.delete(id);
    this.#listed = layout;
    return lost;
  }

  finish(id: number, end: Position | undefined): void {
    this.#finished.set(id, end);
  }
}
