// Fault: the last id can be early or late. After a compaction it leaves out the tombstones at the end, even for a plain
// reader. It also counts transaction markers, and the messages of aborted and open transactions, which are not
// delivered.
// Versions: seen on Pulsar 3.0.0, and assumed before 3.0.6 and 3.3.1.
// To reproduce: on Pulsar 3.0.0, send a key and its tombstone and compact, or commit a transaction. Then compare the
// last id with that of the last message that a plain reader gets.
// It can go when those releases are no longer supported.
import { compareEntries, createMessageId, type MessageId } from "@pulsekit/messageid";
import { idAt } from "../ids.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import { resolveStart } from "../receiving/resolve-start.ts";

/** After a compaction, `reported` is the compacted view's last id, which leaves out the tombstones at the end. */
export async function lastIdOfPlainLog(reported: MessageId, probe: Probe): Promise<MessageId> {
  const { id } = await resolveStart({ kind: "latest", inclusive: false }, probe);
  return id.entryId >= 0n && compareEntries(id, reported) > 0 ? createMessageId(id) : reported;
}

/**
 * Whether the broker has nothing left to deliver. Waiting for the last id would not work: it may belong to a
 * transaction marker, an aborted message or a trimmed message, and none of these is ever delivered. So this checks that
 * everything is acked. The broker acks markers and aborted messages itself, and the reader has acked what it received.
 */
export async function hasSentAll(consumerId: number, { connection, topic, settings, signal }: Probe): Promise<boolean> {
  const action = `find the end of ${topic.fullName}`;
  if (!settings.readCompacted)
    return (await connection.request({ type: "consumerStats", consumerId }, action, signal)).backlog === 0;
  // The backlog leaves out the compacted view, and a mark-delete position beyond the last id may only mean that the log
  // is trimmed.
  const { position, ackedUpTo } = await connection.request({ type: "lastPosition", consumerId }, action, signal);
  return ackedUpTo !== undefined && compareEntries(idAt(ackedUpTo, topic), idAt(position, topic)) === 0;
}
