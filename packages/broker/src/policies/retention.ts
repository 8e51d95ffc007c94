import type { Topic } from "../topics/topic.ts";
import { NEVER } from "./backlogs.ts";

/** Whether retention ever deletes from the topic. */
export function hasRetentionLimit(topic: Topic): boolean {
  const { retentionTimeInMinutes, retentionSizeInMB } = topic.policy("retention");
  return retentionTimeInMinutes >= 0 || retentionSizeInMB >= 0;
}

/** How long the topic keeps the messages that no subscription needs. */
export function retentionMs(topic: Topic): number {
  const minutes = topic.policy("retention").retentionTimeInMinutes;
  return minutes < 0 ? NEVER : minutes * 60_000;
}

/**
 * Deletes the oldest entries that every subscription and reader has passed, as far as retention allows. Returns the
 * time at which the next entry may be deleted. As in Pulsar, the backlog counts towards the retention size, and
 * compacted values are kept.
 */
export function enforceRetention(topic: Topic, now: number): number {
  const { log } = topic;
  const megabytes = topic.policy("retention").retentionSizeInMB;
  const keptBytes = megabytes < 0 ? NEVER : megabytes * 2 ** 20;
  const keptMs = retentionMs(topic);
  let needed = log.committedEnd;
  for (const { backlog } of topic.subscriptions.all()) needed = Math.min(needed, backlog.cursor.first);
  for (let entry = log.get(log.first); entry && log.first < needed; entry = log.get(log.first)) {
    if (entry.storedAt + keptMs > now && log.sizeBytes - entry.size < keptBytes) return entry.storedAt + keptMs;
    log.remove(log.first);
  }
  return NEVER;
}
