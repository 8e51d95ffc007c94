import type { ObservedTask, TaskOutcome } from "@pulsekit/contracts";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";

/** In seconds. They start below a millisecond, which is a round trip on non-persistent topics. */
const BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];
/** Label values can come from data, and each set of labels costs Prometheus about 20 series. */
const MAX_LABEL_SETS = 500;
const OTHER = "_other";

/**
 * What has happened under one set of labels. Counting here keeps prom-client's hashing of labels off a request's path.
 */
interface Series {
  readonly labels: Readonly<Record<string, string>>;
  readonly ended: Map<string, number>;
  errors: number;
  inFlight: number;
}

/** The count, errors, duration and number in flight of one kind of task. */
export class TaskMetrics {
  readonly #labelNames: readonly string[];
  readonly #series = new Map<string, Series>();
  readonly #duration: Histogram;

  /** `name` is the prefix of the metrics' names, and `what` is the start of their descriptions. */
  constructor(registry: Registry, name: string, what: string, labelNames: readonly string[]) {
    this.#labelNames = labelNames;
    const all = this.#series;
    const common = { registers: [registry], labelNames };
    new Counter({
      ...common,
      name: `${name}_requests_total`,
      help: `${what} that have ended, by the status of the last response`,
      labelNames: [...labelNames, "status"],
      collect() {
        this.reset();
        for (const { labels, ended } of all.values())
          for (const [status, count] of ended) this.inc({ ...labels, status }, count);
      },
    });
    new Counter({
      ...common,
      name: `${name}_errors_total`,
      help: `${what} that ended with a status of 500 or above, or failed without a response`,
      collect() {
        this.reset();
        for (const { labels, errors } of all.values()) this.inc(labels, errors);
      },
    });
    new Gauge({
      ...common,
      name: `${name}_in_flight`,
      help: `${what} that are under way`,
      collect() {
        for (const { labels, inFlight } of all.values()) this.set(labels, inFlight);
      },
    });
    const help = `${what}, by the time that they took`;
    this.#duration = new Histogram({ ...common, name: `${name}_duration_seconds`, help, buckets: BUCKETS });
  }

  /** `values` are in the order of the label names. */
  start(...values: string[]): ObservedTask {
    const series = this.#seriesOf(values);
    const startedAt = performance.now();
    series.inFlight++;
    return {
      end: (outcome) => {
        const status = statusLabel(outcome);
        series.inFlight--;
        series.ended.set(status, (series.ended.get(status) ?? 0) + 1);
        if (outcome.statusCode === undefined ? outcome.failure : outcome.statusCode >= 500) series.errors++;
        this.#duration.observe(series.labels, (performance.now() - startedAt) / 1000);
      },
    };
  }

  #seriesOf(values: readonly string[]): Series {
    const key = values.join(" ");
    const known = this.#series.get(key);
    if (known !== undefined) return known;
    if (this.#series.size >= MAX_LABEL_SETS && values.some((value) => value !== OTHER))
      return this.#seriesOf(values.map(() => OTHER));
    const labels = Object.fromEntries(this.#labelNames.map((name, index) => [name, values[index] ?? ""]));
    const series = { labels, ended: new Map<string, number>(), errors: 0, inFlight: 0 };
    this.#series.set(key, series);
    return series;
  }
}

/** A status comes off the bus, so it can be anything. */
function statusLabel({ statusCode }: TaskOutcome): string {
  if (statusCode === undefined) return "none";
  return Number.isInteger(statusCode) && statusCode >= 100 && statusCode <= 599 ? String(statusCode) : OTHER;
}
