import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import { noop, WorkSet, withSignals } from "@pulsekit/support";
import type { ClientContext } from "../../context.ts";
import { clientError, hasCode } from "../../errors.ts";
import type { Emit } from "../../events.ts";
import { openAll } from "../../link/open-all.ts";
import type { PartitionedReceiver, SegmentFollower } from "../../receiving/partitioned-receiver.ts";
import type { Layout, SegmentInfo } from "../../scalable/layout.ts";
import { LayoutWatch } from "../../scalable/layout-watch.ts";
import { notOnScalable } from "../../scalable/refusals.ts";
import { QUEUE_MEMBER_NAME } from "../../workarounds/unknown-subscription.ts";
import type { ConsumerSettings } from "../options.ts";
import type { PartitionConsumer } from "../partition-consumer.ts";
import { ackCutChunks, handOver } from "./ending.ts";
import { Membership } from "./membership.ts";
import { segmentSettings } from "./segment-settings.ts";
import { createCursors, isBeingLookedFor } from "./subscription-start.ts";

/** How the consumer of a segment differs from that of a partition. */
export interface SegmentHooks {
  readonly emit: Emit;
  readonly tolerates: (error: unknown) => boolean;
}

interface SegmentConsumersParts {
  readonly context: ClientContext;
  readonly topic: TopicName;
  readonly settings: ConsumerSettings;
  readonly receiver: PartitionedReceiver<PartitionConsumer>;
  create(settings: ConsumerSettings, topic: TopicName, hooks: SegmentHooks): PartitionConsumer;
}

type CallOnAll = "seek" | "unsubscribe";

interface Consuming {
  readonly member: PartitionConsumer;
  /** Aborts once it has left the segment. */
  readonly stop: AbortController;
  state: "active" | "sealed" | "leaving";
  /** The attachment on which the broker last said that the segment is drained. */
  endedOn?: PartitionConsumer["attachment"];
}

/**
 * A consumer's segments of one scalable topic. A shared subscription is what Pulsar calls a queue consumer: it reads
 * every segment until that segment is drained. A key-shared subscription is a stream consumer: it reads the segments
 * that the controller assigns to it.
 */
export class SegmentConsumers implements SegmentFollower {
  readonly topic: TopicName;
  readonly isStream: boolean;
  readonly #parts: SegmentConsumersParts;
  readonly #watch: LayoutWatch;
  readonly #membership: Membership;
  readonly #consuming = new Map<number, Consuming>();
  readonly #leaving = new WorkSet();
  /** Sealed segments on which everything is acked. */
  readonly #drained = new Set<number>();
  #isOpen = false;
  /** While above 0, drained segments are kept. */
  #callsOnAll = 0;
  #isUnsubscribing = false;

  constructor(parts: SegmentConsumersParts) {
    const { context, topic, settings, receiver } = parts;
    const { emit } = receiver.context;
    const failed = (error: PulsekitError): void => receiver.stop(error);
    const changed = (): void => {
      // Queue consumers share one registration, which another may have removed when it closed. A seal needs it.
      if (!this.isStream) void this.#membership.renew(receiver.stopped);
      this.#advance();
    };
    this.topic = topic;
    this.isStream = settings.type === "key-shared";
    this.#parts = parts;
    this.#watch = new LayoutWatch(context, topic, { changed, failed, emit });
    const common = { context, topic, watch: this.#watch };
    // A queue consumer works without its registration, so nothing about that is reported.
    this.#membership = this.isStream
      ? new Membership({ ...common, settings, emit, failed, assigned: () => this.#advance() })
      : new Membership({
          ...{ ...common, emit: noop, failed: noop, assigned: noop },
          settings: { name: QUEUE_MEMBER_NAME, subscription: settings.subscription },
          stays: () => !this.#isUnsubscribing && [...this.#consuming.values()].some(({ state }) => state === "sealed"),
        });
  }

  get layout(): Layout {
    return this.#watch.layout;
  }

  get isConnected(): boolean {
    return !this.isStream || this.#membership.link.isConnected;
  }

  async open(signal: AbortSignal): Promise<void> {
    const { context, settings, receiver } = this.#parts;
    await this.#watch.open(settings.createTopic, signal);
    await createCursors({ context, settings, signal, layout: this.layout });
    await this.#membership.open(signal, receiver.stopped, () => !this.isStream);
    this.#isOpen = true;
    const opened = this.#follow().map((consuming) => ({
      open: (opening: AbortSignal) => this.#openFirst(consuming, opening),
      close: () => consuming.member.close(),
    }));
    await openAll(opened, signal);
  }

  /** Runs a call that must reach every segment of a queue subscription, the drained ones too. */
  async withDrained<T>(what: CallOnAll, signal: AbortSignal | undefined, call: () => Promise<T>): Promise<T> {
    this.#callsOnAll++;
    this.#isUnsubscribing = what === "unsubscribe";
    try {
      await this.#watch.refresh(signal);
      await this.#leaving.settled();
      this.#reopenDrained();
      return await call();
    } finally {
      this.#callsOnAll--;
      this.#isUnsubscribing = false;
      // The broker does not repeat that a segment is drained, unless a seek has made the consumer subscribe again.
      for (const [id, each] of this.#consuming)
        if (each.endedOn && each.endedOn === each.member.attachment) this.#ended(id, each);
    }
  }

  /** Whether the broker has said that the subscription has acked all of this segment. */
  isDrained(id: number): boolean {
    return this.#drained.has(id);
  }

  /** The segments' consumers have closed by now, so the members that take over find the segments free. */
  async close(): Promise<void> {
    await Promise.all([this.#membership.link.close(), this.#watch.close()]);
  }

  /** A refusal fails the subscribe, unless it only says that the segment's last consumer has yet to leave. */
  async #openFirst({ member, stop }: Consuming, signal: AbortSignal): Promise<void> {
    try {
      await member.link.open(signal, (error) => this.isStream && isTaken(error));
    } catch (error) {
      if (!stop.signal.aborted && !hasCode(error, "CLOSED")) throw error;
    }
  }

  #advance(): void {
    if (!this.#isOpen || this.#parts.receiver.stopped.aborted) return;
    for (const { member } of this.#follow()) member.link.start();
  }

  #reopenDrained(): void {
    this.#drained.clear();
    this.#advance();
  }

  /** Brings the segments' consumers in line with the layout and the assignment, and gives those that it has made. */
  #follow(): Consuming[] {
    const { layout } = this;
    const { pollClock } = this.#parts.context.settings;
    const isWanted = (id: number): boolean =>
      !this.#drained.has(id) && (!this.isStream || this.#membership.segments.has(id));
    // Only the layout tells whether a segment that is no longer assigned was deleted, so it has to catch up first.
    const isLayoutBehind = this.isStream && layout.epoch < this.#membership.epoch;
    for (const [id, consuming] of this.#consuming) {
      if (consuming.state === "leaving" || isLayoutBehind) continue;
      if (!layout.get(id)) this.#lose(id, consuming);
      else if (!isWanted(id)) this.#leave(id, consuming, (stop) => handOver(consuming.member, pollClock, stop));
    }
    const begun = layout.segments
      .filter(({ id }) => isWanted(id) && !this.#consuming.has(id))
      .map((segment) => this.#begin(segment));
    for (const [id, consuming] of this.#consuming) {
      if (consuming.state !== "active" || !layout.get(id)?.sealed) continue;
      consuming.state = "sealed";
      this.#whileConsuming(consuming, (stop) => ackCutChunks(consuming.member, pollClock, stop)).catch(noop);
    }
    return begun;
  }

  #begin(segment: SegmentInfo): Consuming {
    const { context, settings, receiver } = this.#parts;
    const { clock, operationTimeoutMs } = context.settings;
    let quietUntil = clock.now() + operationTimeoutMs;
    const emit: Emit = (name, event) => {
      if (name === "endOfTopic") return this.#ended(segment.id, consuming);
      receiver.context.emit(name, event);
      // An operator's reset of the subscription disconnects, and can give a drained segment a backlog again.
      if (name === "reconnected" && consuming.state !== "leaving") this.#reopenDrained();
    };
    const tolerates = (error: unknown): boolean => {
      // The layout tells whether the segment was deleted, or the whole topic.
      if (hasCode(error, "TOPIC_NOT_FOUND")) this.#watch.recheck();
      if (!this.isStream || !isTaken(error)) return hasCode(error, "TOPIC_NOT_FOUND") || isBeingLookedFor(error);
      // The segment's previous consumer may never leave, or queue consumers may be using the subscription. So a long
      // wait is reported now and then.
      if (clock.now() < quietUntil) return true;
      quietUntil = clock.now() + operationTimeoutMs;
      return false;
    };
    const member = this.#parts.create(segmentSettings(settings, segment), segment.topic, {
      emit,
      tolerates,
    });
    const consuming: Consuming = { member, stop: new AbortController(), state: "active" };
    this.#consuming.set(segment.id, consuming);
    receiver.partitions.add(member);
    return consuming;
  }

  /** Handles `endOfTopic`, which the broker sends for a sealed segment once the subscription has acked all of it. */
  #ended(id: number, consuming: Consuming): void {
    consuming.endedOn = consuming.member.attachment;
    if (consuming.state === "leaving" || this.#callsOnAll > 0) return;
    this.#drained.add(id);
    this.#leave(id, consuming);
  }

  #lose(id: number, consuming: Consuming): void {
    const { receiver, settings } = this.#parts;
    this.#leave(id, consuming);
    const what =
      `Pulsar has deleted a sealed segment of ${this.topic.fullName} before subscription ${settings.subscription} was seen to finish it. ` +
      "Create the subscription through the admin API, so that Pulsar waits for it, or raise the namespace's retention";
    receiver.context.emit("error", clientError("BACKLOG_SKIPPED", what));
  }

  #leave(id: number, consuming: Consuming, before?: (stop: AbortSignal) => Promise<void>): void {
    const { member, stop } = consuming;
    const { receiver } = this.#parts;
    consuming.state = "leaving";
    const leave = async (): Promise<void> => {
      if (before) await this.#whileConsuming(consuming, before);
      await member.link.retire();
      // The consumer's own close takes it from here.
      if (receiver.stopped.aborted) return;
      stop.abort(null);
      receiver.partitions.remove(member);
      await member.close();
      this.#consuming.delete(id);
      this.#advance();
    };
    this.#leaving.add(leave()).catch(noop);
  }

  #whileConsuming({ stop }: Consuming, work: (stop: AbortSignal) => Promise<void>): Promise<void> {
    return withSignals([stop.signal, this.#parts.receiver.stopped], work);
  }
}

/**
 * Runs a seek or an unsubscribe while the consumer is attached to every segment of its scalable topics. Throws for a
 * stream consumer, which reads only the segments assigned to it.
 */
export function onAllSegments<T>(
  topics: readonly SegmentConsumers[],
  what: CallOnAll,
  signal: AbortSignal | undefined,
  call: () => Promise<T>,
): Promise<T> {
  const stream = topics.find(({ isStream }) => isStream);
  const instead = `Use admin.subscriptions.${what === "seek" ? "reset" : "delete"}`;
  if (stream) throw notOnScalable(stream.topic, `a key-shared consumer's ${what}`, instead);
  return topics.reduce((inner, topic) => () => topic.withDrained(what, signal, inner), call)();
}

function isTaken(error: unknown): boolean {
  return hasCode(error, "CONSUMER_BUSY", "HASH_RANGE_TAKEN");
}
