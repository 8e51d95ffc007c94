// Fault: the broker never answers a producer whose topic is unloaded while it loads.
// Versions: seen on Pulsar 3.0.0, and assumed before 3.0.6 and 3.3.1.
// To reproduce: on Pulsar 3.0.0, unload a topic again and again while a producer reconnects to it.
// It can go when those releases are no longer supported.
import type { BrokerFaults } from "../broker-faults.ts";

/** Short enough to ask again before the waiting sends time out. */
const ANSWER_WAIT_MS = 10_000;

/** How long to wait for the answer to a producer's request to attach. */
export function producerTimeoutMs(faults: BrokerFaults, operationTimeoutMs: number): number {
  return faults.leavesProducersUnanswered ? Math.min(operationTimeoutMs, ANSWER_WAIT_MS) : operationTimeoutMs;
}
