import { isPulsekitError } from "@pulsekit/contracts";
import type { Call, Rest } from "../rest.ts";
import type { ConsumerStats, PublisherStats, SubscriptionStats, TopicStats } from "../stats.ts";
import type { AutoScalePolicy } from "./auto-scale.ts";
import { readLayout, type SegmentLayout } from "./layout.ts";
import { scalablePath } from "./routes.ts";

/** A scalable topic's statistics, as Pulsar sums them over its segments. The broker's other fields are there too. */
export interface ScalableTopicStats {
  /** Messages a second, over the broker's last stats interval, which is a minute by default. */
  readonly msgRateIn: number;
  readonly msgRateOut: number;
  /** In bytes. */
  readonly storageSize: number;
  readonly producers: readonly PublisherStats[];
  /** `msgBacklog` counts entries. Pulsar shows readers here too. */
  readonly subscriptions: Readonly<Record<string, { readonly msgBacklog: number; readonly [field: string]: unknown }>>;
  /** `policy` is the one in force. */
  readonly autoScale?: { readonly policy?: AutoScalePolicy; readonly [field: string]: unknown };
  readonly [field: string]: unknown;
}

/** One segment, with its stats in the same form as a partition's. */
export interface SegmentStats {
  readonly segment: SegmentLayout;
  readonly stats: TopicStats;
}

interface SegmentBody {
  readonly storageSize: number;
  readonly producers?: readonly PublisherStats[];
  readonly subscriptions?: Readonly<Record<string, SubscriptionStats>>;
}

const SEGMENTS_AT_ONCE = 8;
/** These stats do not say which subscriptions are durable. Our readers and Java's are known by their names. */
const READER_NAME = /(^|-)reader-[\da-f]{10}$/;
const SEGMENT_SUFFIX = /-seg-\d+$/;
/** Pulsar keeps no message counters for a scalable topic, and 0 would look like a real count. */
const NO_COUNTERS = { msgInCounter: Number.NaN, msgOutCounter: Number.NaN };

/** Reads each segment separately. Pulsar's own totals hide a segment that fails, and lack the subscription types. */
export async function statsBySegment(rest: Rest, topic: string, { action, signal }: Call): Promise<SegmentStats[]> {
  const call = { action, signal };
  const { segments } = await readLayout(rest, topic, call);
  const read = async (segment: SegmentLayout): Promise<SegmentStats[]> => {
    try {
      const body = await rest.get<SegmentBody>(`${scalablePath(topic)}/segments/${segment.id}/stats`, call);
      return [{ segment, stats: asPartition(body) }];
    } catch (error) {
      // Pulsar deletes a sealed segment once it is drained.
      if (segment.sealed && isPulsekitError(error, "NOT_FOUND")) return [];
      throw error;
    }
  };
  const found: SegmentStats[] = [];
  for (let first = 0; first < segments.length; first += SEGMENTS_AT_ONCE)
    found.push(...(await Promise.all(segments.slice(first, first + SEGMENTS_AT_ONCE).map(read))).flat());
  return found;
}

/** The stats of a scalable topic, in the same form as a classic topic's. */
export async function summedStats(rest: Rest, topic: string, call: Call): Promise<TopicStats> {
  const parts = (await statsBySegment(rest, topic, call)).map(({ stats }) => stats);
  const total = (field: string): number => parts.reduce((sum, stats) => sum + Number(stats[field] ?? 0), 0);
  const subscriptions = new Map<string, SubscriptionStats>();
  for (const [name, stats] of parts.flatMap((part) => Object.entries(part.subscriptions)))
    subscriptions.set(name, added(subscriptions.get(name), stats));
  return {
    ...NO_COUNTERS,
    msgRateIn: total("msgRateIn"),
    msgRateOut: total("msgRateOut"),
    storageSize: total("storageSize"),
    backlogSize: total("backlogSize"),
    publishers: parts.flatMap(({ publishers }) => publishers),
    subscriptions: Object.fromEntries(subscriptions),
  };
}

/** A subscription's stats on one segment. */
export function subscriptionOn({ stats }: SegmentStats, name: string): SubscriptionStats | undefined {
  return Object.hasOwn(stats.subscriptions, name) ? stats.subscriptions[name] : undefined;
}

/**
 * The segments that a subscription has yet to read, but has no cursor on. A segment gets the cursor only once the
 * subscription is registered with the topic, or one of its consumers has read that segment. Segments that were sealed
 * before the subscription's start are left out.
 */
export function segmentsWithoutCursor(segments: readonly SegmentStats[], name: string): SegmentStats[] {
  const reached = new Set<number>();
  return segments.filter((each) => {
    const { id, sealed, parents } = each.segment;
    const hasCursor = subscriptionOn(each, name) !== undefined;
    if (hasCursor || !sealed || parents.some((parent) => reached.has(parent))) reached.add(id);
    return !hasCursor && reached.has(id);
  });
}

function asPartition({ producers = [], subscriptions = {}, ...others }: SegmentBody): TopicStats {
  const entries = Object.entries(subscriptions).map(([name, stats]) => {
    const consumers = (stats.consumers ?? []).map((consumer) => ({
      ...consumer,
      consumerName: consumer.consumerName.replace(SEGMENT_SUFFIX, ""),
    }));
    const isDurable = !(READER_NAME.test(name) && consumers.length > 0);
    // Pulsar's count can fall below 0 after a consumer has left.
    return [name, { ...stats, consumers, isDurable, unackedMessages: Math.max(0, stats.unackedMessages) }] as const;
  });
  return { ...others, ...NO_COUNTERS, publishers: producers, subscriptions: Object.fromEntries(entries) };
}

function added(sum: SubscriptionStats | undefined, part: SubscriptionStats): SubscriptionStats {
  const plus = (field: string): number => Number(sum?.[field] ?? 0) + Number(part[field] ?? 0);
  return {
    type: (sum?.type === "None" ? undefined : sum?.type) ?? part.type ?? "None",
    isDurable: part.isDurable !== false,
    msgBacklog: plus("msgBacklog"),
    backlogSize: plus("backlogSize"),
    unackedMessages: plus("unackedMessages"),
    msgRateOut: plus("msgRateOut"),
    consumers: part.consumers.reduce(withConsumer, sum?.consumers ?? []),
  };
}

/** One consumer of the topic shows on each segment that it reads. */
function withConsumer(consumers: readonly ConsumerStats[], next: ConsumerStats): readonly ConsumerStats[] {
  const index = consumers.findIndex(({ consumerName }) => consumerName === next.consumerName);
  const earlier = consumers[index];
  if (!earlier) return [...consumers, next];
  return consumers.with(index, {
    ...earlier,
    availablePermits: earlier.availablePermits + next.availablePermits,
    unackedMessages: earlier.unackedMessages + next.unackedMessages,
    msgRateOut: (earlier.msgRateOut ?? 0) + (next.msgRateOut ?? 0),
  });
}
