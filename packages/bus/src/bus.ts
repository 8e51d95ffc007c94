import type { Logger, Resource } from "@pulsekit/contracts";
import { looseBoolean, warnOfUnknownOptions, warnOnce } from "@pulsekit/support";
import { BusChannels } from "./channels/bus-channels.ts";
import type { ChannelManager, DrainOptions, Subscription } from "./channels/channel-manager.ts";
import type { RequestPayload, ServiceDetails } from "./envelope/envelope.ts";
import { isDenied, withAdvice } from "./errors.ts";
import type { TopicStats } from "./monitor/activity.ts";
import { startMonitorAgent } from "./monitor/monitor-agent.ts";
import { SERVE_OPTIONS } from "./option-names.ts";
import type { Requester } from "./requester/requester.ts";
import type { RequestHandler, ServeOptions } from "./server/responder.ts";
import { startResponderServer } from "./server/responder-server.ts";
import { type BusOptions, resolveSettings } from "./settings.ts";
import { serviceHandler } from "./typed/implement.ts";
import type { ServiceContract, ServiceHandler } from "./typed/service.ts";
import { ServiceCaller, type TypedRequester } from "./typed/typed-requester.ts";

const AGENT_NEEDS =
  "The monitor agent reads _channels:heartbeat and writes to _channels:announce. `monitorAgent: false` turns it off";

/** One instance of a service on the bus. It keeps no global state and handles no process signals. */
export interface Bus extends Resource {
  readonly service: ServiceDetails & { readonly instanceId: string };
  readonly requester: Requester;
  readonly channels: ChannelManager;
  readonly logger: Logger;
  /** False once closing has begun, and while the transport knows that it cannot deliver. */
  readonly healthy: boolean;
  /**
   * Starts a responder server, and resolves once requests can reach it. `Request` and `Body` are not checked at run
   * time.
   */
  serve<Request = RequestPayload, Body = unknown>(
    namespace: string,
    handler: RequestHandler<Request, Body>,
    options?: ServeOptions,
  ): Promise<Subscription>;
  /** Statistics for each topic that this bus receives from. */
  stats(): Record<string, TopicStats>;
  /** Drains servers and subscriptions, fails open requests with `CLOSED`, and leaves the broker. */
  close(options?: DrainOptions): Promise<void>;
}

/** The bus that `createBus` returns. It can also implement and call services made with `defineService`. */
export interface TypedBus extends Bus {
  readonly requester: TypedRequester;
  /** Serves a typed service, and resolves once requests reach it. What the handler returns is the response. */
  implement<Service extends ServiceContract, Handler extends ServiceHandler<Service> = ServiceHandler<Service>>(
    service: Service,
    // `Handler` is a type parameter so that a returned literal, such as "net", keeps its literal type.
    handler: Handler,
    options?: ServeOptions,
  ): Promise<Subscription>;
}

/** Connects a service to the bus. */
export async function createBus(options: BusOptions): Promise<TypedBus> {
  const settings = resolveSettings(options);
  const { transport, signal, middleware = [] } = options;
  signal?.throwIfAborted();
  const connection = await transport.connect({ logger: settings.logger, signal });
  const channels = new BusChannels(connection, settings);
  const requester = new ServiceCaller(channels, settings, connection);
  let stopAgent: (() => void) | undefined;
  let draining = false;
  let closing: Promise<void> | undefined;

  const bus: TypedBus = {
    service: settings.service,
    requester,
    channels,
    logger: settings.logger,
    get healthy() {
      return !draining && connection.healthy;
    },
    serve(namespace, handler, serveOptions = {}) {
      warnOfUnknownOptions("serve", serveOptions, SERVE_OPTIONS, settings.warnings);
      return startResponderServer(channels, namespace, handler as RequestHandler<unknown>, {
        ...serveOptions,
        tap: looseBoolean("The option tap", serveOptions.tap, false, settings.warnings.logger),
        middleware: middleware.concat(serveOptions.middleware ?? []),
      });
    },
    async implement(service, handler, serveOptions = {}) {
      const serving = serviceHandler(service, handler, channels);
      return bus.serve(service.namespace, serving, serveOptions);
    },
    stats: () => channels.activity.stats(),
    async close(drainOptions) {
      warnOfUnknownOptions("close", drainOptions, { signal: true }, settings.warnings);
      draining = true;
      stopAgent?.();
      await channels.drain(drainOptions);
      requester.close();
      await (closing ??= channels.close());
    },
    [Symbol.asyncDispose]: () => bus.close(),
  };

  try {
    if (settings.monitorAgent) stopAgent = await startMonitorAgent(channels, { signal });
  } catch (error) {
    // A service can work unmonitored, unless it has asked for the agent.
    if (isDenied(error) && options.monitorAgent === undefined) {
      warnOnce(
        `Monitors will not see this service: ${withAdvice(error, AGENT_NEEDS).message}`,
        settings.warnings.logger,
      );
      return bus;
    }
    await bus.close();
    throw isDenied(error) ? withAdvice(error, AGENT_NEEDS) : error;
  }
  return bus;
}
