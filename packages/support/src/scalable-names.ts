import type { TopicName } from "@pulsekit/contracts";

interface HashRange {
  readonly hashStart: number;
  readonly hashEnd: number;
}

/**
 * Whether a name, or the start of a name, has the `topic://` scheme. It never throws, and is false for a segment's
 * name.
 */
export function isScalableName(name: string | undefined): boolean {
  return name?.startsWith("topic://") === true;
}

/** Whether a name is that of the topic that holds one segment of a scalable topic. */
export function isSegmentName(name: string): boolean {
  return name.startsWith("segment://");
}

/** A segment's range as Pulsar writes it, such as `0000-7fff`. */
export function hashRangeText({ hashStart, hashEnd }: HashRange): string {
  return [hashStart, hashEnd].map((hash) => hash.toString(16).padStart(4, "0")).join("-");
}

/** The name of the topic that holds one segment of a scalable topic, such as `segment://a/b/orders/0000-7fff-1`. */
export function segmentName(
  { namespace, localName }: Pick<TopicName, "namespace" | "localName">,
  segment: HashRange & { readonly id: number },
): string {
  return `segment://${namespace}/${localName}/${hashRangeText(segment)}-${segment.id}`;
}

/**
 * The topic name that applications see: the full name of a classic topic or partition, and for a segment the name of
 * its scalable topic.
 */
export function shownName({ scalable, parent, fullName }: TopicName): string {
  return scalable ? parent : fullName;
}
