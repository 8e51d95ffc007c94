import type { TopicName } from "@pulsekit/contracts";
import { MAX_HASH, type SegmentInfo } from "../../scalable/layout.ts";
import { notOnScalable } from "../../scalable/refusals.ts";
import type { ConsumerSettings } from "../options.ts";

/** Refuses the options whose guarantee a scalable topic cannot keep. */
export function checkForScalable(topic: TopicName, settings: ConsumerSettings): void {
  const { type, durable, keyShared, replicateSubscriptionState } = settings;
  if (type === "exclusive" || type === "failover")
    throw notOnScalable(
      topic,
      `a subscription of the type "${type}"`,
      'Give type: "key-shared" for order by key, or "shared" for a queue',
    );
  if (!durable) throw notOnScalable(topic, "`durable: false`", "Use a reader");
  if (keyShared?.ranges) throw notOnScalable(topic, "`keyShared.ranges`", "Leave them out: Pulsar shares out the keys");
  if (replicateSubscriptionState)
    throw notOnScalable(topic, "`replicateSubscriptionState`", "Pulsar replicates only classic topics");
}

/**
 * The settings for subscribing to one segment. A stream consumer always subscribes as key-shared, by bucket, whereas
 * Java's subscribes as exclusive while it has a segment to itself. As a result, a nack redelivers only one message,
 * delivery delays are honoured, and nobody has to subscribe again when a second member joins.
 */
export function segmentSettings(settings: ConsumerSettings, { id, bucketStarts }: SegmentInfo): ConsumerSettings {
  // A segment that lacks a cursor by now was made after the subscription.
  const own = { ...settings, name: `${settings.name}-seg-${id}`, from: "earliest", createTopic: false } as const;
  if (settings.type !== "key-shared") return own;
  const ranges = bucketStarts.map((start, index) => ({ start, end: (bucketStarts[index + 1] ?? MAX_HASH + 1) - 1 }));
  return { ...own, keyShared: { ...settings.keyShared, mode: "Sticky", ranges, byBucket: true } };
}
