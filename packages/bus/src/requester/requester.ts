import type { WaitOptions } from "@pulsekit/contracts";
import type { PublishOptions } from "../channels/channel-manager.ts";
import type { Envelope, ResponsePayload } from "../envelope/envelope.ts";

/** Calls services. One requester serves any number of concurrent requests. */
export interface Requester {
  /**
   * Resolves with the first response. Rejects with a `RemoteError` for a status of 400 or above, with a
   * `RequestTimeoutError` at the deadline, and with the signal's reason on an abort.
   */
  request<Body = unknown>(namespace: string, payload: object, options?: RequestOptions): Promise<ResponsePayload<Body>>;
  /** Sends at once, and yields responses of any status. The deadline ends the iteration without an error. */
  requestMany<Body = unknown>(
    namespace: string,
    payload: object,
    options?: RequestManyOptions,
  ): AsyncIterableIterator<ResponsePayload<Body>>;
  /** Opens the topics of a namespace now, so that the first request does not pay for it. */
  prepare(namespace: string, options?: WaitOptions): Promise<void>;
}

/** How one request is sent and awaited. Times count from the call. */
export interface RequestOptions extends PublishOptions {
  /** The deadline, which a responder's ack can extend. Default: the bus's, which is 5,000. */
  readonly responseTimeoutMs?: number | undefined;
  /** Must differ from that of every open request. Default: generated. */
  readonly correlationId?: string | undefined;
  /** Sees the whole envelope of every ack and response. If it throws, the request fails. */
  readonly onReply?: ((envelope: Envelope<ResponsePayload>) => void) | undefined;
}

/** When a request for several responses ends. */
export interface RequestManyOptions extends RequestOptions {
  /** Ends after this many responses, unless acks have promised more. Default -1: collects until the deadline. */
  readonly waitForResponses?: number | undefined;
  /** Stays open this long for acks, even when nothing is outstanding. It never extends the deadline. Default 0. */
  readonly ackTimeoutMs?: number | undefined;
}
