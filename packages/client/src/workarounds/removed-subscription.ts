// Fault: on a non-persistent topic, the broker removes a non-durable subscription when any one of its consumers leaves.
// The others stay connected, and get nothing more.
// Versions: seen on Pulsar 3.0.0 and not on 4.0.7, and assumed before Pulsar 4.
// To reproduce: on Pulsar 3.0.0, close one of two shared consumers that have `durable: false`, and send a message.
// It can go when Pulsar 3 is no longer supported.
import type { TopicName } from "@pulsekit/contracts";
import type { BrokerFaults } from "../broker-faults.ts";

/**
 * Whether to ask for a durable subscription. On a non-persistent topic, a durable subscription stores nothing: the only
 * difference is that it outlives its consumers.
 */
export function asksForDurable(
  faults: BrokerFaults,
  topic: TopicName,
  { durable, type }: { readonly durable: boolean; readonly type: string },
): boolean {
  return durable || (faults.removesSubscriptionsInUse && !topic.persistent && type !== "exclusive");
}
