// How the controller assigns a scalable topic's segments to the members of a subscription.
import type { Layout, Segment } from "./layout.ts";

/**
 * A segment assigned to a member. If several members share it, the segment's subscription divides the buckets among
 * them.
 */
export interface Assigned {
  readonly segment: Segment;
  readonly isShared: boolean;
}

/** The ids of the segments that must wait, because an ancestor is not drained. */
export function blockedSegments({ segments }: Layout, drained: ReadonlySet<number>): Set<number> {
  const blocked = new Set<number>();
  for (const { id, parents } of segments)
    if (parents.some((parent) => blocked.has(parent) || !drained.has(parent))) blocked.add(id);
  return blocked;
}

/** Assigns segments round-robin, as Pulsar does. Segments are sorted by hash range, and members by name. */
export function assign(
  segments: readonly Segment[],
  members: readonly string[],
  mayShare: boolean,
): Map<string, Assigned[]> {
  const sorted = segments.toSorted((a, b) => a.hashStart - b.hashStart || a.hashEnd - b.hashEnd || a.id - b.id);
  const places = withSurplus(sorted, mayShare ? members.length - sorted.length : 0);
  return new Map(members.toSorted().map((name, at) => [name, places.filter((_, n) => n % members.length === at)]));
}

/**
 * Lists each segment once for every member that will read it. Each segment gets one member. Surplus members are then
 * spread over the segments in rounds, up to one member for each bucket.
 */
function withSurplus(segments: readonly Segment[], surplus: number): Assigned[] {
  const further: Segment[] = [];
  for (let round = 1; further.length < surplus; round++) {
    const roomy = segments.filter(({ buckets }) => buckets > round);
    if (roomy.length === 0) break;
    further.push(...roomy.slice(0, surplus - further.length));
  }
  return segments.flatMap((segment) => {
    const copies = further.filter((each) => each === segment);
    return [segment, ...copies].map(() => ({ segment, isShared: copies.length > 0 }));
  });
}
