import type { Command, Position } from "@pulsekit/proto";
import type { Backlog } from "../../subscriptions/backlog.ts";
import { isTransactional } from "../../transactions/coordinator.ts";
import type { Session } from "../session.ts";

/** As in Pulsar, an ignored ack still gets a receipt, and an ack for a consumer that is gone gets none. */
export function ack(session: Session, command: Command<"ack">): void {
  const { consumerId, requestId, kind, positions = [] } = command;
  const consuming = session.consumers.get(consumerId);
  if (!consuming) return;
  const { consumer, subscription } = consuming;
  const { backlog } = subscription;
  const firstUnacked = backlog.cursor.first;
  const before = outstanding(backlog, positions);
  const [first] = positions;
  const transaction = isTransactional(command)
    ? session.state.coordinator.find(command, consuming.topic.name)
    : undefined;
  if (kind === "Individual") {
    for (const position of positions) {
      if (transaction) transaction.ack(subscription, position);
      else subscription.ack(position);
    }
  } else if (first && positions.length === 1 && !subscription.isShared) {
    if (transaction) transaction.ackCumulatively(subscription, first);
    else subscription.ackCumulatively(first);
  }
  const now = session.state.clock.now();
  consumer.acked.add(now, before - outstanding(backlog, positions));
  if (backlog.cursor.first > firstUnacked) subscription.advancedAt = now;
  if (requestId !== undefined) session.client.send({ type: "ackResponse", consumerId, requestId });
}

/** How many messages of these entries are unacked. As in Pulsar, a cumulative ack counts for its own entry alone. */
function outstanding(backlog: Backlog, positions: readonly Position[]): number {
  let count = 0;
  for (const position of positions) {
    const id = backlog.log.idOf(position);
    const entry = backlog.cursor.isAcked(id) ? undefined : backlog.log.get(id);
    if (entry) count += backlog.outstanding(id, entry);
  }
  return count;
}

export function redeliver({ state, consumers }: Session, { consumerId, positions, epoch }: Command<"redeliver">): void {
  const consuming = consumers.get(consumerId);
  if (!consuming) return;
  const { consumer, subscription } = consuming;
  if (epoch !== undefined && epoch > (consumer.epoch ?? -1)) consumer.epoch = epoch;
  const { unacked } = consumer;
  subscription.redeliver(consumer, positions);
  consumer.redelivered.add(state.clock.now(), unacked - consumer.unacked);
}
