import type { TopicName } from "@pulsekit/contracts";
import { compareEntries, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Command, SubscriptionKind } from "@pulsekit/proto";
import { Condition, noop, settledWithin, TimerWheel, withTimeout } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import { clientError } from "../errors.ts";
import { positionOf, startOf } from "../ids.ts";
import { type Channel, CLOSE_WAIT_MS, Link } from "../link/link.ts";
import type { Lookup } from "../lookup/lookup.ts";
import type { Decoded, Unreadable } from "../receiving/entry-decoder.ts";
import { Feed } from "../receiving/feed.ts";
import {
  askLastId,
  grantPermits,
  type Partition,
  type PartitionShare,
  reportDiscarded,
} from "../receiving/partition.ts";
import type { InboundMessage } from "../receiving/received-message.ts";
import { type Start, seekFields } from "../receiving/start.ts";
import { FailoverGate } from "../workarounds/failover-gate.ts";
import { Rewinder } from "../workarounds/rewinder.ts";
import { Acknowledger } from "./acks/acknowledger.ts";
import { type ConsumerSettings, isSharedType } from "./options.ts";
import { SubscriptionPosition } from "./subscription-position.ts";

const KINDS: Readonly<Record<ConsumerSettings["type"], SubscriptionKind>> = {
  exclusive: "Exclusive",
  failover: "Failover",
  shared: "Shared",
  "key-shared": "KeyShared",
};

/** Takes a message that has been redelivered too often, and resolves to whether its copy is stored. It never rejects. */
export type DeadLetterSink = (message: InboundMessage) => Promise<boolean>;

/** What a partition asks of, and tells, the consumer that it belongs to. */
export interface ConsumerHooks {
  readonly deadLetter: DeadLetterSink;
  /** A seek has moved the subscription on this topic or partition. */
  sought(topic: string): void;
}

/** The wiring for one partition of a consumer: link, feed, acks. */
export class PartitionConsumer implements Partition {
  readonly topic: TopicName;
  readonly link: Link;
  readonly feed: Feed;
  readonly acks: Acknowledger;
  readonly shared: boolean;
  readonly #context: ClientContext;
  readonly #settings: ConsumerSettings;
  readonly #share: PartitionShare;
  readonly #hooks: ConsumerHooks;
  readonly #position: SubscriptionPosition;
  readonly #failover: FailoverGate | undefined;
  readonly #rewinder: Rewinder;
  readonly #progress = new Condition();
  /** Messages that came before their time, as the broker ignores a delay of under a second. */
  readonly #early: TimerWheel<() => void>;
  /** Where an unfinished chunked message began that was dropped here, until the broker has come back to it. */
  #droppedFrom: MessageIdAdv | undefined;
  /** A seek leaves a non-durable cursor on the broker, which only the close of a later attachment removes. */
  #leftCursor = false;
  #closed = false;
  #cluster: Lookup | undefined;

  constructor(
    context: ClientContext,
    settings: ConsumerSettings,
    topic: TopicName,
    share: PartitionShare,
    hooks: ConsumerHooks,
  ) {
    const { clock } = share;
    this.topic = topic;
    this.shared = isSharedType(settings.type);
    this.#context = context;
    this.#settings = settings;
    this.#share = share;
    this.#hooks = hooks;
    this.#position = new SubscriptionPosition(settings);
    if (settings.type === "failover" && topic.persistent)
      this.#failover = new FailoverGate(clock, {
        stopPermits: () => this.feed.permits.detach(),
        subscribeAgain: () => this.link.replace(),
      });
    this.#early = new TimerWheel(clock, (releases) => releases.forEach((release) => release()));
    this.link = new Link(
      context,
      topic,
      {
        kind: "consumer",
        attach: (channel, signal) => this.#attach(channel, signal),
        attached: (channel) => this.#attached(channel),
        detached: () => this.#detached(),
        command: (command, entry) => this.#receive(command, entry),
        failed: (error) => share.failed(this, error),
      },
      share.emit,
    );
    this.feed = new Feed(topic, share, !settings.keyShared?.allowOutOfOrder, {
      grant: (permits) => grantPermits(this.link, permits),
      isStale: (delivery) => !this.shared && this.#rewinder.arrived(delivery),
      decoded: (result, count) => this.#decoded(result, count),
      abandoned: (id, report) => (report ? this.#discard(report) : this.acks.ack(id)),
      giveBack: settings.keyShared && ((id) => this.acks.redeliver([id])),
      rejoin: () => this.#rejoin(),
      handedOut: (message) => this.acks.handedOut(message),
      interrupted: (cause) => this.link.restart(cause),
    });
    this.acks = new Acknowledger(topic, settings, clock, {
      link: this.link,
      unfinished: () => this.#unfinished(),
      rewind: () => this.#rewind(false),
      quiesce: () => (this.link.channel ? this.#rewinder.quiesce() : Promise.resolve()),
    });
    this.#rewinder = new Rewinder(clock, this.feed.permits, settings.readCompacted, {
      unacked: () => this.acks.openIds(),
      lastEntry: (signal) => askLastId(this, signal),
      request: (epoch) => this.#requestRewind(epoch),
      spoiled: () => this.#rewind(false),
    });
  }

  /** On shared types it goes by id, which leaves alone a chunked message that is under way. */
  redeliverAll(): void {
    if (!this.shared) return this.#rewind(true);
    if (!this.topic.persistent) return;
    this.#withdraw();
    this.acks.expectAllAgain(true);
    this.acks.redeliver(this.acks.openIds());
    this.feed.permits.topUp();
  }

  async seek(start: Start, signal: AbortSignal | undefined): Promise<void> {
    if (!this.topic.persistent)
      throw clientError("UNSUPPORTED", `${this.topic.fullName} is not persistent, so there is nothing to seek to`);
    // With transactions on, Apache Pulsar keeps a shared subscription's batch-index acks across a seek, which would
    // hide those members from the replay.
    if (this.shared) this.feed.ignoreAckSetsUpTo = await this.lastMessageId(signal);
    await this.link.use(signal, ({ connection, id }) => {
      this.acks.flush();
      // The broker closes the consumer before it answers, so the link must not attach again until it has.
      const done = connection
        .request({ type: "seek", consumerId: id, ...seekFields(start) }, `seek on ${this.topic.fullName}`)
        .then(() => this.#sought(start));
      this.#leftCursor = !this.#settings.durable;
      this.link.replace(done);
      return done;
    });
    await this.#whenAttached(signal);
  }

  /** Sends the acks so far, and waits a while for a sign that the broker has read them. */
  async flushAcks(): Promise<void> {
    if (!this.acks.hasUnsent) return;
    await settledWithin(
      this.#share.clock,
      CLOSE_WAIT_MS,
      this.link.use(undefined, () => this.acks.confirmation()),
    );
  }

  async unsubscribe(signal: AbortSignal | undefined): Promise<void> {
    const action = `remove subscription ${this.#settings.subscription} of ${this.topic.fullName}`;
    await this.link.use(signal, ({ connection, id }, limited) =>
      connection.request({ type: "unsubscribe", consumerId: id }, action, limited),
    );
    this.acks.reset();
    await this.link.close();
  }

  lastMessageId(signal: AbortSignal | undefined): Promise<MessageId> {
    return askLastId(this, signal);
  }

  async close(): Promise<void> {
    const { emit } = this.#share;
    if (this.#settings.type === "shared") await this.#finishChunks();
    if (this.#leftCursor) await settledWithin(this.#share.clock, CLOSE_WAIT_MS, this.#whenAttached(undefined));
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
    this.#early.clear();
    this.acks.reset();
  }

  async #attach({ connection, id, cluster }: Channel, signal: AbortSignal): Promise<void> {
    const { topic } = this;
    const settings = this.#settings;
    if (this.#cluster && this.#cluster !== cluster) {
      this.acks.reset(true);
      this.#droppedFrom = undefined;
      this.#position.startOver();
    }
    this.#cluster = cluster;
    // An attempt that failed may have been told its role.
    this.#failover?.reset();
    const start = await this.#position.subscribeFields({
      context: this.#context,
      connection,
      topic,
      settings: { ...settings, subscriptionPrefix: settings.subscription },
      signal,
    });
    const request = {
      type: "subscribe",
      topic: topic.fullName,
      consumerId: id,
      consumerName: settings.name,
      subscription: settings.subscription,
      kind: KINDS[settings.type],
      keyShared: settings.type === "key-shared" ? settings.keyShared : undefined,
      durable: settings.durable,
      ...start,
      priority: settings.priority,
      readCompacted: settings.readCompacted,
      createTopic: settings.createTopic,
      replicateState: settings.replicateSubscriptionState || undefined,
      schema: settings.schema?.info,
      properties: settings.properties,
      epoch: this.#rewinder.epoch,
    } as const;
    await connection.request(request, `subscribe to ${topic.fullName} as ${settings.subscription}`, signal);
  }

  #whenAttached(signal: AbortSignal | undefined): Promise<void> {
    return this.link.use(signal, () => Promise.resolve());
  }

  #attached({ connection }: Channel): void {
    this.#leftCursor = false;
    this.acks.flush();
    this.feed.permits.attach(connection.maxMessageSize);
    this.feed.permits.topUp();
  }

  #detached(): void {
    this.#droppedFrom = this.#unfinished();
    if (!this.#settings.durable && this.topic.persistent) {
      this.#position.resumeAt([...this.acks.openIds().map(startOf), ...(this.#droppedFrom ? [this.#droppedFrom] : [])]);
    }
    this.#failover?.reset();
    this.#rewinder.reset();
    this.feed.detach();
    // A non-persistent topic will not send them again.
    if (this.topic.persistent) this.#withdraw();
    this.acks.detached();
    this.#progress.notify();
  }

  /** A cumulative ack must stop short of this. */
  #unfinished(): MessageIdAdv | undefined {
    const [current, dropped] = [this.feed.unfinished, this.#droppedFrom];
    return current && dropped && compareEntries(dropped, current) < 0 ? dropped : (current ?? dropped);
  }

  #receive(command: Command, entry: Buffer): void {
    const topic = this.topic.fullName;
    if (command.type === "message") {
      if (this.#failover?.admit() ?? true) this.feed.receive(this.#rewinder.stamped(command), entry);
    } else if (command.type === "endOfTopic") this.#share.emit("endOfTopic", { topic });
    else if (command.type === "activeConsumerChange") {
      const active = command.active ?? false;
      if (!active) {
        this.#droppedFrom = this.#unfinished();
        this.feed.chunks.clear();
      }
      if (this.#failover) this.#failover.active = active;
      this.#share.emit("activeChanged", { topic, active });
    }
  }

  #decoded(result: Decoded, brokerCount: number): void {
    const { id } = result;
    const firstWanted = this.#position.arrived(id);
    if (result.kind === "messages") {
      const wanted =
        firstWanted > 0
          ? result.messages.filter((message) => Math.max(0, message.id.batchIndex) >= firstWanted)
          : result.messages;
      this.#deliver(this.acks.admit(id, result.batchSize, wanted, brokerCount), Number(result.metadata.deliverAt ?? 0));
    } else if (result.kind === "chunk") {
      if (this.#droppedFrom && compareEntries(id, this.#droppedFrom) >= 0) this.#droppedFrom = undefined;
    } else if (firstWanted === Number.POSITIVE_INFINITY) this.acks.ack(id);
    else if (result.kind === "evicted") this.acks.redeliver([id]);
    else this.#discard(result);
    this.#progress.notify();
  }

  #deliver(admitted: InboundMessage[], deliverAt: number): void {
    const limit = this.#settings.deadLetter?.maxRedeliveries;
    const messages =
      limit === undefined
        ? admitted
        : admitted.filter((message) => message.redeliveryCount <= limit || this.#sendToDeadLetters(message));
    const waitMs = this.shared && deliverAt > 0 ? deliverAt - Date.now() : 0;
    if (waitMs <= 0) return this.feed.enqueue(messages);
    const stillWanted = this.feed.reserve(messages.length);
    this.#early.add(() => stillWanted() && this.#deliver(messages, deliverAt), this.#share.clock.now() + waitMs);
  }

  /** The original is acked only once its copy is stored. Until then it counts as queued, which bounds the copies under way. */
  #sendToDeadLetters(message: InboundMessage): false {
    const release = this.feed.reserve(1);
    this.acks.markRunning(message);
    void this.#hooks.deadLetter(message).then((stored) => {
      if (this.#closed) return;
      if (stored) this.acks.ack(message.id);
      else this.acks.nack(message.id);
      release();
      this.feed.permits.topUp();
    });
    return false;
  }

  #discard(report: Unreadable): void {
    const { id, hopeless, corruption } = report;
    const { channel } = this.link;
    if (hopeless && corruption && channel && !id.chunkMessageIds) {
      channel.connection.send({
        type: "ack",
        consumerId: channel.id,
        kind: "Individual",
        positions: [positionOf(id)],
        corruption,
      });
    } else if (hopeless) this.acks.ack(id);
    reportDiscarded(this.#share.emit, report, hopeless);
  }

  #rewind(nackedToo: boolean): void {
    if (!this.link.channel || !this.topic.persistent) return;
    this.acks.flush();
    this.#droppedFrom = this.#unfinished();
    this.feed.dropUnfinished();
    this.#withdraw();
    this.acks.expectAllAgain(nackedToo);
    this.#rewinder.begin();
  }

  #requestRewind(epoch: number): void {
    const { channel } = this.link;
    this.acks.flush();
    channel?.connection.send({ type: "redeliver", consumerId: channel.id, epoch });
  }

  /**
   * A broker that holds back a joiner's last chunks until the first ones are acked would wait for ever. Leaving hands
   * the keys to the others, and joining again moves the place from which this consumer is held back.
   */
  #rejoin(): boolean {
    if (!this.link.channel?.connection.holdsBackJoiners || this.#settings.keyShared?.allowOutOfOrder) return false;
    this.acks.flush();
    this.link.replace();
    return true;
  }

  #withdraw(): void {
    this.#early.clear();
    this.feed.withdraw();
  }

  #sought(start: Start): void {
    this.acks.reset();
    this.#hooks.sought(this.topic.fullName);
    this.#droppedFrom = undefined;
    this.#position.sought(start);
  }

  /** On a shared subscription, the broker gives a message's chunks to no other consumer once one has begun it. */
  async #finishChunks(): Promise<void> {
    const { clock } = this.#share;
    const deadline = clock.now() + this.#context.settings.operationTimeoutMs;
    while (this.feed.chunks.busy && clock.now() < deadline) {
      this.feed.permits.trickle();
      const progressed = await withTimeout({ clock, timeoutMs: CLOSE_WAIT_MS, timedOut: noop }, (signal) =>
        this.#progress.changed(signal),
      ).then(() => true, noop);
      if (!progressed) return;
    }
  }
}
