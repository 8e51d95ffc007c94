import type { Message, PulsekitError, WaitOptions } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { MAX_BATCH_SIZE } from "@pulsekit/proto";
import {
  abortable,
  type MaybeAsync,
  noop,
  readOptions,
  settledWithin,
  WorkSet,
  warnOfUnknownOptions,
  withSignals,
} from "@pulsekit/support";
import { isCumulative, signalOf } from "../call-options.ts";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, causedError, clientError, type ErrorCode } from "../errors.ts";
import { Emitter } from "../events.ts";
import { type InterceptorContext, interceptProcess, observer } from "../interceptor.ts";
import { CLOSE_WAIT_MS } from "../link/link.ts";
import type { Catalog } from "../lookup/catalog.ts";
import { readSignal } from "../options.ts";
import { PartitionedReceiver } from "../receiving/partitioned-receiver.ts";
import { InboundMessage, type ReceivedMessage } from "../receiving/received-message.ts";
import type { BatchReceiveOptions, SeekOptions } from "../receiving/receiver.ts";
import { checkedId, type SeekTarget } from "../receiving/start.ts";
import { type InTransaction, OpenTransaction } from "../transaction/transaction.ts";
import { RedeliveryBudget } from "./acks/redelivery-buffer.ts";
import type { AckOptions, Consumer, ConsumerStats, ReconsumeOptions, RunOptions } from "./consumer.ts";
import { consumerPlan } from "./consumer-plan.ts";
import { HandlerCalls } from "./handler-calls.ts";
import type { ConsumerSettings } from "./options.ts";
import { type ConsumerContext, PartitionConsumer } from "./partition-consumer.ts";
import { type OpenCopyProducer, Republisher } from "./republisher.ts";
import { Runner } from "./runner.ts";

/** The entries that are kept for redelivery include the queued ones, so they may take this many times `receiverQueueBytes`. */
const REDELIVERY_FACTOR = 2;

type Target = Message<unknown> | MessageIdAdv;
type Observer = ((id: MessageIdAdv) => void) | undefined;

/** The consumer. It routes each call to the partition that it concerns. */
export class PartitionedConsumer extends Emitter implements Consumer<unknown> {
  readonly name: string;
  readonly subscription: string;
  readonly #context: ClientContext;
  readonly #settings: ConsumerSettings;
  readonly #about: InterceptorContext;
  readonly #receiver: PartitionedReceiver<PartitionConsumer>;
  readonly #republisher: Republisher | undefined;
  readonly #observeAck: Observer;
  readonly #observeNack: Observer;
  readonly #onClosed: () => void;
  readonly #totals = { acks: 0, nacks: 0, retriedMessages: 0, deadLetteredMessages: 0 };
  /** Runs and copies that are under way, whose acks a close should not lose. */
  readonly #work = new WorkSet();
  readonly #calls = new HandlerCalls((message, decided, failure) => this.#handled(message, decided, failure));
  #closing: Promise<void> | undefined;
  #takesAcks = true;

  constructor(
    context: ClientContext,
    settings: ConsumerSettings,
    openProducer: OpenCopyProducer,
    onClosed: () => void,
  ) {
    super(context.settings.logger, context.emit);
    const { subscription, deadLetter, retry, topics } = settings;
    const { url, interceptors, subscriptionPrefix } = context.settings;
    this.name = settings.name;
    this.subscription = subscription;
    this.#context = context;
    this.#settings = settings;
    this.#onClosed = onClosed;
    this.#about = { url, subscription, topics: "source" in topics ? [] : topics.map(({ parent }) => parent) };
    const isKept: Catalog["isKept"] = (topic, signal) => context.catalog.isKept(topic, signal);
    const policy = { subscription, subscriptionPrefix, isKept, retryTopic: retry?.topic };
    this.#republisher = deadLetter && new Republisher({ ...policy, deadLetter }, context.registry, openProducer);
    const interceptorFailed = (error: unknown): void =>
      this.emit("error", causedError("HANDLER_FAILED", "An interceptor threw", error));
    this.#observeAck = observer(
      interceptors.map((each) => each.acked?.bind(each)),
      this.#about,
      interceptorFailed,
    );
    this.#observeNack = observer(
      interceptors.map((each) => each.nacked?.bind(each)),
      this.#about,
      interceptorFailed,
    );
    const budget = new RedeliveryBudget(settings.receiverQueueBytes * REDELIVERY_FACTOR);
    const plan = consumerPlan(settings, context.catalog, this.emit, (own, topic) => {
      const shared: ConsumerContext = {
        client: context,
        receiver: this.#receiver.context,
        budget,
        deadLetter: (message) => this.#deadLetter(message),
        sought: (name) => this.#calls.decideOn(name),
      };
      return new PartitionConsumer(shared, own, topic);
    });
    this.#receiver = new PartitionedReceiver(
      context,
      settings,
      { ...this.#about, description: `The consumer of subscription ${subscription}` },
      this.emit,
      plan,
    );
  }

  get topics(): string[] {
    return this.#receiver.partitions.all.map(({ topic }) => topic.fullName);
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
    const partition = this.#settle(id, cumulative);
    if (!partition) return;
    if (!this.#takesAcks)
      return this.emit(
        "error",
        clientError(
          "ACK_FAILED",
          `An ack on ${partition.topic.fullName} came after the consumer closed. The message will come again`,
        ),
      );
    if (cumulative) partition.acks.ackCumulative(id);
    else partition.acks.ack(id);
    this.#acked(id);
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
    try {
      await partition?.acks.ackAndWait(id, cumulative, options.signal);
    } catch (error) {
      // `run` would otherwise leave the message to an ack that may never have been made.
      if (partition?.acks.isRunning(id)) this.nack(id);
      throw error;
    }
    this.#acked(id);
  }

  nack(message: Target): void {
    const id = idOf(message);
    const partition = this.#settle(id, false);
    if (!partition || !this.#takesAcks) return;
    partition.acks.nack(id);
    this.#totals.nacks++;
    this.#observeNack?.(id);
  }

  redeliverAll(): void {
    for (const partition of this.#receiver.partitions.all) partition.redeliverAll();
  }

  async reconsumeLater(message: Message<unknown>, options: ReconsumeOptions): Promise<void> {
    const { delayMs, properties } = readOptions("reconsumeLater", options, (reader) => {
      readSignal(reader);
      if (reader.raw("delayMs") === undefined) throw reader.invalid("delayMs", "is required");
      return { delayMs: reader.integer("delayMs", 0, 0, 2 ** 48), properties: reader.properties("properties") };
    });
    if (!this.#settings.retry || !this.#republisher)
      throw clientError("INVALID_OPTION", "reconsumeLater needs a consumer with retry: true");
    if (!(message instanceof InboundMessage))
      throw clientError("INVALID_MESSAGE", "reconsumeLater takes a message as it was received");
    if (!this.#takesAcks) this.#receiver.inbox.throwIfEnded();
    options.signal?.throwIfAborted();
    this.#settle(message.id, false)?.acks.markRunning(message);
    const stored = (deadLetterTopic: string | undefined): void => {
      if (deadLetterTopic === undefined) this.#totals.retriedMessages++;
      else this.#deadLettered(deadLetterTopic, message);
      this.ack(message);
    };
    const failed = (error: unknown): never => {
      this.nack(message);
      throw error;
    };
    await abortable(
      this.#work.add(this.#republisher.retry(message, delayMs, properties).then(stored, failed)),
      options.signal,
    );
  }

  async run(handler: (message: ReceivedMessage<unknown>) => unknown, options: RunOptions = {}): Promise<void> {
    const { concurrency } = readOptions("run", options, (reader) => {
      readSignal(reader);
      return { concurrency: reader.integer("concurrency", 1, 1) };
    });
    if (typeof handler !== "function") throw clientError("INVALID_OPTION", "run takes a function");
    const { inbox, stopped, partitions } = this.#receiver;
    const { clock, interceptors } = this.#context.settings;
    const isIntercepted = interceptors.some((each) => each.process !== undefined);
    const process = isIntercepted
      ? interceptProcess(interceptors, this.#about, async (message) => {
          await handler(message as InboundMessage);
        })
      : handler;
    inbox.throwIfEnded();
    if (options.signal?.aborted) return;
    const runner = new Runner(inbox, concurrency, (message) => this.#handle(message, process));
    await this.#work.add(withSignals([options.signal, stopped], (stop) => runner.run(clock, stop)));
    if (this.#closing) return;
    await Promise.all(partitions.all.map((partition) => partition.flushAcks()));
    if (!this.#closing) inbox.throwIfEnded();
  }

  seek(target: SeekTarget, options?: SeekOptions): Promise<void> {
    // An id that does not name its topic is not meant for the retry topic.
    const isMeant = (partition: PartitionConsumer): boolean =>
      partition.topic.parent !== this.#settings.retry?.topic?.fullName;
    return this.#receiver.seek(target, options, (id) => this.#receiver.partitions.route(id, isMeant));
  }

  lastMessageIds(options?: WaitOptions): Promise<MessageId[]> {
    return this.#receiver.lastMessageIds(options);
  }

  pause(): void {
    this.#receiver.setPaused(true);
  }

  resume(): void {
    this.#receiver.setPaused(false);
  }

  stats(): ConsumerStats {
    const messagesWaitingForKey = this.#receiver.partitions.all.reduce(
      (sum, { queue }) => sum + queue.waitingForKey,
      0,
    );
    return { ...this.#receiver.stats(), ...this.#totals, messagesWaitingForKey };
  }

  async unsubscribe(options?: WaitOptions): Promise<void> {
    const signal = signalOf("unsubscribe", options, this.#context.settings);
    this.#receiver.inbox.throwIfEnded();
    signal?.throwIfAborted();
    await abortable(this.#unsubscribe(signal), signal);
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Finds the partition of a message whose fate the application is deciding. A deleted topic has none, and needs no ack. */
  #settle(id: MessageIdAdv, cumulative: boolean | undefined): PartitionConsumer | undefined {
    const { partitions } = this.#receiver;
    const partition =
      (id.topic === undefined ? undefined : partitions.get(id.topic)) ??
      (partitions.hasVanished(id.topic) ? undefined : partitions.route(id, ({ acks }) => acks.holds(id)));
    if (!partition) return undefined;
    if (cumulative && partition.shared)
      throw clientError(
        "UNSUPPORTED",
        `A cumulative ack needs an exclusive or failover subscription, and ${partition.topic.fullName} has a shared type`,
      );
    if (this.#calls.size > 0 && !this.#calls.decide(id) && partition.acks.isRunning(id))
      this.#calls.decideOn(partition.topic.fullName, id);
    return partition;
  }

  #ackInTransaction(id: MessageIdAdv, { transaction, cumulative = false }: AckOptions): Promise<void> {
    const open = OpenTransaction.from(transaction as OpenTransaction);
    const partition = this.#settle(id, cumulative);
    if (!partition) return Promise.resolve();
    this.#acked(id);
    return open.track(partition.acks.ackInTransaction(id, cumulative, open));
  }

  #acked(id: MessageIdAdv): void {
    this.#totals.acks++;
    this.#observeAck?.(id);
  }

  #handle(message: InboundMessage, handler: (message: InboundMessage) => unknown): MaybeAsync<void> {
    this.#receiver.partitions.get(message.topic)?.acks.markRunning(message);
    return this.#calls.call(handler, message);
  }

  #handled(message: InboundMessage, decided: boolean, failure?: { cause: unknown }): void {
    if (failure)
      this.emit(
        "error",
        causedError(
          "HANDLER_FAILED",
          `The handler threw on message ${message.id.toString()} of ${message.topic}`,
          failure.cause,
        ),
      );
    // A pattern's topic may have been deleted meanwhile.
    if (decided || !this.#receiver.partitions.get(message.topic)) return;
    if (failure) this.nack(message);
    else this.ack(message);
  }

  #deadLetter(message: InboundMessage): Promise<boolean> {
    const copied = (this.#republisher as Republisher).deadLetter(message).then(
      (topic) => {
        this.#deadLettered(topic, message);
        return true;
      },
      (error: unknown) => {
        this.emit("error", asPulsekitError(error, "REPUBLISH_FAILED", "Cannot write a dead letter"));
        return false;
      },
    );
    return this.#work.add(copied);
  }

  #deadLettered(topic: string, message: InboundMessage): void {
    this.#totals.deadLetteredMessages++;
    this.emit("deadLettered", { topic, message });
  }

  async #unsubscribe(signal: AbortSignal | undefined): Promise<void> {
    const { all } = this.#receiver.partitions;
    const results = await Promise.allSettled(all.map((partition) => partition.unsubscribe(signal)));
    const refusal = results.find((result) => result.status === "rejected");
    if (!refusal) return this.close();
    const removed = all.filter((_, index) => results[index]?.status === "fulfilled").map(({ topic }) => topic.fullName);
    if (removed[0] === undefined) throw refusal.reason;
    const { code } = asPulsekitError(refusal.reason, "SUBSCRIPTION_NOT_FOUND", "") as PulsekitError<ErrorCode>;
    const what = `The consumer has stopped, because subscription ${this.subscription} was removed only from ${removed.join(", ")}`;
    const cause = causedError(code, what, refusal.reason);
    this.#receiver.stop(cause);
    this.emit("failed", { topic: removed[0], cause });
    throw cause;
  }

  async #close(): Promise<void> {
    this.#receiver.stop();
    // Bounded, as a handler may be stuck, or may itself be waiting for this close.
    if (this.#work.size > 0) await settledWithin(this.#context.settings.clock, CLOSE_WAIT_MS, this.#work.settled());
    await this.#republisher?.close();
    this.#takesAcks = false;
    await this.#receiver.closePartitions();
    this.#onClosed();
  }
}

function idOf(target: Target): MessageIdAdv {
  // This tests the message, not its id: one that we made needs no checking, and any other id is taken by its fields.
  if (target instanceof InboundMessage) return target.id;
  const given = typeof target === "object" && target !== null && "id" in target ? target.id : target;
  const id = checkedId(given);
  if (id.ledgerId < 0n || id.entryId < 0n || id.batchSize > MAX_BATCH_SIZE)
    throw clientError("INVALID_MESSAGE_ID", `The id ${id.toString()} names no message`);
  // The caller's own object, which `run` finds at once among the messages that it is handling.
  return typeof given.partition === "number" && typeof given.batchIndex === "number" && given.ackSet === undefined
    ? given
    : id;
}
