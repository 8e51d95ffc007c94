// Helpers for the client's messages and those of a compacted read. Every member of `Message` is an own, enumerable
// property, so that a spread copies it. The exception is `sequenceId`: a bigint would make `JSON.stringify` throw.
import type { Message, PulsekitError } from "@pulsekit/contracts";

/**
 * Makes reading `value` throw `error`. `value` stops being enumerable, so printing or spreading the message does not
 * throw.
 */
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
