/**
 * Pulsar forgets a finished compaction if the topic unloads before its cursor is stored. The cursor then holds the
 * whole log, so that retention could delete nothing.
 */
export async function compactAgainIfForgotten(admin, topic) {
  const { cursors, compactedLedger } = await admin.topics.internalStats(topic);
  if ("__compaction" in cursors && compactedLedger.ledgerId < 0) await admin.topics.compact(topic);
}
