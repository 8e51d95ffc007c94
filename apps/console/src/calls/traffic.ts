import type { TopicStats } from "@pulsekit/admin";
import type { Traffic } from "../protocol.ts";

const BROKERS_INTERVAL_SECONDS = 60;

/** A topic's traffic, with the counters from which the next rates are worked out. */
export interface Reading {
  readonly traffic: Traffic;
  readonly messagesIn: number;
  readonly messagesOut: number;
  /** How many partitions the counters are the sums of. Pulsar leaves out one whose stats fail. */
  readonly partitions: number;
}

/**
 * The broker's rates are up to a minute old, so they serve only where the counters cannot: without a recent reading, on a
 * scalable topic, which has none, after an unload has set them back, and when a partition has come or gone.
 */
export function readTraffic(stats: TopicStats, earlier: Reading | undefined): Reading {
  const readAt = Date.now();
  const seconds = (readAt - (earlier?.traffic.readAt ?? readAt)) / 1000;
  const [countIn, countOut] = [
    stats.msgInCounter - (earlier?.messagesIn ?? 0),
    stats.msgOutCounter - (earlier?.messagesOut ?? 0),
  ];
  const partitions = Object.keys(stats.partitions ?? {}).length;
  const isComparable = seconds > 0 && seconds <= BROKERS_INTERVAL_SECONDS && partitions === earlier?.partitions;
  const isAverage = !(isComparable && countIn >= 0 && countOut >= 0);
  return {
    partitions,
    messagesIn: stats.msgInCounter,
    messagesOut: stats.msgOutCounter,
    traffic: {
      rateIn: isAverage ? (stats.msgRateIn ?? 0) : countIn / seconds,
      rateOut: isAverage ? (stats.msgRateOut ?? 0) : countOut / seconds,
      isAverage,
      storedBytes: stats.storageSize,
      readAt,
    },
  };
}
