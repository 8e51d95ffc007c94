import type { Counter, Histogram, Meter, ObservableGauge } from "@opentelemetry/api";

/** The metrics of the messaging conventions, and ours for what a worker is doing. */
export interface Instruments {
  readonly sent: Counter;
  readonly consumed: Counter;
  readonly operationDuration: Histogram;
  readonly processDuration: Histogram;
  readonly retries: Counter;
  readonly gauges: Readonly<Record<GaugeName, ObservableGauge>>;
}

export type GaugeName = "runningHandlers" | "oldestHandlerAge" | "lag";

/** In seconds, as the conventions advise. */
const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10];

export function createInstruments(meter: Meter): Instruments {
  const count = (name: string, description: string): Counter =>
    meter.createCounter(name, { description, unit: "{message}" });
  const duration = (name: string, description: string): Histogram =>
    meter.createHistogram(name, { description, unit: "s", advice: { explicitBucketBoundaries: BUCKETS } });
  const gauge = (name: string, description: string, unit: string): ObservableGauge =>
    meter.createObservableGauge(name, { description, unit });
  return {
    sent: count("messaging.client.sent.messages", "Sends that have ended, with or without an error"),
    consumed: count("messaging.client.consumed.messages", "Messages handed to the application"),
    operationDuration: duration("messaging.client.operation.duration", "The time from a send to its outcome"),
    processDuration: duration("messaging.process.duration", "The time that a handler took"),
    retries: meter.createCounter("pulsekit.consumer.retries", {
      description: "Calls of a handler that repeated a failed one",
      unit: "{call}",
    }),
    gauges: {
      runningHandlers: gauge("pulsekit.consumer.handlers.running", "Calls of a handler that are under way", "{call}"),
      oldestHandlerAge: gauge("pulsekit.consumer.handlers.oldest_age", "How long the oldest of them has run", "s"),
      lag: gauge("pulsekit.consumer.lag", "The age of the oldest message that is queued or being handled", "s"),
    },
  };
}
