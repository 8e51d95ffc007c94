import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { causedError } from "../../errors.ts";
import type { ConsumerError } from "../../events.ts";
import type { InboundMessage } from "../../receiving/received-message.ts";

/**
 * Thrown by a handler when no further attempt could succeed. The message is dead-lettered at once, with this error's
 * text as the reason, or nacked if the consumer has no `deadLetter`.
 */
export class FatalMessageError extends PulsekitError<"FATAL_MESSAGE"> {
  constructor(message: string, options: { readonly cause?: unknown } = {}) {
    super("FATAL_MESSAGE", message, { cause: options.cause });
  }
}

/** It goes by the code, as the handler may have another copy of this package. */
export function isFatal(error: unknown): boolean {
  return isPulsekitError(error, "FATAL_MESSAGE");
}

/** How a call of a handler has failed. */
export interface Failure {
  readonly cause: unknown;
  readonly timedOut?: boolean;
}

export function handlerFailed(messages: readonly InboundMessage[], attempt: number, failure: Failure): ConsumerError {
  const { topic, key, id } = messages[0] as InboundMessage;
  const first = `message ${id.toString()} of ${topic}`;
  const isAlone = messages.length === 1;
  const subject = isAlone ? first : `a batch of ${messages.length} that starts with ${first}`;
  const what = `The handler ${failure.timedOut ? "was abandoned" : "threw"} on ${subject}`;
  const error = causedError("HANDLER_FAILED", what, failure.cause);
  return Object.assign(error, isAlone ? { topic, key, id, attempt } : { attempt });
}
