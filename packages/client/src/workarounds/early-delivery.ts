// Fault: the broker delivers a delayed message up to one tick early, so a delay of under a second is no delay at all.
// Versions: seen on Pulsar 4.2.4, with the default tick and without `isDelayedDeliveryDeliverAtTimeStrict`.
// To reproduce: send a message with `deliverAfterMs: 900` to a shared subscription. It arrives at once.
// It can go when strict delivery times are the default of the oldest supported release.
import type { MessageMetadata } from "@pulsekit/proto";
import type { BrokerFaults } from "../broker-faults.ts";
import type { Timing } from "../timing.ts";

/** The default of the broker's `delayedDeliveryTickTimeMillis`. */
const DEFAULT_TICK_MS = 1000;
/** The broker does not report its tick. If a message seems earlier than this, the consumer's clock is assumed wrong. */
const MAX_TICK_MS = 60_000;

/**
 * How long the consumer holds a message that has arrived. If the message seems to be earlier than a tick or its own
 * delay could explain, then the consumer's clock is behind, and the message is held for the default tick only.
 */
export function holdTimeMs(
  faults: BrokerFaults,
  { deliverAt, publishTime }: Pick<MessageMetadata, "deliverAt" | "publishTime">,
  { wallTime, clock }: Pick<Timing, "wallTime" | "clock">,
): number {
  const earlyMs = deliverAt && faults.deliversEarly ? Number(deliverAt) - wallTime() : 0;
  if (earlyMs <= 0) return 0;
  const delayMs = Number(deliverAt) - Number(publishTime);
  // The extra millisecond covers the fraction that a real wall time leaves out.
  const wholeMs = clock.isExact ? earlyMs : earlyMs + 1;
  return earlyMs <= Math.min(MAX_TICK_MS, delayMs + DEFAULT_TICK_MS) ? wholeMs : Math.min(earlyMs, DEFAULT_TICK_MS);
}
