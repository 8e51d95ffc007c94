import type { TopicName } from "@pulsekit/contracts";
import {
  compareEntries,
  createAckSet,
  createMessageId,
  earliestMessageId,
  latestMessageId,
  type MessageId,
  type MessageIdAdv,
} from "@pulsekit/messageid";
import type { Command } from "@pulsekit/proto";
import type { Request } from "../connection/requests.ts";
import { causedError, clientError } from "../errors.ts";
import { positionOf, startOf } from "../ids.ts";
import { prefixed } from "../options.ts";
import { type ReceivingSettings, randomName } from "./options.ts";

/** The target of a seek: a message id, a publish time (by the producer's clock), or the start or end of the topic. */
export type SeekTarget = MessageIdAdv | Date | "earliest" | "latest";

export type Start =
  | { readonly kind: "id"; readonly id: MessageId; readonly inclusive: boolean; readonly isOfCheckpoint?: boolean }
  | { readonly kind: "earliest" }
  | { readonly kind: "latest"; readonly inclusive: boolean }
  | { readonly kind: "time"; readonly time: number };

/** Checks an id from a user. Throws `INVALID_MESSAGE_ID`. */
export function checkedId(given: MessageIdAdv): MessageId {
  let id: MessageId;
  try {
    id = createMessageId(given);
  } catch (error) {
    throw causedError("INVALID_MESSAGE_ID", "Expected a message or its id", error);
  }
  if (id.duplicate)
    throw clientError(
      "INVALID_MESSAGE_ID",
      "This id is of a send that the broker dropped as a duplicate, and names no message",
    );
  return id;
}

/** `inclusive` applies to an id; `lastToo` makes "latest" begin with the last message. */
export function toStart(target: SeekTarget, inclusive: boolean, lastToo: boolean): Start {
  if (target === "earliest") return { kind: "earliest" };
  if (target === "latest") return { kind: "latest", inclusive: lastToo };
  if (typeof target === "object" && target !== null && "getTime" in target) {
    const time = target.getTime();
    if (Number.isNaN(time)) throw clientError("INVALID_OPTION", "The date to start from is not valid");
    return { kind: "time", time: Math.max(0, time) };
  }
  if (typeof target !== "object")
    throw clientError("INVALID_OPTION", 'A position must be a message id, a Date, "earliest" or "latest"');
  const id = checkedId(target);
  if (compareEntries(id, earliestMessageId) === 0) return { kind: "earliest" };
  return compareEntries(id, latestMessageId) === 0
    ? { kind: "latest", inclusive: lastToo }
    : { kind: "id", id, inclusive };
}

export type SeekFields = Pick<Command<"seek">, "position" | "publishTime">;

/** How a consumer's seek names its target to the broker. */
export function seekFields(start: Start): SeekFields {
  if (start.kind === "time") return { publishTime: start.time };
  if (start.kind !== "id")
    return { position: positionOf(start.kind === "earliest" ? earliestMessageId : latestMessageId) };
  const { id, inclusive } = start;
  // The ack set tells a broker that supports batch-index acks which members to skip.
  const ackSet = createAckSet(
    id.batchIndex < 0 ? 0 : id.batchSize,
    (index) => index >= id.batchIndex + (inclusive ? 0 : 1),
  );
  return { position: { ...positionOf(startOf(id)), ackSet } };
}

/** The request for a subscription that lasts only as long as its one consumer. */
export function readerSubscription(
  topic: TopicName,
  consumerId: number,
  start: MessageIdAdv,
  settings: ReceivingSettings,
  subscription: string,
): Request<"subscribe"> {
  return {
    type: "subscribe",
    topic: topic.fullName,
    subscription,
    kind: "Exclusive",
    durable: false,
    consumerId,
    consumerName: settings.name,
    start: positionOf(start),
    // A start beyond the end falls back to this. "Earliest" would replay the topic.
    initialPosition: compareEntries(start, earliestMessageId) === 0 ? "Earliest" : "Latest",
    readCompacted: settings.readCompacted,
    createTopic: settings.createTopic,
  };
}

/** A namespace may admit only the names that begin with the user's role. */
export function readerSubscriptionName({
  subscriptionPrefix,
}: {
  readonly subscriptionPrefix?: string | undefined;
}): string {
  return prefixed(subscriptionPrefix, `reader-${randomName()}`);
}
