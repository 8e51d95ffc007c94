// Fault: with transactions enabled, a shared subscription keeps the acks of batch members across a seek. The broker
// then marks those members as acked when it sends their batch again, which would hide them from the replay.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: on a shared subscription, ack some members of a batch, seek to "earliest", and receive.
// It can go when the oldest supported release forgets those acks at a seek.
import { compareEntries, createMessageId, type MessageId } from "@pulsekit/messageid";

/** Removes the broker's list of a batch's acked members, if the batch is at or before `lastAtSeek`. */
export function withoutAcksBeforeSeek(id: MessageId, lastAtSeek: MessageId | undefined): MessageId {
  if (!id.ackSet || !lastAtSeek || compareEntries(id, lastAtSeek) > 0) return id;
  return createMessageId({ ...id, ackSet: undefined });
}
