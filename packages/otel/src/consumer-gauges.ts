import type { Attributes, BatchObservableResult } from "@opentelemetry/api";
import type { ConsumerStats } from "@pulsekit/client";
import type { Instruments } from "./instruments.ts";

/** An open consumer, and the attributes under which its figures are reported. */
export interface WatchedConsumer {
  readonly labels: Attributes;
  readonly stats: () => ConsumerStats;
}

/**
 * Reports each consumer's state. Consumers with the same attributes are combined, since a later value would replace the
 * earlier.
 */
export function observeConsumers(
  consumers: Iterable<WatchedConsumer>,
  { runningHandlers, oldestHandlerAge, lag }: Instruments["gauges"],
  result: BatchObservableResult,
): void {
  const groups = new Map<string, { labels: Attributes; all: ConsumerStats[] }>();
  for (const { labels, stats } of consumers) {
    const name = JSON.stringify(labels);
    groups.set(name, { labels, all: [...(groups.get(name)?.all ?? []), stats()] });
  }
  for (const { labels, all } of groups.values()) {
    const lagsMs = all.flatMap(({ lagMs }) => lagMs ?? []);
    const running = all.reduce((sum, stats) => sum + stats.runningHandlers, 0);
    result.observe(runningHandlers, running, labels);
    result.observe(oldestHandlerAge, Math.max(...all.map((stats) => stats.oldestHandlerAgeMs)) / 1000, labels);
    if (lagsMs.length > 0) result.observe(lag, Math.max(...lagsMs) / 1000, labels);
  }
}
