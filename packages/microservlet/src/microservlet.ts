import type {
  Bus,
  Requester,
  RequestPayload,
  Responder,
  ServeOptions,
  ServiceContract,
  ServiceHandler,
  TypedBus,
  TypedRequester,
} from "@pulsekit/bus";
import type { Logger } from "@pulsekit/contracts";
import type { StandardSchemaV1 } from "@standard-schema/spec";

/** The namespace of a microservlet that subscribes to nothing, such as one driven by a timer or an HTTP server. */
export const NONE = "NONE";

/** Settings, as plain data. */
export type Config = Readonly<Record<string, unknown>>;

/** A service whose lifecycle a host runs. Every member is optional, and every method may be async. */
export interface Microservlet<Request = RequestPayload, Body = unknown> {
  /** Any Standard Schema. `process` gets its output, and a request that fails it is answered with 422. */
  readonly requestSchema?: StandardSchemaV1<unknown, Request> | undefined;
  /** Checks the microservlet's own settings before `init`. Its output goes into `context.config`. */
  readonly configSchema?: StandardSchemaV1<unknown, object> | undefined;
  /** The service to implement. Setting it makes this a `TypedMicroservlet`, which has `handle` instead of `process`. */
  readonly serves?: ServiceContract | undefined;
  /**
   * Runs to completion before the first request. If it throws, `shutdown` is not called, and any microservlets that it
   * started are stopped. To `call` typed services, declare `requester` as a `TypedRequester`. To `implement` them,
   * declare `context` as a `TypedContext`.
   */
  init?(context: MicroservletContext, requester: Requester, manager: MicroservletManager): unknown;
  /**
   * Handles one request, and answers it with `responder.send`. If it throws, the request is answered with 500 and the
   * service keeps running.
   */
  process?(request: Request, responder: Responder<Body>): unknown;
  /**
   * With false, every request has finished. With true, the shutdown was interrupted, and running work should be
   * abandoned. If the interruption comes while `shutdown(false)` is pending, `shutdown(true)` follows it.
   */
  shutdown?(shouldInterrupt: boolean): unknown;
}

/** A microservlet that implements a service of `defineService`. Its namespace must be the service's. */
export interface TypedMicroservlet<Service extends ServiceContract>
  extends Pick<Microservlet, "configSchema" | "shutdown"> {
  readonly serves: Service;
  /** As `Microservlet.init`. */
  init?(context: MicroservletContext, requester: TypedRequester, manager: MicroservletManager): unknown;
  /** Gets the checked body of one request, and returns the response. Write it as a method. */
  readonly handle: ServiceHandler<Service>;
}

/** A class that a host can instantiate. */
export type MicroservletClass<Instance extends Microservlet<unknown> = Microservlet<unknown>> = new () => Instance;

/** What all microservlets of a host share. */
export interface HostContext {
  readonly config: Config;
  /** The low-level API. */
  readonly bus: Bus;
  readonly logger: Logger;
  /**
   * Loads a module in the way that the runner loads microservlets, relative to the config file. It is present if a
   * runner started the host, or if it was passed to `startHost`.
   */
  readonly importModule?: ((name: string) => Promise<unknown>) | undefined;
  getAttribute(name: string): unknown;
  setAttribute(name: string, value: unknown): void;
  removeAttribute(name: string): void;
  getAttributeNames(): string[];
}

/** The host's context as one microservlet sees it. */
export interface MicroservletContext<Settings = Config> extends Omit<HostContext, "config"> {
  /** The host's settings, overlaid with this microservlet's own. */
  readonly config: Settings;
  /** What it subscribes to, or `NONE`. */
  readonly namespace: string;
  /** Aborts when the microservlet's shutdown is interrupted, or when its start is aborted. */
  readonly signal: AbortSignal;
}

/**
 * The context of a host whose bus comes from `createBus`, as a runner's always does. Declare `context` with this type
 * to use `bus.implement` and `bus.requester.call`.
 */
export interface TypedContext<Settings = Config> extends MicroservletContext<Settings> {
  readonly bus: TypedBus;
}

/** Starts and stops microservlets at run time. */
export interface MicroservletManager {
  /** Makes an instance, runs its `init` and subscribes it. Resolves once requests reach it. */
  initMicroservice<Instance extends Microservlet<unknown>>(
    namespace: string,
    microservletClass: MicroservletClass<Instance>,
    options?: MicroserviceOptions,
  ): Promise<Instance>;
  /**
   * Stops intake, awaits running requests, then calls `shutdown(false)`. A namespace means every microservlet on it.
   * A microservlet that stops itself from `process` must not await this, since it waits for that request.
   */
  shutdownMicroservice(target: string | Microservlet<unknown>, options?: ShutdownOptions): Promise<void>;
}

/** How one microservlet subscribes, and its settings. */
export interface MicroserviceOptions extends ServeOptions {
  /** Default: none of its own. */
  readonly config?: Config | undefined;
}

/** How to cut a shutdown short. */
export interface ShutdownOptions {
  /** Interrupts the shutdown, as the host's `shutdownTimeoutMs` also does. */
  readonly signal?: AbortSignal | undefined;
}
