// What the client's messages and those of a compacted read share. Every member of `Message` is an own, enumerable
// property, so that a spread keeps it, except `sequenceId`: as a bigint, it would make the copy's JSON throw.
import type { Message, PulsekitError } from "@pulsekit/contracts";

/** From now on, reading the value throws. It is not enumerable, so printing or spreading the message does not. */
export function makeUnreadable<Unreadable extends { value: unknown; error: PulsekitError | undefined }>(
  message: Unreadable,
  error: PulsekitError,
): Unreadable {
  message.error = error;
  return Object.defineProperty(message, "value", {
    enumerable: false,
    get() {
      throw error;
    },
  });
}

/** A message's JSON form, which has its payload once, as `value`. */
export function messageToJson(message: Message<unknown>): object {
  const { id, topic, key, error, properties, publishTime, eventTime, redeliveryCount } = message;
  return {
    id,
    topic,
    key,
    value: error ? undefined : message.value,
    properties,
    publishTime,
    eventTime,
    redeliveryCount,
  };
}
