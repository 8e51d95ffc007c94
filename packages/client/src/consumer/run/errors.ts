import { inspect } from "node:util";
import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import { clientError } from "../../errors.ts";
import type { ConsumerError } from "../../events.ts";
import type { InboundMessage } from "../../receiving/received-message.ts";

const MAX_CAUSES = 3;

/**
 * Thrown by a handler when no further attempt could succeed. The message is dead-lettered at once, with this error's
 * text as the reason, or nacked if the consumer has no `deadLetter`.
 */
export class FatalMessageError extends PulsekitError<"FATAL_MESSAGE"> {
  constructor(message: string, options: { readonly cause?: unknown } = {}) {
    super("FATAL_MESSAGE", message, { cause: options.cause });
  }
}

/** Compares the code rather than the class, because the handler may use another copy of this package. */
export function isFatal(error: unknown): boolean {
  return isPulsekitError(error, "FATAL_MESSAGE");
}

/** How a call of a handler has failed. */
export interface Failure {
  readonly cause: unknown;
  /** Why the run stopped waiting for the call, if it did. */
  readonly abandoned?: "timeout" | "close";
}

/** What a handler threw, in words. The causes are added, since a text such as "fetch failed" says little without them. */
export function reasonOf(thrown: unknown): string {
  try {
    let reason = wordsOf(thrown);
    // The text of a FatalMessageError was chosen by its thrower, so no causes are added.
    let cause = isFatal(thrown) ? undefined : causeOf(thrown);
    for (let depth = 0; cause !== undefined && depth < MAX_CAUSES; depth++, cause = causeOf(cause))
      if (!reason.includes(wordsOf(cause))) reason += `: ${wordsOf(cause)}`;
    return reason;
  } catch {
    return "The handler threw something that cannot be read";
  }
}

/** Nested objects are left out, as that is where a request keeps its credentials. */
function wordsOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  const { message, code, name, stack } = thrown as Partial<Record<string, unknown>>;
  if (typeof message === "string" && message !== "") return message;
  if (stack === undefined) return inspect(thrown, { depth: 0, breakLength: Infinity });
  return String(typeof code === "string" ? code : name);
}

function causeOf(thrown: unknown): unknown {
  const { cause, errors } = Object(thrown) as Partial<Record<string, unknown>>;
  // A list of objects, such as a validator's issues, would show only as "[ [Object] ]".
  if (Array.isArray(cause) && cause.some((item) => typeof item === "object")) return undefined;
  return cause ?? (Array.isArray(errors) ? errors[0] : undefined);
}

export function handlerFailed(messages: readonly InboundMessage[], attempt: number, failure: Failure): ConsumerError {
  const { topic, key, id } = messages[0] as InboundMessage;
  const first = `message ${id.toString()} of ${topic}`;
  const isAlone = messages.length === 1;
  const subject = isAlone ? first : `a batch of ${messages.length} that starts with ${first}`;
  const what = `The handler ${failure.abandoned ? "was abandoned" : "threw"} on ${subject}`;
  const error = clientError("HANDLER_FAILED", `${what}: ${reasonOf(failure.cause)}`, { cause: failure.cause });
  return Object.assign(error, isAlone ? { topic, key, id, attempt } : { attempt });
}
