import type { MeterProvider, TextMapPropagator, TracerProvider } from "@opentelemetry/api";
import { PulsekitError } from "@pulsekit/contracts";
import { type OptionNames, OptionReader, refuseUnknownOptions, warnOfUnknownOptions } from "@pulsekit/support";

/**
 * Where telemetry goes. A provider or propagator that is left out is taken from OpenTelemetry's globals, even if those
 * are set later.
 */
export interface TracingOptions {
  readonly tracerProvider?: TracerProvider | undefined;
  readonly meterProvider?: MeterProvider | undefined;
  readonly propagator?: TextMapPropagator | undefined;
  /**
   * Returns one name for a family of topics, such as the topics of all customers. That name replaces the topic in span
   * names and metrics, which limits how many distinct ones there are. Default: none.
   */
  readonly destinationTemplate?: ((destination: string) => string | undefined) | undefined;
}

const OPTIONS: OptionNames<TracingOptions> = {
  tracerProvider: true,
  meterProvider: true,
  propagator: true,
  destinationTemplate: true,
};

export function checkOptions(call: string, options: TracingOptions): TracingOptions {
  refuseUnknownOptions(
    options,
    OPTIONS,
    (name, advice) => new PulsekitError("INVALID_OPTION", `Unknown option ${name}. ${advice}`),
  );
  // The copy lets `false`, or the index that `map` passes, stand for no options.
  const reader = new OptionReader(call, { ...options });
  const withMethod = <Name extends keyof TracingOptions>(name: Name, method: string): TracingOptions[Name] =>
    reader.checked(
      name,
      `an object with ${method}()`,
      (value) => typeof Reflect.get(Object(value), method) === "function",
    );
  return {
    tracerProvider: withMethod("tracerProvider", "getTracer"),
    meterProvider: withMethod("meterProvider", "getMeter"),
    propagator: withMethod("propagator", "inject"),
    destinationTemplate: reader.callback("destinationTemplate"),
  };
}

/** Reads the propagator for a call that needs nothing else. The other tracing options are accepted and ignored. */
export function propagatorOf(call: string, options: TracingOptions): TextMapPropagator | undefined {
  warnOfUnknownOptions(call, options, OPTIONS);
  return options.propagator;
}
