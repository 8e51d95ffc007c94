import type { Message, TopicName, WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { MAX_BATCH_SIZE } from "@pulsekit/proto";
import {
  abortable,
  noop,
  settledWithin,
  shownName,
  WorkSet,
  warnOfUnknownOptions,
  withSignals,
} from "@pulsekit/support";
import { isCumulative, signalOf } from "../call-options.ts";
import type { ClientContext } from "../context.ts";
import { clientError } from "../errors.ts";
import { Emitter } from "../events.ts";
import { type Observer, observers } from "../interceptor.ts";
import { CLOSE_WAIT_MS } from "../link/link.ts";
import { PartitionedReceiver } from "../receiving/partitioned-receiver.ts";
import { InboundMessage, type ReceivedMessage } from "../receiving/received-message.ts";
import type { BatchReceiveOptions, SeekOptions } from "../receiving/receiver.ts";
import { checkedId, type SeekTarget, type Start } from "../receiving/start.ts";
import { type InTransaction, OpenTransaction } from "../transaction/transaction.ts";
import { RedeliveryBudget } from "./acks/redelivery-buffer.ts";
import type {
  AckOptions,
  Consumer,
  ConsumerStats,
  DeadLetterCallOptions,
  PauseOptions,
  ReconsumeOptions,
} from "./consumer.ts";
import { consumerPlan, scalableTopicsOf } from "./consumer-plan.ts";
import { Copies } from "./copies/copies.ts";
import type { OpenCopyProducer } from "./copies/copy-producers.ts";
import { createRepublisher } from "./copies/republisher.ts";
import { watchForMixedKeys } from "./mixed-keys.ts";
import { confirmPermits, leaveSubscription } from "./non-persistent.ts";
import type { ConsumerSettings } from "./options.ts";
import { type ConsumerContext, PartitionConsumer } from "./partition-consumer.ts";
import { PayloadReuse } from "./payload-reuse.ts";
import { type HeldMessage, HeldMessages } from "./run/held-messages.ts";
import { type RunBatchOptions, type RunOptions, readRunOptions } from "./run/options.ts";
import { Runs, type UsersHandler } from "./run/runs.ts";
import { leftSegmentError } from "./segments/ending.ts";
import { onAllSegments, SegmentConsumers, type SegmentHooks } from "./segments/segment-consumers.ts";
import { removeSubscription } from "./unsubscribe.ts";

/** The redelivery buffers may hold this many times `receiverQueueBytes`, as they include the queued entries. */
const REDELIVERY_FACTOR = 2;

type Target = Message<unknown> | MessageIdAdv;

/** The consumer. It routes each call to the partition that it concerns. */
export class PartitionedConsumer extends Emitter implements Consumer<unknown> {
  readonly name: string;
  readonly subscription: string;
  readonly #context: ClientContext;
  readonly #settings: ConsumerSettings;
  readonly #receiver: PartitionedReceiver<PartitionConsumer>;
  readonly #scalable: readonly SegmentConsumers[];
  readonly #copies: Copies;
  readonly #held: HeldMessages;
  readonly #runs: Runs;
  readonly #reuse: PayloadReuse | undefined;
  readonly #observeAck: Observer<"acked">;
  readonly #observeNack: Observer<"nacked">;
  readonly #observeOpen: Observer<"subscribed">;
  readonly #onClosed: () => void;
  readonly #totals = { acks: 0, nacks: 0 };
  /** Runs and copies that are under way, whose acks a close should not lose. */
  readonly #work = new WorkSet();
  #closing: Promise<void> | undefined;
  #takesAcks = true;

  constructor(
    context: ClientContext,
    settings: ConsumerSettings,
    openProducer: OpenCopyProducer,
    onClosed: () => void,
  ) {
    super(context.settings.logger, context.emit);
    const { subscription, topics } = settings;
    const { url, interceptors, clock, logger } = context.settings;
    const { emit } = this;
    const about = { url, subscription, topics: "source" in topics ? [] : topics.map(({ parent }) => parent) };
    const observe = observers(interceptors, about, emit);
    // Unlike `ack`, it does not look for the message among those that runs hold.
    const ack = (message: InboundMessage): void =>
      this.#ack(this.#receiver.partitions.get(message.id), message, message.id, false);
    const nack = (message: InboundMessage): void => this.nack(message);
    this.name = settings.name;
    this.subscription = subscription;
    this.#context = context;
    this.#settings = settings;
    this.#onClosed = onClosed;
    this.#observeAck = observe("acked");
    this.#observeNack = observe("nacked");
    this.#observeOpen = observe("subscribed");

    const budget = new RedeliveryBudget(settings.receiverQueueBytes * REDELIVERY_FACTOR);
    const reuse = (this.#reuse = settings.reusePayloads ? new PayloadReuse() : undefined);
    const checkKeys = watchForMixedKeys(subscription, logger);
    const create = (own: ConsumerSettings, topic: TopicName, hooks?: SegmentHooks): PartitionConsumer => {
      const receiver = hooks ? { ...this.#receiver.context, emit: hooks.emit } : this.#receiver.context;
      const shared: ConsumerContext = {
        ...{ client: context, receiver, budget, reuse, checkKeys, tolerates: hooks?.tolerates },
        deadLetter: (message, reason) => {
          // After an ack timeout, a run may still have an earlier delivery of it.
          this.#held.decideOn(topic, message.id);
          return this.#copies.storeDeadLetter(message, reason);
        },
        sought: (name) => this.#runs.sought(name),
      };
      return new PartitionConsumer(shared, own, topic);
    };
    const plan = consumerPlan(settings, context.catalog, emit, create);
    const description = `The consumer of subscription ${subscription}`;
    this.#receiver = new PartitionedReceiver(context, settings, { ...about, description }, emit, plan);
    const receiver = this.#receiver;
    this.#scalable = scalableTopicsOf(settings).map(
      (each) => new SegmentConsumers({ ...each, context, receiver, create }),
    );
    receiver.followers.push(...this.#scalable);

    const { inbox, partitions } = receiver;
    const reads = (name: string): boolean =>
      [...partitions.all, ...this.#scalable].some(({ topic }) => topic.parent === name);
    this.#copies = new Copies({
      ...{ settings, emit, work: this.#work },
      republisher: createRepublisher(context, settings, openProducer, reads),
      originals: { nack, ack: (message) => this.ack(message), hold: (message) => this.#holdForCopy(message) },
    });
    this.#held = new HeldMessages(inbox, (id) => partitions.get(id), settings.ackTimeoutMs > 0, reuse);
    this.#runs = new Runs({
      ...{ settings, clock, inbox, interceptors, about, emit, ack, nack, held: this.#held, copies: this.#copies },
      nackForLastTime: (held, reason) => this.#nackForLastTime(held, reason),
    });
  }

  get topics(): string[] {
    return [...new Set([...this.#scalable, ...this.#receiver.partitions.all].map(({ topic }) => shownName(topic)))];
  }

  get isScalable(): boolean {
    return this.#scalable.length > 0;
  }

  async open(signal: AbortSignal | undefined): Promise<void> {
    await this.#receiver.open(signal);
    await Promise.all(this.#receiver.partitions.all.map((partition) => confirmPermits(partition, signal)));
    signal?.throwIfAborted();
    this.#observeOpen?.({ stats: () => this.stats(), closed: this.#receiver.stopped });
  }

  receive(options?: WaitOptions): Promise<ReceivedMessage<unknown>> {
    return this.#receiver.receive(options);
  }

  tryReceive(): ReceivedMessage<unknown> | undefined {
    return this.#receiver.inbox.take();
  }

  receiveBatch(options?: BatchReceiveOptions): Promise<ReceivedMessage<unknown>[]> {
    return this.#receiver.receiveBatch(options);
  }

  [Symbol.asyncIterator](): AsyncIterator<ReceivedMessage<unknown>> {
    return this.#receiver.iterate();
  }

  ack(message: Target, options?: AckOptions): void {
    const id = idOf(message);
    const cumulative = isCumulative("ack", options, this.#context.settings);
    if (options?.transaction) return void this.#ackInTransaction(id, { ...options, cumulative }).catch(noop);
    this.#ack(this.#settle(id, cumulative), message, id, cumulative);
  }

  ackCumulative(message: Target, options?: InTransaction): void {
    warnOfUnknownOptions("ackCumulative", options, { transaction: true }, this.#context.settings);
    this.ack(message, { transaction: options?.transaction, cumulative: true });
  }

  async ackAndWait(message: Target, options: AckOptions & WaitOptions = {}): Promise<void> {
    const id = idOf(message);
    const cumulative = isCumulative("ackAndWait", options, this.#context.settings);
    if (options.transaction) return abortable(this.#ackInTransaction(id, { ...options, cumulative }), options.signal);
    const partition = this.#settle(id, cumulative);
    if (!partition && this.#segmentsOf(id)?.isDrained(id.partition ?? -1) === false) throw leftSegmentError(id);
    try {
      await partition?.acks.ackAndWait(id, cumulative, options.signal);
    } catch (error) {
      // `run` would otherwise leave the message to an ack that may never have been made.
      if (partition?.acks.isRunning(id)) this.nack(id);
      throw error;
    }
    if (!cumulative) this.#reuse?.acked(message);
    this.#acked(id);
  }

  nack(message: Target): void {
    const id = idOf(message);
    const partition = this.#settle(id, false);
    if (!partition || !this.#takesAcks) return;
    partition.acks.nack(id);
    this.#nacked(id);
  }

  redeliverAll(): void {
    for (const partition of this.#receiver.partitions.all) partition.redeliverAll();
  }

  reconsumeLater(message: Message<unknown>, options: ReconsumeOptions): Promise<void> {
    return this.#copies.retryOnRequest(message, options);
  }

  deadLetter(message: Message<unknown>, options?: DeadLetterCallOptions): Promise<void> {
    return this.#copies.deadLetterOnRequest(message, options);
  }

  run(handler: UsersHandler, options: RunOptions = {}): Promise<void> {
    return this.#run("run", handler, options);
  }

  runBatch(handler: UsersHandler, options: RunBatchOptions = {}): Promise<void> {
    return this.#run("runBatch", handler, options);
  }

  seek(target: SeekTarget, options?: SeekOptions): Promise<void> {
    // An id that does not name its topic is not meant for the retry topic.
    const isMeant = (partition: PartitionConsumer): boolean =>
      partition.topic.parent !== this.#settings.retry?.topic?.fullName;
    const receiver = this.#receiver;
    const move = (start: Start): Promise<unknown> =>
      receiver.seekPartitions(start, options?.signal, (id) => receiver.partitions.route(id, isMeant));
    return receiver.seek(target, options, (start) =>
      onAllSegments(this.#scalable, "seek", options?.signal, () => move(start)),
    );
  }

  lastMessageIds(options?: WaitOptions): Promise<MessageId[]> {
    return this.#receiver.lastMessageIds(options, this.subscription);
  }

  pause(options?: PauseOptions): void {
    warnOfUnknownOptions("pause", options, { handlers: true }, this.#context.settings);
    if (options?.handlers === true) this.#runs.setPaused(true);
    this.#receiver.setPaused(true);
  }

  async leave(): Promise<void> {
    this.#receiver.setPaused(true);
    await Promise.all(this.#receiver.partitions.all.map(leaveSubscription));
  }

  resume(): void {
    this.#runs.setPaused(false);
    this.#receiver.setPaused(false);
  }

  stats(): ConsumerStats {
    const { partitions, inbox, isAsking } = this.#receiver;
    const received = this.#receiver.stats();
    const messagesWaitingForKey = partitions.all.reduce((sum, { queue }) => sum + queue.waitingForKey, 0);
    const oldest = Math.min(inbox.oldestTime, this.#runs.oldestTime);
    const canTell = oldest < Infinity || (received.connected && isAsking);
    const lagMs = canTell ? Math.max(0, this.#context.settings.wallTime() - oldest) : undefined;
    return {
      ...received,
      ...this.#totals,
      ...this.#copies.stats,
      messagesWaitingForKey,
      ...this.#runs.stats(),
      lagMs,
    };
  }

  async unsubscribe(options?: WaitOptions): Promise<void> {
    const signal = signalOf("unsubscribe", options, this.#context.settings);
    this.#receiver.inbox.throwIfEnded();
    signal?.throwIfAborted();
    const remove = async (): Promise<void> => {
      await removeSubscription(this.#receiver, this.subscription, this.emit, signal);
      await this.close();
    };
    await abortable(onAllSegments(this.#scalable, "unsubscribe", signal, remove), signal);
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Finds the partition of a message being acked or nacked. A deleted topic or a segment that was left has none. */
  #settle(id: MessageIdAdv, cumulative: boolean | undefined): PartitionConsumer | undefined {
    const { partitions } = this.#receiver;
    const partition =
      partitions.get(id) ??
      (partitions.hasVanished(id) ? undefined : partitions.route(id, ({ acks }) => acks.holds(id)));
    if (!partition) return undefined;
    if (cumulative && partition.shared)
      throw clientError(
        "UNSUPPORTED",
        `A cumulative ack needs an exclusive or failover subscription, and ${partition.topic.fullName} has a shared type`,
      );
    if (this.#held.size > 0 && !this.#held.decide(id) && partition.acks.isRunning(id))
      this.#held.decideOn(partition.topic, id);
    return partition;
  }

  #segmentsOf({ topic: name }: MessageIdAdv): SegmentConsumers | undefined {
    return this.#scalable.find(({ topic }) => name === undefined || name === topic.fullName);
  }

  #ack(partition: PartitionConsumer | undefined, message: Target, id: MessageIdAdv, cumulative: boolean): void {
    if (!partition) return;
    if (!this.#takesAcks) {
      const what = `An ack on ${partition.topic.fullName} came after the consumer closed. The message will come again`;
      return this.emit("error", clientError("ACK_FAILED", what));
    }
    if (cumulative) partition.acks.ackCumulative(id);
    else partition.acks.ack(id);
    if (!cumulative) this.#reuse?.acked(message);
    this.#acked(id);
  }

  #ackInTransaction(id: MessageIdAdv, { transaction, cumulative = false }: AckOptions): Promise<void> {
    const open = OpenTransaction.from(transaction as OpenTransaction);
    const partition = this.#settle(id, cumulative);
    // Another consumer may have handled the message since, so the transaction must not be allowed to commit.
    if (!partition) return this.#segmentsOf(id) ? open.track(Promise.reject(leftSegmentError(id))) : Promise.resolve();
    this.#acked(id);
    if (this.#held.size > 0)
      open.onOutcome((committed, isCertain) => !committed && isCertain && this.#held.reopen(partition.topic, id));
    return open.track(partition.acks.ackInTransaction(id, cumulative, open));
  }

  #acked(id: MessageIdAdv): void {
    this.#totals.acks++;
    this.#observeAck?.(id);
  }

  #nacked(id: MessageIdAdv): void {
    this.#totals.nacks++;
    this.#observeNack?.(id);
  }

  async #run(call: "run" | "runBatch", handler: UsersHandler, options: RunBatchOptions): Promise<void> {
    const settings = readRunOptions(call, options, this.#settings.retry !== undefined);
    if (typeof handler !== "function") throw clientError("INVALID_OPTION", `${call} takes a function`);
    const { inbox, stopped, partitions } = this.#receiver;
    inbox.throwIfEnded();
    if (options.signal?.aborted) return;
    await this.#work.add(withSignals([options.signal, stopped], (stop) => this.#runs.run(handler, settings, stop)));
    if (this.#closing) return;
    await Promise.all(partitions.all.map((partition) => partition.flushAcks()));
    if (!this.#closing) inbox.throwIfEnded();
  }

  #holdForCopy(message: InboundMessage): void {
    if (!this.#takesAcks) this.#receiver.inbox.throwIfEnded();
    this.#reuse?.keepForCopy(message);
    this.#settle(message.id, false)?.acks.markRunning(message);
  }

  #nackForLastTime({ message, bytes }: HeldMessage, reason: string): void {
    this.#nacked(message.id);
    this.#receiver.partitions.get(message.id)?.delivery.deadLetter(message, bytes, reason);
  }

  async #close(): Promise<void> {
    this.#receiver.stop();
    // Bounded, as a handler may be stuck, or may itself be waiting for this close.
    if (this.#work.size > 0)
      await settledWithin(this.#context.settings.pauseClock, CLOSE_WAIT_MS, this.#work.settled());
    await this.#copies.close();
    this.#takesAcks = false;
    this.#runs.abortHandlers(this.#receiver.stopped.reason);
    await this.#receiver.closePartitions();
    this.#onClosed();
  }
}

function idOf(target: Target): MessageIdAdv {
  // The id of a message that we created needs no checking. Any other id is checked by its fields.
  if (target instanceof InboundMessage) return target.id;
  const given = typeof target === "object" && target !== null && "id" in target ? target.id : target;
  const id = checkedId(given);
  if (id.ledgerId < 0n || id.entryId < 0n || id.batchSize > MAX_BATCH_SIZE)
    throw clientError("INVALID_MESSAGE_ID", `The id ${id.toString()} names no message`);
  // Prefer the caller's own object, because `run` looks up the messages that it is handling by identity.
  return typeof given.partition === "number" && typeof given.batchIndex === "number" && given.ackSet === undefined
    ? given
    : id;
}
