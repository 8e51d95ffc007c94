import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { segmentName } from "@pulsekit/support";
import { AdminError } from "../error.ts";
import { type Call, parseAnswer, type Rest } from "../rest.ts";
import { scalablePath, sendScalable } from "./routes.ts";

/** The segments of a scalable topic at one moment. */
export interface ScalableTopicLayout {
  /** The `topic://` name. */
  readonly topic: string;
  /** Rises by one with each split, merge and rebucket. */
  readonly epoch: number;
  /** Sorted by id, so parents come first. Pulsar deletes a sealed segment once it is drained and past its retention. */
  readonly segments: readonly SegmentLayout[];
  readonly properties: Readonly<Record<string, string>>;
}

/** One segment in a `ScalableTopicLayout`. */
export interface SegmentLayout {
  /** The segment's id, which is also the `partition` in the ids of its messages. */
  readonly id: number;
  /** The `segment://` name. */
  readonly name: string;
  /** The lowest key hash that it takes. The active segments together cover 0 to 65,535. */
  readonly hashStart: number;
  /** The highest key hash that it takes. */
  readonly hashEnd: number;
  /** Whether it takes no more messages. */
  readonly sealed: boolean;
  /** How many key-shared consumers can share it. */
  readonly buckets: number;
  readonly parents: readonly number[];
  readonly children: readonly number[];
  /** In epoch milliseconds. */
  readonly createdAt: number;
  /** In epoch milliseconds, or `null` while it is active. */
  readonly sealedAt: number | null;
  /** The classic topic or partition that this segment was before a migration, or else `null`. */
  readonly migratedFrom: string | null;
}

interface SegmentBody {
  readonly segmentId: number;
  readonly hashRange: { readonly start: number; readonly end: number };
  readonly state: string;
  readonly parentIds?: readonly number[];
  readonly childIds?: readonly number[];
  readonly createdAtMs: number;
  readonly sealedAtMs: number;
  readonly entryBucketSplits?: readonly number[];
  readonly legacyTopicName?: string;
}

interface LayoutBody {
  readonly epoch: number;
  readonly segments?: Readonly<Record<string, SegmentBody>>;
  readonly properties?: Readonly<Record<string, string>>;
}

/** Most other routes answer with a server error if the topic is missing, so calls read the layout first. */
export async function readLayout(rest: Rest, topic: string, given: Call): Promise<ScalableTopicLayout> {
  const { action, signal, briefMs } = given;
  const call = { action, signal, briefMs };
  const body = parseAnswer<LayoutBody | null>(await sendScalable(rest, "GET", scalablePath(topic), call), call);
  if (!body?.segments) throw new AdminError("BAD_RESPONSE", `Could not ${action}: the answer has no segments`);
  const segments = Object.values(body.segments).map((each) => toSegment(topic, each));
  return {
    topic,
    epoch: body.epoch,
    segments: segments.sort((a, b) => a.id - b.id),
    properties: body.properties ?? {},
  };
}

/** `undefined` if there is no such scalable topic. */
export function findLayout(rest: Rest, topic: string, call: Call): Promise<ScalableTopicLayout | undefined> {
  return readLayout(rest, topic, call).catch((error: unknown) => {
    if (isPulsekitError(error, "NOT_FOUND")) return undefined;
    throw error;
  });
}

export function isMigrated({ segments }: ScalableTopicLayout): boolean {
  return segments.some(({ migratedFrom }) => migratedFrom !== null);
}

function toSegment(topic: string, body: SegmentBody): SegmentLayout {
  const place = { id: body.segmentId, hashStart: body.hashRange.start, hashEnd: body.hashRange.end };
  const sealed = body.state === "SEALED";
  return {
    ...place,
    name: segmentName(parseTopicName(topic), place),
    sealed,
    buckets: (body.entryBucketSplits?.length ?? 0) + 1,
    parents: body.parentIds ?? [],
    children: body.childIds ?? [],
    createdAt: body.createdAtMs,
    sealedAt: sealed ? body.sealedAtMs : null,
    migratedFrom: body.legacyTopicName || null,
  };
}
