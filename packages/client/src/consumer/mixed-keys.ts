import type { Logger } from "@pulsekit/contracts";
import { logWarning } from "@pulsekit/support";
import type { InboundMessage } from "../receiving/received-message.ts";
import { orderKeyOf } from "./run/key-lines.ts";

/**
 * The broker routes a batch whole, so on a key-shared subscription a batch of several keys takes them to the wrong
 * consumer. Gives a function that is shown each entry's messages, and warns of the first such batch.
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
