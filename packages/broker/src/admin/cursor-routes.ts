// The routes that move a subscription's cursor.
import { backlogCount, oldestPublishTime } from "../stats/figures.ts";
import { expireBelow, firstPublishedSince } from "../subscriptions/expiry.ts";
import { allMembers, subtract } from "../subscriptions/members.ts";
import { type AdminRequest, HttpError, type Routes, TOPIC } from "./route.ts";
import {
  countIn,
  integerIn,
  messageIdIn,
  optionalMessageIdIn,
  refuseNonPersistent,
  refusePartitioned,
  SUBSCRIPTION,
  type Subscribed,
  storingTopic,
  subscriptionsOf,
  topicsOf,
} from "./targets.ts";

/** With a backlog smaller than this, Pulsar expects connected consumers to catch up by themselves. */
const BACKLOG_WORTH_EXPIRING = 1000;

function skip(request: AdminRequest, count: number): void {
  for (const { subscription } of subscriptionsOf(request)) subscription.skip(count);
}

function skipSome(request: AdminRequest): void {
  refusePartitioned(request);
  skip(request, countIn(request, "count"));
}

/** Moves the cursor to the message id in the body, or to the end of the topic if there is no body. */
function resetToId(request: AdminRequest): void {
  refusePartitioned(request);
  const target = optionalMessageIdIn(request);
  const [{ topic, subscription }] = subscriptionsOf(request);
  if (!target) return subscription.seek(topic.log.end);
  const id = target.entryIn(topic.log);
  const passed = Number(target.excluded);
  const size = topic.log.get(id)?.messageCount ?? 1;
  if (target.batchIndex < 0 || !topic.settings.batchIndexAcks) return subscription.seek(id + passed);
  const firstMember = Math.min(target.batchIndex + passed, size);
  subscription.seek(id, firstMember > 0 ? subtract(allMembers(size), allMembers(firstMember)) : undefined);
}

function resetToTime(request: AdminRequest): void {
  const time = integerIn(request, "time");
  for (const { topic, subscription } of subscriptionsOf(request)) subscription.seek(topic.log.idAtTime(time));
}

/**
 * Expires the messages older than `ageMs`. Returns false where Pulsar would not start an expiry: there is no backlog,
 * or the consumers are about to catch up.
 */
function expireOlder({ topic, subscription }: Subscribed, ageMs: number): boolean {
  const now = topic.clock.now();
  const oldest = oldestPublishTime(subscription);
  if (oldest === undefined) return false;
  const isFarBehind = (ageMs > 0 && oldest < now - ageMs * 1.5) || backlogCount(subscription) >= BACKLOG_WORTH_EXPIRING;
  if (subscription.consumers.size > 0 && !isFarBehind) return false;
  expireBelow(subscription, firstPublishedSince(subscription, now - ageMs), now);
  return true;
}

function expireByAge(request: AdminRequest, find: (request: AdminRequest) => Subscribed[]): void {
  refuseNonPersistent(request);
  const ageMs = countIn(request, "seconds") * 1000;
  const [spared] = find(request).filter((each) => !expireOlder(each, ageMs));
  if (!spared) return;
  const where = `subscription ${spared.subscription.name} of ${spared.topic.name.fullName}`;
  throw new HttpError(409, `Expire message by timestamp not issued on ${where}: it has caught up, or almost`);
}

function allSubscriptions(request: AdminRequest): Subscribed[] {
  return topicsOf(request).flatMap((topic) =>
    topic.subscriptions.ofUsers.map((subscription) => ({ topic, subscription })),
  );
}

/** As in Pulsar, the whole entry that the id names expires too. With `excluded`, so does the next entry. */
function expireToId(request: AdminRequest): void {
  const { log, partition, clock } = storingTopic(request);
  const [{ subscription }] = subscriptionsOf(request);
  const target = messageIdIn(request);
  if (target.partition !== partition)
    throw new HttpError(
      412,
      `The message id is of partition ${target.partition}, and this topic's index is ${partition}`,
    );
  const last = target.entryIn(log) + Number(target.excluded);
  if (last >= log.end) throw new HttpError(409, "Expire message by position not issued: it is after the last message");
  expireBelow(subscription, last + 1, clock.now());
}

export const cursorRoutes: Routes = {
  [`${SUBSCRIPTION}/skip/:count`]: { POST: skipSome },
  [`${SUBSCRIPTION}/skip_all`]: { POST: (request) => skip(request, Number.POSITIVE_INFINITY) },
  [`${SUBSCRIPTION}/resetcursor`]: { POST: resetToId },
  [`${SUBSCRIPTION}/resetcursor/:time`]: { POST: resetToTime },
  [`${SUBSCRIPTION}/expireMessages`]: { POST: expireToId },
  [`${SUBSCRIPTION}/expireMessages/:seconds`]: { POST: (request) => expireByAge(request, subscriptionsOf) },
  [`${TOPIC}/all_subscription/expireMessages/:seconds`]: { POST: (request) => expireByAge(request, allSubscriptions) },
};
