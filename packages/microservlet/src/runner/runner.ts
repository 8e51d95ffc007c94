import { type Bus, createBus, type Transport } from "@pulsekit/bus";
import {
  describeError,
  type Logger,
  PulsekitError,
  type Resource,
  type ServiceObserver,
  type WaitOptions,
} from "@pulsekit/contracts";
import { type OptionNames, onAbort, warnOfUnknownOptions } from "@pulsekit/support";
import { ConfigError } from "../config/config-error.ts";
import type { MicroservletConfig, RunnerConfig } from "../config/runner-config.ts";
import { type Host, startHost } from "../host/host.ts";
import { SettingsError } from "../host/schema-issues.ts";
import type { Config, ShutdownOptions } from "../microservlet.ts";
import { findNamespaces } from "./find-namespaces.ts";
import { type HealthServer, startHealthServer } from "./health-server.ts";
import { moduleLoader } from "./load-class.ts";
import { Observation } from "./observation.ts";

/** What a runner needs besides its config file. */
export interface RunnerOptions extends WaitOptions {
  /** The transport to the broker that `config.broker` describes. */
  readonly transport: Transport;
  /** The shared attributes that are there before the first `init`. Default: none. */
  readonly attributes?: Config | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
  /**
   * Adds the ids of the request that is being handled, and of its trace, to the fields of each log line. Default false,
   * because following a request across `await` slows every promise on Node 20 and 22.
   */
  readonly correlateLogs?: boolean | undefined;
  /**
   * Observers of the service's requests, such as `createTracingObserver()` from `@pulsekit/otel` and
   * `createMetricsObserver()` from `@pulsekit/prometheus`. Default: none.
   */
  readonly observers?: readonly ServiceObserver[] | undefined;
  /** Modules, by name, to use when the config file's folder has none of that name. Default: none. */
  readonly fallbackModules?: Readonly<Record<string, () => Promise<unknown>>> | undefined;
}

const OPTIONS: OptionNames<RunnerOptions> = {
  transport: true,
  attributes: true,
  logger: true,
  correlateLogs: true,
  observers: true,
  fallbackModules: true,
  signal: true,
};

/** The microservlets of a config file, running on a bus of their own. */
export interface Runner extends Resource {
  readonly host: Host;
  /** The origin of `/healthz`, `/readyz` and an observer's `/metrics`, if the file asks for them. */
  readonly healthUrl: string | undefined;
  /** Closes the host, then the bus, and then flushes the observers. */
  close(options?: ShutdownOptions): Promise<void>;
}

/** Starts a config file's microservlets in order. If one fails, those that had started are shut down. */
export async function startRunner(config: RunnerConfig, options: RunnerOptions): Promise<Runner> {
  const { transport, signal, attributes, fallbackModules = {}, observers = [], correlateLogs = false } = options;
  warnOfUnknownOptions("startRunner", options, OPTIONS, { logger: options.logger });
  const observation = new Observation(observers, options.logger, correlateLogs);
  const { logger } = observation;
  const { load, importModule } = await moduleLoader(config.file, fallbackModules);
  const loaded = [];
  for (const entry of config.microservlets) loaded.push({ entry, microservletClass: await load(entry) });
  const entries = findNamespaces(loaded);

  let ready = false;
  let health: HealthServer | undefined;
  let bus: Bus | undefined;
  let host: Host | undefined;
  const close = async (shutdown: ShutdownOptions = {}): Promise<void> => {
    warnOfUnknownOptions("A shutdown", shutdown, { signal: true }, { logger });
    ready = false;
    // The deadline also covers what microservlets opened on the bus by themselves.
    const deadline = new AbortController();
    const interrupt = (): void => deadline.abort();
    const timer = setTimeout(interrupt, config.shutdownTimeoutMs);
    const forget = onAbort(shutdown.signal, interrupt);
    try {
      await host?.close(deadline);
    } finally {
      await bus?.close(deadline);
      await Promise.all([health?.close(), observation.close()]);
      clearTimeout(timer);
      forget();
    }
  };

  try {
    if (config.health) {
      health = await startHealthServer(config.health.host, config.health.port, {
        isReady: () => ready && bus?.healthy === true,
        metrics: () => (config.metrics === false ? undefined : observation.metrics()),
        logger,
      });
    }
    const { service, responseTimeoutMs, monitorAgent, replyGroup } = config;
    bus = await createBus({ transport, logger, signal, service, responseTimeoutMs, monitorAgent, replyGroup });
    host = await startHost({
      bus: observation.attach(bus),
      attributes,
      importModule,
      config: config.config,
      shutdownTimeoutMs: config.shutdownTimeoutMs,
    });
    for (const { entry, microservletClass } of entries) {
      await host.manager
        .initMicroservice(entry.namespace, microservletClass, { ...entry.options, signal })
        .catch((error: unknown) => {
          throw signal?.aborted ? signal.reason : explain(entry, error);
        });
      bus.logger.info(
        { module: entry.module, namespace: entry.namespace },
        `Started ${entry.module} on ${entry.namespace}`,
      );
    }
  } catch (error) {
    await close().catch((failure: unknown) => logger?.error({ err: failure }, describeError(failure)));
    throw error;
  }
  ready = true;
  return { host, healthUrl: health?.url, close, [Symbol.asyncDispose]: () => close() };
}

function explain(entry: MicroservletConfig, cause: unknown): PulsekitError {
  if (cause instanceof SettingsError)
    return new ConfigError(entry.locate("config", ...cause.issue.path), cause.issue.message);
  return new PulsekitError(
    "INIT_FAILED",
    `${entry.module} failed to start on ${entry.namespace}: ${describeError(cause)}`,
    { cause },
  );
}
