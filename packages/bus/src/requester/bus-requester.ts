import { abortable, onAbort, type WaitOptions } from "@pulsekit/contracts";
import { warnOfUnknownOptions } from "@pulsekit/support";
import { address, type BusChannels } from "../channels/bus-channels.ts";
import type { Envelope, ResponsePayload } from "../envelope/envelope.ts";
import { checkNamespace, replyTopic } from "../envelope/topic.ts";
import { busClosed, isDenied, withAdvice } from "../errors.ts";
import { REQUEST_MANY_OPTIONS, REQUEST_OPTIONS } from "../option-names.ts";
import { integerOption, invalidOption } from "../options.ts";
import type { BusSettings } from "../settings.ts";
import { FirstResponse } from "./first-response.ts";
import { OpenRequest, type ResponseSink } from "./open-request.ts";
import type { Requester, RequestManyOptions, RequestOptions } from "./requester.ts";
import { ResponseStream } from "./response-stream.ts";

/** The one subscription that takes all replies from a namespace. */
interface Inbox {
  readonly topic: string;
  readonly opening: Promise<unknown>;
  open: boolean;
}

export class BusRequester implements Requester {
  readonly #channels: BusChannels;
  readonly #settings: BusSettings;
  readonly #inboxes = new Map<string, Inbox>();
  readonly #requests = new Map<string, OpenRequest>();
  #closed = false;

  constructor(channels: BusChannels, settings: BusSettings) {
    this.#channels = channels;
    this.#settings = settings;
  }

  request<Body>(namespace: string, payload: object, options: RequestOptions = {}): Promise<ResponsePayload<Body>> {
    return new Promise((resolve, reject) => {
      warnOfUnknownOptions("request", options, REQUEST_OPTIONS, this.#settings.warnings);
      this.#start(namespace, payload, options, 1, 0, new FirstResponse(namespace, resolve, reject));
    });
  }

  requestMany<Body>(
    namespace: string,
    payload: object,
    options: RequestManyOptions = {},
  ): AsyncIterableIterator<ResponsePayload<Body>> {
    const stream = new ResponseStream<Body>(namespace);
    try {
      warnOfUnknownOptions("requestMany", options, REQUEST_MANY_OPTIONS, this.#settings.warnings);
      const waitForResponses = integerOption("waitForResponses", options.waitForResponses ?? -1, -1);
      const ackTimeoutMs = integerOption("ackTimeoutMs", options.ackTimeoutMs ?? 0, 0);
      const request = this.#start(namespace, payload, options, waitForResponses, ackTimeoutMs, stream);
      stream.onReturn = () => request.close();
    } catch (error) {
      stream.fail(error);
    }
    return stream;
  }

  async prepare(namespace: string, options: WaitOptions = {}): Promise<void> {
    warnOfUnknownOptions("prepare", options, { signal: true }, this.#settings.warnings);
    const { opening } = this.#inbox(namespace);
    await abortable(Promise.all([opening, this.#channels.publishers.prepare(namespace)]), options.signal);
  }

  close(): void {
    this.#closed = true;
    for (const request of this.#requests.values()) request.fail(busClosed());
  }

  #start(
    namespace: string,
    payload: object,
    options: RequestOptions,
    waitForResponses: number,
    ackTimeoutMs: number,
    sink: ResponseSink,
  ): OpenRequest {
    const { signal, onReply, correlationId = this.#channels.writer.nextId() } = options;
    if (this.#closed) throw busClosed();
    signal?.throwIfAborted();
    if (typeof correlationId !== "string" || this.#requests.has(correlationId))
      throw invalidOption("correlationId", "a string that no open request has");
    const responseTimeoutMs = integerOption(
      "responseTimeoutMs",
      options.responseTimeoutMs ?? this.#settings.responseTimeoutMs,
      1,
    );

    const inbox = waitForResponses !== 0 || ackTimeoutMs > 0 ? this.#inbox(namespace) : undefined;
    const topics = address(namespace, inbox?.topic ?? this.#replyTopic(namespace), options);
    // A broker may hold the request while its service is down. The ttl keeps it from running once nobody waits.
    const envelope = this.#channels.compose(correlationId, topics, payload, options, inbox ? responseTimeoutMs : 0);

    let forgetSignal: (() => void) | undefined;
    const request: OpenRequest = new OpenRequest(
      { waitForResponses, responseTimeoutMs, ackTimeoutMs },
      sink,
      onReply,
      () => {
        this.#requests.delete(correlationId);
        forgetSignal?.();
      },
    );
    this.#requests.set(correlationId, request);
    const fail = (error: unknown): void => request.fail(error);
    forgetSignal = onAbort(signal, fail);

    const publish = (): void => {
      if (!request.open) return;
      this.#channels.publishers.publish(topics.to, envelope, topics.routingKey).then(() => {
        request.markSent();
        if (inbox === undefined) request.end();
      }, fail);
    };
    if (inbox === undefined || inbox.open) publish();
    else inbox.opening.then(publish, fail);
    return request;
  }

  #inbox(namespace: string): Inbox {
    const known = this.#inboxes.get(namespace);
    if (known !== undefined) return known;
    const topic = this.#replyTopic(namespace);
    const opening = this.#channels
      .receiveReplies(topic, (envelope) =>
        this.#requests.get(envelope.correlationId)?.receive(envelope as Envelope<ResponsePayload>),
      )
      .catch((error: unknown) => {
        if (!isDenied(error) || this.#settings.replyGroup !== undefined) throw error;
        const shared = replyTopic(namespace, "<reply group>");
        throw withAdvice(
          error,
          `That reply topic is named after this instance. With the option \`replyGroup\`, all instances share ${shared}, which can be made ahead`,
        );
      });
    const inbox: Inbox = { topic, opening, open: false };
    opening.then(
      () => (inbox.open = true),
      () => this.#inboxes.delete(namespace),
    );
    this.#inboxes.set(namespace, inbox);
    return inbox;
  }

  #replyTopic(namespace: string): string {
    checkNamespace(namespace);
    const topic = replyTopic(namespace, this.#settings.replyGroup ?? this.#settings.service.instanceId);
    checkNamespace(topic);
    return topic;
  }
}
