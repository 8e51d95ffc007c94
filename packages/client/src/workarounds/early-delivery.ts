// Fault: the broker delivers a delayed message up to one tick early, so a delay of under a second is no delay at all.
// Versions: seen on Pulsar 4.2.4, with the default tick and without `isDelayedDeliveryDeliverAtTimeStrict`.
// To reproduce: send a message with `deliverAfterMs: 900` to a shared subscription. It arrives at once.
// It can go when strict delivery times are the default of the oldest supported release.
import type { BrokerFaults } from "../broker-faults.ts";

/** The default of the broker's `delayedDeliveryTickTimeMillis`. */
const BROKER_TICK_MS = 1000;

/**
 * How long the consumer holds a message that has arrived. A message that seems to be earlier than the tick explains
 * shows that the consumer's clock is behind, and is held for one tick only.
 */
export function holdTimeMs(faults: BrokerFaults, deliverAt: number, now: number): number {
  // The extra millisecond covers the fraction that `now` leaves out.
  return faults.deliversEarly && deliverAt > now ? Math.min(deliverAt - now + 1, BROKER_TICK_MS) : 0;
}
