import type { Command } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { Counters } from "../storage/counters.ts";
import { refuseIfReadOnly } from "../storage/journal.ts";
import type { Evictable } from "../storage/memory.ts";
import type { OpenEntriesRecord, SubscriptionRecord } from "../storage/records.ts";
import type { Consumer } from "../subscriptions/consumer.ts";
import { type Source, Subscription } from "../subscriptions/subscription.ts";

/** The subscription that keeps entries until they are compacted. */
export const COMPACTION_SUBSCRIPTION = "__compaction";
/** Matches a topic on which a bus receives its replies. Such a topic has one reader, and nobody reads it afterwards. */
const REPLY_TOPIC = /:response:[a-z0-9-]+(-partition-\d+)?$/;

/** The subscriptions of one topic, which between them decide what may be evicted. */
export class Subscriptions implements Evictable {
  readonly #source: Source;
  readonly #counters: Counters;
  readonly #isReplyTopic: boolean;
  readonly #byName = new Map<string, Subscription>();
  /** The totals sent to subscriptions that have since been deleted. */
  #earlierMessages = 0;
  #earlierBytes = 0;

  constructor(source: Source, counters: Counters) {
    this.#source = source;
    this.#counters = counters;
    this.#isReplyTopic = REPLY_TOPIC.test(source.name.fullName);
  }

  all(): Iterable<Subscription> {
    return this.#byName.values();
  }

  get live(): Subscription[] {
    return [...this.all()].filter(({ isLive }) => isLive);
  }

  /** The live subscriptions except the compaction subscription, whose backlog no policy may skip. */
  get ofUsers(): Subscription[] {
    return this.live.filter(({ name }) => name !== COMPACTION_SUBSCRIPTION);
  }

  get sent(): { messages: number; bytes: number } {
    const total = { messages: this.#earlierMessages, bytes: this.#earlierBytes };
    for (const { sent } of this.all()) {
      total.messages += sent.messages;
      total.bytes += sent.bytes;
    }
    return total;
  }

  find(name: string): Subscription | undefined {
    const subscription = this.#byName.get(name);
    return subscription?.isLive ? subscription : undefined;
  }

  /** The durable subscription of that name. If it is new, it begins at `start`. */
  ensure(name: string, start: number): Subscription {
    const existing = this.find(name);
    if (existing) return existing;
    refuseIfReadOnly(this.#source.journal);
    return this.#add(new Subscription(name, true, this.#source, start));
  }

  restore(
    { number, name, frontier, properties }: SubscriptionRecord,
    pages: readonly OpenEntriesRecord[],
  ): Subscription {
    const subscription = new Subscription(name, true, this.#source, frontier);
    subscription.properties = properties;
    subscription.saveAs(number).restore(subscription.backlog.cursor, pages);
    this.#byName.set(name, subscription);
    return subscription;
  }

  attach(consumer: Consumer): Subscription {
    const { request } = consumer;
    const name = request.subscription;
    const { persistent } = this.#source.name;
    const durable = persistent && (request.durable ?? true);
    const existing = durable ? this.find(name) : this.#byName.get(name);
    if (existing && existing.durable !== durable && persistent) {
      // Other refusals have the same error code, so clients recognise this one by Pulsar's wording.
      const kind = existing.durable ? "Durable" : "NonDurable";
      throw new Refusal("NotAllowedError", `${kind} subscription with the same name already exists.`);
    }
    const subscription = existing ?? new Subscription(name, durable, this.#source, startOf(request, this.#source));
    subscription.attach(consumer);
    if (existing) return existing;
    subscription.properties = request.subscriptionProperties ?? {};
    return this.#add(subscription);
  }

  detach(subscription: Subscription, consumer: Consumer): void {
    subscription.detach(consumer);
    if (!subscription.isLive) this.delete(subscription);
  }

  delete(subscription: Subscription): void {
    subscription.disconnectAll();
    subscription.records?.delete();
    if (!this.#byName.delete(subscription.name)) return;
    this.#earlierMessages += subscription.sent.messages;
    this.#earlierBytes += subscription.sent.bytes;
    this.#source.housekeeping.changed();
  }

  wake(): void {
    for (const subscription of this.all()) subscription.wake();
  }

  /** Non-durable subscriptions end with their consumers. */
  disconnectAll(): void {
    for (const subscription of this.all()) {
      if (subscription.durable) subscription.disconnectAll();
      else this.delete(subscription);
    }
  }

  get oldestEvictable(): number {
    const { log } = this.#source;
    const entry = log.get(log.first);
    return entry && this.#isEvictable(log.first) ? entry.arrival : Number.POSITIVE_INFINITY;
  }

  evictOldest(): void {
    this.#source.log.remove(this.#source.log.first);
  }

  evictScattered(enough: () => boolean): void {
    const { log } = this.#source;
    const live = this.live;
    if (!this.#isReplyTopic && !live.some(({ durable }) => durable)) return;
    const end = live.reduce((least, { backlog }) => Math.min(least, backlog.cursor.frontier), log.end);
    for (const [id] of log.entries()) {
      if (id >= end || enough()) return;
      if (this.#isEvictable(id)) log.remove(id);
    }
  }

  #add(subscription: Subscription): Subscription {
    if (subscription.durable && this.#source.journal.hasStore) subscription.saveAs(this.#counters.next("subscription"));
    this.#byName.set(subscription.name, subscription);
    this.#source.housekeeping.changed();
    return subscription;
  }

  /**
   * A reader's ack is not enough to evict an entry, because the next reader will want it. Replies are the exception.
   */
  #isEvictable(id: number): boolean {
    let ackedDurably = false;
    for (const { isLive, durable, backlog } of this.all()) {
      if (isLive && !backlog.cursor.isAcked(id)) return false;
      ackedDurably ||= durable;
    }
    return ackedDurably || this.#isReplyTopic;
  }
}

/**
 * Where a new subscription starts. A start id applies only to a non-durable one, and only if it is not past the end.
 */
function startOf(
  { durable = true, start, initialPosition, rollbackSeconds = 0 }: Command<"subscribe">,
  { log, settings }: Source,
): number {
  if (!durable && rollbackSeconds > 0) return log.idAtTime(settings.clock.now() - Number(rollbackSeconds) * 1000);
  if (!durable && start && log.idOf(start) <= log.end) return log.idOf(start);
  return initialPosition === "Earliest" ? log.start : log.end;
}
