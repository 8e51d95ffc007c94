import { type PulsekitError, parseTopicName, type TopicName, type WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { abortable, noop, readOptions, withSignals, withTimeout } from "@pulsekit/support";
import { signalOf } from "../call-options.ts";
import type { ClientContext } from "../context.ts";
import { clientError, closedError, hasCode } from "../errors.ts";
import type { Emit, ReaderEvents } from "../events.ts";
import { type InterceptorContext, observers } from "../interceptor.ts";
import { openAll } from "../link/open-all.ts";
import { readSignal } from "../options.ts";
import { lastIdsOfSegments } from "../scalable/segment-calls.ts";
import { EntryDecoder } from "./entry-decoder.ts";
import { MESSAGE_OVERHEAD_BYTES, SlabUse } from "./held-bytes.ts";
import { Inbox } from "./inbox.ts";
import { type ReceivingSettings, readBatchLimits } from "./options.ts";
import type { Partition } from "./partition.ts";
import type { InboundMessage } from "./received-message.ts";
import type { BatchReceiveOptions, ReceiverStats, SeekOptions } from "./receiver.ts";
import type { ReceiverContext } from "./receiver-context.ts";
import { RecentNames } from "./recent-names.ts";
import { type SeekTarget, type Start, toStart } from "./start.ts";
import { originOf, type TopicPlan, TopicSet } from "./topic-set.ts";

/** How much of `receiverQueueBytes` the objects of decoded messages may take. The rest is for entries as they came. */
const DECODED_SHARE = 1 / 16;

/** Adds the segments of one scalable topic to the partitions, and removes them, as its layout changes. */
export interface SegmentFollower {
  readonly topic: TopicName;
  /** False while it cannot learn which segments to take. */
  readonly isConnected?: boolean;
  open(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** What consumers and readers have in common: a set of partitions that fill one inbox. */
export class PartitionedReceiver<Member extends Partition> {
  readonly inbox: Inbox;
  readonly partitions: TopicSet<Member>;
  readonly context: ReceiverContext;
  /** One for each scalable topic. They must be added before `open`. */
  readonly followers: SegmentFollower[] = [];
  readonly #client: ClientContext;
  readonly #description: string;
  readonly #stop = new AbortController();
  readonly #totals = { receivedMessages: 0, receivedBytes: 0, discardedMessages: 0 };
  /**
   * True until every partition is attached. Nobody can receive before then, so full queues would only burden the
   * garbage collector.
   */
  #paused = true;
  /** The same as `stopped.aborted`, which is too slow to read for each entry. */
  #ended = false;
  #seeking: Promise<unknown> = Promise.resolve();
  /** Events from before the application could add its listeners. */
  #backlog: (() => void)[] | undefined = [];

  constructor(
    context: ClientContext,
    settings: ReceivingSettings,
    about: InterceptorContext & { description: string },
    emit: Emit,
    plan: TopicPlan<Member>,
  ) {
    const { clock, pauseClock, interceptors } = context.settings;
    const { receiverQueueSize, receiverQueueBytes } = settings;
    const observe = observers(interceptors, about, emit)("received");
    this.#client = context;
    this.#description = about.description;
    this.partitions = new TopicSet(plan);
    const fitting = Math.ceil((receiverQueueBytes * DECODED_SHARE) / MESSAGE_OVERHEAD_BYTES);
    const capacity = Math.min(fitting, settings.maxDecodedMessages ?? fitting);
    this.inbox = new Inbox(clock, capacity, receiverQueueSize === 0 ? () => this.#topUp() : noop, (message) => {
      this.#totals.receivedMessages++;
      this.#totals.receivedBytes += message.data.length;
      observe?.(message);
    });
    this.context = {
      settings,
      clock,
      pauseClock,
      inbox: this.inbox,
      decoder: new EntryDecoder(settings, context.registry, pauseClock),
      window: {
        messages: () => (this.#paused || this.#ended ? 0 : receiverQueueSize || this.inbox.demand),
        bytes: () => receiverQueueBytes / this.partitions.all.length,
      },
      slabs: new SlabUse(),
      damaged: new RecentNames(),
      emit: (name, event) => {
        if (name === "discarded") this.#totals.discardedMessages++;
        if (name === "endOfTopic") this.#checkForMigration(event as ReaderEvents["endOfTopic"]);
        if (this.#backlog) this.#backlog.push(() => emit(name, event));
        else emit(name, event);
      },
      failed: (topic, error) => this.#failed(topic, error),
    };
  }

  /** Aborts when the consumer closes or fails. */
  get stopped(): AbortSignal {
    return this.#stop.signal;
  }

  /** Whether messages are being requested, so that the broker would have sent any message that it had. */
  get isAsking(): boolean {
    return this.context.window.messages() > 0;
  }

  async open(signal: AbortSignal | undefined): Promise<void> {
    const { pollClock: clock, topicRefreshMs: intervalMs } = this.#client.settings;
    const watch = {
      clock,
      intervalMs,
      stop: this.stopped,
      failed: (error: PulsekitError) => this.context.emit("error", error),
    };
    await withSignals([signal, this.stopped], async (opening) => {
      await this.partitions.open(opening, watch);
      await openAll(this.followers, opening);
    });
    this.setPaused(false);
    clock.after(0, () => {
      const backlog = this.#backlog ?? [];
      this.#backlog = undefined;
      for (const replay of backlog) replay();
    });
  }

  receive(options: WaitOptions | undefined): Promise<InboundMessage> {
    if (typeof options !== "number") return this.inbox.receive(signalOf("receive", options, this.#client.settings));
    // The official client takes a timeout here.
    return Promise.reject(
      clientError("INVALID_OPTION", "receive takes no number. For a timeout, give { signal: AbortSignal.timeout(ms) }"),
    );
  }

  async receiveBatch(options: BatchReceiveOptions = {}): Promise<InboundMessage[]> {
    const { maxMessages, maxBytes, maxWaitMs } = readOptions("receiveBatch", options, (reader) => {
      readSignal(reader);
      return readBatchLimits(reader);
    });
    const batch: InboundMessage[] = [];
    let bytes = 0;
    const fill = (): boolean => {
      for (
        let next = this.inbox.peekBytes();
        next !== undefined && batch.length < maxMessages;
        next = this.inbox.peekBytes()
      ) {
        if (batch.length > 0 && bytes + next > maxBytes) return true;
        batch.push(this.inbox.take() as InboundMessage);
        bytes += next;
      }
      return batch.length >= maxMessages || bytes >= maxBytes;
    };
    options.signal?.throwIfAborted();
    this.inbox.throwIfEnded();
    if (fill()) return batch;
    const timeUp = Symbol("time is up");
    try {
      await withTimeout(
        {
          clock: this.context.clock,
          timeoutMs: maxWaitMs,
          countsBlockedTime: true,
          timedOut: () => timeUp,
          signal: options.signal,
        },
        async (signal) => {
          do await this.inbox.arrival(signal);
          while (!signal.aborted && !fill());
        },
      );
    } catch (error) {
      // What has been taken must reach the caller, even on an abort: nobody else would get it.
      if (error !== timeUp && (batch.length === 0 || this.stopped.aborted)) throw error;
    }
    return batch;
  }

  /** Ends without an error when the consumer is closed. Not a generator, which costs two more promises a message. */
  iterate(): AsyncIterableIterator<InboundMessage> {
    const more = (value: InboundMessage): IteratorResult<InboundMessage> => ({ value, done: false });
    const ended = (error: unknown): IteratorResult<InboundMessage> => {
      if (hasCode(error, "CLOSED")) return { value: undefined, done: true };
      throw error;
    };
    const iterator: AsyncIterableIterator<InboundMessage> = {
      next: () => {
        const value = this.inbox.takeInTurn();
        return value ? Promise.resolve({ value, done: false }) : this.inbox.receive(undefined).then(more, ended);
      },
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }

  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#topUp();
  }

  /** Seeking to an id affects only that id's partition. Any other target affects every partition. */
  seekPartitions(
    start: Start,
    signal: AbortSignal | undefined,
    route: (id: MessageIdAdv) => Member = (id) => this.partitions.route(id),
  ): Promise<unknown> {
    const moved = start.kind === "id" ? [route(start.id)] : this.partitions.all;
    return Promise.all(moved.map((partition) => partition.seek(start, signal)));
  }

  /** Validates a seek, and calls `move` to perform it. Seeks run one after another. */
  async seek(target: SeekTarget, options: SeekOptions = {}, move: (start: Start) => Promise<unknown>): Promise<void> {
    const inclusive = readOptions("seek", options, (reader) => {
      readSignal(reader);
      return { value: reader.boolean("inclusive", true) };
    });
    const start = toStart(target, inclusive.value, false);
    this.inbox.throwIfEnded();
    const done = this.#seeking.then(() => move(start));
    this.#seeking = done.catch(noop);
    await abortable(done, options.signal);
  }

  seeksDone(signal: AbortSignal): Promise<unknown> {
    return abortable(this.#seeking, signal);
  }

  async lastMessageIds(options: WaitOptions | undefined, subscriptionPrefix: string | undefined): Promise<MessageId[]> {
    this.inbox.throwIfEnded();
    const signal = signalOf("lastMessageIds", options, this.#client.settings);
    const settings = { ...this.context.settings, subscriptionPrefix };
    const isFollowed = ({ topic }: Member): boolean =>
      this.followers.some((each) => each.topic.fullName === topic.parent);
    const ids = await Promise.all([
      ...this.partitions.all.filter((each) => !isFollowed(each)).map((partition) => partition.lastMessageId(signal)),
      ...this.followers.map(({ topic }) =>
        withSignals([signal, this.stopped], (stop) => lastIdsOfSegments(this.#client, topic, settings, stop)),
      ),
    ]);
    return ids.flat();
  }

  stats(): ReceiverStats {
    const { all } = this.partitions;
    const connected =
      !this.stopped.aborted &&
      all.every(({ link }) => link.isConnected) &&
      this.followers.every(({ isConnected }) => isConnected !== false);
    const outsideInbox = this.#ended
      ? 0
      : all.reduce(
          (count, { queue, attachment }) => count + queue.waitingForKey + (attachment?.undecodedMessages ?? 0),
          0,
        );
    return { connected, partitions: all.length, queuedMessages: this.inbox.size + outsideInbox, ...this.#totals };
  }

  /** Stops fetching and rejects every wait. Acks can still be sent, until `closePartitions`. */
  stop(reason: unknown = closedError(this.#description)): void {
    this.inbox.end(this.stopped.aborted ? this.stopped.reason : reason);
    this.#ended = true;
    this.#stop.abort(reason);
  }

  async closePartitions(): Promise<void> {
    await Promise.all(this.partitions.all.map((partition) => partition.close()));
    await Promise.all(this.followers.map((follower) => follower.close()));
  }

  #failed(topic: TopicName, error: PulsekitError): void {
    const partition = this.partitions.get(originOf(topic));
    if (!partition || !this.partitions.dropIfVanished(partition, error)) this.stop(error);
  }

  /**
   * A forced migration terminates a classic topic while it has consumers, and its messages continue under another name.
   */
  #checkForMigration({ topic }: ReaderEvents["endOfTopic"]): void {
    const name = parseTopicName(topic);
    if (name.scalable) return;
    this.#client.catalog
      .refuseClassicName(name, this.stopped)
      .catch((error: unknown) => hasCode(error, "TOPIC_TERMINATED") && this.context.emit("error", error));
  }

  #topUp(): void {
    for (const { attachment } of this.partitions.all) attachment?.topUp();
  }
}
