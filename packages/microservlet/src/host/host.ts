import type { Bus } from "@pulsekit/bus";
import { PulsekitError, type Resource } from "@pulsekit/contracts";
import type { Config, HostContext, MicroservletManager, ShutdownOptions } from "../microservlet.ts";
import { Registry } from "./registry.ts";

export const DEFAULT_SHUTDOWN_TIMEOUT_MS = 30_000;

/** How a host is set up. */
export interface HostOptions {
  /** It stays yours: close it after the host. */
  readonly bus: Bus;
  /** Settings that every microservlet sees. Default: none. */
  readonly config?: Config | undefined;
  /** The shared attributes to start with, such as a client or a pool. Default: none. */
  readonly attributes?: Config | undefined;
  /** How long a shutdown may take before it is interrupted. Default 30,000. */
  readonly shutdownTimeoutMs?: number | undefined;
}

/** Runs microservlets inside any application. It takes over no signals and never exits the process. */
export interface Host extends Resource {
  readonly manager: MicroservletManager;
  readonly context: HostContext;
  /** Stops all intake and drains, then shuts the microservlets down, last started first, even if one of them throws. */
  close(options?: ShutdownOptions): Promise<void>;
}

/** Starts an empty host on a bus. */
export async function startHost({
  bus,
  config = {},
  attributes: initialAttributes = {},
  shutdownTimeoutMs = DEFAULT_SHUTDOWN_TIMEOUT_MS,
}: HostOptions): Promise<Host> {
  if (typeof bus?.serve !== "function")
    throw new PulsekitError("INVALID_OPTION", "The option bus must be a bus: await createBus(...)");
  if (!Number.isInteger(shutdownTimeoutMs) || shutdownTimeoutMs < 0 || shutdownTimeoutMs >= 2 ** 31)
    throw new PulsekitError(
      "INVALID_OPTION",
      "The option shutdownTimeoutMs must be a whole number from 0 to 2147483647",
    );
  const attributes = new Map(Object.entries(initialAttributes));
  const context: HostContext = {
    config,
    bus,
    logger: bus.logger,
    getAttribute: (name) => attributes.get(name),
    setAttribute: (name, value) => void attributes.set(name, value),
    removeAttribute: (name) => void attributes.delete(name),
    getAttributeNames: () => [...attributes.keys()],
  };
  const registry = new Registry(context, shutdownTimeoutMs);
  return {
    context,
    manager: registry.manager(),
    close: (options) => registry.close(options),
    [Symbol.asyncDispose]: () => registry.close(),
  };
}
