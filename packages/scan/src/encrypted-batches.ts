import { type Message, PulsekitError } from "@pulsekit/contracts";

/**
 * Whether a message is in the same encrypted batch as a message with another key. `keyBefore` is the key of the
 * previous message.
 */
export function isHiddenFromCompaction(message: Message, keyBefore: string | undefined): boolean {
  return message.id.batchIndex > 0 && message.key !== keyBefore && Reflect.get(message, "encryption") !== undefined;
}

/** The warning for a read that has found an encrypted batch with several keys. */
export function encryptedBatchesWarning(topic: string): PulsekitError {
  return new PulsekitError(
    "ENCRYPTED_BATCHES",
    `${topic} has encrypted batches that hold several keys. Compaction takes such a batch for one message with its first key, so if it has run, keys may be missing. Give the producers batching: { byKey: true }, and send the rows again.`,
  );
}
