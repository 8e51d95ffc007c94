import type { TopicName } from "@pulsekit/contracts";
import { topicNotFound } from "../topics/catalog.ts";
import { listTopics, partitionsOf } from "../topics/discovery.ts";
import { internalStats, topicStats } from "../topics/stats.ts";
import type { Topic } from "../topics/topic.ts";
import { type AdminRequest, flag, HttpError, integerOf, namespaceOf, type Routes, TOPIC, topicOf } from "./route.ts";

/** The topic or the partition that the path names. */
function singleTopic(request: AdminRequest): Topic {
  const name = topicOf(request);
  const topic = request.state.catalog.find(name);
  if (topic) return topic;
  throw topicNotFound(name);
}

/** The topic that the path names, or its partitions. */
export function topicsOf(request: AdminRequest): Topic[] {
  return request.state.catalog.expand(topicOf(request));
}

export function isPartitioned(request: AdminRequest): boolean {
  return request.state.catalog.partitionCount(topicOf(request)) > 0;
}

function unusedName(request: AdminRequest): TopicName {
  const name = topicOf(request);
  if (request.state.catalog.exists(name)) throw new HttpError(409, "This topic already exists");
  return name;
}

function partitionCountIn({ body }: AdminRequest): number {
  const count = integerOf(body, "The number of partitions");
  if (count <= 0) throw new HttpError(406, "Number of partitions should be more than 0");
  return count;
}

function list(request: AdminRequest): string[] {
  const domain = request.param("domain") === "persistent" ? "Persistent" : "NonPersistent";
  return listTopics(request.state.catalog, namespaceOf(request), domain);
}

function listPartitioned(request: AdminRequest): string[] {
  return [...request.state.catalog.namespace(namespaceOf(request)).families]
    .filter(([name, { partitions }]) => partitions > 0 && name.startsWith(`${request.param("domain")}://`))
    .map(([name]) => name);
}

function create(request: AdminRequest): void {
  request.state.catalog.open(unusedName(request), true);
}

function createPartitioned(request: AdminRequest): void {
  const count = partitionCountIn(request);
  const name = unusedName(request);
  if (name.partition >= 0) throw new HttpError(412, "A partitioned topic's name may not end as a partition's does");
  request.state.catalog.setPartitions(name, count);
}

function grow(request: AdminRequest): void {
  const { catalog } = request.state;
  const name = topicOf(request);
  const count = partitionCountIn(request);
  const present = partitionsOf(catalog, name, false);
  if (present === 0) throw new HttpError(409, `Topic ${name.fullName} is not partitioned`);
  if (count < present) throw new HttpError(422, `The topic has ${present} partitions, and cannot shrink`);
  catalog.setPartitions(name, count);
}

function describePartitions(request: AdminRequest): object {
  const mayCreate = flag(request, "checkAllowAutoCreation");
  return { partitions: partitionsOf(request.state.catalog, topicOf(request), mayCreate), deleted: false };
}

function remove(request: AdminRequest, partitioned: boolean): void {
  const topics = topicsOf(request);
  if (isPartitioned(request) !== partitioned)
    throw new HttpError(409, `This is a ${partitioned ? "non-" : ""}partitioned topic: delete it as one`);
  if (!flag(request, "force") && topics.some((topic) => topic.hasClients))
    throw new HttpError(412, "Topic has active producers or consumers: close them, or delete it with force");
  request.state.catalog.delete(topicOf(request));
}

function partitionedStats(request: AdminRequest): object {
  if (!isPartitioned(request)) throw new HttpError(404, `Partitioned topic ${topicOf(request).fullName} not found`);
  const topics = topicsOf(request);
  return {
    ...topicStats(topics),
    metadata: describePartitions(request),
    partitions: Object.fromEntries(topics.map((topic) => [topic.name.fullName, topicStats([topic])])),
  };
}

function unload(request: AdminRequest): void {
  for (const topic of topicsOf(request)) topic.unload();
}

function terminate(topic: Topic): object {
  if (!topic.name.persistent) throw new HttpError(405, "A non-persistent topic cannot be terminated");
  topic.terminate();
  return { ledgerId: topic.log.ledgerId, entryId: topic.log.end - 1, partitionIndex: -1 };
}

function terminateSingle(request: AdminRequest): object {
  if (isPartitioned(request)) throw new HttpError(405, "Termination of a partitioned topic is not allowed");
  return terminate(singleTopic(request));
}

function terminatePartitions(request: AdminRequest): object {
  const topics = topicsOf(request);
  if (!isPartitioned(request)) throw new HttpError(405, "This topic is not partitioned");
  return Object.fromEntries(topics.map((topic) => [topic.partition, terminate(topic)]));
}

function compact(request: AdminRequest): void {
  if (!topicOf(request).persistent) throw new HttpError(405, "A non-persistent topic cannot be compacted");
  const started = topicsOf(request).map((topic) => topic.compactor.start());
  if (started.includes(false)) throw new HttpError(409, "Compaction already in progress");
}

export const topicRoutes: Routes = {
  "/admin/v2/:domain/:tenant/:namespace": { GET: list },
  "/admin/v2/:domain/:tenant/:namespace/partitioned": { GET: listPartitioned },
  [TOPIC]: { PUT: create, DELETE: (request) => remove(request, false) },
  [`${TOPIC}/partitions`]: {
    GET: describePartitions,
    PUT: createPartitioned,
    POST: grow,
    DELETE: (request) => remove(request, true),
  },
  [`${TOPIC}/stats`]: { GET: (request) => topicStats([singleTopic(request)]) },
  [`${TOPIC}/partitioned-stats`]: { GET: partitionedStats },
  [`${TOPIC}/internalStats`]: { GET: (request) => internalStats(singleTopic(request)) },
  [`${TOPIC}/compaction`]: { PUT: compact, GET: (request) => singleTopic(request).compactor.status },
  [`${TOPIC}/unload`]: { PUT: unload },
  [`${TOPIC}/terminate`]: { POST: terminateSingle },
  [`${TOPIC}/terminate/partitions`]: { POST: terminatePartitions },
};
