import type { TopicStats } from "@pulsekit/admin";
import type { Traffic } from "../protocol.ts";

const BROKERS_INTERVAL_SECONDS = 60;

/** A topic's traffic, with the counters from which the next rates are worked out. */
export interface Reading {
  readonly traffic: Traffic;
  readonly messagesIn: number;
  readonly messagesOut: number;
  /** The number of partitions that the counters cover. Pulsar leaves out a partition whose stats fail. */
  readonly partitions: number;
}

/**
 * Works out a topic's rates from the change in its counters. The broker's own rates are up to a minute old, so they are
 * used only when the counters cannot be: without a recent reading, on a scalable topic (which has no counters), after
 * an unload has reset the counters, and when the number of partitions has changed.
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
