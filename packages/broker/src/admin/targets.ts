// Finds the topics, subscriptions and positions that a request names.
import type { Log } from "../storage/log.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import { topicNotFound } from "../topics/catalog.ts";
import type { Topic } from "../topics/topic.ts";
import { type AdminRequest, fieldsOf, HttpError, integerOf, TOPIC, topicOf } from "./route.ts";
import { decodeSegment } from "./router.ts";

export const SUBSCRIPTION: string = `${TOPIC}/subscription/:subscription`;

/** The topic or the partition that the path names. */
export function singleTopic(request: AdminRequest): Topic {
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

export function refusePartitioned(request: AdminRequest): void {
  if (isPartitioned(request)) throw new HttpError(405, "This is not allowed on a partitioned topic: name a partition");
}

export function refuseNonPersistent(request: AdminRequest): void {
  if (!topicOf(request).persistent) throw new HttpError(405, "A non-persistent topic stores no messages");
}

/** For the routes that work on the stored messages of one topic or partition. */
export function storingTopic(request: AdminRequest): Topic {
  refuseNonPersistent(request);
  refusePartitioned(request);
  return singleTopic(request);
}

/** Pulsar decodes this name twice. */
export function subscriptionName({ param }: AdminRequest): string {
  return decodeSegment(param("subscription"));
}

export interface Subscribed {
  readonly topic: Topic;
  readonly subscription: Subscription;
}

/** The subscription on each partition that has it. */
export function subscriptionsOf(request: AdminRequest): [Subscribed, ...Subscribed[]] {
  const name = subscriptionName(request);
  const [first, ...others] = topicsOf(request).flatMap((topic) => {
    const subscription = topic.subscriptions.find(name);
    return subscription ? [{ topic, subscription }] : [];
  });
  if (!first) throw new HttpError(404, `Subscription ${name} not found`);
  return [first, ...others];
}

export function integerIn({ param }: AdminRequest, name: string): number {
  return integerOf(param(name), `The ${name}`);
}

export function countIn(request: AdminRequest, name: string): number {
  const count = integerIn(request, name);
  if (count < 0) throw new HttpError(400, `The ${name} must not be negative`);
  return count;
}

/** A message id as a request's body gives it. */
export interface BodyId {
  /** Finds the id of the entry that the message id names in `log`. */
  readonly entryIn: (log: Log) => number;
  /** -1 unless it names a member of a batch. */
  readonly batchIndex: number;
  readonly partition: number;
  readonly excluded: boolean;
}

export function messageIdIn({ body }: AdminRequest): BodyId {
  const { ledgerId, entryId, batchIndex = -1, partitionIndex = -1, excluded } = fieldsOf(body, "The message id");
  const position = { ledgerId: integerOf(ledgerId, "ledgerId"), entryId: integerOf(entryId, "entryId") };
  return {
    entryIn: (log) => log.idOf(position),
    batchIndex: integerOf(batchIndex, "batchIndex"),
    partition: integerOf(partitionIndex, "partitionIndex"),
    excluded: excluded === true,
  };
}

export function optionalMessageIdIn(request: AdminRequest): BodyId | undefined {
  return request.body === undefined || request.body === null ? undefined : messageIdIn(request);
}
