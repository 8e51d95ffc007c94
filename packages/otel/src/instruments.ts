import type { Counter, Histogram, Meter } from "@opentelemetry/api";

/** The metrics of the messaging conventions. */
export interface Instruments {
  readonly sent: Counter;
  readonly consumed: Counter;
  readonly operationDuration: Histogram;
  readonly processDuration: Histogram;
}

/** In seconds, as the conventions advise. */
const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10];

export function createInstruments(meter: Meter): Instruments {
  const count = (name: string, description: string): Counter =>
    meter.createCounter(name, { description, unit: "{message}" });
  const duration = (name: string, description: string): Histogram =>
    meter.createHistogram(name, { description, unit: "s", advice: { explicitBucketBoundaries: BUCKETS } });
  return {
    sent: count("messaging.client.sent.messages", "Sends that have ended, with or without an error"),
    consumed: count("messaging.client.consumed.messages", "Messages handed to the application"),
    operationDuration: duration("messaging.client.operation.duration", "The time from a send to its outcome"),
    processDuration: duration("messaging.process.duration", "The time that a handler took"),
  };
}
