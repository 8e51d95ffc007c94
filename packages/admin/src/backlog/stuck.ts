import type { ConsumerStats, SubscriptionStats, TopicStats } from "../stats.ts";

/** Why a subscription's backlog is not being delivered. */
export interface Stuck {
  readonly reason: "no-consumer" | "blocked-on-unacked" | "no-permits" | "not-acking" | "delayed" | "open-transaction";
  /** The reason in plain words. */
  readonly message: string;
}

/** Even in a healthy system, messages stay unacked and transactions stay open for a short time. */
const PATIENCE_MS = 30_000;

/**
 * Tells from its stats why one partition of a subscription is stuck. `ageMs` is the age of its oldest unacked message.
 */
export function whyStuck(topic: TopicStats, stats: SubscriptionStats, ageMs: number, now: number): Stuck | undefined {
  const { msgBacklog, msgDelayed = 0, consumers, unackedMessages, lastAckedTimestamp = now } = stats;
  if (msgBacklog === 0) return undefined;
  if (consumers.length === 0) return { reason: "no-consumer", message: "no consumer is connected" };
  if (stats.blockedSubscriptionOnUnackedMsgs)
    return {
      reason: "blocked-on-unacked",
      message: `blocked at the broker's limit of unacked messages (${unackedMessages})`,
    };
  if (msgDelayed >= msgBacklog) return { reason: "delayed", message: "every message waits for its delivery time" };

  const isBlocked = (consumer: ConsumerStats): boolean => consumer.blockedConsumerOnUnackedMsgs === true;
  const active = consumers.filter(({ consumerName }) => consumerName === (stats.activeConsumerName ?? consumerName));
  const full = active.filter((consumer) => isBlocked(consumer) || consumer.availablePermits <= 0);
  // On a key-shared subscription, one full consumer is enough: the others cannot take over its keys.
  if (full.length > 0 && (full.length === active.length || stats.type === "Key_Shared")) {
    const blocked = full.filter(isBlocked);
    return blocked.length > 0
      ? {
          reason: "blocked-on-unacked",
          message: `blocked at the broker's limit of unacked messages: ${names(blocked)}`,
        }
      : { reason: "no-permits", message: `no permits: the receiver queue of ${names(full)} is full or paused` };
  }

  if (ageMs < PATIENCE_MS || now - lastAckedTimestamp < PATIENCE_MS) return undefined;
  if (unackedMessages === 0 && (topic.ongoingTxnCount ?? 0) > 0)
    return { reason: "open-transaction", message: "an open transaction holds back what was published after it began" };
  // Exclusive and failover subscriptions do not count unacked messages, so for them use the number delivered.
  const holders = active.filter(
    (each) => (stats.activeConsumerName ? Number(each.msgOutCounter) : each.unackedMessages) > 0,
  );
  const isSettled = (each: ConsumerStats): boolean => !(now - Date.parse(each.connectedSince ?? "") < PATIENCE_MS);
  if (!holders.some(isSettled)) return undefined;
  return { reason: "not-acking", message: `delivered to ${names(holders)}, but nothing was acked for over 30 s` };
}

function names(consumers: readonly ConsumerStats[]): string {
  const [first, ...others] = consumers.map(({ consumerName }) => consumerName);
  return others.length === 0 ? `${first}` : `${first} and ${others.length} more`;
}
