import type { Command } from "@pulsekit/proto";
import { refuseIfReadOnly } from "../storage/journal.ts";
import { topicName } from "../topics/catalog.ts";
import type { Session } from "./session.ts";

/** After the store has failed, refuses any command whose effect would have to be saved. `Topic` refuses the sends. */
export function checkWritable(session: Session, command: Command): void {
  const { journal } = session.state;
  if (journal.failure && mustBeSaved(session, command)) refuseIfReadOnly(journal);
}

function mustBeSaved({ state, consumers }: Session, command: Command): boolean {
  switch (command.type) {
    case "ack":
    case "seek":
    case "unsubscribe":
      return consumers.get(command.consumerId)?.subscription.durable ?? false;
    case "subscribe": {
      const name = topicName(command.topic);
      const isDurable = name.persistent && (command.durable ?? true);
      return isDurable && !state.catalog.find(name)?.subscriptions.find(command.subscription);
    }
    case "registerSchema":
    case "newTxn":
    case "endTxn":
      return true;
    default:
      return false;
  }
}
