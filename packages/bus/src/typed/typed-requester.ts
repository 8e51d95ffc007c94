import { isPromise, isPulsekitError } from "@pulsekit/contracts";
import { abortable, type OptionNames, warnOfUnknownOptions } from "@pulsekit/support";
import type { BusChannels } from "../channels/bus-channels.ts";
import type { ResponsePayload } from "../envelope/envelope.ts";
import { RemoteError, RequestTimeoutError } from "../errors.ts";
import { REQUEST_OPTIONS } from "../option-names.ts";
import { integerOption, MAX_INT32 } from "../options.ts";
import { BusRequester } from "../requester/bus-requester.ts";
import type { Requester, RequestOptions } from "../requester/requester.ts";
import type { Deadline } from "./deadline.ts";
import { invalidBody, readError } from "./declared-errors.ts";
import { checkService } from "./define-service.ts";
import { readBody } from "./read-body.ts";
import type { RequestInput, ResponseOf, ServiceContract } from "./service.ts";
import { writeBody } from "./write-body.ts";

/** The requester of a bus from `createBus`, which also calls the services of `defineService`. */
export interface TypedRequester extends Requester {
  /**
   * Validates the body, sends it, and resolves with the validated response. It can reject with any error of `request`.
   * It also rejects with a `ServiceError` for a declared error, and with `INVALID_REQUEST` or `INVALID_RESPONSE` for a
   * body that does not fit its schema.
   */
  call<Service extends ServiceContract>(
    service: Service,
    body: RequestInput<Service>,
    options?: CallOptions,
  ): Promise<ResponseOf<Service>>;
}

/** How one call is sent and awaited. There is no `ttlMs`, because the message's ttl carries the call's deadline. */
export interface CallOptions extends Omit<RequestOptions, "ttlMs"> {
  /**
   * How long to wait for the response. The service can extend the wait. Default: the time left until an inherited
   * deadline, or else the bus's `responseTimeoutMs`, which is 5,000 by default.
   */
  readonly responseTimeoutMs?: number | undefined;
  /**
   * Whether a call that is made while a typed request is being handled ends at that request's deadline. Default true.
   */
  readonly inheritDeadline?: boolean | undefined;
}

const { ttlMs: _, ...SHARED_OPTIONS } = REQUEST_OPTIONS;
const CALL_OPTIONS: OptionNames<CallOptions> = { ...SHARED_OPTIONS, inheritDeadline: true };

export class ServiceCaller extends BusRequester implements TypedRequester {
  readonly #channels: BusChannels;

  constructor(...parts: ConstructorParameters<typeof BusRequester>) {
    super(...parts);
    [this.#channels] = parts;
  }

  async call<Service extends ServiceContract>(
    service: Service,
    body: RequestInput<Service>,
    options: CallOptions = {},
  ): Promise<ResponseOf<Service>> {
    checkService("call", service);
    warnOfUnknownOptions("call", options, CALL_OPTIONS, this.#channels.warnings);
    const { namespace } = service;
    const handling = options.inheritDeadline === false ? undefined : this.#channels.tags.deadline;
    const deadline = handling?.finished ? undefined : handling;

    let request = writeBody(service.request, body);
    if (isPromise(request)) request = await abortable(request, options.signal);
    if (request.issues) throw invalidBody("INVALID_REQUEST", `The request for ${namespace}`, request);
    const startedAt = performance.now();
    let payload: ResponsePayload;
    try {
      payload = await this.#send(namespace, { body: request.json }, options, deadline);
    } catch (error) {
      throw error instanceof RemoteError ? await readError(service, error, performance.now() - startedAt) : error;
    }
    let response = readBody(service.response, payload.body);
    if (isPromise(response)) response = await abortable(response, options.signal);
    if (response.issues) throw invalidBody("INVALID_RESPONSE", `The response from ${namespace}`, response);
    return response.value;
  }

  #send(
    namespace: string,
    payload: object,
    given: CallOptions,
    deadline: Deadline | undefined,
  ): Promise<ResponsePayload> {
    const { tags, routingKey, via, traceContext, signal, correlationId, onReply, responseTimeoutMs } = given;
    const options = { tags, routingKey, via, traceContext, signal, correlationId, onReply, responseTimeoutMs };
    const leftMs = Math.floor(deadline?.remainingMs ?? Number.POSITIVE_INFINITY);
    if (deadline === undefined || !Number.isFinite(leftMs)) return this.request(namespace, payload, options);
    if (leftMs < 1) throw new RequestTimeoutError(namespace, 0, "inherited");

    const ownMs = integerOption("responseTimeoutMs", responseTimeoutMs ?? MAX_INT32, 1);
    options.responseTimeoutMs = Math.min(ownMs, leftMs);
    return new Promise((resolve, reject) => {
      const overdue = (): void => reject(new RequestTimeoutError(namespace, leftMs, "inherited"));
      options.onReply = (envelope) => {
        onReply?.(envelope);
        // The service that we call can ask for more time than our own caller allows us.
        if (envelope.payload === null && (envelope.ack?.timeoutMs ?? 0) > leftMs)
          abortable(sent, deadline.signal).catch((reason: unknown) => {
            if (isPulsekitError(reason, "DEADLINE_EXCEEDED")) overdue();
          });
      };
      const sent = this.request(namespace, payload, options);
      sent.then(resolve, (error: unknown) => {
        if (error instanceof RequestTimeoutError && leftMs <= ownMs)
          error.message += ". This call inherited its deadline, so only the first caller can raise it";
        reject(error);
      });
    });
  }
}
