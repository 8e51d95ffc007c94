import { isPulsekitError, type ObservedTask, PulsekitError, type ServiceObserver } from "@pulsekit/contracts";
import { type StartedTask, startTask } from "./start-task.ts";

// `Symbol.for` is used because the gateway and the runner may each have their own copy of this package.
const OBSERVED = Symbol.for("pulsekit.observed");

/** What a bus from `observeBus` keeps under the key `OBSERVED`. */
interface Observed {
  readonly observers: readonly ServiceObserver[];
  replacing(old: ServiceObserver, replacement: ServiceObserver): object;
}

interface Envelope {
  readonly id: string;
  readonly correlationId: string;
  readonly tags: readonly string[];
  readonly meta: { readonly traceContext?: unknown };
}

interface Responder {
  readonly envelope: Envelope;
  readonly sentStatusCode?: number | undefined;
}

interface Response {
  readonly statusCode?: number | undefined;
}

interface Options {
  readonly tap?: boolean;
  readonly middleware?: readonly unknown[];
  readonly waitForResponses?: number;
  readonly traceContext?: unknown;
}

interface Definition {
  readonly namespace: string;
}

/** The part of the `Bus` of `@pulsekit/bus` that starts tasks. */
interface Bus {
  readonly requester: {
    request(namespace: string, payload: object, options?: object): Promise<Response>;
    requestMany(namespace: string, payload: object, options?: Options): AsyncIterableIterator<Response>;
    call(service: Definition, body: unknown, options?: object): Promise<unknown>;
  };
  readonly channels: {
    publish(topic: string, payload: object, options?: object): Promise<void>;
    subscribe(topic: string, handler: (envelope: Envelope, signal: unknown) => unknown, options?: Options): unknown;
  };
  serve(namespace: string, handler: unknown, options?: Options): unknown;
  implement(service: Definition, handler: unknown, options?: Options): unknown;
}

/** The observers of a bus that `observeBus` made. Any other bus has none. */
export function observersOf(bus: object): readonly ServiceObserver[] {
  return (Reflect.get(bus, OBSERVED) as Observed | undefined)?.observers ?? [];
}

/** A view of the bus in which `replacement` takes the place of the observer `old`. */
export function replaceObserver<Target extends object>(
  bus: Target,
  old: ServiceObserver,
  replacement: ServiceObserver,
): Target {
  return ((Reflect.get(bus, OBSERVED) as Observed | undefined)?.replacing(old, replacement) ?? bus) as Target;
}

/**
 * Wraps a bus so that `observers` are called for its requests, broadcasts and handlers. Namespaces for which `skips`
 * returns true are not observed.
 */
export function observeBus<Target extends object>(
  target: Target,
  observers: readonly ServiceObserver[],
  skips: (namespace: string, isTap: boolean) => boolean = () => false,
): Target {
  const bus = target as unknown as Bus;
  const { requester, channels } = bus;
  // A namespace that is not a string is passed on unobserved, because the bus reports it with a better error.
  const isSkipped = (namespace: unknown, options?: Options): boolean =>
    typeof namespace !== "string" || skips(namespace, Boolean(options?.tap));

  function send<Result>(
    kind: "request" | "publish",
    namespace: string,
    options: object | undefined,
    call: (options: object | undefined) => Promise<Result>,
    statusOf: (result: Result) => number | undefined,
  ): Promise<Result> {
    if (isSkipped(namespace)) return call(options);
    const task = startTask(observers, { kind, namespace });
    return finish(task, () => call(withTraceContext(options, task)), statusOf, remoteStatusOf);
  }

  function startProcessing(namespace: string, { id, correlationId, tags, meta }: Envelope): StartedTask {
    const { traceContext } = meta;
    return startTask(observers, { kind: "process", namespace, messageId: id, correlationId, tags, traceContext });
  }

  function withMiddleware(namespace: string, options: Options | undefined): Options | undefined {
    if (isSkipped(namespace, options)) return options;
    const observe = (_request: unknown, responder: Responder, next: () => Promise<void>): unknown =>
      finish(
        startProcessing(namespace, responder.envelope),
        () => next(),
        () => responder.sentStatusCode,
        () => 500,
      );
    return { ...options, middleware: [observe, ...(options?.middleware ?? [])] };
  }

  const overrides: Bus & { [OBSERVED]: Observed } = {
    [OBSERVED]: {
      observers: [...observersOf(target), ...observers],
      replacing: (old, replacement) =>
        observeBus(
          replaceObserver(target, old, replacement),
          observers.map((each) => (each === old ? replacement : each)),
          skips,
        ),
    },
    requester: overriding(requester, {
      request: (namespace, payload, options) =>
        send("request", namespace, options, (given) => requester.request(namespace, payload, given), statusOfResponse),
      call: (service, body, options) =>
        send(
          "request",
          service?.namespace,
          options,
          (given) => requester.call(service, body, given),
          () => 200,
        ),
      requestMany(namespace, payload, options) {
        if (isSkipped(namespace)) return requester.requestMany(namespace, payload, options);
        const task = startTask(observers, { kind: "request", namespace });
        const given = withTraceContext(options, task);
        const responses = task.run(() => requester.requestMany(namespace, payload, given));
        return endingWith(task, responses, (options?.waitForResponses ?? 0) > 0 ? namespace : undefined);
      },
    }),
    channels: overriding(channels, {
      publish: (topic, payload, options) =>
        send("publish", topic, options, (given) => channels.publish(topic, payload, given), noStatus),
      subscribe(topic, handler, options) {
        if (typeof handler !== "function" || isSkipped(topic, options))
          return channels.subscribe(topic, handler, options);
        const observed: typeof handler = (envelope, signal) =>
          finish(startProcessing(topic, envelope), () => handler(envelope, signal), noStatus, noStatus);
        return channels.subscribe(topic, observed, options);
      },
    }),
    serve: (namespace, handler, options) => bus.serve(namespace, handler, withMiddleware(namespace, options)),
    implement: (service, handler, options) =>
      bus.implement(service, handler, withMiddleware(service?.namespace, options)),
  };
  return overriding(bus, overrides) as unknown as Target;
}

/** The caller's own trace context takes precedence, but an explicit `undefined` must not break the trace. */
function withTraceContext(options: { traceContext?: unknown } | undefined, task: StartedTask): object {
  return { ...options, traceContext: options?.traceContext ?? task.traceContext };
}

const noStatus = (): undefined => undefined;
const statusOfResponse = (response: Response): number => response.statusCode ?? 200;

function remoteStatusOf(error: unknown): number | undefined {
  return isPulsekitError(error) && "statusCode" in error ? Number(error.statusCode) : undefined;
}

/** Runs `work` as the task, and ends the task with it. */
async function finish<Result>(
  task: StartedTask,
  work: () => Result | Promise<Result>,
  statusOfResult: (result: Result) => number | undefined,
  statusOfError: (error: unknown) => number | undefined,
): Promise<Result> {
  try {
    const result = await task.run(work);
    task.end({ statusCode: statusOfResult(result) });
    return result;
  } catch (error) {
    task.end({ statusCode: statusOfError(error), failure: { error } });
    throw error;
  }
}

/**
 * Ends the task when the iteration ends, in whichever way. `awaited` is the namespace if a response was required, and
 * the task then fails if none came.
 */
function endingWith(
  task: ObservedTask,
  responses: AsyncIterableIterator<Response>,
  awaited: string | undefined,
): AsyncIterableIterator<Response> {
  let statusCode: number | undefined;
  return {
    async next() {
      try {
        const result = await responses.next();
        if (!result.done) statusCode = statusOfResponse(result.value);
        else if (statusCode !== undefined || awaited === undefined) task.end({ statusCode });
        else task.end({ failure: { error: new PulsekitError("REQUEST_TIMEOUT", `No response from ${awaited}`) } });
        return result;
      } catch (error) {
        task.end({ failure: { error } });
        throw error;
      }
    },
    async return(value?: unknown) {
      task.end({ statusCode });
      return (await responses.return?.(value)) ?? { done: true, value };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/**
 * A proxy of `target` with some members replaced. The other members are read from `target` on each use, and its methods
 * can still reach its private fields.
 */
function overriding<Target extends object>(target: Target, overrides: Partial<Target>): Target {
  return new Proxy(target, {
    get(_target, name) {
      if (Object.hasOwn(overrides, name)) return Reflect.get(overrides, name) as unknown;
      const member: unknown = Reflect.get(target, name);
      return typeof member === "function" ? (member.bind(target) as unknown) : member;
    },
  });
}
