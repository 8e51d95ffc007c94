import type {
  FindEndsOptions,
  LogWatcher,
  PartitionEnd,
  TopicName,
  TopicReader,
  WaitOptions,
} from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { Condition, noop, readOptions, withSignals, withTimeout } from "@pulsekit/support";
import { signalOf } from "../call-options.ts";
import type { ClientContext } from "../context.ts";
import { clientError } from "../errors.ts";
import { type Emit, Emitter } from "../events.ts";
import { readSignal } from "../options.ts";
import { isFoundPartition, partitionsOfAll } from "../receiving/named-topics.ts";
import { PartitionedReceiver } from "../receiving/partitioned-receiver.ts";
import type { ReceivedMessage } from "../receiving/received-message.ts";
import type { BatchReceiveOptions, ReceiverStats, SeekOptions } from "../receiving/receiver.ts";
import type { ReceiverContext } from "../receiving/receiver-context.ts";
import { checkedId, type SeekTarget, type Start } from "../receiving/start.ts";
import { notOnScalable } from "../scalable/refusals.ts";
import { findSegment } from "../scalable/segment-calls.ts";
import { type Checkpoint, type Place, toCheckpoint } from "./checkpoint.ts";
import { PartitionReader } from "./partition-reader.ts";
import type { Reader, ReaderSettings } from "./reader.ts";
import { SegmentReaders } from "./segment-readers.ts";
import { checkStart, EARLIEST, partitionStart } from "./starts.ts";

/** Compaction or trimming can remove the end that a read is waiting for, so a read that stalls asks for it again. */
const RECHECK_AFTER_MS = 500;
/**
 * How many operation timeouts a read waits for a broker that may be throttling it. The broker sends up to 100 entries
 * at once, however many messages they hold, and is then silent until its dispatch rate has caught up with them.
 */
const MAX_THROTTLED_TIMEOUTS = 20;
const BY_SEGMENT = "Use lastMessageIds, or a reader for each segment that getSegments gives";

/** The reader. */
export class PartitionedReader extends Emitter implements Reader<unknown>, TopicReader<unknown> {
  readonly topic: string;
  readonly #context: ClientContext;
  readonly #settings: ReaderSettings;
  /** Present for a whole scalable topic. A reader of one segment is like that of a partition. */
  readonly #segments: SegmentReaders | undefined;
  readonly #receiver: PartitionedReceiver<PartitionReader>;
  readonly #progress = new Condition();
  /** The last ids that the broker gave. They save a round trip until reading has reached them. */
  readonly #ends = new WeakMap<PartitionReader, MessageId>();
  readonly #watchers: LogWatcher[] = [];
  /** The application's position at the start of each `receiveBatch` that has not returned yet, oldest first. */
  readonly #gathering = new Set<Place>();
  readonly #onClosed: () => void;
  #closing: Promise<void> | undefined;

  constructor(context: ClientContext, settings: ReaderSettings, onClosed: () => void) {
    super(context.settings.logger, context.emit);
    const { topic: name, start, createTopic } = settings;
    const named = [name];
    this.topic = name.fullName;
    this.#settings = settings;
    this.#context = context;
    this.#onClosed = onClosed;
    const about = {
      url: context.settings.url,
      topics: [settings.topic.parent],
      description: `The reader of ${this.topic}`,
    };
    this.#receiver = new PartitionedReceiver(context, settings, about, this.emit, {
      find: async (initial, signal) => {
        if (name.scalable) return name.partition < 0 ? [] : [await findSegment(context, name, signal)];
        const found = await partitionsOfAll(context.catalog, named, createTopic, initial, signal);
        if (initial) checkStart(start, found);
        return found;
      },
      create: (topic, initial) =>
        this.#createPartition(topic, initial ? partitionStart(start, topic, name) : EARLIEST, this.#receiver.context),
      mayVanish: (topic) => !createTopic && !name.scalable && isFoundPartition(topic, named),
      mayGrow: (found) => !name.scalable && found.some((topic) => isFoundPartition(topic, named)),
    });
    if (!name.scalable || name.partition >= 0) return;
    const receiver = this.#receiver;
    // The end of a segment is not the end of its topic.
    const emit: Emit = (event, detail) => event !== "endOfTopic" && receiver.context.emit(event, detail);
    this.#segments = new SegmentReaders({
      ...{ context, settings, receiver, progress: this.#progress },
      create: (topic, own, tolerates) => this.#createPartition(topic, own, { ...receiver.context, emit }, tolerates),
    });
    receiver.followers.push(this.#segments);
  }

  open(signal: AbortSignal | undefined): Promise<void> {
    return this.#receiver.open(signal);
  }

  receive(options?: WaitOptions): Promise<ReceivedMessage<unknown>> {
    return this.#receiver.receive(options);
  }

  tryReceive(): ReceivedMessage<unknown> | undefined {
    return this.#receiver.inbox.take();
  }

  async receiveBatch(options?: BatchReceiveOptions): Promise<ReceivedMessage<unknown>[]> {
    const place = this.#place();
    if (!this.#receiver.stopped.aborted) this.#gathering.add(place);
    try {
      const batch = await this.#receiver.receiveBatch(options);
      this.#gathering.delete(place);
      return batch;
    } catch (error) {
      // Gathered messages are dropped only if the reader has stopped. A checkpoint must then stay before them.
      if (!this.#receiver.stopped.aborted) this.#gathering.delete(place);
      throw error;
    }
  }

  [Symbol.asyncIterator](): AsyncIterator<ReceivedMessage<unknown>> {
    return this.#receiver.iterate();
  }

  hasMessageAvailable(options?: WaitOptions): Promise<boolean> {
    const given = signalOf("hasMessageAvailable", options, this.#context.settings);
    if (this.#receiver.inbox.size > 0 && !given?.aborted) return Promise.resolve(true);
    return withSignals([given, this.#receiver.stopped], async (signal) => {
      await this.#receiver.seeksDone(signal);
      for (;;) {
        const changes = this.#segments?.changes ?? 0;
        if (await this.#awaitMessageOrEnd(signal)) return true;
        if (!(await this.#segments?.hasMovedOn(changes, signal))) return false;
      }
    });
  }

  seek(target: SeekTarget, options?: SeekOptions): Promise<void> {
    return this.#receiver.seek(target, options, async (start) => {
      if (start.kind === "id")
        this.#refuseOnScalable("a seek to an id", "Seek to a time, or open a reader from the id");
      await (this.#segments?.seek(start, options?.signal) ?? this.#receiver.seekPartitions(start, options?.signal));
      // A batch that is still being gathered goes on from the new place.
      for (const place of this.#gathering) Object.assign(place, this.#place());
    });
  }

  checkpoint(): Checkpoint {
    const { topic } = this.#settings;
    if (!topic.persistent)
      throw clientError("UNSUPPORTED", `${this.topic} is not persistent, so it has no place to come back to`);
    const [place = this.#place()] = this.#gathering;
    return toCheckpoint(topic, place);
  }

  lastMessageIds(options?: WaitOptions): Promise<MessageId[]> {
    return this.#receiver.lastMessageIds(options, this.#settings.subscriptionPrefix);
  }

  async findEntryBefore(given: MessageIdAdv, options?: WaitOptions): Promise<MessageIdAdv | undefined> {
    const id = checkedId(given);
    this.#refuseOnScalable("findEntryBefore", BY_SEGMENT);
    const { inbox, partitions, stopped } = this.#receiver;
    inbox.throwIfEnded();
    const partition = partitions.all.find(
      ({ topic }) => partitions.all.length === 1 || topic.partition === id.partition,
    );
    if (!partition?.topic.persistent) return undefined;
    return withSignals([options?.signal, stopped], (signal) => partition.endFinder.before(id, signal));
  }

  async findEnds(options: FindEndsOptions = {}): Promise<PartitionEnd[]> {
    const settings = readOptions("findEnds", options, (reader) => {
      readSignal(reader);
      return { signal: options.signal, waitForTransactions: reader.boolean("waitForTransactions", false) };
    });
    this.#refuseOnScalable("findEnds", BY_SEGMENT);
    const { inbox, partitions, stopped } = this.#receiver;
    inbox.throwIfEnded();
    return withSignals([settings.signal, stopped], (signal, abort) => {
      const stored = partitions.all.filter(({ topic }) => topic.persistent);
      // After one partition's failure, the others must not go on waiting for a transaction.
      return Promise.all(stored.map((partition) => partition.endFinder.find({ ...settings, signal }))).finally(() =>
        abort(null),
      );
    });
  }

  watchLog(watcher: LogWatcher): void {
    this.#watchers.push(watcher);
    this.on("logReplaced", ({ cause }) => watcher.replaced(cause));
    this.on("trimmed", ({ cause }) => watcher.trimmed(cause));
  }

  pause(): void {
    this.#receiver.setPaused(true);
  }

  resume(): void {
    this.#receiver.setPaused(false);
  }

  stats(): ReceiverStats {
    return this.#receiver.stats();
  }

  close(): Promise<void> {
    this.#receiver.stop();
    this.#closing ??= this.#receiver.closePartitions().then(this.#onClosed);
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #place(): Place {
    if (this.#segments) return this.#segments.place();
    const byPartition = new Map(this.#receiver.partitions.all.map((each) => [each.topic.partition, each.taken.next]));
    return { byPartition, newestSegmentAt: undefined };
  }

  #createPartition(
    topic: TopicName,
    start: Start,
    receiver: ReceiverContext,
    tolerates?: (error: unknown) => boolean,
  ): PartitionReader {
    const settings = { ...this.#settings, start, createTopic: this.#settings.createTopic && !topic.scalable };
    return new PartitionReader(this.#context, settings, topic, receiver, {
      advanced: () => this.#progress.notify(),
      unverified: (cause) => this.#watchers.forEach((watcher) => watcher.unverified?.(cause)),
      tolerates,
    });
  }

  #refuseOnScalable(what: string, instead: string): void {
    if (this.#segments) throw notOnScalable(this.#settings.topic, what, instead);
  }

  /**
   * The last id alone cannot prove that a message is available: the client may drop every entry up to it, as it does
   * unfinished chunks.
   */
  async #awaitMessageOrEnd(signal: AbortSignal): Promise<boolean> {
    const { inbox, partitions } = this.#receiver;
    const { clock, operationTimeoutMs } = this.#context.settings;
    const isBehind = (partition: PartitionReader): boolean => {
      const end = this.#ends.get(partition);
      return end !== undefined && partition.position.isBehind(end);
    };
    let asked = false;
    let progressAt = clock.now();
    let timeouts = 0;
    while (inbox.size === 0) {
      const wasBehind = partitions.all.some(isBehind);
      if (!wasBehind) {
        if (asked) return false;
      } else if (await this.#progressed(signal)) {
        [progressAt, timeouts] = [clock.now(), 0];
        continue;
      } else if (clock.now() - progressAt > operationTimeoutMs * (timeouts + 1)) {
        await this.#failUnlessThrottled(partitions.all.filter(isBehind), ++timeouts, signal);
      }
      await Promise.all(partitions.all.map((partition) => this.#askForEnd(partition, signal)));
      asked = true;
      if (wasBehind && (await allDrained(partitions.all.filter(isBehind), signal))) break;
    }
    return inbox.size > 0;
  }

  async #failUnlessThrottled(behind: readonly PartitionReader[], timeouts: number, signal: AbortSignal): Promise<void> {
    const mayBeThrottled = (await Promise.all(behind.map((partition) => partition.mayBeThrottled(signal)))).includes(
      true,
    );
    if (mayBeThrottled && timeouts < MAX_THROTTLED_TIMEOUTS) return;
    const silentMs = this.#context.settings.operationTimeoutMs * timeouts;
    const advice = mayBeThrottled
      ? "The broker has permits. Is its dispatch rate limit very low, or its storage down?"
      : "Is the reader paused?";
    throw clientError("TIMEOUT", `${this.topic} has more messages, but none came for ${silentMs} ms. ${advice}`, {
      retriable: true,
    });
  }

  async #askForEnd(partition: PartitionReader, signal: AbortSignal): Promise<void> {
    if (!partition.topic.persistent) return;
    try {
      this.#ends.set(partition, await partition.lastMessageId(signal));
    } catch (error) {
      if (this.#receiver.partitions.all.includes(partition)) throw error;
    }
  }

  /** It also waits on the inbox, because with a `receiverQueueSize` of 0 only that makes the reader fetch a message. */
  async #progressed(stop: AbortSignal): Promise<boolean> {
    const limit = {
      clock: this.#context.settings.pauseClock,
      timeoutMs: RECHECK_AFTER_MS,
      timedOut: noop,
      signal: stop,
    };
    const wait = (limited: AbortSignal): Promise<void> =>
      withSignals([limited], (signal, abort) =>
        Promise.race([this.#progress.changed(signal), this.#receiver.inbox.arrival(signal)]).finally(() => abort(null)),
      );
    const progressed = await withTimeout(limit, wait).then(
      () => true,
      () => false,
    );
    stop.throwIfAborted();
    return progressed;
  }
}

async function allDrained(partitions: readonly PartitionReader[], signal: AbortSignal): Promise<boolean> {
  return (await Promise.all(partitions.map((partition) => partition.isDrained(signal)))).every(Boolean);
}
