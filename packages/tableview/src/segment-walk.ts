import { isPulsekitError, PulsekitError, type TableSource } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import { deletedSegmentsWarning, listPartitions, type Scanner, type TopicPartition } from "@pulsekit/scan";
import { Alarm, backgroundClock, backoffMs, isRetriable, onAbort } from "@pulsekit/support";
import type { Position } from "./position.ts";
import type { Report } from "./reporter.ts";
import type { Doubt, Progress } from "./rows.ts";
import { Segments } from "./segments.ts";
import { madeAnew, segmentsLost } from "./stored/doubts.ts";

const MIN_RETRY_MS = 100;
const MAX_RETRY_MS = 2000;

/**
 * How the read of one partition ended: it reached the end, it stopped at an open transaction, or the partition does not
 * exist.
 */
export type Outcome = { readonly end: Position } | "held-back" | "missing";

/**
 * Applies the messages that these partitions hold now, and returns the outcomes by partition name. A partition has no
 * outcome if its reader has failed meanwhile.
 */
export type ReadWave = (wave: readonly TopicPartition[]) => Promise<ReadonlyMap<string, Outcome>>;

/** What a `SegmentWalk` gets from the `Partitions` that owns it. */
export interface SegmentWalkParts {
  readonly source: TableSource;
  readonly topic: string;
  readonly scanner: Scanner;
  readonly progress: Progress | undefined;
  readonly report: Report;
  /** Stops reading a segment for good. */
  readonly retire: (segment: string) => Promise<void>;
  /** Called when messages were deleted before they could be applied. */
  readonly onLoss: (explanation: string) => void;
  /** Asks for a catch-up. */
  readonly onStale: () => void;
}

/**
 * Has a table read the segments of a scalable topic in order, parents before children. It also notices when the layout,
 * which is the list of segments, changes.
 */
export class SegmentWalk {
  readonly #parts: SegmentWalkParts;
  /** There is no notification when a transaction on a sealed segment ends, so this alarm polls for it. */
  readonly #retry: Alarm;
  #segments = new Segments();
  #retries = 0;
  #isWatching = false;
  #isWalking = false;
  /** Whether the watch has reported a layout change that no catch-up has handled yet. It reports each change once. */
  #isBehind = false;

  constructor(parts: SegmentWalkParts) {
    this.#parts = parts;
    this.#retry = new Alarm(backgroundClock, parts.onStale);
    onAbort(parts.scanner.signal, () => this.#retry.clear());
  }

  /** The segments that must have a follower for the table to count as connected. Empty while a walk is in progress. */
  get due(): string[] {
    return this.#isWalking ? [] : this.#segments.ready.map(({ name }) => name);
  }

  get unfinished(): TopicPartition[] {
    return this.#segments.unfinished;
  }

  nameOf(id: number): string | undefined {
    return this.#segments.nameOf(id);
  }

  hasPassed(id: MessageId): boolean {
    return this.#segments.hasPassed(id);
  }

  mayHaveAncestors(segment: TopicPartition): boolean {
    return this.#segments.mayHaveAncestors(segment);
  }

  /** Continues from the stored segments. Returns the reason if this layout shows that the rows cannot be trusted. */
  resume(layout: readonly TopicPartition[]): Doubt | undefined {
    const { topic, progress } = this.#parts;
    this.#segments = new Segments(progress?.segments);
    if (!this.#segments.leadsTo(layout)) return madeAnew(topic);
    const lost = this.#segments.update(layout);
    return lost.length > 0 ? segmentsLost(topic, lost) : undefined;
  }

  /**
   * Reads every unfinished segment of the layout, as far as open transactions allow. Returns the segments on which an
   * open transaction stopped the read. If the topic was deleted and created again, it reads nothing and returns
   * `undefined`.
   */
  async load(layout: readonly TopicPartition[], read: ReadWave): Promise<string[] | undefined> {
    const { source, topic, scanner } = this.#parts;
    try {
      return await this.#walk(layout, read);
    } catch (cause) {
      if (!isPulsekitError(cause, "TOPIC_NOT_FOUND")) throw cause;
      // This throws if the whole topic is gone, and not just a segment.
      await listPartitions(source, topic, { signal: scanner.signal });
      const text = `Pulsar deleted a segment of ${topic} while it was being loaded. Try again, and give the topic unlimited retention`;
      throw new PulsekitError("TOPIC_UNSTABLE", text, { cause, retriable: true });
    }
  }

  /**
   * Like `load`, but lists the current layout first. If it fails with a retriable error while it is behind, it
   * schedules another catch-up. Calls must not overlap.
   */
  async catchUp(read: ReadWave): Promise<string[] | undefined> {
    const { source, topic, scanner } = this.#parts;
    const wasBehind = this.#isBehind;
    this.#isBehind = false;
    try {
      return await this.#walk(await listPartitions(source, topic, { signal: scanner.signal }), read);
    } catch (error) {
      this.#isBehind ||= wasBehind || this.#hasSealedToRead;
      if (this.#isBehind && isRetriable(error)) this.#retryLater();
      throw error;
    }
  }

  /** Asks for a catch-up whenever the layout changes. If the watch fails, the next call starts it again. */
  watch(onFailure: (error: unknown) => void): void {
    const { source, topic, scanner, onStale } = this.#parts;
    if (this.#isWatching || !source.watchSegments || scanner.signal.aborted) return;
    this.#isWatching = true;
    const listener: Parameters<typeof source.watchSegments>[1] = (segments) => {
      const { known } = this.#segments;
      const isKnown = segments.every(
        ({ id, createdAt }, i) => known[i]?.index === id && known[i].createdAt === createdAt,
      );
      if (isKnown && segments.length === known.length) return;
      this.#isBehind = true;
      onStale();
    };
    source.watchSegments(topic, listener, { signal: scanner.signal }).catch((error: unknown) => {
      this.#isWatching = false;
      if (!scanner.signal.aborted) onFailure(error);
    });
  }

  get #hasSealedToRead(): boolean {
    return this.#segments.unfinished.some(({ sealed }) => sealed);
  }

  async #walk(layout: readonly TopicPartition[], read: ReadWave): Promise<string[] | undefined> {
    if (!this.#segments.leadsTo(layout)) return undefined;
    const isFirst = this.#segments.lastId < 0;
    this.#isWalking = true;
    try {
      await this.#adopt(layout, isFirst);
      const heldBack = await this.#readWaves(read, isFirst);
      await this.#parts.scanner.closeKeptReader();
      if (this.#hasSealedToRead) this.#retryLater();
      else this.#retries = 0;
      return heldBack.sort();
    } finally {
      this.#isWalking = false;
    }
  }

  async #adopt(layout: readonly TopicPartition[], isFirst: boolean): Promise<void> {
    const segments = this.#segments;
    const gone = segments.unfinished.filter(({ name }) => !layout.some((segment) => segment.name === name));
    for (const { name } of gone) await this.#parts.retire(name);
    this.#reportLost(segments.update(layout), isFirst);
    this.#parts.progress?.noteSegments(segments.known);
  }

  async #readWaves(read: ReadWave, isFirst: boolean): Promise<string[]> {
    const segments = this.#segments;
    const visited = new Set<number>();
    const heldBack: string[] = [];
    for (;;) {
      const wave = segments.ready.filter(({ index }) => !visited.has(index));
      if (wave.length === 0) return heldBack;
      const outcomes = await read(wave);
      const done = wave.filter(({ name, index, sealed }) => {
        const outcome = outcomes.get(name);
        visited.add(index);
        if (outcome === "held-back") heldBack.push(name);
        if (outcome === "missing" && (sealed || isFirst)) this.#reportLost([index], isFirst);
        if (!sealed || !outcome || outcome === "held-back") return false;
        segments.finish(index, outcome === "missing" ? undefined : outcome.end);
        return true;
      });
      if (done.length > 0) this.#parts.progress?.noteSegments(segments.known);
      await Promise.all(done.map(({ name }) => this.#parts.retire(name)));
    }
  }

  /**
   * A segment that was deleted before the first load was never part of the table, so it only causes a warning. A
   * segment that is deleted later may leave rows out of date.
   */
  #reportLost(ids: readonly number[], isFirst: boolean): void {
    const { topic, report, onLoss } = this.#parts;
    if (ids.length === 0) return;
    if (isFirst) report(deletedSegmentsWarning(topic, ids), { topic });
    else onLoss(segmentsLost(topic, ids).explanation);
  }

  #retryLater(): void {
    if (!this.#parts.scanner.signal.aborted) this.#retry.set(backoffMs(this.#retries++, MIN_RETRY_MS, MAX_RETRY_MS));
  }
}
