import { context } from "@opentelemetry/api";
import { PulsekitError } from "@pulsekit/contracts";
import { checkOptions, type TracingOptions } from "./options.ts";
import { type Operation, Telemetry, within } from "./telemetry.ts";

/** What `traceBus` needs of a bus. The `Bus` of `@pulsekit/bus` is one. */
export interface TraceableBus {
  readonly requester: {
    request(namespace: string, payload: object, options?: object): Promise<unknown>;
    requestMany(namespace: string, payload: object, options?: object): AsyncIterableIterator<unknown>;
  };
  readonly channels: {
    publish(topic: string, payload: object, options?: object): Promise<void>;
    subscribe(topic: string, handler: (envelope: never, signal: never) => unknown, options?: object): Promise<unknown>;
  };
  serve(namespace: string, handler: (request: never, responder: never) => unknown, options?: object): Promise<unknown>;
}

interface Envelope {
  readonly id: string;
  readonly correlationId: string;
  readonly meta: { readonly traceContext?: unknown };
}

/**
 * The same bus, with spans and metrics around its requests, broadcasts and handlers. The trace context travels in the
 * envelope, so it works on every transport. Use the result in place of `bus`, also for a microservlet host.
 */
export function traceBus<Bus extends TraceableBus>(bus: Bus, options: TracingOptions = {}): Bus {
  if (typeof bus?.serve !== "function")
    throw new PulsekitError("INVALID_OPTION", "traceBus takes a bus, as in traceBus(await createBus(options))");
  // Not "pulsar": the transport may be another, and a traced client counts the same messages under that name.
  const telemetry = new Telemetry("msb", checkOptions("traceBus", options));

  function startSending(name: string, destination: string, given: object | undefined): [Operation, object] {
    const operation = telemetry.start({ type: "send", name, destination, labels: {}, parent: context.active() });
    return [operation, { traceContext: telemetry.inject(operation.context), ...given }];
  }

  function send<T>(
    name: string,
    topic: string,
    given: object | undefined,
    call: (options: object) => Promise<T>,
  ): Promise<T> {
    const [operation, traced] = startSending(name, topic, given);
    return within(operation, () => call(traced));
  }

  function handle<T>(destination: string, { id, correlationId, meta }: Envelope, work: () => T): Promise<T> {
    const details = { "messaging.message.id": id, "messaging.message.conversation_id": correlationId };
    return within(telemetry.startProcessing(meta.traceContext, { destination, labels: {}, details }), work);
  }

  const { requester, channels } = bus;
  return overriding<TraceableBus>(bus, {
    requester: overriding(requester, {
      request: (namespace, payload, given) =>
        send("request", namespace, given, (traced) => requester.request(namespace, payload, traced)),
      requestMany(namespace, payload, given) {
        const [operation, traced] = startSending("request", namespace, given);
        return endingWith(
          operation,
          context.with(operation.context, () => requester.requestMany(namespace, payload, traced)),
        );
      },
    }),
    channels: overriding(channels, {
      publish: (topic, payload, given) =>
        send("publish", topic, given, (traced) => channels.publish(topic, payload, traced)),
      subscribe(topic, handler, given) {
        const traced: typeof handler = (envelope, signal) => handle(topic, envelope, () => handler(envelope, signal));
        return channels.subscribe(topic, typeof handler === "function" ? traced : handler, given);
      },
    }),
    serve(namespace, handler, given: { readonly middleware?: readonly unknown[] } = {}) {
      const tracing = (_request: unknown, responder: { envelope: Envelope }, next: () => Promise<void>): unknown =>
        handle(namespace, responder.envelope, () => next());
      return bus.serve(namespace, handler, { ...given, middleware: [tracing, ...(given.middleware ?? [])] });
    },
  }) as Bus;
}

/** `target` with some members replaced. The others stay live, and keep their access to private fields. */
function overriding<Target extends object>(target: Target, overrides: Partial<Target>): Target {
  return new Proxy(target, {
    get(_target, name) {
      const member: unknown = Reflect.get(Object.hasOwn(overrides, name) ? overrides : target, name);
      return typeof member === "function" ? (member.bind(target) as unknown) : member;
    },
  });
}

/** Ends the operation when the iteration ends, in whichever way. */
function endingWith<T>(operation: Operation, responses: AsyncIterableIterator<T>): AsyncIterableIterator<T> {
  return {
    async next() {
      try {
        const result = await responses.next();
        if (result.done) operation.end();
        return result;
      } catch (error) {
        operation.fail(error);
        throw error;
      }
    },
    async return(value?: unknown) {
      operation.end();
      return (await responses.return?.(value)) ?? { done: true, value };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
