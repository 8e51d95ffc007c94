import { MAX_DELAY_MS } from "@pulsekit/support";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Topic } from "../topics/topic.ts";
import { enforceQuotas, hasQuota } from "./backlog-quotas.ts";
import { expireOlder, NEVER, oldestUnacked } from "./backlogs.ts";
import { enforceRetention, hasRetentionLimit, retentionMs } from "./retention.ts";

/**
 * Applies the policies that Pulsar applies in periodic checks: TTL, backlog quotas, retention, and the deletion of idle
 * subscriptions and topics. It runs after each change to its topic, and sets one timer for the next time at which a
 * policy has work to do. So there is no cost for a topic without such policies, and no polling while a topic is idle.
 */
export class Housekeeping {
  /** Called on each change to the topic or its policies. A scalable topic sets this on its sealed segments. */
  onChange: (() => void) | undefined;
  readonly #topic: Topic;
  readonly #deleteTopic: () => void;
  #unusedSince: WeakMap<Subscription, number> | undefined;
  #inactiveSince: number | undefined;
  #timer: { readonly due: number; readonly cancel: () => void } | undefined;
  #isNeeded = false;
  #isQueued = false;

  constructor(topic: Topic, deleteTopic: () => void) {
    this.#topic = topic;
    this.#deleteTopic = deleteTopic;
  }

  /** Takes note of the topic's present policies. */
  start(): void {
    const topic = this.#topic;
    const expires = topic.policy("messageTtlSeconds") > 0 || topic.policy("subscriptionExpiryMinutes") > 0;
    const limitsData = topic.name.persistent && (expires || hasRetentionLimit(topic) || hasQuota(topic));
    this.#isNeeded = limitsData || isDeletedWhenIdle(topic);
    if (this.#isNeeded) this.changed();
    else this.stop();
  }

  /** Does nothing more until the next `start`. Idle times then count from zero again. */
  stop(): void {
    this.#isNeeded = false;
    this.#inactiveSince = undefined;
    this.#unusedSince = undefined;
    this.#setTimer(NEVER);
    this.onChange?.();
  }

  /** Asks for a run, once the commands at hand are handled. */
  changed(): void {
    this.onChange?.();
    if (!this.#isNeeded || this.#isQueued) return;
    this.#isQueued = true;
    void Promise.resolve().then(() => {
      this.#isQueued = false;
      this.run();
    });
  }

  /** Does all that is due. Each step can make the next one due, so their order matters. */
  run(): void {
    const topic = this.#topic;
    if (!this.#isNeeded || topic.journal.failure) return;
    const now = topic.clock.now();
    const dataDue = topic.name.persistent ? this.#limitData(now) : NEVER;
    const deletionDue = this.#deletionTime(now);
    if (deletionDue <= now) this.#deleteTopic();
    else this.#setTimer(Math.min(dataDue, deletionDue));
  }

  #limitData(now: number): number {
    const topic = this.#topic;
    return Math.min(
      this.#expireSubscriptions(now),
      this.#expireMessages(now),
      hasQuota(topic) ? enforceQuotas(topic, now) : NEVER,
      enforceRetention(topic, now),
    );
  }

  /**
   * Applies the TTL, except to readers and to a consumer that is still reading the compacted view. A reader expects to
   * get whatever retention has kept, and compacted values have no age limit. Pulsar checks so rarely that it nearly
   * always misses such a read. This check runs at once, so it would always expire the messages before they were read.
   */
  #expireMessages(now: number): number {
    const ttlMs = this.#topic.policy("messageTtlSeconds") * 1000;
    if (ttlMs <= 0) return NEVER;
    const subscriptions = this.#topic.subscriptions.ofUsers.filter((each) => each.durable && !each.isReadingCompacted);
    return expireOlder(subscriptions, ttlMs, now);
  }

  #expireSubscriptions(now: number): number {
    const { subscriptions } = this.#topic;
    const expiryMs = this.#topic.policy("subscriptionExpiryMinutes") * 60_000;
    let due = NEVER;
    for (const subscription of subscriptions.ofUsers) {
      if (expiryMs === 0 || subscription.consumers.size > 0) {
        this.#unusedSince?.delete(subscription);
        continue;
      }
      this.#unusedSince ??= new WeakMap();
      const since = this.#unusedSince.get(subscription) ?? now;
      this.#unusedSince.set(subscription, since);
      if (since + expiryMs <= now) subscriptions.delete(subscription);
      else due = Math.min(due, since + expiryMs);
    }
    return due;
  }

  /** As in Pulsar, a topic that has messages also waits out its retention time. */
  #deletionTime(now: number): number {
    const topic = this.#topic;
    const { maxInactiveDurationSeconds } = topic.policy("inactiveTopics");
    this.#inactiveSince = isDeletedWhenIdle(topic) && !isActive(topic) ? (this.#inactiveSince ?? now) : undefined;
    const waitMs = Math.max(maxInactiveDurationSeconds * 1000, topic.log.count > 0 ? retentionMs(topic) : 0);
    return (this.#inactiveSince ?? NEVER) + waitMs;
  }

  /** A timer that is set too early only causes an extra run, so it is kept. Otherwise acks would keep replacing it. */
  #setTimer(due: number): void {
    if (this.#timer && this.#timer.due <= due && due !== NEVER) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (due === NEVER) return;
    const { clock } = this.#topic;
    const cancel = clock.after(Math.min(Math.max(due - clock.now(), 0), MAX_DELAY_MS), () => {
      this.#timer = undefined;
      this.run();
    });
    this.#timer = { due, cancel };
  }
}

/** A segment lasts for as long as its topic's layout has it. */
function isDeletedWhenIdle(topic: Topic): boolean {
  return !topic.name.scalable && topic.policy("inactiveTopics").deleteWhileInactive;
}

function isActive(topic: Topic): boolean {
  const { log, name, producers, subscriptions } = topic;
  if (producers.admitted.length > 0 || log.committedEnd < log.end) return true;
  if (!name.persistent) return topic.hasClients;
  if (topic.policy("inactiveTopics").inactiveTopicDeleteMode === "delete_when_subscriptions_caught_up")
    return subscriptions.live.some((subscription) => oldestUnacked(subscription) !== undefined);
  // A threshold counts as a subscription. Pulsar creates the compaction subscription as soon as a topic has a
  // threshold, without waiting for the first message.
  return subscriptions.live.length > 0 || topic.policy("compactionThreshold") > 0;
}
