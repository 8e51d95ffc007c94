import type { TopicName } from "@pulsekit/contracts";
import { type Condition, isRetriable, sleep, withSignals } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, clientError, hasCode } from "../errors.ts";
import { openAll } from "../link/open-all.ts";
import type { PartitionedReceiver, SegmentFollower } from "../receiving/partitioned-receiver.ts";
import type { Start } from "../receiving/start.ts";
import type { Layout, SegmentInfo } from "../scalable/layout.ts";
import { LayoutWatch } from "../scalable/layout-watch.ts";
import type { Place, Positions, Resume } from "./checkpoint.ts";
import type { PartitionReader } from "./partition-reader.ts";
import type { ReaderSettings } from "./reader.ts";
import { EARLIEST, segmentStarts } from "./starts.ts";

/** How long reading a sealed segment may stall before its end is requested again. */
const RECHECK_END_MS = 500;

interface SegmentReadersParts {
  readonly context: ClientContext;
  readonly settings: ReaderSettings;
  readonly receiver: PartitionedReceiver<PartitionReader>;
  /** Notified when a segment's reader has decoded an entry, or has handed out the last message that it had. */
  readonly progress: Condition;
  create(topic: TopicName, start: Start, tolerates: (error: unknown) => boolean): PartitionReader;
}

interface Reading {
  readonly reader: PartitionReader;
  readonly stop: AbortController;
  /** A sealed segment is "ending". It becomes "held back" once an open transaction blocks all that is left to read. */
  state: "active" | "ending" | "held back";
}

/** Reads the segments of a scalable topic. A segment starts once the application has all messages of its parents. */
export class SegmentReaders implements SegmentFollower {
  /** Rises whenever a segment is begun or finished. */
  changes = 0;
  readonly topic: TopicName;
  readonly #parts: SegmentReadersParts;
  readonly #watch: LayoutWatch;
  readonly #reading = new Map<number, Reading>();
  /** Where each segment begins, or "end" once it is finished. */
  #starts = new Map<number, Resume>();
  /** The highest id that has been accounted for. Ids have no gaps, so a higher one that is missing was deleted unread. */
  #newestId = 0;

  constructor(parts: SegmentReadersParts) {
    const { context, settings, receiver } = parts;
    this.topic = settings.topic;
    this.#parts = parts;
    this.#watch = new LayoutWatch(context, settings.topic, {
      changed: () => this.#advance(),
      failed: (error) => receiver.stop(error),
      emit: receiver.context.emit,
    });
  }

  get layout(): Layout {
    return this.#watch.layout;
  }

  async open(signal: AbortSignal): Promise<void> {
    const { createTopic, start } = this.#parts.settings;
    await this.#watch.open(createTopic && start.kind !== "checkpoint", signal);
    const opened = this.#beginAt(start).map(({ reader, stop }) => ({
      // A segment that is deleted meanwhile is stopped, and the rest go on.
      open: (opening: AbortSignal) =>
        reader.link.open(opening).catch((error: unknown) => (stop.signal.aborted ? undefined : Promise.reject(error))),
      close: () => reader.close(),
    }));
    await openAll(opened, signal);
  }

  async seek(start: Start, signal: AbortSignal | undefined): Promise<void> {
    await this.#watch.refresh(signal);
    this.#parts.receiver.inbox.throwIfEnded();
    for (const [id, { reader }] of this.#reading) {
      reader.queue.withdraw();
      this.#stop(id);
    }
    const begun = this.#beginAt(start);
    for (const { reader } of begun) reader.link.start();
    // A segment that has nothing after the new start may be finished at once.
    await Promise.all(
      begun.map(({ reader, stop }) =>
        reader.link.ready(signal).catch((error: unknown) => stop.signal.aborted || Promise.reject(error)),
      ),
    );
  }

  place(): Place {
    const { segments, newest } = this.layout;
    const resumeOf = (id: number): Resume =>
      this.#reading.get(id)?.reader.taken.next ?? this.#starts.get(id) ?? EARLIEST;
    return { byPartition: new Map(segments.map(({ id }) => [id, resumeOf(id)])), newestSegmentAt: newest.createdAt };
  }

  /**
   * Call it when the segments being read have no more messages. Resolves with whether the caller should look again:
   * either the set of segments has changed since `changes`, or a sealed segment has not been read to its end.
   */
  async hasMovedOn(changes: number, signal: AbortSignal): Promise<boolean> {
    const { receiver } = this.#parts;
    await this.#watch.refresh(signal);
    const hasMoved = (): boolean => this.changes !== changes || receiver.inbox.size > 0;
    const isEnding = (): boolean => [...this.#reading.values()].some(({ state }) => state === "ending");
    // Wait only briefly. Only the caller fetches a message when `receiverQueueSize` is 0, and only the caller gives up
    // on a silent broker.
    await this.#waitAWhile(() => hasMoved() || !isEnding(), signal);
    return hasMoved() || isEnding();
  }

  close(): Promise<void> {
    return this.#watch.close();
  }

  #beginAt(start: Start | Positions): Reading[] {
    this.#starts = segmentStarts(start, this.layout, this.#parts.settings.topic);
    this.#newestId = start.kind === "checkpoint" ? Math.max(...start.byPartition.keys()) : this.layout.newest.id;
    return this.#follow();
  }

  #advance(): void {
    if (this.#parts.receiver.stopped.aborted) return;
    for (const { reader } of this.#follow()) reader.link.start();
  }

  /** Brings the readers in line with the layout, and gives those that it has made. */
  #follow(): Reading[] {
    const { layout } = this;
    const begun: Reading[] = [];
    while (this.#newestId < layout.newest.id) this.#starts.set(++this.#newestId, EARLIEST);
    for (const id of this.#starts.keys()) if (!layout.get(id)) this.#lose(id);
    // A listener for `trimmed` may have closed the reader.
    if (this.#parts.receiver.stopped.aborted) return begun;
    const isFinished = ({ id }: SegmentInfo): boolean => this.#starts.get(id) === "end";
    for (const segment of layout.segments) {
      if (isFinished(segment)) continue;
      if (!this.#reading.has(segment.id) && layout.parentsOf(segment).every(isFinished))
        begun.push(this.#begin(segment));
      const reading = this.#reading.get(segment.id);
      if (segment.sealed && reading?.state === "active") void this.#finish(segment.id, reading);
    }
    return begun;
  }

  #begin({ id, topic }: SegmentInfo): Reading {
    const reader = this.#parts.create(topic, this.#starts.get(id) as Start, (error) => {
      if (!hasCode(error, "TOPIC_NOT_FOUND")) return false;
      // The layout tells whether the segment was deleted, or the whole topic.
      this.#watch.recheck();
      return true;
    });
    const reading: Reading = { reader, stop: new AbortController(), state: "active" };
    this.#reading.set(id, reading);
    this.#parts.receiver.partitions.add(reader);
    this.changes++;
    return reading;
  }

  async #finish(id: number, reading: Reading): Promise<void> {
    const { context, receiver, progress } = this.#parts;
    reading.state = "ending";
    try {
      await withSignals([reading.stop.signal, receiver.stopped], async (signal) => {
        while (!(await this.#readToEnd(reading, signal)))
          await sleep(context.settings.pollClock, RECHECK_END_MS, signal);
        await progress.until(() => reading.reader.queue.size === 0, signal);
      });
    } catch (error) {
      // A link closes when its first attach is refused, and `open` gives the reason.
      if (reading.stop.signal.aborted || receiver.stopped.aborted || hasCode(error, "CLOSED")) return;
      const cause = asPulsekitError(error, "BROKER_ERROR", `Cannot find the end of ${reading.reader.topic.fullName}`);
      receiver.context.emit("failed", { topic: reading.reader.topic.parent, cause });
      return receiver.stop(cause);
    }
    if (reading.stop.signal.aborted) return;
    this.#starts.set(id, "end");
    this.#stop(id);
    this.#advance();
  }

  /** False if the end must be asked for again: a transaction may add to it, and compaction or retention may remove it. */
  async #readToEnd(reading: Reading, signal: AbortSignal): Promise<boolean> {
    const { reader } = reading;
    const end = await reader.endFinder
      .find({ signal })
      .catch((error: unknown) => (isRetriable(error) ? undefined : Promise.reject(error)));
    if (!end) return false;
    const isAtEnd = (): boolean => !reader.position.isBehind(end.readable);
    if (!isAtEnd()) reading.state = "ending";
    for (let from; !isAtEnd(); ) {
      if (from === reader.position.lastEntry && reader.attachment?.awaitsEntries) return false;
      from = reader.position.lastEntry;
      await this.#waitAWhile(isAtEnd, signal);
    }
    if (!end.openTransaction) return true;
    reading.state = "held back";
    this.#parts.progress.notify();
    return false;
  }

  /** Waits until `isDone`, but no longer than `RECHECK_END_MS`. */
  #waitAWhile(isDone: () => boolean, signal: AbortSignal): Promise<void> {
    const { context, progress } = this.#parts;
    return withSignals([signal], (limited, abort) =>
      Promise.race([
        progress.until(isDone, limited),
        sleep(context.settings.pollClock, RECHECK_END_MS, limited),
      ]).finally(() => abort(null)),
    );
  }

  /** Pulsar deletes a sealed segment after its retention, whether or not a reader has got to it. */
  #lose(id: number): void {
    const { receiver, settings } = this.#parts;
    const isUnread = this.#starts.get(id) !== "end";
    this.#starts.delete(id);
    this.#stop(id);
    if (!isUnread) return;
    const topic = settings.topic.fullName;
    const what = `Pulsar has deleted a sealed segment of ${topic} that the reader had not finished, so it may have missed messages. Raise the namespace's retention`;
    receiver.context.emit("trimmed", { topic, cause: clientError("TOPIC_TRIMMED", what) });
  }

  #stop(id: number): void {
    const reading = this.#reading.get(id);
    if (!reading) return;
    const { reader, stop } = reading;
    this.#reading.delete(id);
    stop.abort(null);
    this.#parts.receiver.partitions.remove(reader);
    void reader.retire();
    this.changes++;
    this.#parts.progress.notify();
  }
}
