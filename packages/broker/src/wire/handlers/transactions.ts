import type { Command } from "@pulsekit/proto";
import { checkCoordinator } from "../../transactions/coordinator.ts";
import type { Session } from "../session.ts";

export function coordinatorConnect({ link }: Session, { requestId, coordinator }: Command<"coordinatorConnect">): void {
  checkCoordinator(coordinator);
  link.send({ type: "coordinatorConnectResponse", requestId });
}

export function newTxn({ state, link }: Session, { requestId, coordinator, timeoutMs = 0 }: Command<"newTxn">): void {
  checkCoordinator(coordinator);
  link.send({ type: "newTxnResponse", requestId, ...state.coordinator.begin(Number(timeoutMs)) });
}

/** A transaction learns of its topics and subscriptions from the sends and acks themselves. */
export function addToTxn(
  { state, link }: Session,
  command: Command<"addPartitionsToTxn" | "addSubscriptionsToTxn">,
): void {
  const { type, requestId, txnHigh, txnLow } = command;
  state.coordinator.find(command);
  link.send({ type: `${type}Response`, requestId, txnHigh, txnLow });
}

export function endTxn({ state, link }: Session, command: Command<"endTxn">): void {
  const { requestId, txnHigh, txnLow, action } = command;
  state.coordinator.end(command, action !== "Abort");
  link.send({ type: "endTxnResponse", requestId, txnHigh, txnLow });
}
