// The layout of a scalable topic, and the changes to it. Each function gives a new layout and changes nothing.

/** Segments and buckets both divide the hashes from 0 to 65,535. */
export const HASHES = 65_536;
/** A layout is sent as one command, and this limit keeps it within a frame. Sealed segments count too. */
export const MAX_SEGMENTS = 1000;
const MAX_BUCKETS = 1024;
/** The number of buckets that is divided among the segments of a new topic. */
const BUCKET_BUDGET = 4;

/** One part of a scalable topic. It is saved in the store as it is, so never rename a field. */
export interface Segment {
  readonly id: number;
  readonly hashStart: number;
  readonly hashEnd: number;
  readonly buckets: number;
  readonly parents: readonly number[];
  readonly children: readonly number[];
  readonly created: Moment;
  /** Absent while it is active. */
  readonly sealed?: Moment | undefined;
  /** The classic topic or partition that holds its messages. */
  readonly legacyTopic?: string | undefined;
}

interface Moment {
  readonly epoch: number;
  readonly at: number;
}

/** The segments are in the order of their ids, so parents come before their children. */
export interface Layout {
  readonly epoch: number;
  readonly nextId: number;
  readonly segments: readonly Segment[];
}

type Shape = Pick<Segment, "hashStart" | "hashEnd" | "buckets">;

/** A change that the layout does not allow. Pulsar has no error codes for these, so the messages use its wording. */
export class InvalidChange extends Error {}

/** The first hash of each bucket but the first. */
export function bucketSplits({ buckets }: Segment): number[] {
  return Array.from({ length: buckets - 1 }, (_, at) => Math.floor(((at + 1) * HASHES) / buckets));
}

export function initialLayout(count: number, now: number): Layout {
  return succeed({ epoch: 0, nextId: 0, segments: [] }, [], equalShapes(count), { epoch: 0, at: now });
}

/** How a classic topic looks to a client of scalable topics: each partition is an active segment. */
export function classicLayout(partitions: readonly string[], now: number): Layout {
  const layout = initialLayout(partitions.length, now);
  return {
    ...layout,
    segments: layout.segments.map((each) => ({ ...each, buckets: 1, legacyTopic: partitions[each.id] })),
  };
}

/**
 * The layout of a migrated topic. Any key may be in any partition, so each partition is a parent of every new segment.
 */
export function migratedLayout(partitions: readonly string[], now: number): Layout {
  const classic = classicLayout(partitions, now);
  const segments = classic.segments.map((each) => ({ ...each, hashStart: 0, hashEnd: HASHES - 1 }));
  return succeed({ ...classic, segments }, segments, equalShapes(segments.length), { epoch: 0, at: now });
}

export function split(layout: Layout, id: number, now: number): Layout {
  const parent = find(layout, id);
  const { hashStart, hashEnd } = parent;
  if (parent.sealed) throw new InvalidChange(`Cannot split non-active segment: ${id}`);
  if (hashStart === hashEnd) throw new InvalidChange("Cannot split range of size 1");
  const middle = hashStart + Math.floor((hashEnd - hashStart) / 2);
  const buckets = Math.max(Math.floor(parent.buckets / 2), 1);
  const halves = [
    { hashStart, hashEnd: middle, buckets },
    { hashStart: middle + 1, hashEnd, buckets },
  ];
  return succeed(layout, [parent], halves, nextMoment(layout, now));
}

export function merge(layout: Layout, firstId: number, secondId: number, now: number): Layout {
  const [first, second] = [find(layout, firstId), find(layout, secondId)];
  if (first.sealed || second.sealed) throw new InvalidChange("Both segments must be active");
  const [low, high] = first.hashStart < second.hashStart ? [first, second] : [second, first];
  if (low.hashEnd + 1 !== high.hashStart)
    throw new InvalidChange(`Segments are not adjacent: ${firstId} and ${secondId}`);
  const buckets = Math.min(first.buckets + second.buckets, MAX_BUCKETS);
  const whole = { hashStart: low.hashStart, hashEnd: high.hashEnd, buckets };
  return succeed(layout, [first, second], [whole], nextMoment(layout, now));
}

export function rebucket(layout: Layout, id: number, buckets: number, now: number): Layout {
  if (buckets < 1 || buckets > MAX_BUCKETS)
    throw new InvalidChange(`bucketCount must be in [1, ${MAX_BUCKETS}]: ${buckets}`);
  const parent = find(layout, id);
  const { hashStart, hashEnd } = parent;
  if (parent.sealed) throw new InvalidChange(`Cannot rebucket non-active segment: ${id}`);
  if (parent.buckets === buckets)
    throw new InvalidChange(`Segment ${id} already has the requested entry-bucket splits`);
  return succeed(layout, [parent], [{ hashStart, hashEnd, buckets }], nextMoment(layout, now));
}

/** Takes out a sealed segment that has no parents. */
export function prune({ epoch, nextId, segments }: Layout, id: number): Layout {
  const others = segments.filter((each) => each.id !== id);
  return {
    epoch: epoch + 1,
    nextId,
    segments: others.map((each) => ({ ...each, parents: each.parents.filter((parent) => parent !== id) })),
  };
}

function find({ segments }: Layout, id: number): Segment {
  const segment = segments.find((each) => each.id === id);
  if (segment) return segment;
  throw new InvalidChange(`Segment not found: ${id}`);
}

function nextMoment({ epoch }: Layout, now: number): Moment {
  return { epoch: epoch + 1, at: now };
}

/** Divides the hashes into `count` equal ranges. The last range also takes the remainder. */
function equalShapes(count: number): Shape[] {
  const width = Math.floor(HASHES / count);
  const buckets = Math.max(Math.floor(BUCKET_BUDGET / count), 1);
  return Array.from({ length: count }, (_, at) => ({
    hashStart: at * width,
    hashEnd: at === count - 1 ? HASHES - 1 : (at + 1) * width - 1,
    buckets,
  }));
}

/** Seals the parents, and adds one new segment for each shape. Every new segment is a child of all the parents. */
function succeed(layout: Layout, parents: readonly Segment[], shapes: readonly Shape[], moment: Moment): Layout {
  const lineage = { parents: parents.map(({ id }) => id), children: [], created: moment };
  const added = shapes.map((shape, at) => ({ id: layout.nextId + at, ...shape, ...lineage }));
  const children = added.map(({ id }) => id);
  const kept = layout.segments.map((each) => (parents.includes(each) ? { ...each, children, sealed: moment } : each));
  return { epoch: moment.epoch, nextId: layout.nextId + added.length, segments: [...kept, ...added] };
}
