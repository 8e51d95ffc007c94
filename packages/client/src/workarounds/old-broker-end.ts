// An old broker's last id can be early or late, so a reader has to find the end of a partition by other means.
import { compareEntries, createMessageId, type MessageId } from "@pulsekit/messageid";
import { idAt } from "../ids.ts";
import { type Probe, resolveStart } from "../receiving/resolve-start.ts";

/** After a compaction, `reported` is the compacted view's last id, which leaves out the tombstones at the end. */
export async function lastIdOfPlainLog(reported: MessageId, probe: Probe): Promise<MessageId> {
  const { id } = await resolveStart({ kind: "latest", inclusive: false }, probe);
  return id.entryId >= 0n && compareEntries(id, reported) > 0 ? createMessageId(id) : reported;
}

/**
 * The last id may be that of a transaction's marker, an aborted message or a trimmed one, which never come. The broker
 * acks the first two itself, and the reader has acked what it got.
 */
export async function hasSentAll(consumerId: number, { connection, topic, settings, signal }: Probe): Promise<boolean> {
  const action = `find the end of ${topic.fullName}`;
  if (!settings.readCompacted)
    return (await connection.request({ type: "consumerStats", consumerId }, action, signal)).backlog === 0;
  // The backlog leaves out the compacted view, and a mark beyond the last id may only mean that the log is trimmed.
  const { position, ackedUpTo } = await connection.request({ type: "lastPosition", consumerId }, action, signal);
  return ackedUpTo !== undefined && compareEntries(idAt(ackedUpTo, topic), idAt(position, topic)) === 0;
}
