import type { StoredEntry } from "../storage/stored-entry.ts";
import type { BacklogQuota } from "../topics/policies.ts";
import type { Topic } from "../topics/topic.ts";
import { expireOlder, NEVER, oldestUnacked, skipUntil } from "./backlogs.ts";

/** Pulsar evicts the backlog down to this fraction of the size quota. */
const EVICTION_TARGET = 0.9;

function evicts({ policy }: BacklogQuota): boolean {
  return policy === "consumer_backlog_eviction";
}

/** Where the backlog of the slowest durable subscription starts. Readers do not count towards a quota. */
function backlogStart(topic: Topic): StoredEntry | undefined {
  let oldest: StoredEntry | undefined;
  for (const subscription of topic.subscriptions.all()) {
    const entry = subscription.durable ? oldestUnacked(subscription) : undefined;
    if (entry && entry.offset < (oldest?.offset ?? NEVER)) oldest = entry;
  }
  return oldest;
}

function isOverSize(topic: Topic): boolean {
  const { limitSize } = topic.policy("sizeQuota");
  if (limitSize < 0) return false;
  const start = backlogStart(topic);
  return (start ? topic.log.bytesFrom(start) : 0) >= limitSize;
}

function overAgeAt(topic: Topic): number {
  const { limitTime } = topic.policy("ageQuota");
  return limitTime > 0 ? (backlogStart(topic)?.storedAt ?? NEVER) + limitTime * 1000 : NEVER;
}

/** Whether either quota has a limit. */
export function hasQuota(topic: Topic): boolean {
  return topic.policy("sizeQuota").limitSize >= 0 || topic.policy("ageQuota").limitTime > 0;
}

/** The quota that keeps producers off the topic now, if one does. */
export function blockingQuota(topic: Topic): BacklogQuota | undefined {
  if (!topic.name.persistent) return undefined;
  const [size, age] = [topic.policy("sizeQuota"), topic.policy("ageQuota")];
  if (!evicts(size) && isOverSize(topic)) return size;
  return !evicts(age) && overAgeAt(topic) <= topic.clock.now() ? age : undefined;
}

/** Evicts backlog or disconnects producers, as the quotas require. Returns when the age quota next needs enforcing. */
export function enforceQuotas(topic: Topic, now: number): number {
  const [size, age] = [topic.policy("sizeQuota"), topic.policy("ageQuota")];
  const durable = topic.subscriptions.ofUsers.filter((subscription) => subscription.durable);
  if (evicts(size) && isOverSize(topic))
    for (const subscription of durable)
      skipUntil(subscription, (entry) => topic.log.bytesFrom(entry) <= size.limitSize * EVICTION_TARGET);
  const evictionDue = evicts(age) && age.limitTime > 0 ? expireOlder(durable, age.limitTime * 1000, now) : NEVER;
  // As in Pulsar, producers learn the reason when they try to come back.
  if (blockingQuota(topic)) topic.producers.disconnectAll();
  const blockingDue = evicts(age) ? NEVER : overAgeAt(topic);
  return Math.min(evictionDue, blockingDue > now ? blockingDue : NEVER);
}
