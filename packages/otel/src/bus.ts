import { PulsekitError } from "@pulsekit/contracts";
import { observeBus, observersOf, replaceObserver } from "@pulsekit/support";
import { checkOptions, type TracingOptions } from "./options.ts";
import { TracingObserver, tracesTo } from "./tracing-observer.ts";

/** The methods that `traceBus` needs from a bus. The `Bus` of `@pulsekit/bus` has them. */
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

/**
 * Wraps a bus with spans and metrics around its requests, broadcasts and handlers. The trace context travels in the
 * envelope, so it works on every transport. Use the result in place of `bus`, also for a microservlet host. If `bus` is
 * already traced to the same provider, these options replace the earlier ones, and no span is recorded twice.
 */
export function traceBus<Bus extends TraceableBus>(bus: Bus, options: TracingOptions = {}): Bus {
  if (typeof bus?.serve !== "function")
    throw new PulsekitError("INVALID_OPTION", "traceBus takes a bus, as in traceBus(await createBus(options))");
  const checked = checkOptions("traceBus", options);
  const observer = new TracingObserver(checked);
  const earlier = observersOf(bus).find((each) => tracesTo(each, checked));
  return earlier ? replaceObserver(bus, earlier, observer) : observeBus(bus, [observer]);
}
