import type { ClientOptions, ProducerOptions, SubscriptionType } from "@pulsekit/client";
import type { Settings } from "@pulsekit/testbed";
import type { Promises } from "./history.ts";

/**
 * `mixed` has chunked messages, and so no shared subscription. `table` never gets more partitions, as that would move
 * its keys.
 */
export const TOPICS: readonly Topic[] = ["mixed", "small", "table"];
export type Topic = "mixed" | "small" | "table";
export const FIRST_PARTITIONS = 2;
export const CHUNK_BYTES = 4096;
/** Short, so that the client detects a half-open socket before the fault ends. */
export const KEEP_ALIVE_MS = 1500;
export const BROKER_SETTINGS: Settings = {
  transactionCoordinatorEnabled: false,
  // Short, so that writes fail during a long pause of the bookie.
  bookkeeperClientTimeoutInSeconds: 5,
  // By default a broker that has lost its ZooKeeper session keeps serving. It can then give outdated answers for a
  // topic that has a new owner.
  zookeeperSessionExpiredPolicy: "shutdown",
};

export interface StreamPlan {
  /** Also the producer's name. */
  readonly name: string;
  readonly topic: Topic | "scalable";
  /** This stream's fraction of all messages. */
  readonly share: number;
  readonly keys: number;
  /** The fraction of its messages that need several chunks. */
  readonly large?: number;
  readonly tombstones?: number;
  readonly options: Partial<ProducerOptions>;
}

export interface SubscriptionPlan {
  readonly name: string;
  readonly topic: Topic;
  readonly type: SubscriptionType;
  readonly consumers: number;
  readonly order: Promises["order"];
}

const chunking = { maxChunkBytes: CHUNK_BYTES };
const byKey = { byKey: true };

export const CHUNKED_STREAM = "chunked";
export const STREAMS: readonly StreamPlan[] = [
  { name: "plain", topic: "mixed", share: 0.03, keys: 50, options: { batching: false } },
  { name: "by-key", topic: "mixed", share: 0.4, keys: 8, options: { batching: byKey, compression: "lz4" } },
  { name: CHUNKED_STREAM, topic: "mixed", share: 0.02, keys: 8, large: 0.25, options: { batching: byKey, chunking } },
  { name: "single", topic: "small", share: 0.02, keys: 50, options: { batching: false } },
  { name: "batched", topic: "small", share: 0.43, keys: 1000, options: { compression: "zstd" } },
  { name: "rows", topic: "table", share: 0.1, keys: 2000, large: 0.005, tombstones: 0.1, options: { chunking } },
];

export const PLANTED_SUBSCRIPTION = "exclusive-small";
export const SUBSCRIPTIONS: readonly SubscriptionPlan[] = [
  { name: "exclusive", topic: "mixed", type: "exclusive", consumers: 1, order: "partition" },
  { name: "failover", topic: "mixed", type: "failover", consumers: 2, order: "partition" },
  { name: "key-shared", topic: "mixed", type: "key-shared", consumers: 2, order: "key" },
  { name: "shared", topic: "small", type: "shared", consumers: 2, order: "none" },
  { name: PLANTED_SUBSCRIPTION, topic: "small", type: "exclusive", consumers: 1, order: "partition" },
];

export const CLIENT_TIMING: Omit<ClientOptions, "url"> = {
  keepAliveMs: KEEP_ALIVE_MS,
  maxReconnectDelayMs: 1000,
  topicRefreshMs: 1000,
  operationTimeoutMs: 60_000,
};
