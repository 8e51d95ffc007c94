import { describeError, isPromise, isPulsekitError } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import type { BusChannels } from "../channels/bus-channels.ts";
import type { Envelope, RequestPayload, ResponsePayload } from "../envelope/envelope.ts";
import { integerOption, invalidOption, MAX_INT32 } from "../options.ts";
import type { RequestResponder } from "../server/request-responder.ts";
import type { RequestHandler } from "../server/responder.ts";
import { Deadline } from "./deadline.ts";
import { invalidBody, writeError } from "./declared-errors.ts";
import { checkService } from "./define-service.ts";
import { QueueTime } from "./queue-time.ts";
import { readBody } from "./read-body.ts";
import type { ServiceContext, ServiceContract, ServiceHandler } from "./service.ts";
import { writeBody } from "./write-body.ts";

const TIMED_OUT = { statusCode: 504, statusMessage: "Gateway Timeout", body: null };

/** Wraps a typed handler as a plain `RequestHandler`. If that throws, the responder server logs it and answers 500. */
export function serviceHandler<Service extends ServiceContract>(
  service: Service,
  handler: ServiceHandler<Service>,
  channels: BusChannels,
): RequestHandler {
  checkService("implement", service);
  if (typeof handler !== "function") throw invalidOption("handler", "a function");
  const { namespace } = service;
  const queueTime = new QueueTime();

  async function answer(body: unknown, responder: RequestResponder, deadline: Deadline): Promise<ResponsePayload> {
    try {
      // Each await costs a promise, which is slow under an AsyncLocalStorage, and most validators need none.
      let request = readBody(service.request, body);
      if (isPromise(request)) request = await request;
      if (request.issues)
        return { statusCode: 422, statusMessage: "Unprocessable Content", body: { issues: request.issues } };
      let response = writeBody(service.response, await handler(request.value, new Context(responder, deadline)));
      if (isPromise(response)) response = await response;
      if (response.issues) throw invalidBody("INVALID_RESPONSE", `The response of ${namespace}`, response);
      return { statusCode: 200, body: response.json };
    } catch (error) {
      // An interrupted request is left for another instance.
      if (responder.signal.aborted) throw error;
      const declared = await writeError(service, error);
      if (declared !== undefined) return declared;
      if (!isPulsekitError(error, "REQUEST_TIMEOUT") && !isAbortedByDeadline(error)) throw error;
      const fields = { topic: namespace, correlationId: responder.envelope.correlationId, err: error };
      channels.logger.warn(fields, `A handler of ${namespace} ran out of time: ${describeError(error)}`);
      return TIMED_OUT;
    } finally {
      deadline.finish();
    }
  }

  return async (request, given) => {
    // Middleware can replace the request, but not the responder.
    const responder = given as RequestResponder;
    const { meta, topics } = responder.envelope;
    // If a message wants no reply, its ttl is not a deadline. It only says when the message is too old to handle.
    const timeoutMs = (topics.response !== undefined && meta.ttl) || Number.POSITIVE_INFINITY;
    const deadline = new Deadline(namespace, responder, timeoutMs, queueTime.of(meta, Date.now()));
    const response = await channels.tags.runWithin(deadline, () => answer(request?.body, responder, deadline));
    await responder.send(response);
  };
}

/** Node's own functions wrap a signal's reason in an AbortError. */
function isAbortedByDeadline(error: unknown): boolean {
  const cause = typeof error === "object" && error !== null && "cause" in error ? error.cause : undefined;
  return isPulsekitError(error, "DEADLINE_EXCEEDED") || isPulsekitError(cause, "DEADLINE_EXCEEDED");
}

/** The members are getters, so that a handler pays only for the ones that it uses and can still destructure them. */
class Context implements ServiceContext {
  readonly #responder: RequestResponder;
  readonly #deadline: Deadline;
  #promised = false;

  constructor(responder: RequestResponder, deadline: Deadline) {
    this.#responder = responder;
    this.#deadline = deadline;
  }

  get envelope(): Envelope<RequestPayload> {
    return this.#responder.envelope as Envelope<RequestPayload>;
  }

  get signal(): AbortSignal {
    return this.#deadline.signal;
  }

  get remainingMs(): () => number {
    return () => this.#deadline.remainingMs;
  }

  get extendDeadline(): (timeoutMs: number) => Promise<void> {
    return (timeoutMs) => {
      const extended = this.#extend(integerOption("timeoutMs", timeoutMs, 0));
      // The responder reports an ack that could not be sent, so a handler need not await it.
      extended.catch(noop);
      return extended;
    };
  }

  async #extend(fromNowMs: number): Promise<void> {
    if (this.#deadline.finished) return;
    const responder = this.#responder;
    const wantedMs = Math.ceil(this.#deadline.elapsedMs + fromNowMs);
    const timeoutMs = Math.min(Math.max(wantedMs, responder.askedTimeoutMs ?? 0), MAX_INT32);
    const acks = [responder.sendAck({ timeoutMs })];
    // Each ack promises one more response, but only one will be sent. So every later promise is taken back.
    if (this.#promised) acks.push(responder.sendAck({ responsesRemaining: -1 }));
    this.#promised = true;
    await Promise.all(acks);
  }
}
