import type { MeterProvider, TextMapPropagator, TracerProvider } from "@opentelemetry/api";
import { PulsekitError } from "@pulsekit/contracts";

/** Where telemetry goes. What is left out is taken from OpenTelemetry's globals, even if those are set later. */
export interface TracingOptions {
  readonly tracerProvider?: TracerProvider | undefined;
  readonly meterProvider?: MeterProvider | undefined;
  readonly propagator?: TextMapPropagator | undefined;
  /**
   * One name for a family of topics, such as one for each customer. It takes the topic's place in span names and
   * metrics, which keeps their number down. Default: none.
   */
  readonly destinationTemplate?: ((destination: string) => string | undefined) | undefined;
}

/** For each option, the method that it must have. */
const METHODS: Readonly<Record<keyof TracingOptions, string>> = {
  tracerProvider: "getTracer",
  meterProvider: "getMeter",
  propagator: "inject",
  destinationTemplate: "call",
};

export function checkOptions(options: TracingOptions): TracingOptions {
  for (const [name, value] of Object.entries(options) as [string, Record<string, unknown> | undefined][]) {
    if (!Object.hasOwn(METHODS, name))
      throw new PulsekitError("INVALID_OPTION", `Unknown option ${name}. Use ${Object.keys(METHODS).join(", ")}`);
    const method = METHODS[name as keyof TracingOptions];
    if (value !== undefined && typeof value?.[method] !== "function") {
      const expected = method === "call" ? "a function" : `an object with ${method}()`;
      throw new PulsekitError("INVALID_OPTION", `The option ${name} must be ${expected}`);
    }
  }
  return { ...options };
}
