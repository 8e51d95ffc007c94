import { type Message, PulsekitError } from "@pulsekit/contracts";

/** Whether a message shares an encrypted batch with another key, given the key of the message before it. */
export function isHiddenFromCompaction(message: Message, keyBefore: string | undefined): boolean {
  return message.id.batchIndex > 0 && message.key !== keyBefore && Reflect.get(message, "encryption") !== undefined;
}

/** What to tell the user when a read has met such a message. */
export function encryptedBatchesWarning(topic: string): PulsekitError {
  return new PulsekitError(
    "ENCRYPTED_BATCHES",
    `${topic} has encrypted batches that hold several keys. Compaction takes such a batch for one message with its first key, so if it has run, keys may be missing. Give the producers batching: { byKey: true }, and send the rows again.`,
  );
}
