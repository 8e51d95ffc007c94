import type { AdminClient, ScalableTopicLayout, SubscriptionLag, TopicStats } from "@pulsekit/admin";
import { describeError, parseTopicName } from "@pulsekit/contracts";
import { alignedTable } from "../terminal/aligned-table.ts";
import { type FormatFlags, printJson } from "../terminal/listing.ts";
import { writeNote, writeOut } from "../terminal/output.ts";
import { ageCell, messagesCell } from "./lag-cells.ts";

/** The broker's stats, with each subscription's lag in messages and in age added. */
export async function printTopicStats(admin: AdminClient, topic: string, { format }: FormatFlags): Promise<void> {
  const stats = await admin.topics.stats(topic);
  const hasSubscriptions = Object.keys(stats.subscriptions).length > 0;
  const rows = hasSubscriptions ? await admin.subscriptions.lag(topic, { all: true }).catch(withoutLag) : [];
  const lags = new Map(rows.map((lag) => [lag.subscription, lag]));
  const layout =
    parseTopicName(topic).scalable && format !== "json" ? await admin.scalableTopics.inspect(topic) : undefined;
  if (format !== "json")
    return writeOut(summarize(layout ? scalableTotals(stats, layout) : totalsOf(stats), stats, lags));
  const subscriptions = Object.entries(stats.subscriptions).map(([name, subscription]) => {
    const { backlogMessages, isEstimate, oldestAgeMs } = lags.get(name) ?? {};
    return [name, { ...subscription, backlogMessages, isEstimate, oldestAgeMs }] as const;
  });
  return printJson({ ...stats, subscriptions: Object.fromEntries(subscriptions) });
}

/**
 * Warns that the lag could not be read. The stats are still printed, as they matter most when a partition is in
 * trouble.
 */
function withoutLag(error: unknown): SubscriptionLag[] {
  writeNote(`warning: the stats may be incomplete: ${describeError(error)}`);
  return [];
}

/** Pulsar has no message counters for a scalable topic. */
function scalableTotals({ publishers, storageSize }: TopicStats, { segments }: ScalableTopicLayout): string {
  const sealed = segments.filter((segment) => segment.sealed).length;
  const producers = new Set(
    publishers.map(({ producerName }, index) => producerName?.replace(/-seg-\d+$/, "") ?? index),
  );
  return alignedTable(
    ["active segments", "sealed segments", "producers", "stored bytes"],
    [[segments.length - sealed, sealed, producers.size, storageSize]],
  );
}

function totalsOf(stats: TopicStats): string {
  return alignedTable(
    ["partitions", "producers", "messages in", "messages out", "stored bytes"],
    [
      [
        Object.keys(stats.partitions ?? {}).length,
        stats.publishers.length,
        stats.msgInCounter,
        stats.msgOutCounter,
        stats.storageSize,
      ],
    ],
  );
}

function summarize(totals: string, stats: TopicStats, lags: ReadonlyMap<string, SubscriptionLag>): string {
  const subscriptions = Object.entries(stats.subscriptions).map(([name, subscription]) => [
    name,
    subscription.type ?? "",
    subscription.consumers.length,
    subscription.msgBacklog,
    subscription.unackedMessages,
    ...[messagesCell, ageCell].map((cell) => {
      const lag = lags.get(name);
      return lag ? cell(lag, "backlog messages") : "";
    }),
  ]);
  if (subscriptions.length === 0) return `${totals}\nNo subscriptions\n`;
  return `${totals}\n${alignedTable(["subscription", "type", "consumers", "backlog entries", "unacked", "backlog messages", "oldest"], subscriptions)}`;
}
