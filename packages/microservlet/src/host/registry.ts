import { checkNamespace } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { type OptionNames, onAbort, warnOfUnknownOptions } from "@pulsekit/support";
import {
  type HostContext,
  type MicroserviceOptions,
  type Microservlet,
  type MicroservletClass,
  type MicroservletManager,
  NONE,
  type ShutdownOptions,
} from "../microservlet.ts";
import { HostedMicroservlet } from "./hosted-microservlet.ts";

const MICROSERVICE_OPTIONS: OptionNames<MicroserviceOptions> = {
  config: true,
  group: true,
  tap: true,
  concurrency: true,
  bindingKeys: true,
  middleware: true,
  signal: true,
};

/** The microservlets of one host, in the order in which they came up. */
export class Registry {
  readonly #context: HostContext;
  readonly #shutdownTimeoutMs: number;
  /** Maps each microservlet to the microservlet that started it, if any. */
  readonly #hosted = new Map<HostedMicroservlet, HostedMicroservlet | undefined>();
  readonly #everHosted = new WeakSet<object>();
  #closed = false;

  constructor(context: HostContext, shutdownTimeoutMs: number) {
    this.#context = context;
    this.#shutdownTimeoutMs = shutdownTimeoutMs;
  }

  manager(owner?: HostedMicroservlet): MicroservletManager {
    return {
      initMicroservice: (namespace, microservletClass, options = {}) =>
        this.#start(namespace, microservletClass, options, owner),
      shutdownMicroservice: async (target, options) => this.#stop(this.#find(target), options),
    };
  }

  close(options?: ShutdownOptions): Promise<void> {
    this.#closed = true;
    return this.#stop([...this.#hosted.keys()], options);
  }

  async #start<Instance extends Microservlet<unknown>>(
    namespace: string,
    microservletClass: MicroservletClass<Instance>,
    options: MicroserviceOptions,
    owner: HostedMicroservlet | undefined,
  ): Promise<Instance> {
    warnOfUnknownOptions("initMicroservice", options, MICROSERVICE_OPTIONS, { logger: this.#context.logger });
    const { signal } = options;
    this.#throwIfClosed();
    signal?.throwIfAborted();
    if (namespace !== NONE) checkNamespace(namespace);
    const instance = instantiate(microservletClass, namespace);
    const hosted = new HostedMicroservlet(namespace, instance, this.#context);
    this.#hosted.set(hosted, owner);
    this.#everHosted.add(instance);

    const forget = onAbort(signal, (reason) => hosted.interrupt(reason));
    try {
      await hosted.start(this.manager(hosted), options);
      this.#throwIfClosed();
    } catch (error) {
      await this.#stop(this.#family(hosted)).catch((failure: unknown) => {
        this.#context.logger.error({ namespace, err: failure }, describeError(failure));
      });
      throw error;
    } finally {
      forget();
    }
    // Move it behind the microservlets that its `init` started, so that they are still running when it shuts down.
    if (this.#hosted.delete(hosted)) this.#hosted.set(hosted, owner);
    return instance;
  }

  async #stop(targets: readonly HostedMicroservlet[], options: ShutdownOptions = {}): Promise<void> {
    warnOfUnknownOptions("A shutdown", options, { signal: true }, { logger: this.#context.logger });
    const interrupt = (): void => targets.forEach((hosted) => hosted.interrupt());
    const deadline = setTimeout(interrupt, this.#shutdownTimeoutMs);
    const forget = onAbort(options.signal, interrupt);

    await Promise.all(targets.map((hosted) => hosted.drain()));
    const failures: unknown[] = [];
    for (const hosted of targets.toReversed()) {
      await hosted.stop().catch((error: unknown) => failures.push(error));
      this.#hosted.delete(hosted);
    }
    clearTimeout(deadline);
    forget();
    for (const error of failures.slice(1)) this.#context.logger.error({ err: error }, describeError(error));
    if (failures.length > 0) throw failures[0];
  }

  #find(target: string | Microservlet<unknown>): HostedMicroservlet[] {
    const found = [...this.#hosted.keys()].filter(
      ({ namespace, instance }) => target === namespace || target === instance,
    );
    if (found.length > 0 || this.#closed || (typeof target === "object" && this.#everHosted.has(target))) return found;
    const what =
      typeof target === "string"
        ? `No microservlet of this host is on ${target}`
        : "This host did not start that microservlet";
    throw new PulsekitError("MICROSERVLET_NOT_FOUND", `${what}. Pass a namespace or an instance from initMicroservice`);
  }

  /** Lists all the microservlets that `parent` started, directly or not, followed by `parent` itself. */
  #family(parent: HostedMicroservlet): HostedMicroservlet[] {
    const children = [...this.#hosted].filter(([, owner]) => owner === parent);
    return [...children.flatMap(([child]) => this.#family(child)), parent];
  }

  #throwIfClosed(): void {
    if (this.#closed) throw new PulsekitError("CLOSED", "The host is closed, so it starts no microservlet");
  }
}

export function instantiate<Instance extends Microservlet<unknown>>(
  microservletClass: MicroservletClass<Instance>,
  purpose: string,
): Instance {
  if (typeof microservletClass === "function") return new microservletClass();
  throw new PulsekitError(
    "INVALID_MICROSERVLET",
    `The microservlet for ${purpose} must be a class, not an instance or a name`,
  );
}

/**
 * A class whose constructor returns this instance. `serves` can be read only from an instance, so the instance may have
 * to be created before the host starts it.
 */
export function classOf<Instance extends Microservlet<unknown>>(instance: Instance): MicroservletClass<Instance> {
  return new Proxy(Object, { construct: () => instance }) as unknown as MicroservletClass<Instance>;
}
