// The routes that read a topic's messages, or find their ids. None of them acks anything.
import { mayCreateSubscription, subscriptionLimitProblem } from "../policies/admission.ts";
import { bytesFrom } from "../stats/figures.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Topic } from "../topics/topic.ts";
import { entryReply } from "./entry-reply.ts";
import { type AdminRequest, HttpError, integerOf, type RawReply, type Routes, TOPIC } from "./route.ts";
import {
  integerIn,
  messageIdIn,
  optionalMessageIdIn,
  refuseNonPersistent,
  SUBSCRIPTION,
  singleTopic,
  storingTopic,
  subscriptionName,
} from "./targets.ts";

/** The most entries that a backlog analysis reads, which is Pulsar's default. At this limit it reports `aborted`. */
const MAX_ANALYZED_ENTRIES = 10_000;

/** As in Pulsar, reading a subscription that does not exist creates it, at the earliest message. */
function subscriptionToRead(request: AdminRequest, topic: Topic): Subscription {
  const name = subscriptionName(request);
  const mayCreate = mayCreateSubscription(topic) && !subscriptionLimitProblem(topic) && !topic.journal.failure;
  if (!topic.subscriptions.find(name) && !mayCreate) throw new HttpError(404, `Subscription ${name} not found`);
  return topic.subscriptions.ensure(name, topic.log.start);
}

function nth(ids: Iterable<number>, position: number): number | undefined {
  let left = position;
  for (const id of ids) if (--left === 0) return id;
  return undefined;
}

function peek(request: AdminRequest): Promise<RawReply> {
  const topic = storingTopic(request);
  const position = integerIn(request, "position");
  if (position < 1) throw new HttpError(400, "The position counts from 1");
  return entryReply(topic.log, nth(subscriptionToRead(request, topic).backlog.cursor.unacked(), position));
}

function* storedIds({ log }: Topic): Generator<number> {
  for (const [id] of log.entries()) yield id;
}

function examine(request: AdminRequest): Promise<RawReply> {
  const topic = storingTopic(request);
  const { query } = request;
  const { count } = topic.log;
  const position = Math.max(integerOf(query.get("messagePosition") ?? 1, "messagePosition"), 1);
  if (count === 0) throw new HttpError(412, "Could not examine messages: the topic has none");
  const fromStart = query.get("initialPosition") === "earliest" ? Math.min(position, count) : count - position + 1;
  return entryReply(topic.log, nth(storedIds(topic), fromStart));
}

function entryById(request: AdminRequest): Promise<RawReply> {
  const { log } = storingTopic(request);
  return entryReply(log, log.idOf({ ledgerId: integerIn(request, "ledger"), entryId: integerIn(request, "entry") }));
}

function messageId({ log, partition }: Topic, entryId: number, batchIndex = -1): object {
  return { ledgerId: log.ledgerId, entryId, partitionIndex: partition, batchIndex, batchSize: 0 };
}

/** Unlike a consumer's request for the last message id, this route also sees the entries behind an open transaction. */
function lastMessageId(request: AdminRequest): object {
  refuseNonPersistent(request);
  const topic = singleTopic(request);
  const { log } = topic;
  let id = log.end - 1;
  while (id >= log.first && !log.get(id)) id--;
  const entry = log.get(id);
  return entry ? messageId(topic, id, entry.lastIndex) : messageId(topic, -1);
}

function idAtTime(request: AdminRequest): object {
  const topic = storingTopic(request);
  return messageId(topic, topic.log.idAtTime(integerIn(request, "time")));
}

/** As in Pulsar, a batch counts with all its members until the last of them is acked. */
function analyzeBacklog(request: AdminRequest): object {
  const topic = storingTopic(request);
  const { log } = topic;
  const start = optionalMessageIdIn(request)?.entryIn(log) ?? 0;
  const ids: number[] = [];
  let messages = 0;
  for (const id of subscriptionToRead(request, topic).backlog.cursor.unacked()) {
    if (id < start) continue;
    messages += log.get(id)?.messageCount ?? 0;
    if (ids.push(id) === MAX_ANALYZED_ENTRIES) break;
  }
  const [firstMessageId, lastMessageId] = [ids[0], ids.at(-1)].map((id) =>
    id === undefined ? undefined : `${log.ledgerId}:${id}`,
  );
  return {
    entries: ids.length,
    messages,
    markerMessages: 0,
    filterAcceptedEntries: ids.length,
    filterAcceptedMessages: messages,
    filterRejectedEntries: 0,
    filterRejectedMessages: 0,
    filterRescheduledEntries: 0,
    filterRescheduledMessages: 0,
    aborted: ids.length === MAX_ANALYZED_ENTRIES,
    firstMessageId,
    lastMessageId,
  };
}

/** The size in bytes of the entries after the message id in the body. */
function backlogSize(request: AdminRequest): number {
  const topic = storingTopic(request);
  return bytesFrom(topic, messageIdIn(request).entryIn(topic.log) + 1);
}

export const messageRoutes: Routes = {
  [`${SUBSCRIPTION}/position/:position`]: { GET: peek },
  [`${SUBSCRIPTION}/analyzeBacklog`]: { POST: analyzeBacklog },
  [`${TOPIC}/examinemessage`]: { GET: examine },
  [`${TOPIC}/ledger/:ledger/entry/:entry`]: { GET: entryById },
  [`${TOPIC}/lastMessageId`]: { GET: lastMessageId },
  [`${TOPIC}/messageid/:time`]: { GET: idAtTime },
  [`${TOPIC}/backlogSize`]: { PUT: backlogSize },
};
