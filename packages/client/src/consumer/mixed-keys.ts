import type { Logger } from "@pulsekit/contracts";
import { logWarning } from "@pulsekit/support";
import type { InboundMessage } from "../receiving/received-message.ts";
import { orderKeyOf } from "./run/key-lines.ts";

/**
 * The broker sends a whole batch to one consumer. So on a key-shared subscription, a batch with several keys takes some
 * of them to the wrong consumer. Returns a function that checks each entry's messages, and warns about the first such
 * batch.
 */
export function watchForMixedKeys(
  subscription: string,
  logger: Logger | undefined,
): (messages: readonly InboundMessage[]) => void {
  let hasWarned = false;
  return (messages) => {
    const [first] = messages;
    if (hasWarned || !first || messages.length === 1) return;
    const key = orderKeyOf(first);
    if (messages.every((message) => orderKeyOf(message) === key)) return;
    hasWarned = true;
    logWarning(
      "MIXED_KEY_BATCH",
      `The key-shared subscription ${subscription} of ${first.topic} got a batch with several keys from the producer ${JSON.stringify(first.producerName)}. ` +
        "The broker gives a batch to one consumer, so several consumers can handle one key at once, and out of order. " +
        "Give the producer `batching: { byKey: true }`, or in Java `BatcherBuilder.KEY_BASED`",
      logger,
    );
  };
}
