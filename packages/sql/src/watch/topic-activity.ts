import { isPulsekitError, parseTopicName, type TopicCatalog, type TopicReader } from "@pulsekit/contracts";
import { describePartition, listPartitions } from "@pulsekit/scan";
import { noop, WorkSet } from "@pulsekit/support";

const PARALLEL_OPENS = 16;
/** The messages are dropped, so only enough are fetched ahead to keep up. */
const PREFETCH = 1000;

/**
 * Detects when a topic may have changed, with a reader at the end of each partition. An idle topic costs no requests.
 */
export class TopicActivity {
  readonly #catalog: TopicCatalog;
  readonly #signal: AbortSignal;
  readonly #onActivity: () => void;
  #hasHeard = false;
  readonly #readers = new Map<string, TopicReader>();
  /** Stops the watch on each scalable topic's segments. */
  readonly #layoutWatches = new Map<string, AbortController>();
  readonly #work = new WorkSet();

  /** `signal` must be aborted before `close()`. */
  constructor(catalog: TopicCatalog, signal: AbortSignal, onActivity: () => void) {
    this.#catalog = catalog;
    this.#signal = signal;
    this.#onActivity = onActivity;
  }

  /** Whether a message or a change of a log has been seen since the last call. */
  takeNews(): boolean {
    const hasHeard = this.#hasHeard;
    this.#hasHeard = false;
    return hasHeard;
  }

  /** The name of a partition whose reader is disconnected at this moment, if any. */
  get disconnected(): string | undefined {
    for (const [partition, reader] of this.#readers)
      if (reader.stats?.().connected === false) return describePartition(partition);
    return undefined;
  }

  /** Follows the partitions and active segments that these topics have now, and no others. */
  follow(topics: Iterable<string>): Promise<void> {
    return this.#work.add(this.#follow(topics));
  }

  async close(): Promise<void> {
    this.#keepLayoutWatches(new Set());
    while (this.#readers.size > 0 || this.#work.size > 0) {
      for (const [partition, reader] of this.#readers) this.#drop(partition, reader);
      await this.#work.settled();
    }
  }

  async #follow(topics: Iterable<string>): Promise<void> {
    const names = new Set(topics);
    this.#keepLayoutWatches(names);
    // Start watching before listing the partitions, so that no change is missed between the two.
    await Promise.all([...names].map((topic) => this.#watchLayout(topic)));
    const lists = await Promise.all(
      [...names].map((topic) => listPartitions(this.#catalog, topic, { signal: this.#signal })),
    );
    const wanted = new Set(lists.flat().flatMap(({ name, sealed }) => (sealed ? [] : [name])));
    for (const [partition, reader] of this.#readers) if (!wanted.has(partition)) this.#drop(partition, reader);
    const missing = [...wanted].filter((partition) => !this.#readers.has(partition)).values();
    const openEach = async (): Promise<void> => {
      for (const partition of missing) await this.#open(partition);
    };
    const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_OPENS }, openEach));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  #keepLayoutWatches(topics: ReadonlySet<string>): void {
    for (const [topic, stop] of this.#layoutWatches) {
      if (topics.has(topic)) continue;
      stop.abort();
      this.#layoutWatches.delete(topic);
    }
  }

  async #watchLayout(topic: string): Promise<void> {
    if (!parseTopicName(topic).scalable || this.#layoutWatches.has(topic)) return;
    this.#signal.throwIfAborted();
    const stop = new AbortController();
    this.#layoutWatches.set(topic, stop);
    try {
      await this.#catalog.watchSegments?.(topic, this.#onActivity, { signal: stop.signal });
    } catch (error) {
      this.#layoutWatches.delete(topic);
      throw error;
    }
  }

  async #open(partition: string): Promise<void> {
    const reader = await this.#catalog
      .createReader({
        topic: partition,
        from: "latest",
        createTopic: false,
        unreadable: "deliver",
        receiverQueueSize: PREFETCH,
        signal: this.#signal,
      })
      .catch((error: unknown) => {
        // A partitioned topic outlives its deleted partitions. The next call tries again.
        if (!isPulsekitError(error, "TOPIC_NOT_FOUND")) throw error;
      });
    if (!reader) return;
    this.#readers.set(partition, reader);
    reader.watchLog?.({ replaced: this.#hear, trimmed: this.#hear, unverified: this.#hear });
    // A message may have come between the query's read and this reader's start.
    this.#onActivity();
    void this.#listen(partition, reader);
  }

  async #listen(partition: string, reader: TopicReader): Promise<void> {
    try {
      for (;;) {
        await reader.receive({ signal: this.#signal });
        while (reader.tryReceive());
        this.#hear();
      }
    } catch {
      // Run the query again. Either it fails in the same way and reports the error, or the reader is reopened.
      if (this.#drop(partition, reader)) this.#hear();
    }
  }

  readonly #hear = (): void => {
    this.#hasHeard = true;
    this.#onActivity();
  };

  #drop(partition: string, reader: TopicReader): boolean {
    if (this.#readers.get(partition) !== reader) return false;
    void this.#work.add(reader.close().catch(noop));
    return this.#readers.delete(partition);
  }
}
