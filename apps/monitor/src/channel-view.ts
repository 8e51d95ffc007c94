import type { ServiceDetails, TopicStats } from "@pulsekit/bus";
import type { Report } from "./report.ts";

/** What is running on the bus, sorted by name. */
export interface ChannelView {
  readonly services: readonly ServiceView[];
  readonly topics: readonly TopicView[];
}

/** A service and its running instances. */
export interface ServiceView {
  readonly name: string;
  readonly instances: readonly ServiceDetails[];
}

/** One topic, summed over the instances that are running. Times are epoch milliseconds. */
export interface TopicView {
  readonly topic: string;
  /** Instance ids. */
  readonly producers: readonly string[];
  /** Instance ids. */
  readonly consumers: readonly string[];
  readonly lastProducedAt: number | undefined;
  readonly lastConsumedAt: number | undefined;
  readonly requests: number;
  readonly errors: number;
  readonly rejected: number;
  /** The median handling time, at most 19% too high. Absent until a request has been counted. */
  readonly p50Ms: number | undefined;
  readonly p99Ms: number | undefined;
}

export function buildView(reports: readonly Report[]): ChannelView {
  const services = groupBy(reports, ({ sender }) => [sender.name]);
  const topics = groupBy(reports, (report) => Object.keys(report.topics));
  return {
    services: services.map(([name, members]) => ({ name, instances: members.map(({ sender }) => sender) })),
    topics: topics.map(([topic, users]) => topicView(topic, users)),
  };
}

function topicView(topic: string, users: readonly Report[]): TopicView {
  const stats = users.flatMap((user) => (Object.hasOwn(user.stats, topic) ? (user.stats[topic] ?? []) : []));
  const latency = stats.flatMap(({ latencyMs }) => latencyMs).sort(([left], [right]) => left - right);
  const idsOf = (role: "producers" | "consumers"): string[] =>
    users.filter(({ topics }) => topics[topic]?.[role]).map(({ sender }) => sender.instanceId);
  const latest = (key: "lastProducedAt" | "lastConsumedAt"): number | undefined =>
    users.reduce((most, { topics }) => Math.max(most, topics[topic]?.[key] ?? 0), 0) || undefined;
  const total = (key: "requests" | "errors" | "rejected"): number => stats.reduce((sum, each) => sum + each[key], 0);
  return {
    topic,
    producers: idsOf("producers"),
    consumers: idsOf("consumers"),
    lastProducedAt: latest("lastProducedAt"),
    lastConsumedAt: latest("lastConsumedAt"),
    requests: total("requests"),
    errors: total("errors"),
    rejected: total("rejected"),
    p50Ms: quantile(latency, 0.5),
    p99Ms: quantile(latency, 0.99),
  };
}

function quantile(sorted: TopicStats["latencyMs"], fraction: number): number | undefined {
  let remaining = sorted.reduce((sum, [, count]) => sum + count, 0) * fraction;
  return sorted.find(([, count]) => (remaining -= count) <= 0)?.[0];
}

function groupBy(reports: readonly Report[], keysOf: (report: Report) => string[]): [string, Report[]][] {
  const groups = new Map<string, Report[]>();
  for (const report of reports) {
    for (const key of keysOf(report)) {
      const group = groups.get(key) ?? [];
      group.push(report);
      groups.set(key, group);
    }
  }
  return [...groups].sort(([left], [right]) => (left < right ? -1 : 1));
}
