import type { Command } from "@pulsekit/proto";
import { isTransactional } from "../../transactions/coordinator.ts";
import type { Session } from "../session.ts";

/** As in Pulsar, an ack that is ignored still gets its receipt, and one for a consumer that is gone gets none. */
export function ack(session: Session, command: Command<"ack">): void {
  const { consumerId, requestId, kind, positions = [] } = command;
  const subscription = session.consumers.get(consumerId)?.subscription;
  if (!subscription) return;
  const [first] = positions;
  const transaction = isTransactional(command) ? session.state.coordinator.find(command) : undefined;
  if (kind === "Individual") {
    for (const position of positions) {
      if (transaction) transaction.ack(subscription, position);
      else subscription.ack(position);
    }
  } else if (first && positions.length === 1 && !subscription.isShared) {
    if (transaction) transaction.ackCumulatively(subscription, first);
    else subscription.ackCumulatively(first);
  }
  if (requestId !== undefined) session.client.send({ type: "ackResponse", consumerId, requestId });
}

export function redeliver({ consumers }: Session, { consumerId, positions, epoch }: Command<"redeliver">): void {
  const consuming = consumers.get(consumerId);
  if (!consuming) return;
  const { consumer, subscription } = consuming;
  if (epoch !== undefined && epoch > (consumer.epoch ?? -1)) consumer.epoch = epoch;
  subscription.redeliver(consumer, positions);
}
