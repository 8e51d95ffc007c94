import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import { batchMemberId, createMessageId, type MessageId } from "@pulsekit/messageid";
import type { Int64, Position } from "@pulsekit/proto";
import { shownName } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import { chunkedId, idAt } from "../ids.ts";
import type { PendingSend } from "./pending-sends.ts";
import type { SequenceIds } from "./sequence-ids.ts";

/** The id of a send whose receipts are all in, or why it must not count as stored. */
export function outcomeOf(send: PendingSend, topic: TopicName, sequenceIds: SequenceIds): MessageId | PulsekitError {
  const { entries, positions } = send;
  const [only] = positions;
  if (entries.length === 1 && only) return idAt(only, topic);
  const known = positions.filter((position): position is Position => position !== undefined);
  if (known.length === entries.length) {
    const chunks = known.map((position) => idAt(position, topic));
    return chunkedId(chunks, chunks.at(-1) as MessageId);
  }
  if (!topic.persistent)
    return clientError("MESSAGE_DROPPED", `The broker of ${topic.fullName} is overloaded and dropped the message`, {
      retriable: true,
    });

  const sequenceId = entries[0]?.sequenceId as Int64;
  if (isSurelyStored(send, sequenceIds.inDoubt(sequenceId))) {
    return createMessageId({
      ledgerId: -1n,
      entryId: -1n,
      partition: topic.partition,
      topic: shownName(topic),
      duplicate: true,
    });
  }
  const remedy = send.chosenIds ? "Send it again with a higher sequence id" : "Send it again";
  return clientError(
    "SEND_UNCONFIRMED",
    `The broker of ${topic.fullName} took sequence id ${sequenceId} for a duplicate, but may never have stored the message. ${remedy}`,
  );
}

function isSurelyStored(
  { chosenIds, entries, messages, resent, passedOver, checksumErrors }: PendingSend,
  inDoubt: boolean,
): boolean {
  if (passedOver || checksumErrors > 0) return false;
  if (!chosenIds) return resent;
  // After reloading the topic, a broker treats a chunked message as stored even if it has only some chunks.
  if (entries.length > 1 || inDoubt) return false;
  // Deduplication checks only a batch's lowest id, which says nothing about the other messages.
  return resent || messages.length === 1;
}

export function resolveAll({ messages }: PendingSend, id: MessageId): void {
  const batch = messages.length > 1 && !id.duplicate;
  for (let index = 0; index < messages.length; index++)
    messages[index]?.resolve(batch ? batchMemberId(id, index, messages.length) : id);
}
