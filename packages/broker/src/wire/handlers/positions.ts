import type { Command } from "@pulsekit/proto";
import { Refusal } from "../../refusal.ts";
import { NO_POSITION } from "../../topics/topic.ts";
import type { Session } from "../session.ts";

/** Every consumer but a standby is closed before the reply, and has to subscribe again. */
export function seek(session: Session, { consumerId, requestId, position, publishTime }: Command<"seek">): void {
  const { subscription, topic } = session.consuming(consumerId);
  if (!topic.name.persistent) throw new Refusal("NotAllowedError", "A non-persistent topic has nothing to seek in");
  if (position) subscription.seek(topic.log.idOf(position), position.ackSet);
  else if (publishTime !== undefined) subscription.seek(topic.log.idAtTime(Number(publishTime)));
  else throw new Refusal("MetadataError", "A seek needs a message id or a publish time");
  session.client.send({ type: "success", requestId });
}

export function lastPosition(session: Session, { consumerId, requestId }: Command<"lastPosition">): void {
  const { consumer, subscription, topic } = session.consuming(consumerId);
  if (!topic.name.persistent) throw new Refusal("UnknownError", "A non-persistent topic has no last message id");
  const { log, partition } = topic;
  const { ledgerId } = log;
  const { readCompacted = false } = consumer.request;
  const entryId = log.lastReadable(readCompacted);
  const entry = log.get(entryId, readCompacted);
  // Pulsar gives no index for a compacted batch of one.
  const batchIndex = readCompacted && entryId <= log.horizon && entry?.messageCount === 1 ? -1 : entry?.lastIndex;
  session.client.send({
    type: "lastPositionResponse",
    requestId,
    position: entry ? { ledgerId, entryId, partition, batchIndex } : { ...NO_POSITION, partition },
    ackedUpTo: { ledgerId, entryId: subscription.backlog.cursor.first - 1 },
  });
}
