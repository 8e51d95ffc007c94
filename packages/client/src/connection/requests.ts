import type { Command, Int64, ServerError } from "@pulsekit/proto";
import { afterTimeout, type Cancel, type Clock, noop, onAbort } from "@pulsekit/support";
import { clientError, serverError } from "../errors.ts";

/** The reply that each request expects. */
interface ReplyTypes {
  ack: "ackResponse";
  addPartitionsToTxn: "addPartitionsToTxnResponse";
  addSubscriptionsToTxn: "addSubscriptionsToTxnResponse";
  closeConsumer: "success";
  closeProducer: "success";
  consumerStats: "consumerStatsResponse";
  coordinatorConnect: "coordinatorConnectResponse";
  endTxn: "endTxnResponse";
  getSchema: "getSchemaResponse";
  lastPosition: "lastPositionResponse";
  listTopics: "listTopicsResponse";
  lookup: "lookupResponse";
  newTxn: "newTxnResponse";
  partitions: "partitionsResponse";
  producer: "producerSuccess";
  registerConsumer: "registerConsumerResponse";
  seek: "success";
  subscribe: "success";
  unregisterConsumer: "success";
  unsubscribe: "success";
}

export type RequestType = keyof ReplyTypes;
export type Request<Type extends RequestType> = { type: Type } & {
  [Each in Type]: Omit<Command<Each>, "requestId">;
}[Type];
export type Reply<Type extends RequestType> = Command<ReplyTypes[Type]>;

interface Pending {
  readonly action: string;
  resolve(reply: Command): void;
  reject(reason: unknown): void;
  cancelTimeout: Cancel;
  forgetSignal: Cancel;
}

/** The requests on one connection that await their replies. */
export class Requests {
  readonly #pending = new Map<Int64, Pending>();
  readonly #clock: Clock;
  readonly #peer: string;
  #nextId = 0;
  #onNonePending: (() => void) | undefined;

  constructor(clock: Clock, peer: string) {
    this.#clock = clock;
    this.#peer = peer;
  }

  /** `action` completes "The broker refused to ...". */
  add(
    action: string,
    timeoutMs: number,
    signal: AbortSignal | undefined,
    send: (requestId: number) => void,
  ): Promise<Command> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = this.#nextId++;
      send(id);
      const timedOut = (): void => {
        const message = `The broker at ${this.#peer} did not answer within ${timeoutMs} ms when asked to ${action}`;
        this.#take(id)?.reject(clientError("TIMEOUT", message, { retriable: true }));
      };
      const pending: Pending = {
        action,
        resolve,
        reject,
        cancelTimeout: afterTimeout(this.#clock, timeoutMs, timedOut),
        forgetSignal: noop,
      };
      this.#pending.set(id, pending);
      pending.forgetSignal = onAbort(signal, (reason) => this.#take(id)?.reject(reason));
    });
  }

  /** A reply that nobody waits for any more is dropped. */
  settle(requestId: Int64, reply: Command): void {
    // A producer that waits for exclusive access gets a second reply later, and that wait has no timeout.
    if (reply.type === "producerSuccess" && reply.ready === false) return this.#pending.get(requestId)?.cancelTimeout();
    const pending = this.#take(requestId);
    if (!pending) return;
    const { error, message } = reply as { error?: ServerError; message?: string };
    // An error code that we do not know decodes as absent, and leaves only its text.
    if (reply.type === "error" || error !== undefined || message)
      pending.reject(serverError(pending.action, error, message));
    else pending.resolve(reply);
  }

  whenNonePending(listener: () => void): void {
    if (this.#pending.size === 0) listener();
    else this.#onNonePending = listener;
  }

  failAll(error: Error): void {
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
  }

  #take(id: Int64): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.cancelTimeout();
    pending?.forgetSignal();
    if (this.#pending.size === 0) this.#onNonePending?.();
    return pending;
  }
}
