import type { Bus } from "@pulsekit/bus";
import { describeError, type Logger, PulsekitError, type ServiceObserver } from "@pulsekit/contracts";
import { observeBus, systemClock, withTimeout } from "@pulsekit/support";
import { LogScope } from "./log-scope.ts";

/** An exporter keeps retrying while its collector is down, and that must not hold a shutdown up. */
const FLUSH_TIMEOUT_MS = 3000;

/** A runner's observers, from their attachment to their last flush. */
export class Observation {
  /** The runner's logger. With `correlateLogs`, it adds the ids of the current request. */
  readonly logger: Logger | undefined;
  readonly #offered: readonly ServiceObserver[];
  readonly #attached: ServiceObserver[] = [];
  readonly #logScope: LogScope | undefined;

  constructor(observers: readonly ServiceObserver[], logger: Logger | undefined, correlateLogs: boolean) {
    if (!Array.isArray(observers) || !observers.every((each: ServiceObserver) => typeof each?.start === "function"))
      throw new PulsekitError(
        "INVALID_OPTION",
        "The option observers must be a list such as [createTracingObserver()]",
      );
    this.#offered = observers;
    this.#logScope = logger && correlateLogs ? new LogScope(this.#attached) : undefined;
    this.logger = logger && (this.#logScope?.wrap(logger) ?? logger);
  }

  /** Attaches the observers, and returns the bus for the microservlets. That is `bus` itself if nothing observes it. */
  attach(bus: Bus): Bus {
    this.#attached.push(...this.#offered.filter((observer) => observer.attach?.(bus) !== false));
    // The log's scope is the innermost, so that it sees the span of its request.
    const all = this.#logScope ? [...this.#attached, this.#logScope] : this.#attached;
    // Two things are not observed: taps, whose messages a service also handles, and topics that start with "_", which
    // carry heartbeats.
    return all.length === 0 ? bus : observeBus(bus, all, (namespace, isTap) => isTap || namespace.startsWith("_"));
  }

  /** The metrics of the first observer that has any. */
  metrics(): ReturnType<NonNullable<ServiceObserver["metrics"]>> | undefined {
    return this.#offered.find((observer) => observer.metrics !== undefined)?.metrics?.();
  }

  /** Flushes the observers. It never rejects, because lost telemetry is not a failure of the service. */
  async close(): Promise<void> {
    const limit = {
      clock: systemClock,
      timeoutMs: FLUSH_TIMEOUT_MS,
      timedOut: () => `no answer in ${FLUSH_TIMEOUT_MS} ms`,
    };
    await Promise.all(
      this.#attached.map((observer) =>
        withTimeout(limit, async () => observer.flush?.()).catch((error: unknown) =>
          this.logger?.warn({ err: error }, `The last spans and metrics may be lost: ${describeError(error)}`),
        ),
      ),
    );
    this.#logScope?.close();
  }
}
