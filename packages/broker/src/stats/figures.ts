// What both the stats documents and the metrics report. Nothing here reads a message's bytes.
import type { Consumer } from "../subscriptions/consumer.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Topic } from "../topics/topic.ts";

export function sum<T>(items: Iterable<T>, value: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}

export function highest<T>(items: Iterable<T>, value: (item: T) => number): number {
  let most = 0;
  for (const item of items) most = Math.max(most, value(item));
  return most;
}

/** Pulsar's spelling of a time, which has no fraction on a whole second. */
export function timeText(time: number): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? String(time) : date.toISOString().replace(/\.?0*Z$/, "Z");
}

export function consumersOf({ subscriptions }: Topic): Consumer[] {
  return subscriptions.live.flatMap(({ consumers }) => [...consumers]);
}

/** The size of the backlog in entries. A batch is one entry, and so is each chunk. */
export function backlogCount({ backlog }: Subscription): number {
  return sum(backlog.cursor.unacked(), () => 1);
}

/** The size of the entries from that id on. */
export function bytesFrom({ log }: Topic, start: number): number {
  for (let id = Math.max(start, log.first); id < log.end; id++) {
    const entry = log.get(id);
    if (entry) return log.bytesFrom(entry);
  }
  return 0;
}

/** The size of the backlog in bytes. As in Pulsar, every entry from the first unacked one counts, acked or not. */
export function backlogBytes(topic: Topic, subscription: Subscription | undefined): number {
  return subscription ? bytesFrom(topic, subscription.backlog.cursor.first) : 0;
}

/** The durable subscription that is furthest behind, if any has a backlog. */
export function slowestOf({ subscriptions }: Topic): Subscription | undefined {
  let slowest: Subscription | undefined;
  for (const each of subscriptions.all()) {
    if (!each.durable || each.backlog.isEmpty) continue;
    if (!slowest || each.backlog.cursor.first < slowest.backlog.cursor.first) slowest = each;
  }
  return slowest;
}

/** When the first entry of the backlog was published. */
export function oldestPublishTime({ backlog }: Subscription): number | undefined {
  const [id] = backlog.cursor.unacked();
  return id === undefined ? undefined : backlog.log.get(id)?.publishTime;
}

/** The age of the topic's oldest unacked entry, or -1. */
export function backlogAgeSeconds(topic: Topic): number {
  const slowest = slowestOf(topic);
  const time = slowest && oldestPublishTime(slowest);
  return time === undefined ? -1 : Math.max(Math.floor((topic.clock.now() - time) / 1000), 0);
}

/** The runs of acked entries after the first unacked one, each as its first and its last id. */
export function ackedRanges({ backlog: { cursor } }: Subscription): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  let next = cursor.first;
  for (const id of cursor.unacked()) {
    if (id >= cursor.frontier) break;
    if (id > next) ranges.push([next, id - 1]);
    next = id + 1;
  }
  if (next < cursor.frontier) ranges.push([next, cursor.frontier - 1]);
  return ranges;
}

export function unackedCount({ consumers }: Subscription): number {
  return sum(consumers, ({ unacked }) => unacked);
}

export function isConsumerBlocked({ settings }: Topic, { unacked }: Consumer): boolean {
  return unacked >= settings.maxUnackedPerConsumer;
}

export function isSubscriptionBlocked({ settings }: Topic, subscription: Subscription): boolean {
  return unackedCount(subscription) >= settings.maxUnackedPerSubscription;
}
