import { type ObservedService, PulsekitError, type ServiceObserver } from "@pulsekit/contracts";
import { type OptionNames, OptionReader, refuseUnknownOptions } from "@pulsekit/support";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { TaskMetrics } from "./task-metrics.ts";

const KNOWN_METHODS = new Set(["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"]);

/** Where the metrics go. */
export interface MetricsOptions {
  /**
   * A registry of `prom-client` to add the metrics to. Default: a new one, which also has the metrics of the process.
   */
  readonly registry?: Registry | undefined;
}

/** Measures one runner. */
export interface MetricsObserver extends ServiceObserver {
  /** The registry that is served at `/metrics`. You can add your own metrics to it. */
  readonly registry: Registry;
}

const OPTIONS: OptionNames<MetricsOptions> = { registry: true };

/** Counts and times a runner's requests, calls and HTTP routes, and answers `/metrics`. Put it in `observers`. */
export function createMetricsObserver(options: MetricsOptions = {}): MetricsObserver {
  const registry = registryOf(options);
  const handled = new TaskMetrics(registry, "pulsekit_service", "Requests and broadcasts to this process", [
    "namespace",
  ]);
  const sent = new TaskMetrics(registry, "pulsekit_call", "Requests and broadcasts from this process", [
    "namespace",
    "kind",
  ]);
  const http = new TaskMetrics(registry, "pulsekit_http", "HTTP requests to a gateway", ["method", "route"]);
  return {
    registry,
    attach(service) {
      measureService(registry, service);
      return true;
    },
    start(task) {
      if (task.kind === "process") return handled.start(task.namespace);
      if (task.kind !== "http") return sent.start(task.namespace, task.kind);
      return http.start(KNOWN_METHODS.has(task.method) ? task.method : "_other", task.route ?? "_none");
    },
    metrics: async () => ({ contentType: registry.contentType, text: await registry.metrics() }),
  };
}

function registryOf(options: MetricsOptions): Registry {
  refuseUnknownOptions(
    options,
    OPTIONS,
    (name, advice) => new PulsekitError("INVALID_OPTION", `createMetricsObserver has no option ${name}. ${advice}`),
  );
  const given = new OptionReader("createMetricsObserver", options).checked(
    "registry",
    "a Registry of prom-client",
    (value) => typeof Reflect.get(Object(value), "registerMetric") === "function",
  );
  if (given !== undefined) return given;
  const register = new Registry();
  collectDefaultMetrics({ register });
  // These gauges are named like counters, which Prometheus's own checks refuse. Each also exists without the suffix.
  for (const what of ["handles", "requests", "resources"]) register.removeSingleMetric(`nodejs_active_${what}_total`);
  return register;
}

function measureService(registry: Registry, service: ObservedService): void {
  const registers = [registry];
  new Gauge({
    registers,
    name: "pulsekit_bus_healthy",
    help: "1 while the bus can deliver, and 0 while it reconnects or closes",
    collect() {
      this.set(Number(service.healthy));
    },
  });
  new Counter({
    registers,
    name: "pulsekit_service_rejected_total",
    help: "Messages that no handler saw: malformed, expired, or refused with 503 past the queue limit",
    labelNames: ["namespace"],
    collect() {
      this.reset();
      for (const [namespace, { rejected }] of Object.entries(service.stats())) {
        // A reply topic is named after the instance, so each start would make new series.
        if (!namespace.includes(":response:")) this.inc({ namespace }, rejected);
      }
    },
  });
}
