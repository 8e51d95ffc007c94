import type { ClusterOptions } from "@pulsekit/testbed";
import { BROKER_SETTINGS, type StreamPlan } from "../chaos/plan.ts";

export const SCALABLE_CLUSTER: ClusterOptions = {
  version: "5.0.1",
  settings: {
    ...BROKER_SETTINGS,
    // By default a crashed member keeps its segments for a minute.
    scalableTopicConsumerSessionGracePeriodSeconds: 5,
  },
};

export const TOPIC = "scalable";
export const STREAM_SUBSCRIPTION = "stream";
export const QUEUE_SUBSCRIPTION = "queue";
export const FIRST_SEGMENTS = 2;
export const MAX_SEGMENTS = 6;
export const MAX_MEMBERS = 4;

/** No stream has chunked messages, because the broker can leave chunks stranded on the queue subscription. */
export const STREAMS: readonly StreamPlan[] = [
  { name: "single", topic: TOPIC, share: 0.02, keys: 50, options: { batching: false } },
  { name: "batched", topic: TOPIC, share: 0.58, keys: 1000, options: {} },
  { name: "compressed", topic: TOPIC, share: 0.4, keys: 20, options: { compression: "lz4" } },
];
