import type { PulsekitError, TopicName } from "@pulsekit/contracts";
import { causedError, clientError, type ErrorCode, hasCode } from "../errors.ts";

const MAYBE_STORED = "The message may still have been stored";

/** `obstacle` says why the message cannot go in chunks. */
export function overSizePolicy(topic: TopicName, bytes: number, obstacle: string): PulsekitError {
  return clientError(
    "MESSAGE_TOO_LARGE",
    `A message of ${bytes} bytes, with its metadata, is over the maxMessageSize policy of ${topic.fullName}. ${obstacle}. Otherwise, raise the policy`,
  );
}

/**
 * The error is retriable: the producer has learnt a smaller size from the refusal, so the same send can now succeed.
 */
export function overtakenError(topic: TopicName, bytes: number): PulsekitError {
  return clientError(
    "MESSAGE_TOO_LARGE",
    `An entry of ${bytes} bytes is over the maxMessageSize policy of ${topic.fullName}, and smaller pieces would now come after a later message. Send it again if that order will do. To prevent this, give the producer the policy's value as \`maxMessageBytes\``,
    { retriable: true },
  );
}

export function perhapsStoredError(refusal: Error): PulsekitError {
  const what = "The message may have been stored before a reconnect, and its resend was refused";
  return causedError("SEND_UNCONFIRMED", what, refusal);
}

/** For a send that was written before the broker began to refuse the producer. */
export function refusedAfterWrite(refusal: PulsekitError): PulsekitError {
  return clientError(refusal.code as ErrorCode, `${refusal.message}. ${MAYBE_STORED}`, { cause: refusal });
}

/** `state` is "connected", or why the last attempt to reconnect failed, if one has. */
export function sendTimeoutError(
  topic: TopicName,
  timeoutMs: number,
  state: "connected" | PulsekitError | undefined,
): PulsekitError {
  const waited = `${topic.fullName} did not confirm a send within ${timeoutMs} ms`;
  if (state === "connected")
    return clientError(
      "SEND_TIMEOUT",
      `${waited}. ${MAYBE_STORED}. The broker may be slow, or holding back this connection for a publish rate limit (publishRate) on any of its topics. Send less at once with \`maxPendingMessages\`, raise that limit or \`sendTimeoutMs\`, or keep topics apart with \`connectionsPerBroker\``,
      { retriable: true },
    );
  const away = !state || hasCode(state, "CONNECTION_FAILED", "CONNECTION_LOST", "TIMEOUT");
  const message = `${waited}, and its broker ${away ? "cannot be reached" : "does not take the producer"}. ${MAYBE_STORED}`;
  return becauseOf(clientError("SEND_TIMEOUT", message, { retriable: true }), state);
}

export function noRoomError(topic: TopicName, timeoutMs: number, obstacle: PulsekitError | undefined): PulsekitError {
  const waited = `A message for ${topic.fullName} found no room in the send queue within ${timeoutMs} ms, and was not sent`;
  const guess = obstacle
    ? ""
    : ". Earlier sends are confirmed too slowly, perhaps for a publish rate limit (publishRate)";
  return becauseOf(clientError("SEND_TIMEOUT", waited + guess, { retriable: true }), obstacle);
}

export function noSegmentError(
  topic: TopicName,
  timeoutMs: number,
  obstacle: PulsekitError | undefined,
): PulsekitError {
  const waited = `${topic.fullName} is changing its segments, and none has taken the message within ${timeoutMs} ms. ${MAYBE_STORED}`;
  return becauseOf(clientError("SEND_TIMEOUT", waited, { retriable: true }), obstacle);
}

/** Extends an error that only reports a wait or a full queue with the reason why the producer cannot reconnect. */
export function becauseOf(error: PulsekitError, obstacle: PulsekitError | undefined): PulsekitError {
  if (!obstacle) return error;
  const options = { cause: obstacle, retriable: error.retriable };
  return clientError(error.code as ErrorCode, `${error.message}. ${obstacle.message}`, options);
}
