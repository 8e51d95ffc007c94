import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { eventually } from "#harness";

// For the global context manager and propagator. Each test has providers of its own.
new NodeTracerProvider().register();

/** OpenTelemetry's SDK, exporting to memory. */
export function createRecorder() {
  const spanExporter = new InMemorySpanExporter();
  const tracerProvider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spanExporter)] });
  const exporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const meterProvider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter })] });
  const named = (name: string) => spanExporter.getFinishedSpans().filter((span) => span.name === name);
  return {
    options: { tracerProvider, meterProvider },
    tracer: tracerProvider.getTracer("test"),
    named,
    /** Waits for the span of this name to end. */
    span: (name: string, index = 0) =>
      eventually(() => {
        const span = named(name)[index];
        if (!span)
          throw new Error(
            `No "${name}" among: ${spanExporter
              .getFinishedSpans()
              .map((each) => each.name)
              .join()}`,
          );
        return span;
      }),
    /** For each set of attributes: a counter's sum, or the number of a histogram's values. */
    async metric(name: string) {
      await meterProvider.forceFlush();
      const metrics = exporter
        .getMetrics()
        .at(-1)
        ?.scopeMetrics.flatMap((scope) => scope.metrics);
      const found = metrics?.find(({ descriptor }) => descriptor.name === name);
      return found?.dataPoints.map(({ attributes, value }) => ({
        unit: found.descriptor.unit,
        count: typeof value === "number" ? value : value.count,
        attributes,
      }));
    },
    close: () => meterProvider.shutdown(),
  };
}
