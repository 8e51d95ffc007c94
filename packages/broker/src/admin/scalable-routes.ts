import type { TopicName } from "@pulsekit/contracts";
import { bucketSplits, InvalidChange, type Layout, merge, rebucket, type Segment, split } from "../scalable/layout.ts";
import type { Operation, ScalableTopic } from "../scalable/scalable-topic.ts";
import { describeNoController } from "../scalable/scalable-topics.ts";
import { consumersOf } from "../stats/figures.ts";
import { scalableStats, segmentStats } from "../stats/scalable-stats.ts";
import type { Topic } from "../topics/topic.ts";
import { appliedAutoScale, autoScaleOf } from "./auto-scale.ts";
import { brokerId } from "./broker-routes.ts";
import { permissionsOf, roleActions } from "./permission-routes.ts";
import { familyLevel, type Level } from "./policy-level.ts";
import { propertiesOf } from "./policy-values.ts";
import { type AdminRequest, flag, HttpError, integerOf, namespaceOf, type Routes, topicOf } from "./route.ts";
import { integerIn } from "./targets.ts";

const LIST = "/admin/v2/scalable/:tenant/:namespace";
const SCALABLE = `${LIST}/:topic`;
const SUBSCRIPTION = `${SCALABLE}/subscriptions/:subscription`;
/** Marks a producer or a consumer that follows the layout, and so is ready for a migration. */
const MANAGED = "__pulsar.v5.managed";

function existing(request: AdminRequest): ScalableTopic {
  const name = topicOf(request, "topic");
  const topic = request.state.scalable.find(name);
  if (topic) return topic;
  throw new HttpError(404, `Scalable topic not found: ${name.fullName}`);
}

/** On the routes that a topic's controller serves, Pulsar answers 500 if there is no such topic. */
function controlled(request: AdminRequest): ScalableTopic {
  const name = topicOf(request, "topic");
  const topic = request.state.scalable.find(name);
  if (topic) return topic;
  throw new HttpError(500, describeNoController(name));
}

function levelOf(request: AdminRequest): Level {
  return familyLevel(request, existing(request).name);
}

function queryInteger({ query }: AdminRequest, name: string, byDefault: number): number {
  return integerOf(query.get(name) ?? byDefault, name);
}

function list(request: AdminRequest): string[] {
  const filters = request.query
    .getAll("property")
    .filter(Boolean)
    .map((filter): [string, string] => {
      const [, key, value] = /^([^=]+)=(.+)$/s.exec(filter) ?? [];
      if (key && value) return [key, value];
      throw new HttpError(412, `property filter must be in the form key=value, got: ${filter}`);
    });
  return request.state.scalable.list(namespaceOf(request), Object.fromEntries(filters));
}

function unusedName(request: AdminRequest, problem: string): TopicName {
  const name = topicOf(request, "topic");
  if (request.state.scalable.find(name)) throw new HttpError(409, `${problem}: ${name.fullName}`);
  return name;
}

function create(request: AdminRequest): void {
  const segments = queryInteger(request, "numInitialSegments", 1);
  if (segments < 1) throw new HttpError(412, "numInitialSegments must be >= 1");
  const properties = propertiesOf(request.body ?? {}, "The properties");
  request.state.scalable.create(unusedName(request, "Scalable topic already exists"), segments, properties);
}

function migrate(request: AdminRequest): void {
  const { catalog, scalable } = request.state;
  const name = unusedName(request, "Topic is already scalable");
  const classic = topicOf(request, "persistent");
  const clients = catalog.expand(classic).flatMap((topic) => [...topic.producers.admitted, ...consumersOf(topic)]);
  const count = clients.filter((client) => client.request.properties?.[MANAGED] !== "true").length;
  if (count > 0 && !flag(request, "force"))
    throw new HttpError(
      409,
      `${count} legacy v4 client connection(s) still attached to ${classic.fullName}. Close them, or use force=true`,
    );
  scalable.migrate(classic, name);
}

function describe(request: AdminRequest): object {
  const { epoch, nextId, segments } = existing(request).layout;
  const { properties = {}, autoScale } = levelOf(request).own;
  return {
    epoch,
    nextSegmentId: nextId,
    segments: Object.fromEntries(segments.map((segment) => [segment.id, describeSegment(segment)])),
    properties,
    autoScalePolicy: autoScale,
    deleted: false,
  };
}

function describeSegment(segment: Segment): object {
  const { id, hashStart, hashEnd, parents, children, created, sealed, legacyTopic } = segment;
  return {
    segmentId: id,
    hashRange: { start: hashStart, end: hashEnd },
    state: sealed ? "SEALED" : "ACTIVE",
    parentIds: parents,
    childIds: children,
    createdAtEpoch: created.epoch,
    sealedAtEpoch: sealed?.epoch ?? -1,
    createdAtMs: created.at,
    sealedAtMs: sealed?.at ?? -1,
    legacyTopicName: legacyTopic,
    entryBucketSplits: bucketSplits(segment),
    sealed: sealed !== undefined,
    active: sealed === undefined,
    root: parents.length === 0,
    leaf: children.length === 0,
    legacy: legacyTopic !== undefined,
  };
}

/** Changes the layout. As in Pulsar, an invalid rebucket gets 412, and an invalid split or merge gets 500. */
function change(
  request: AdminRequest,
  name: Operation["name"],
  segmentIds: readonly number[],
  next: (layout: Layout, now: number) => Layout,
): void {
  const topic = controlled(request);
  const at = topic.clock.now();
  try {
    topic.adopt(next(topic.layout, at), { name, segmentIds, at });
  } catch (error) {
    throw error instanceof InvalidChange ? new HttpError(name === "rebucket" ? 412 : 500, error.message) : error;
  }
}

function splitSegment(request: AdminRequest): void {
  const id = integerIn(request, "segment");
  change(request, "split", [id], (layout, now) => split(layout, id, now));
}

function mergeSegments(request: AdminRequest): void {
  const [first, second] = [integerIn(request, "segment"), integerIn(request, "neighbour")];
  change(request, "merge", [first, second], (layout, now) => merge(layout, first, second, now));
}

function rebucketSegment(request: AdminRequest): void {
  const [id, buckets] = [integerIn(request, "segment"), queryInteger(request, "bucketCount", 0)];
  change(request, "rebucket", [id], (layout, now) => rebucket(layout, id, buckets, now));
}

function setAutoScale(request: AdminRequest, value: unknown): void {
  const level = levelOf(request);
  const isGiven = value !== undefined && value !== null;
  level.change({ autoScale: isGiven ? autoScaleOf(value, "The policy", level.above.autoScale) : undefined });
}

function stats(request: AdminRequest): object {
  const topic = controlled(request);
  const { own, above } = levelOf(request);
  return scalableStats(topic, brokerId(request), appliedAutoScale(above.autoScale, own.autoScale));
}

function statsOfSegment(request: AdminRequest): object {
  const topic = existing(request);
  const id = integerIn(request, "segment");
  const segment = topic.layout.segments.find((each) => each.id === id);
  const found = segment && topic.topicOf(segment);
  if (!found) throw new HttpError(404, `Segment ${id} not found in scalable topic ${topic.name.fullName}`);
  return segmentStats(found, brokerId(request));
}

function createSubscription(request: AdminRequest): void {
  const type = request.query.get("type") ?? "STREAM";
  if (type !== "STREAM" && type !== "QUEUE") throw new HttpError(404, "type must be STREAM or QUEUE");
  controlled(request).createSubscription(request.param("subscription"), type);
}

function skipAll(request: AdminRequest, topic: Topic | undefined): void {
  topic?.subscriptions.find(request.param("subscription"))?.skip(Number.POSITIVE_INFINITY);
}

/**
 * As in Pulsar, a segment's own times take priority over the publish times of its messages. A segment sealed by the
 * seek time is skipped, and a segment created at or after that time is read from its start.
 */
function seek(request: AdminRequest): void {
  const scalable = controlled(request);
  const time = queryInteger(request, "timestamp", 0);
  for (const segment of scalable.layout.segments) {
    const topic = scalable.topicOf(segment);
    const from = !segment.legacyTopic && segment.created.at >= time ? 0 : time;
    if (segment.sealed && segment.sealed.at <= time) skipAll(request, topic);
    else topic?.subscriptions.find(request.param("subscription"))?.seek(topic.log.idAtTime(from));
  }
}

/** Scalable topics, with their layouts, subscriptions, permissions and stats. */
export const scalableRoutes: Routes = {
  [LIST]: { GET: list },
  [SCALABLE]: { GET: describe, PUT: create, DELETE: (request) => request.state.scalable.delete(existing(request)) },
  [`${SCALABLE}/migrate`]: { POST: migrate },
  [`${SCALABLE}/split/:segment`]: { POST: splitSegment },
  [`${SCALABLE}/merge/:segment/:neighbour`]: { POST: mergeSegments },
  [`${SCALABLE}/rebucket/:segment`]: { POST: rebucketSegment },
  [`${SCALABLE}/autoScalePolicy`]: {
    GET: (request) => levelOf(request).own.autoScale ?? "",
    POST: (request) => setAutoScale(request, request.body),
    DELETE: (request) => setAutoScale(request, undefined),
  },
  [`${SCALABLE}/stats`]: { GET: stats },
  [`${SCALABLE}/segments/:segment/stats`]: { GET: statsOfSegment },
  [`${SCALABLE}/permissions`]: { GET: (request) => permissionsOf(request, levelOf) },
  [`${SCALABLE}/permissions/:role`]: roleActions(levelOf),
  [SUBSCRIPTION]: {
    PUT: createSubscription,
    DELETE: (request) => controlled(request).deleteSubscription(request.param("subscription")),
  },
  [`${SUBSCRIPTION}/seek`]: { POST: seek },
  [`${SUBSCRIPTION}/skip-all`]: {
    POST: (request) => {
      for (const topic of controlled(request).topics) skipAll(request, topic);
    },
  },
};
