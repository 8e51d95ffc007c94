import type { Bus } from "@pulsekit/bus";
import { PulsekitError, type Resource } from "@pulsekit/contracts";
import { checkInteger, warnOfUnknownOptions } from "@pulsekit/support";
import type { Config, HostContext, MicroservletManager, ShutdownOptions } from "../microservlet.ts";
import { Registry } from "./registry.ts";

export const DEFAULT_SHUTDOWN_TIMEOUT_MS = 30_000;

/** How a host is set up. */
export interface HostOptions {
  /** The host does not close the bus, so close it yourself after the host. */
  readonly bus: Bus;
  /** Settings that every microservlet sees. Default: none. */
  readonly config?: Config | undefined;
  /** The shared attributes to start with, such as a client or a pool. Default: none. */
  readonly attributes?: Config | undefined;
  /** Becomes `context.importModule`. Default: none. */
  readonly importModule?: HostContext["importModule"];
  /** How long a shutdown may take before it is interrupted. Default 30,000. */
  readonly shutdownTimeoutMs?: number | undefined;
}

/** Runs microservlets inside any application. It takes over no signals and never exits the process. */
export interface Host extends Resource {
  readonly manager: MicroservletManager;
  readonly context: HostContext;
  /**
   * Stops taking requests and waits for the running ones. It then shuts the microservlets down in the reverse order of
   * their start, and carries on if one of them throws.
   */
  close(options?: ShutdownOptions): Promise<void>;
}

/** Starts an empty host on a bus. */
export async function startHost(options: HostOptions): Promise<Host> {
  const {
    bus,
    config = {},
    attributes: initialAttributes = {},
    shutdownTimeoutMs = DEFAULT_SHUTDOWN_TIMEOUT_MS,
  } = options;
  if (typeof bus?.serve !== "function")
    throw new PulsekitError("INVALID_OPTION", "The option bus must be a bus: await createBus(...)");
  checkInteger("The option shutdownTimeoutMs", shutdownTimeoutMs, 0);
  const known = { bus: true, config: true, attributes: true, importModule: true, shutdownTimeoutMs: true } as const;
  warnOfUnknownOptions("startHost", options, known, { logger: bus.logger });
  const attributes = new Map(Object.entries(initialAttributes));
  const context: HostContext = {
    config,
    bus,
    logger: bus.logger,
    ...(options.importModule && { importModule: options.importModule }),
    getAttribute: (name) => attributes.get(name),
    setAttribute: (name, value) => void attributes.set(name, value),
    removeAttribute: (name) => void attributes.delete(name),
    getAttributeNames: () => [...attributes.keys()],
  };
  const registry = new Registry(context, shutdownTimeoutMs);
  return {
    context,
    manager: registry.manager(),
    close: (shutdown) => registry.close(shutdown),
    [Symbol.asyncDispose]: () => registry.close(),
  };
}
