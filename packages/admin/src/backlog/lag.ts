import { isPulsekitError, parseTopicName, partitionName, type WaitOptions } from "@pulsekit/contracts";
import { classicPartitionCount } from "../partitions.ts";
import { subscriptionPath, topicPath } from "../paths.ts";
import { type Call, parseAnswer, type Rest } from "../rest.ts";
import { isScalable } from "../scalable/routes.ts";
import { type SegmentStats, segmentsWithoutCursor, statsBySegment } from "../scalable/stats.ts";
import type { ConsumerStats, SubscriptionStats, TopicStats } from "../stats.ts";
import { type Stuck, whyStuck } from "./stuck.ts";
import { parsePosition, positionBody } from "./topic-log.ts";

/** How far one subscription is behind, over all partitions or segments of its topic. */
export interface SubscriptionLag {
  /** The topic's full name. */
  readonly topic: string;
  readonly subscription: string;
  /** The subscription type, spelt as in `SubscriptionStats`. */
  readonly type: string;
  /** Unacked messages. A batch counts in full until all of it is acked, and each chunk counts as one. */
  readonly backlogMessages: number;
  /** Whether `backlogMessages` was estimated from the stats rather than counted. */
  readonly isEstimate: boolean;
  /** The number of unacked entries. This is always exact. */
  readonly backlogEntries: number;
  /**
   * The time since the oldest unacked message was published. `null` if there is no such message, or the broker does not
   * report its time.
   */
  readonly oldestAgeMs: number | null;
  readonly consumers: readonly ConnectedConsumer[];
  /** Why the backlog is not being consumed, or `null` if the stats show no reason. */
  readonly stuck: Stuck | null;
}

/** One consumer in `SubscriptionLag`, summed over the partitions that it reads. */
export interface ConnectedConsumer {
  readonly name: string;
  readonly address: string | null;
  readonly clientVersion: string | null;
  readonly availablePermits: number;
  readonly unackedMessages: number;
}

/** The options of `lag` and `namespaceLag`. */
export interface LagOptions extends WaitOptions {
  /**
   * With true, the broker reads each whole backlog to count its messages. With false, only stats are read, which suits
   * polling. By default `lag` counts backlogs of up to 10,000 entries and 64 MiB, and `namespaceLag` counts none.
   * Pulsar cannot count the backlog of a scalable topic, so that stays an estimate.
   */
  readonly exact?: boolean | undefined;
  /** Also includes readers and the broker's own subscriptions, such as `__compaction`. Default false. */
  readonly all?: boolean | undefined;
}

const SMALL_ENTRIES = 10_000;
const SMALL_BYTES = 64 * 2 ** 20;
const TOPICS_AT_ONCE = 8;
const STATS_QUERY = "getPreciseBacklog=true&getEarliestTimeInBacklog=true&subscriptionBacklogSize=true";

/** One partition of a subscription. */
interface Part {
  readonly partition: string;
  readonly topic: TopicStats;
  readonly stats: SubscriptionStats;
}

interface Analysis {
  readonly entries: number;
  readonly messages: number;
  readonly aborted: boolean;
  readonly lastMessageId?: string;
}

export async function topicLag(
  rest: Rest,
  topic: string,
  { exact, all, signal }: LagOptions,
): Promise<SubscriptionLag[]> {
  const { fullName } = parseTopicName(topic);
  const call = { action: `read the lag of ${topic}`, signal };
  const bySubscription = new Map<string, Part[]>();
  const segments = isScalable(topic) ? await statsBySegment(rest, topic, call) : undefined;
  const partitions =
    segments?.map(({ segment, stats }) => [segment.name, stats] as const) ??
    (await statsByPartition(rest, topic, call));
  for (const [partition, topicStats] of partitions) {
    for (const [name, stats] of Object.entries(topicStats.subscriptions)) {
      if (!all && (stats.isDurable === false || name === "__compaction")) continue;
      bySubscription.set(name, [...(bySubscription.get(name) ?? []), { partition, topic: topicStats, stats }]);
    }
  }
  const rows: SubscriptionLag[] = [];
  for (const [name, parts] of bySubscription) {
    const row = fromStats(fullName, name, parts, Date.now());
    if (segments) {
      rows.push(overSegments(row, parts, segments));
      continue;
    }
    const isSmall = row.backlogEntries <= SMALL_ENTRIES && sum(parts, ({ stats }) => stats.backlogSize) <= SMALL_BYTES;
    const count = row.isEstimate && (exact ?? isSmall) ? countMessages(rest, name, parts, call) : undefined;
    // Counting needs the permission to consume. If it fails, a row that is marked as an estimate is still useful.
    const counted = await count?.catch((error: unknown) => {
      if (signal?.aborted || (exact && !isPulsekitError(error, "NOT_FOUND"))) throw error;
    });
    rows.push(counted === undefined ? row : { ...row, backlogMessages: counted, isEstimate: false });
  }
  return rows.sort(worstFirst);
}

function overSegments(
  row: SubscriptionLag,
  parts: readonly Part[],
  segments: readonly SegmentStats[],
): SubscriptionLag {
  const uncounted = segmentsWithoutCursor(segments, row.subscription)
    .filter(({ stats }) => stats.storageSize > 0)
    .map(({ segment }) => segment.id);
  const backlogMessages = sum(
    parts,
    ({ stats }) => stats.msgBacklog && Math.max(stats.msgBacklog, stats.unackedMessages),
  );
  const lag = { ...row, backlogMessages, isEstimate: row.isEstimate || uncounted.length > 0 };
  if (row.consumers.length > 0) {
    // A key-shared subscription has no consumer on a segment until that segment's parents are drained. That is normal.
    const attended = parts.filter(({ stats }) => stats.consumers.length > 0);
    return { ...lag, stuck: fromStats(row.topic, row.subscription, attended, Date.now()).stuck };
  }
  if (uncounted.length === 0) return lag;
  const message = `no consumer is connected, and segments ${uncounted.join(", ")} neither count nor keep messages for it`;
  return { ...lag, stuck: { reason: "no-consumer", message } };
}

/** Reads each partition's stats separately, because the broker's totals merge unrelated consumers. */
async function statsByPartition(rest: Rest, topic: string, call: Call): Promise<Map<string, TopicStats>> {
  const { fullName } = parseTopicName(topic);
  const read = (name: string, route: string, { action } = call): Promise<TopicStats> =>
    rest.get(`${topicPath(name)}/${route}?${STATS_QUERY}`, { ...call, action });
  const count = await classicPartitionCount(rest, topic, call.signal);
  if (count === 0) return new Map([[fullName, await read(topic, "stats")]]);
  const found = new Map(Object.entries((await read(topic, "partitioned-stats")).partitions ?? {}));
  // Pulsar silently leaves out a partition whose stats fail, and that partition may be the one that is behind.
  for (let index = 0; index < count; index++) {
    const name = partitionName(fullName, index);
    if (found.has(name)) continue;
    try {
      found.set(name, await read(name, "stats", { action: `read the lag of ${name}` }));
    } catch (error) {
      if (!isPulsekitError(error, "NOT_FOUND")) throw error;
    }
  }
  return found;
}

export async function lagOfTopics(
  rest: Rest,
  topics: readonly string[],
  options: LagOptions,
  onFailure: (topic: string, error: unknown) => void,
): Promise<SubscriptionLag[]> {
  const rows: SubscriptionLag[] = [];
  const queue = [...topics].reverse();
  const work = async (): Promise<void> => {
    for (let topic = queue.pop(); topic !== undefined; topic = queue.pop()) {
      try {
        rows.push(...(await topicLag(rest, topic, { ...options, exact: options.exact ?? false })));
      } catch (error) {
        options.signal?.throwIfAborted();
        // A topic may be deleted after it was listed.
        if (!isPulsekitError(error, "NOT_FOUND")) onFailure(topic, error);
      }
    }
  };
  await Promise.all(Array.from({ length: TOPICS_AT_ONCE }, work)).finally(() => queue.splice(0));
  return rows.sort(worstFirst);
}

function worstFirst(a: SubscriptionLag, b: SubscriptionLag): number {
  const byName = a.topic.localeCompare(b.topic, "en") || a.subscription.localeCompare(b.subscription, "en");
  return b.backlogMessages - a.backlogMessages || (b.oldestAgeMs ?? 0) - (a.oldestAgeMs ?? 0) || byName;
}

function fromStats(topic: string, subscription: string, parts: readonly Part[], now: number): SubscriptionLag {
  const ageOf = ({ stats }: Part): number => {
    const time = Number(stats.earliestMsgPublishTimeInBacklog);
    return stats.msgBacklog > 0 && time > 0 ? Math.max(0, now - time) : -1;
  };
  const oldestFirst = [...parts].sort((a, b) => ageOf(b) - ageOf(a));
  const ageMs = oldestFirst[0] ? ageOf(oldestFirst[0]) : -1;
  const backlogEntries = sum(parts, ({ stats }) => stats.msgBacklog);
  return {
    topic,
    subscription,
    type: parts.map(({ stats }) => stats.type).find((type) => type && type !== "None") ?? "None",
    backlogMessages: sum(parts, estimateMessages),
    isEstimate: backlogEntries > 0,
    backlogEntries,
    oldestAgeMs: ageMs < 0 ? null : ageMs,
    consumers: connected(parts.flatMap(({ stats }) => stats.consumers)),
    stuck: oldestFirst.map((part) => whyStuck(part.topic, part.stats, ageOf(part), now)).find(Boolean) ?? null,
  };
}

/**
 * The stats count entries, not messages. So the number of messages is estimated from the average size of a message, or
 * from the average size of the batches that consumers have received.
 */
function estimateMessages({ topic, stats }: Part): number {
  const { msgBacklog, backlogSize = 0, nonContiguousDeletedMessagesRanges: ackedRuns = 0 } = stats;
  const { msgInCounter, bytesInCounter = 0 } = topic;
  if (msgBacklog === 0) return 0;
  // The backlog's size includes the acked entries that follow an unacked one.
  if (ackedRuns === 0 && bytesInCounter > 0 && backlogSize > 0)
    return Math.max(msgBacklog, Math.round((backlogSize / bytesInCounter) * msgInCounter));
  return msgBacklog * Math.max(1, ...stats.consumers.map(({ avgMessagesPerEntry = 1 }) => avgMessagesPerEntry));
}

/** `undefined` if the broker does not get to the end of a backlog. */
async function countMessages(
  rest: Rest,
  name: string,
  parts: readonly Part[],
  call: Call,
): Promise<number | undefined> {
  let messages = 0;
  for (const { partition, stats } of parts.filter((part) => part.stats.msgBacklog > 0)) {
    const path = `${subscriptionPath(partition, name)}/analyzeBacklog`;
    let body: object | undefined;
    for (let entries = 0; ; ) {
      const scan = parseAnswer<Analysis>(await rest.send("POST", path, { ...call, body }), call);
      messages += scan.messages;
      entries += scan.entries;
      if (!scan.aborted) break;
      // Producers that outrun the scan would keep it going for ever.
      if (scan.lastMessageId === undefined || entries > 2 * stats.msgBacklog + SMALL_ENTRIES) return undefined;
      const { ledgerId, entryId } = parsePosition(scan.lastMessageId);
      body = positionBody({ ledgerId, entryId: entryId + 1n });
    }
  }
  return messages;
}

function connected(consumers: readonly ConsumerStats[]): ConnectedConsumer[] {
  const byName = new Map<string, ConnectedConsumer>();
  for (const { consumerName: name, address, clientVersion = null, availablePermits, unackedMessages } of consumers) {
    // The port is left out, because one consumer connects to each broker from a different port.
    const key = JSON.stringify([name, address?.replace(/:\d+$/, "")]);
    const earlier = byName.get(key);
    byName.set(key, {
      name,
      address: address?.replace(/^\//, "") ?? null,
      clientVersion,
      availablePermits: availablePermits + (earlier?.availablePermits ?? 0),
      unackedMessages: unackedMessages + (earlier?.unackedMessages ?? 0),
    });
  }
  return [...byName.values()];
}

function sum<T>(items: readonly T[], value: (item: T) => number | undefined): number {
  return items.reduce((total, item) => total + (value(item) ?? 0), 0);
}
