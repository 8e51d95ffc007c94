import { type Attributes, type Context, context, ROOT_CONTEXT, trace } from "@opentelemetry/api";
import type { Interceptor, InterceptorContext } from "@pulsekit/client";
import { type Message, type OutgoingMessage, parseTopicName } from "@pulsekit/contracts";
import { formatMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { isScalableName, onAbort } from "@pulsekit/support";
import { extract, linksTo } from "./carrier.ts";
import { checkOptions, propagatorOf, type TracingOptions } from "./options.ts";
import { type Operation, type Step, Telemetry, within } from "./telemetry.ts";

/**
 * Creates an interceptor that records spans and metrics for a client's messages, and puts the trace context in their
 * properties. Add it to the client's `interceptors` option.
 */
export function createTracingInterceptor(options: TracingOptions = {}): Interceptor {
  return new TracingInterceptor(new Telemetry("pulsar", checkOptions("createTracingInterceptor", options)));
}

/**
 * The sender's trace context, for `context.with` in a receive loop of your own. You do not need this with
 * `consumer.run`.
 */
export function traceContextOf(
  message: Pick<Message<unknown>, "properties">,
  options: Pick<TracingOptions, "propagator"> = {},
): Context {
  return extract(message.properties, propagatorOf("traceContextOf", options));
}

/** What is known of a message that the application holds. */
interface Delivery {
  readonly creation: Context;
  /** The context of the message's process or receive span, once there is one. */
  own?: Context;
  processed?: boolean;
}

const SERVER = /^([a-z+]+):\/\/(?:\[(.+?)\]|([^:,;/]+))(?::(\d+))?/i;
const DEFAULT_PORTS: Readonly<Record<string, number>> = { pulsar: 6650, "pulsar+ssl": 6651, http: 80, https: 443 };

class TracingInterceptor implements Interceptor {
  readonly #telemetry: Telemetry;
  readonly #deliveries = new WeakMap<MessageIdAdv, Delivery>();

  constructor(telemetry: Telemetry) {
    this.#telemetry = telemetry;
  }

  send(
    message: OutgoingMessage<unknown>,
    next: (message: OutgoingMessage<unknown>) => Promise<MessageId>,
    about: InterceptorContext,
  ): Promise<MessageId> {
    const links = linksTo(this.#telemetry.extract(message?.properties));
    const operation = this.#telemetry.start({
      type: "send",
      destination: about.topics[0],
      labels: labelsOf(about),
      parent: context.active(),
      links,
    });
    // By OpenTelemetry's conventions, a context that the application has put in the message stays unchanged.
    const fields = links.length === 0 && isWellFormed(message) ? this.#telemetry.inject(operation.context) : undefined;
    const traced = fields ? { ...message, properties: { ...message.properties, ...fields } } : message;
    // `next` is called outside the span, because the client's timers and sockets would keep the span's context.
    return next(traced).then(
      (id) => {
        if (!id.duplicate) operation.span.setAttribute("messaging.message.id", formatMessageId(id));
        operation.end(partitionOf(id));
        return id;
      },
      (error: unknown) => {
        operation.fail(error);
        throw error;
      },
    );
  }

  received(message: Message<unknown>, about: InterceptorContext): void {
    const delivery: Delivery = { creation: this.#telemetry.extract(message.properties) };
    this.#deliveries.set(message.id, delivery);
    // `run` calls `process` straight after this, and a message that is pushed has no receive span.
    queueMicrotask(() => {
      if (delivery.own) return;
      // The active context may be that of the socket, and not of the caller, so it is not used as the parent.
      const links = linksTo(delivery.creation);
      const operation = this.#telemetry.start({
        ...stepOf(message.id, about),
        type: "receive",
        parent: ROOT_CONTEXT,
        links,
      });
      delivery.own = operation.context;
      operation.end();
    });
  }

  process(message: Message<unknown>, next: () => Promise<void>, about: InterceptorContext): Promise<void> {
    const step = { ...stepOf(message.id, about), ...this.#countsOf([message]) };
    return this.#process([message], this.#telemetry.startProcessing(message.properties, step), next);
  }

  /** A span can have only one parent, so the span of a batch links to the sender of each message. */
  processBatch(
    messages: readonly Message<unknown>[],
    next: () => Promise<void>,
    about: InterceptorContext,
  ): Promise<void> {
    const operation = this.#telemetry.start({
      ...this.#countsOf(messages),
      type: "process",
      destination: onlyTopicOf(about),
      labels: labelsOf(about),
      details: { "messaging.batch.message_count": messages.length },
      parent: context.active(),
      links: messages.flatMap(({ properties }) => linksTo(this.#telemetry.extract(properties))),
    });
    return this.#process(messages, operation, next);
  }

  subscribed(
    { stats, closed }: Parameters<NonNullable<Interceptor["subscribed"]>>[0],
    about: InterceptorContext,
  ): void {
    onAbort(closed, this.#telemetry.watch({ destination: onlyTopicOf(about), labels: labelsOf(about) }, stats));
  }

  acked(id: MessageIdAdv, about: InterceptorContext): void {
    this.#settled("ack", id, about);
  }

  nacked(id: MessageIdAdv, about: InterceptorContext): void {
    this.#settled("nack", id, about);
  }

  #process(messages: readonly Message<unknown>[], operation: Operation, next: () => Promise<void>): Promise<void> {
    for (const { id } of messages) {
      const delivery = this.#deliveries.get(id);
      if (delivery) Object.assign(delivery, { own: operation.context, processed: true });
    }
    return within(operation, next);
  }

  /** A message that had to wait for its batch or for the rate limit has been counted by its receive span. */
  #countsOf(messages: readonly Message<unknown>[]): Pick<Step, "consumed" | "isRetry"> {
    const deliveries = messages.map(({ id }) => this.#deliveries.get(id));
    return {
      consumed: deliveries.filter((delivery) => !delivery?.own).length,
      isRetry: deliveries.some((delivery) => delivery?.processed),
    };
  }

  #settled(name: string, id: MessageIdAdv, about: InterceptorContext): void {
    const delivery = this.#deliveries.get(id);
    const active = context.active();
    const own = delivery?.own;
    // `run` settles after its handler, when the active span is that of the code that called `run`.
    const parent = own && (delivery.processed || !trace.getSpanContext(active)) ? own : active;
    const links = delivery && linksTo(delivery.creation);
    this.#telemetry.start({ ...stepOf(id, about), type: "settle", name, parent, links }).end();
  }
}

function stepOf(id: MessageIdAdv, about: InterceptorContext): Pick<Step, "destination" | "labels" | "details"> {
  return {
    destination: id.topic === undefined ? onlyTopicOf(about) : parseTopicName(id.topic).parent,
    labels: { ...labelsOf(about), ...partitionOf(id) },
    details: { "messaging.message.id": formatMessageId(id) },
  };
}

function onlyTopicOf({ topics }: InterceptorContext): string | undefined {
  return topics.length === 1 ? topics[0] : undefined;
}

/** Of several hosts in the service URL, the first stands for the cluster. */
function labelsOf({ url, subscription }: InterceptorContext): Attributes {
  const [, scheme = "", ipv6, host, port] = SERVER.exec(url.trim()) ?? [];
  return {
    "server.address": ipv6 ?? host,
    "server.port": port ? Number(port) : DEFAULT_PORTS[scheme.toLowerCase()],
    "messaging.destination.subscription.name": subscription,
  };
}

/**
 * A segment is not reported as a partition: each split and merge makes new ids, and each id would be a new series of
 * every metric.
 */
function partitionOf({ partition = -1, topic }: MessageIdAdv): Attributes {
  return partition < 0 || isScalableName(topic) ? {} : { "messaging.destination.partition.id": String(partition) };
}

/** A malformed message goes on unchanged, so that the client can refuse it. */
function isWellFormed(message: OutgoingMessage<unknown>): boolean {
  const properties = message?.properties ?? {};
  return message?.value !== undefined && typeof properties === "object" && !(Symbol.iterator in properties);
}
