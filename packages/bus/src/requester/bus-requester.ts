import { abortable, onAbort, type WaitOptions } from "@pulsekit/contracts";
import { logWarning, warnOfUnknownOptions } from "@pulsekit/support";
import { address, type BusChannels } from "../channels/bus-channels.ts";
import type { Envelope, ResponsePayload } from "../envelope/envelope.ts";
import { checkNamespace, replyTopic } from "../envelope/topic.ts";
import { busClosed, isDenied, withAdvice } from "../errors.ts";
import { REQUEST_MANY_OPTIONS, REQUEST_OPTIONS } from "../option-names.ts";
import { integerOption, invalidOption } from "../options.ts";
import type { BusSettings } from "../settings.ts";
import type { TransportConnection } from "../transports/transport.ts";
import { FirstResponse } from "./first-response.ts";
import { type Destination, OpenRequest, type ResponseSink } from "./open-request.ts";
import { RequestTable } from "./request-table.ts";
import { RequestWindow } from "./request-window.ts";
import type { Requester, RequestManyOptions, RequestOptions } from "./requester.ts";
import { ResponseStream } from "./response-stream.ts";
import { SilenceWatch } from "./silence-watch.ts";

/** The one subscription that takes all replies from a namespace. */
interface Inbox extends Destination {
  readonly topic: string;
  readonly opening: Promise<unknown>;
  open: boolean;
}

type Connection = Pick<TransportConnection, "requestLimits" | "explainSilence">;

export class BusRequester implements Requester {
  readonly #channels: BusChannels;
  readonly #settings: BusSettings;
  readonly #connection: Connection;
  readonly #lifetime = new AbortController();
  readonly #inboxes = new Map<string, Inbox>();
  readonly #requests = new RequestTable<OpenRequest>();
  readonly #warnedOf = new Set<string>();
  #closed = false;

  constructor(channels: BusChannels, settings: BusSettings, connection: Connection) {
    this.#connection = connection;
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
    const stream = new ResponseStream<Body>(namespace, (explanation) => this.#warnOfSilence(namespace, explanation));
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
    this.#lifetime.abort(busClosed());
    for (const { silence } of this.#inboxes.values()) silence?.close();
    for (const request of this.#requests.all()) request.fail(busClosed());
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
    if (typeof correlationId !== "string" || this.#requests.get(correlationId) !== undefined)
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
    this.#requests.add(correlationId, request);
    const fail = (error: unknown): void => request.fail(error);
    forgetSignal = onAbort(signal, fail);

    const publish = (): void => {
      // An abort or a close ends requests one by one. Each makes room in the window for a queued request, which is
      // about to be ended too and must not be sent.
      if (!request.open || this.#closed || signal?.aborted) return;
      this.#channels.publishers.publish(topics.to, envelope, topics.routingKey).then(() => {
        request.markSent();
        if (inbox === undefined) request.end();
      }, fail);
    };
    if (inbox === undefined) publish();
    else if (inbox.open) request.sendTo(inbox, envelope.length, publish);
    else inbox.opening.then(() => request.sendTo(inbox, envelope.length, publish), fail);
    return request;
  }

  #inbox(namespace: string): Inbox {
    const known = this.#inboxes.get(namespace);
    if (known !== undefined) return known;
    const topic = this.#replyTopic(namespace);
    const { requestLimits } = this.#connection;
    const window = requestLimits && new RequestWindow(namespace, requestLimits);
    const silence = this.#connection.explainSilence && new SilenceWatch(() => this.#explainSilence(namespace));
    const opening = this.#channels
      .receiveReplies(topic, (envelope) => {
        silence?.replied();
        this.#requests.get(envelope.correlationId)?.receive(envelope as Envelope<ResponsePayload>);
      })
      .catch((error: unknown) => {
        if (!isDenied(error) || this.#settings.replyGroup !== undefined) throw error;
        const shared = replyTopic(namespace, "<reply group>");
        throw withAdvice(
          error,
          `That reply topic is named after this instance. With the option \`replyGroup\`, all instances share ${shared}, which can be made ahead`,
        );
      });
    const inbox: Inbox = { topic, opening, window, silence, open: false };
    opening.then(
      () => (inbox.open = true),
      () => this.#inboxes.delete(namespace),
    );
    this.#inboxes.set(namespace, inbox);
    return inbox;
  }

  async #explainSilence(namespace: string): Promise<string | undefined> {
    return this.#connection.explainSilence?.(namespace, { signal: this.#lifetime.signal });
  }

  #warnOfSilence(namespace: string, explanation: string): void {
    if (this.#warnedOf.has(namespace)) return;
    this.#warnedOf.add(namespace);
    logWarning("REQUEST_TIMEOUT", `No response from ${namespace}. ${explanation}`, this.#settings.warnings.logger);
  }

  #replyTopic(namespace: string): string {
    checkNamespace(namespace);
    const topic = replyTopic(namespace, this.#settings.replyGroup ?? this.#settings.service.instanceId);
    checkNamespace(topic);
    return topic;
  }
}
