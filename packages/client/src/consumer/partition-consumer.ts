import type { TopicName } from "@pulsekit/contracts";
import type { MessageId } from "@pulsekit/messageid";
import type { Command } from "@pulsekit/proto";
import { noop, settledWithin, shownName } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { clientError, hasCode } from "../errors.ts";
import { CLOSE_WAIT_MS, Link } from "../link/link.ts";
import type { Channel } from "../link/role.ts";
import type { Lookup } from "../lookup/lookup.ts";
import { correctedLastId } from "../reader/last-id-of-segment.ts";
import type { KeySharedChunks } from "../receiving/chunk-assembler.ts";
import { declaringSchema } from "../receiving/declare-schema.ts";
import { type Decoded, idOfChunks, type Unreadable } from "../receiving/entry-decoder.ts";
import { askLastId, type Partition, reportDiscarded } from "../receiving/partition.ts";
import { PartitionQueue } from "../receiving/partition-queue.ts";
import { membersFrom } from "../receiving/position.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import type { RawEntry } from "../receiving/raw-entry.ts";
import type { InboundMessage } from "../receiving/received-message.ts";
import type { ReceiverContext } from "../receiving/receiver-context.ts";
import { readerSubscriptionName, type Start, seekFields } from "../receiving/start.ts";
import { holdTimeMs } from "../workarounds/early-delivery.ts";
import { subscribeWithWitness } from "../workarounds/silent-subscription.ts";
import { StalledChunks } from "../workarounds/stalled-chunks.ts";
import { finishChunks } from "../workarounds/stranded-chunks.ts";
import { Acknowledger } from "./acks/acknowledger.ts";
import type { RedeliveryBudget } from "./acks/redelivery-buffer.ts";
import { BacklogWatch } from "./backlog-watch.ts";
import { ConsumerAttachment } from "./consumer-attachment.ts";
import { DeliveryPolicy } from "./delivery-policy.ts";
import { type ConsumerSettings, isRetryTopic, isSharedType } from "./options.ts";
import type { PayloadReuse } from "./payload-reuse.ts";
import { readPastBusyKeys } from "./run/key-lines.ts";
import { subscribeRequest } from "./subscribe-request.ts";
import { SubscriptionPosition } from "./subscription-position.ts";

/** What a partition gets from the consumer that it belongs to. */
export interface ConsumerContext {
  readonly client: ClientContext;
  readonly receiver: ReceiverContext;
  readonly budget: RedeliveryBudget;
  readonly reuse: PayloadReuse | undefined;
  /** Dead-letters a message, and resolves with whether its copy is stored. It never rejects. */
  deadLetter(message: InboundMessage, reason: string): Promise<boolean>;
  /** On a key-shared subscription, sees the messages of each entry. */
  readonly checkKeys: (messages: readonly InboundMessage[]) => void;
  /** A seek has moved the subscription on this topic or partition. */
  sought(topic: TopicName): void;
  readonly tolerates?: ((error: unknown) => boolean) | undefined;
}

/** One partition of a consumer. Each subscribe gets a new attachment; the acks and the position outlive it. */
export class PartitionConsumer implements Partition {
  readonly topic: TopicName;
  readonly link: Link;
  readonly queue: PartitionQueue;
  readonly acks: Acknowledger;
  readonly delivery: DeliveryPolicy;
  readonly shared: boolean;
  readonly #consumer: ConsumerContext;
  readonly #settings: ConsumerSettings;
  readonly #position: SubscriptionPosition;
  readonly #stalledChunks: StalledChunks;
  readonly #backlog: BacklogWatch | undefined;
  #attachment: ConsumerAttachment | undefined;
  /** The cluster of the latest attempt, to which the acks and the position belong. */
  #cluster: Lookup | undefined;
  /** Whether a subscribe has succeeded on that cluster. */
  #hasSubscribed = false;
  /** A seek leaves a non-durable cursor on the broker, which only the close of a later attachment removes. */
  #leftCursor = false;
  #isDelivering = true;
  #closed = false;

  constructor(consumer: ConsumerContext, settings: ConsumerSettings, topic: TopicName) {
    const { client, receiver } = consumer;
    this.topic = topic;
    this.shared = isSharedType(settings.type);
    this.#consumer = consumer;
    this.#settings = settings;
    this.#position = new SubscriptionPosition(settings);
    this.#stalledChunks = new StalledChunks(settings.chunks.maxAgeMs);
    this.link = new Link(
      client,
      topic,
      {
        kind: "consumer",
        tolerates: consumer.tolerates,
        ownConnection: settings.ownConnection,
        attach: (channel, signal) => this.#attach(channel, signal),
        attached: (channel) => this.#attached(channel),
        detached: () => this.#detached(),
        command: (command, entry) => this.#receive(command, entry),
        refused: (error) => hasCode(error, "CONSUMER_BUSY") && this.#backlog?.startOver(),
        failed: (error) => receiver.failed(topic, error),
      },
      receiver.emit,
    );
    this.acks = new Acknowledger(topic, settings, receiver, {
      link: this.link,
      attachment: () => this.#attachment,
      redeliverUnacked: (source) => this.#redeliverUnacked(source),
    });
    // The cursor of a compacted read can lie beyond entries that it has yet to deliver.
    if (settings.type === "exclusive" && settings.durable && topic.persistent && !settings.readCompacted)
      this.#backlog = new BacklogWatch(settings.subscription, this.acks);
    this.queue = new PartitionQueue(receiver.inbox, {
      readPastBusyKeys: readPastBusyKeys(settings),
      handedOut: settings.ackTimeoutMs > 0 ? (message) => this.acks.startAckTimeout(message) : undefined,
    });
    this.delivery = new DeliveryPolicy(
      this.queue,
      settings.deadLetter?.maxRedeliveries,
      receiver.clock,
      (message, reason) => this.#deadLetter(message, reason),
    );
  }

  get attachment(): ConsumerAttachment | undefined {
    return this.#attachment;
  }

  /** Shared and key-shared subscriptions redeliver by id, so that a partly received chunked message is not affected. */
  redeliverAll(): void {
    if (!this.shared) return this.#redeliverUnacked("memory", true);
    if (!this.topic.persistent) return;
    this.delivery.withdraw();
    this.acks.expectAllAgain(true);
    this.acks.redeliver(this.acks.openIds());
    this.#attachment?.topUp();
  }

  /** Stops delivering messages, but still sends acks. Returns the number of queued messages that it withdrew. */
  stopDelivering(): number {
    this.#isDelivering = false;
    this.#attachment?.close();
    this.#attachment = undefined;
    return this.delivery.withdraw();
  }

  async seek(start: Start, signal: AbortSignal | undefined): Promise<void> {
    if (!this.topic.persistent)
      throw clientError("UNSUPPORTED", `${this.topic.fullName} is not persistent, so there is nothing to seek to`);
    const mayKeepAcks = this.shared && (await this.link.ready(signal)).connection.faults.keepsBatchAcksOnSeek;
    const last = mayKeepAcks ? await this.lastMessageId(signal) : undefined;
    await this.link.use(signal, ({ connection, id }) => {
      this.acks.flush();
      // The broker closes the consumer before it answers, so the link must not attach again until it has.
      const done = connection
        .request({ type: "seek", consumerId: id, ...seekFields(start) }, `seek on ${this.topic.fullName}`)
        .then(() => {
          this.acks.reset();
          this.#consumer.sought(this.topic);
          this.#position.sought(start);
        });
      this.#backlog?.startOver();
      this.#position.lastAtSeek = last;
      this.#leftCursor = !this.#settings.durable;
      this.link.replace(done);
      return done;
    });
    await this.link.ready(signal);
  }

  /** Sends the acks so far, and waits a while for a sign that the broker has read them. */
  async flushAcks(): Promise<void> {
    if (!this.acks.hasUnsent) return;
    await settledWithin(
      this.#consumer.receiver.pauseClock,
      CLOSE_WAIT_MS,
      this.link.use(undefined, () => this.acks.confirmation()),
    );
  }

  /** If this rejects, the partition keeps working. `signal` has no effect once the request has been sent. */
  async unsubscribe(signal: AbortSignal | undefined): Promise<void> {
    const action = `remove subscription ${this.#settings.subscription} of ${this.topic.fullName}`;
    await this.link.use(undefined, async (channel) => {
      const { connection, id: consumerId } = channel;
      signal?.throwIfAborted();
      try {
        await connection.request({ type: "unsubscribe", consumerId }, action);
      } catch (error) {
        // The broker closes the consumer before it deletes the subscription, and does not say so if the deletion fails.
        await connection.request({ type: "lastPosition", consumerId }, action).catch(() => {
          if (this.link.channel === channel) this.link.replace();
        });
        throw error;
      }
    });
    this.acks.reset();
    await this.link.close();
  }

  async lastMessageId(signal: AbortSignal | undefined): Promise<MessageId> {
    const reported = await askLastId(this, signal);
    if (!this.topic.scalable) return reported;
    const { client: context } = this.#consumer;
    const settings = { ...this.#settings, subscriptionPrefix: context.settings.subscriptionPrefix };
    return this.link.use(signal, ({ connection }, limited) =>
      correctedLastId(reported, { context, connection, topic: this.topic, settings, signal: limited }),
    );
  }

  async close(): Promise<void> {
    const { emit, pauseClock: clock } = this.#consumer.receiver;
    if (this.#settings.type === "shared" && this.#attachment?.channel.connection.faults.strandsChunksOfLeavers)
      await finishChunks(this.#attachment, clock, this.#consumer.client.settings.operationTimeoutMs);
    if (this.#leftCursor) await settledWithin(clock, CLOSE_WAIT_MS, this.link.ready(undefined));
    if (!this.link.channel) await this.flushAcks();
    this.acks.flush();
    if (this.acks.hasUnsent || this.acks.hasDeferred) {
      emit(
        "error",
        clientError(
          "ACK_FAILED",
          `The consumer of ${this.topic.fullName} closed with acks that it could not send. Those messages will come again`,
        ),
      );
    }
    this.#closed = true;
    await this.link.close();
    // An attempt to subscribe that failed has left its attachment.
    this.#attachment?.close();
    this.delivery.withdraw();
    this.acks.reset();
  }

  async #attach(channel: Channel, signal: AbortSignal): Promise<void> {
    const { connection, id, cluster } = channel;
    const { topic } = this;
    const { client } = this.#consumer;
    const probe = this.#probe(channel, signal);
    const settings = this.#settings;
    if (this.#cluster && this.#cluster !== cluster) {
      this.#hasSubscribed = false;
      this.acks.reset(true);
      this.#position.startOver();
      this.#backlog?.startOver();
    }
    this.#cluster = cluster;
    const start = await this.#position.subscribeFields(probe);
    const request = { ...subscribeRequest(settings, topic, id, connection.faults), ...start };
    const action = `subscribe to ${topic.fullName} as ${settings.subscription}`;
    const mayBeNew = !this.#hasSubscribed || !settings.durable || !topic.persistent;
    // The broker can tell a failover consumer its role before it answers.
    this.#attachment?.close();
    this.#attachment = this.#newAttachment(channel);
    const isOwnRetryTopic = isRetryTopic(settings, topic);
    await declaringSchema(probe, { info: settings.schema?.info, isOwnRetryTopic }, (schema) => {
      if (!mayBeNew || !connection.faults.strandsNewSubscriptions)
        return connection.request({ ...request, schema }, action, signal);
      const witness = {
        consumerId: client.nextId(),
        subscription: readerSubscriptionName(probe.settings),
        clock: client.settings.pauseClock,
      };
      return subscribeWithWitness(connection, { ...request, schema }, witness, action, signal);
    });
  }

  /** Probe subscriptions are prefixed with the consumer's subscription, so a namespace that allows it allows them. */
  #probe({ connection }: Channel, signal: AbortSignal): Probe {
    const settings = { ...this.#settings, subscriptionPrefix: this.#settings.subscription };
    return { context: this.#consumer.client, connection, topic: this.topic, settings, signal };
  }

  #newAttachment(channel: Channel): ConsumerAttachment {
    const { topic, queue, acks } = this;
    const { receiver: context, budget } = this.#consumer;
    return new ConsumerAttachment(
      {
        ...{ channel, topic, context, queue, acks, budget },
        settings: this.#settings,
        keyShared: this.#keySharedChunks(channel),
        lastAtSeek: this.#position.lastAtSeek,
        lastEntry: (signal) => this.lastMessageId(signal),
        rewindAgain: () => this.#redeliverUnacked("broker"),
        subscribeAgain: () => this.link.replace(),
      },
      {
        decoded: (result, raw) => this.#decoded(result, raw, channel),
        abandoned: (id, report) => (report ? this.#discard(report) : this.#settings.ackUnreadable && acks.ack(id)),
        interrupted: (cause, raw) => (raw.passes > 1 ? this.#redeliverUnacked("broker") : this.link.restart(cause)),
      },
    );
  }

  #keySharedChunks({ connection }: Channel): KeySharedChunks | undefined {
    const { keyShared } = this.#settings;
    if (!keyShared) return undefined;
    // Leaving hands this consumer's keys to the other consumers. Joining again moves the position after which the
    // broker holds messages back from this consumer.
    const rejoin = (): void => {
      this.acks.flush();
      this.link.replace();
    };
    return {
      ordered: !keyShared.allowOutOfOrder,
      stalled: this.#stalledChunks,
      giveBack: (chunks) => this.acks.redeliver([idOfChunks(chunks)]),
      rejoin: connection.faults.holdsBackJoiners && !keyShared.allowOutOfOrder ? rejoin : undefined,
    };
  }

  #attached(channel: Channel): void {
    this.#hasSubscribed = true;
    this.#leftCursor = false;
    this.acks.flush();
    // A check that fails proves nothing, and its requests end with the connection.
    this.#backlog
      ?.check(this.#probe(channel, new AbortController().signal), channel.id)
      .then((skipped) => skipped && !this.#closed && this.#consumer.receiver.emit("error", skipped), noop);
    if (this.#isDelivering) this.#attachment?.start();
  }

  #detached(): void {
    this.#attachment?.close();
    this.#attachment = undefined;
    if (this.topic.persistent) {
      if (!this.#settings.durable) this.#position.resumeAt(this.acks.owed());
      // Only a persistent topic sends the queued messages again.
      this.delivery.withdraw();
    }
    this.acks.detached();
  }

  #receive(command: Command, entry: Buffer): void {
    if (command.type === "message") return this.#attachment?.receive(command, entry);
    const { emit } = this.#consumer.receiver;
    const topic = shownName(this.topic);
    if (command.type === "endOfTopic") emit("endOfTopic", { topic });
    else if (command.type === "activeConsumerChange") {
      const active = command.active ?? false;
      this.#attachment?.roleChanged(active);
      if (!active && this.topic.persistent) {
        this.delivery.withdraw();
        this.acks.takenBack();
        this.#attachment?.topUp();
      }
      emit("activeChanged", { topic, active });
    }
  }

  #decoded(result: Decoded, raw: RawEntry, { connection }: Channel): void {
    const { id } = result;
    this.#backlog?.arrived(id);
    const firstWanted = this.#position.arrived(id);
    if (result.kind === "messages") {
      const wanted = membersFrom(firstWanted, result.messages);
      if (this.#settings.type === "key-shared" && !this.topic.scalable) this.#consumer.checkKeys(result.messages);
      const delayMs = this.shared ? holdTimeMs(connection.faults, result.metadata, this.#consumer.client.settings) : 0;
      const admitted = this.acks.admit(id, result.batchSize, wanted, raw);
      this.#consumer.reuse?.decoded(raw, admitted, this.#attachment?.buffer !== undefined);
      this.delivery.deliver(admitted, raw.messageBytes, delayMs);
    } else if (result.kind === "chunk") this.acks.chunkArrived(id);
    else if (firstWanted === Number.POSITIVE_INFINITY) this.acks.ack(id);
    else if (result.kind === "evicted") this.#fetchAgain(id);
    else this.#discard(result);
  }

  /** The original is acked only once its copy is stored. */
  async #deadLetter(message: InboundMessage, reason: string): Promise<void> {
    this.acks.markRunning(message);
    this.#consumer.reuse?.keep(message);
    const stored = await this.#consumer.deadLetter(message, reason);
    if (this.#closed) return;
    if (stored) this.acks.ack(message.id);
    else this.acks.nack(message.id);
  }

  #discard(report: Unreadable): void {
    const isAcked = report.hopeless && this.#settings.ackUnreadable;
    if (isAcked) this.acks.ackUnreadable(report.id, report.corruption);
    reportDiscarded(this.#consumer.receiver.emit, report, isAcked);
  }

  /** Refetches chunks that were dropped to keep within a limit. Replayed from memory, they would be dropped again. */
  #fetchAgain(id: MessageId): void {
    if (this.shared) this.acks.redeliver([id]);
    else this.#redeliverUnacked("broker");
  }

  /** On exclusive and failover subscriptions, every unacked message comes again, so that the order holds. */
  #redeliverUnacked(source: "memory" | "broker", nackedToo = false): void {
    const attachment = this.#attachment;
    if (!this.link.channel || !attachment?.buffer) return;
    this.acks.flush();
    this.delivery.withdraw();
    this.acks.expectAllAgain(nackedToo);
    if (source === "memory" && attachment.buffer.isComplete) attachment.redeliver();
    else attachment.rewind();
  }
}
