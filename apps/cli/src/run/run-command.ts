import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Transport } from "@pulsekit/bus";
import type { Client } from "@pulsekit/client";
import { describeError, type Logger, type ServiceObserver } from "@pulsekit/contracts";
import { loadConfig, type RunnerConfig, startRunner } from "@pulsekit/microservlet";
import { createTracingObserver } from "@pulsekit/otel";
import { reportFailure } from "../failure.ts";
import { withTransport } from "../services/open-bus.ts";
import { type ShutdownSignals, withShutdownSignals } from "../services/shutdown-signals.ts";
import type { RunFlags } from "./flags.ts";
import { createRunLogger, logProcessEvents } from "./run-log.ts";
import { superviseRuns } from "./supervisor.ts";
import { joinSupervisor } from "./watched-child.ts";

/** A config file can name these services without the user installing them. */
const STOCK_SERVICES = {
  "@pulsekit/http2bus": () => import("@pulsekit/http2bus"),
  "@pulsekit/logger": () => import("@pulsekit/logger"),
  "@pulsekit/monitor": () => import("@pulsekit/monitor"),
};

/** The variables in `override` take precedence over the environment when the config file is read. */
export async function runCommand(file: string, flags: RunFlags, override: NodeJS.ProcessEnv): Promise<void> {
  let logger = createRunLogger(flags);
  if (flags.logFormat === "json") logProcessEvents(() => logger);
  try {
    const supervisor = await joinSupervisor();
    if (flags.watch && supervisor === undefined) return await superviseRuns(file, logger);
    const loaded = await loadConfig(file, { env: { ...process.env, ...override } });
    // Generate the instance id here. The bus would do so later, but the log needs the id from its first line.
    const { name, instanceId = randomBytes(12).toString("hex") } = loaded.service;
    const config = { ...loaded, service: { ...loaded.service, instanceId } };
    logger = createRunLogger(flags, { service: name, instanceId });
    supervisor?.report({ shutdownTimeoutMs: config.shutdownTimeoutMs });
    await withShutdownSignals(config.shutdownTimeoutMs, supervisor?.stopRequests, (signals) =>
      hostUntilStopped(config, flags, logger, signals),
    );
  } catch (error) {
    if (flags.logFormat !== "json") throw error;
    process.exitCode = reportFailure(error, () => logger.error({ err: error }, describeError(error)));
  }
}

async function hostUntilStopped(
  config: RunnerConfig,
  flags: RunFlags,
  logger: Logger,
  { drain, interrupt }: ShutdownSignals,
): Promise<void> {
  const observers: ServiceObserver[] = [createTracingObserver()];
  const metrics =
    config.health && config.metrics !== false
      ? (await import("@pulsekit/prometheus")).createMetricsObserver()
      : undefined;
  if (metrics) observers.push(metrics);

  const host = async (transport: Transport, pulsarClient?: Client): Promise<void> => {
    const runner = await startRunner(config, {
      transport,
      attributes: { ...(pulsarClient && { pulsarClient }), ...(metrics && { metricsRegistry: metrics.registry }) },
      logger,
      correlateLogs: flags.logFormat === "json",
      observers,
      fallbackModules: STOCK_SERVICES,
      signal: drain,
    });
    const { healthUrl } = runner;
    const health = healthUrl === undefined ? "" : `, with /healthz and /readyz on ${healthUrl}`;
    logger.info({ healthUrl }, `${config.service.name} is ready${health}. Ctrl-C stops it`);
    if (!drain.aborted) await once(drain, "abort");
    logger.info({}, "Finishing the running requests. Another Ctrl-C interrupts them");
    await runner.close({ signal: interrupt });
    interrupt.throwIfAborted();
  };
  const subscriptionPrefix = flags.subscriptionPrefix || config.broker.subscriptionPrefix || "";
  await withTransport({ ...flags, subscriptionPrefix }, config.broker, host, { signal: drain });
}
