import { isPulsekitError, PulsekitError } from "@pulsekit/contracts";
import type { ResponsePayload } from "./envelope/envelope.ts";

/** No response came before the deadline. The request may still have been run. */
export class RequestTimeoutError extends PulsekitError<"REQUEST_TIMEOUT"> {
  readonly namespace: string;

  constructor(
    namespace: string,
    timeoutMs: number,
    progress: "queued" | "unsent" | "sent" | "acked" | "inherited" | "downstream",
    explanation?: string,
  ) {
    const advice = {
      queued:
        "It was never sent, because earlier requests had no reply yet. Make fewer at a time, or raise responseTimeoutMs",
      unsent: "The broker has not confirmed the request: check that it is reachable",
      sent: "Check that a service is running on this namespace, or raise responseTimeoutMs",
      acked: "A service acknowledged the request but did not answer in the time it asked for",
      inherited: "That was all the time left to the request being handled, whose caller sets the deadline",
      downstream: "The service answered 504: it ran out of time, or a service that it called did not answer",
    }[progress];
    super(
      "REQUEST_TIMEOUT",
      `No response from ${namespace} within ${timeoutMs} ms. ${advice}${explanation === undefined ? "" : `. ${explanation}`}`,
      { retriable: true },
    );
    this.namespace = namespace;
  }
}

/** The service answered with a status of 400 or above. */
export class RemoteError extends PulsekitError<"REMOTE_ERROR"> {
  readonly namespace: string;
  readonly statusCode: number;
  /** The whole response. */
  readonly payload: ResponsePayload;

  constructor(namespace: string, payload: ResponsePayload) {
    const statusCode = Number(payload.statusCode);
    const reason = typeof payload.statusMessage === "string" ? ` ${payload.statusMessage.slice(0, 200)}` : "";
    super("REMOTE_ERROR", `${namespace} answered ${statusCode}${reason}`, { retriable: statusCode === 503 });
    this.namespace = namespace;
    this.statusCode = statusCode;
    this.payload = payload;
  }
}

/**
 * Whether the broker's policies keep the bus from using a topic: either the topic was not created in advance, or the
 * role is not authorised to use it.
 */
export function isDenied(error: unknown): error is PulsekitError {
  return isPulsekitError(error, "TOPIC_NOT_FOUND") || isPulsekitError(error, "NOT_AUTHORIZED");
}

export function withAdvice(cause: PulsekitError, advice: string): PulsekitError {
  return new PulsekitError(cause.code, `${cause.message}. ${advice}`, { cause });
}

export function busClosed(): PulsekitError {
  return new PulsekitError("CLOSED", "The bus is closed. Create another with createBus");
}
