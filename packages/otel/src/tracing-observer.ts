import { context, isSpanContextValid, trace } from "@opentelemetry/api";
import type { ObservedService, ObservedTask, ServiceObserver, ServiceTask } from "@pulsekit/contracts";
import { startHttpSpan } from "./http-span.ts";
import { checkOptions, type TracingOptions } from "./options.ts";
import { checkGlobalSdk, flushProviders } from "./sdk.ts";
import { type Operation, Telemetry } from "./telemetry.ts";

// A global symbol, because the application may have its own copy of this package beside the runner's.
const PROVIDER = Symbol.for("pulsekit.tracerProvider");

/**
 * Traces a runner's services and gateways, and adds `traceId` and `spanId` to their log lines. Put it in `observers`.
 * Unless `options` has a provider, the observer is not used if no SDK is registered by the time the microservlets have
 * loaded.
 */
export function createTracingObserver(options: TracingOptions = {}): ServiceObserver {
  return new TracingObserver(checkOptions("createTracingObserver", options));
}

/** Whether `observer` already makes the spans that these options ask for. */
export function tracesTo(observer: ServiceObserver, { tracerProvider }: TracingOptions): boolean {
  return PROVIDER in observer && observer[PROVIDER] === tracerProvider;
}

export class TracingObserver implements ServiceObserver {
  readonly #options: TracingOptions;
  #telemetry: Telemetry | undefined;

  constructor(options: TracingOptions) {
    this.#options = options;
    Object.defineProperty(this, PROVIDER, { value: options.tracerProvider });
  }

  attach({ logger }: ObservedService): boolean {
    const { tracerProvider, meterProvider } = this.#options;
    return tracerProvider !== undefined || meterProvider !== undefined || checkGlobalSdk(logger);
  }

  start(task: ServiceTask): ObservedTask {
    // Not "pulsar": the transport may be another, and a traced client counts the same messages under that name.
    const telemetry = (this.#telemetry ??= new Telemetry("msb", this.#options));
    if (task.kind === "http") return startHttpSpan(telemetry.tracer, this.#options.propagator, task);
    const destination = task.namespace;
    if (task.kind === "process") {
      const details = {
        "messaging.message.id": task.messageId,
        "messaging.message.conversation_id": task.correlationId,
      };
      return asTask(telemetry.startProcessing(task.traceContext, { destination, labels: {}, details }));
    }
    const operation = telemetry.start({
      type: "send",
      name: task.kind,
      destination,
      labels: {},
      parent: context.active(),
    });
    return asTask(operation, telemetry.inject(operation.context));
  }

  logFields(): object | undefined {
    const span = trace.getSpanContext(context.active());
    return span && isSpanContextValid(span) ? { traceId: span.traceId, spanId: span.spanId } : undefined;
  }

  flush(): Promise<void> {
    return flushProviders(this.#options);
  }
}

function asTask(operation: Operation, traceContext?: Record<string, string>): ObservedTask {
  return {
    traceContext,
    run: (work) => context.with(operation.context, work),
    end: ({ failure }) => (failure ? operation.fail(failure.error) : operation.end()),
  };
}
