import {
  type Attributes,
  type Context,
  context,
  type Link,
  type MeterProvider,
  metrics,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { describeError, isPulsekitError } from "@pulsekit/contracts";
import { type Cancel, hideSecrets } from "@pulsekit/support";
import { extract, inject, linksTo } from "./carrier.ts";
import { observeConsumers, type WatchedConsumer } from "./consumer-gauges.ts";
import { createInstruments, type Instruments } from "./instruments.ts";
import type { TracingOptions } from "./options.ts";

const SCOPE = "@pulsekit/otel";
const KINDS: Readonly<Record<Step["type"], SpanKind>> = {
  send: SpanKind.PRODUCER,
  receive: SpanKind.CLIENT,
  process: SpanKind.CONSUMER,
  settle: SpanKind.CLIENT,
};

/** One thing done with a message, or with a batch of `runBatch`. */
export interface Step {
  readonly type: "send" | "receive" | "process" | "settle";
  /** Default: the type. */
  readonly name?: string;
  readonly destination: string | undefined;
  /** Attributes with few values, which metrics get too. */
  readonly labels: Attributes;
  /** Attributes of the one message, which only the span gets. */
  readonly details?: Attributes;
  readonly parent: Context;
  readonly links?: Link[];
  /** How many messages the application gets in this step for the first time since their delivery. Default 1. */
  readonly consumed?: number;
  /** Whether a handler has been called for them before. */
  readonly isRetry?: boolean;
}

export interface Operation {
  readonly span: Span;
  /** The parent's context, with `span` in it. */
  readonly context: Context;
  /** Ends the span and records the metrics. Only the first call of this or `fail` counts. */
  end(labels?: Attributes): void;
  fail(error: unknown): void;
}

/** Turns steps into spans and metrics, by OpenTelemetry's messaging conventions. */
export class Telemetry {
  readonly tracer: Tracer;
  readonly #system: string;
  readonly #options: TracingOptions;
  readonly #consumers = new Set<WatchedConsumer>();
  #metering: { readonly provider: MeterProvider; readonly instruments: Instruments } | undefined;

  constructor(system: string, options: TracingOptions) {
    this.#system = system;
    this.#options = options;
    this.tracer = (options.tracerProvider ?? trace.getTracerProvider()).getTracer(SCOPE);
  }

  extract(carrier: unknown): Context {
    return extract(carrier, this.#options.propagator);
  }

  inject(from: Context): Record<string, string> | undefined {
    return inject(from, this.#options.propagator);
  }

  start(step: Step): Operation {
    const { type, name = type, destination, links = [] } = step;
    const where = this.#labelsOf(destination);
    const template = where["messaging.destination.template"];
    const labels = present({
      ...where,
      "messaging.operation.name": name,
      "messaging.operation.type": type,
      ...step.labels,
    });
    const attributes = present({ ...labels, "messaging.destination.name": destination, ...step.details });
    // A send that links to a context which the message already has is not where the message was created.
    const kind = type === "send" && links.length > 0 ? SpanKind.CLIENT : KINDS[type];
    const target = template ?? destination;
    const span = this.tracer.startSpan(target ? `${name} ${target}` : name, { kind, attributes, links }, step.parent);
    const startedAt = performance.now();
    let ended = false;
    const end = (late: Attributes = {}): void => {
      if (ended) return;
      ended = true;
      span.setAttributes(present(late)).end();
      this.#record(type, (performance.now() - startedAt) / 1000, { ...labels, ...present(late) });
    };
    if (type === "receive" || type === "process") this.#currentInstruments().consumed.add(step.consumed ?? 1, labels);
    if (step.isRetry) this.#currentInstruments().retries.add(1, labels);
    return {
      span,
      context: trace.setSpan(step.parent, span),
      end,
      fail(error) {
        if (!ended) span.setStatus({ code: SpanStatusCode.ERROR, message: hideSecrets(describeError(error)) });
        end({ "error.type": errorTypeOf(error) });
      },
    };
  }

  /** A handler continues the sender's trace. The span that was active around it, if any, becomes a link. */
  startProcessing(carrier: unknown, step: Omit<Step, "type" | "parent" | "links">): Operation {
    const parent = this.extract(carrier);
    return this.start({ ...step, type: "process", parent, links: linksTo(parent, context.active()) });
  }

  /** Reports a consumer's state at each collection, until the returned function is called. */
  watch({ destination, labels }: Pick<Step, "destination" | "labels">, stats: WatchedConsumer["stats"]): Cancel {
    const consumer = { labels: present({ ...this.#labelsOf(destination), ...labels }), stats };
    this.#consumers.add(consumer);
    this.#currentInstruments();
    return () => void this.#consumers.delete(consumer);
  }

  #labelsOf(destination: string | undefined): Record<string, string | undefined> {
    const template = destination === undefined ? undefined : this.#options.destinationTemplate?.(destination);
    return {
      "messaging.system": this.#system,
      "messaging.destination.name": template === undefined ? destination : undefined,
      "messaging.destination.template": template,
    };
  }

  /** The API has no proxy for a meter provider that is set later, so the global one is looked up each time. */
  #currentInstruments(): Instruments {
    const provider = this.#options.meterProvider ?? metrics.getMeterProvider();
    if (this.#metering?.provider === provider) return this.#metering.instruments;
    const meter = provider.getMeter(SCOPE);
    const instruments = createInstruments(meter);
    const { gauges } = instruments;
    meter.addBatchObservableCallback(
      (result) => observeConsumers(this.#consumers, gauges, result),
      Object.values(gauges),
    );
    this.#metering = { provider, instruments };
    return instruments;
  }

  #record(type: Step["type"], seconds: number, labels: Attributes): void {
    if (type === "process") this.#currentInstruments().processDuration.record(seconds, labels);
    if (type !== "send") return;
    this.#currentInstruments().operationDuration.record(seconds, labels);
    this.#currentInstruments().sent.add(1, labels);
  }
}

/** Calls `work` at once, with the operation's span active, and ends the operation with it. */
export async function within<T>(operation: Operation, work: () => T | Promise<T>): Promise<T> {
  try {
    const result = await context.with(operation.context, work);
    operation.end();
    return result;
  } catch (error) {
    operation.fail(error);
    throw error;
  }
}

function errorTypeOf(error: unknown): string {
  if (isPulsekitError(error)) return error.code;
  return typeof error === "object" && error !== null && "name" in error ? String(error.name) : "_OTHER";
}

function present(attributes: Attributes): Attributes {
  const kept: Attributes = {};
  for (const name in attributes) if (attributes[name] !== undefined) kept[name] = attributes[name];
  return kept;
}
