// Fault: compaction can drop a whole batch, live keys included, if one of its members has an empty value.
// Versions: seen on Pulsar 3.0.0, and assumed before 3.0.6 and 3.3.1.
// To reproduce: on Pulsar 3.0.0, send a batch of several keys with a tombstone among them, compact, and read compacted.
// It can go when those releases are no longer supported.
import type { BrokerFaults } from "../broker-faults.ts";

/** Whether a message must be sent as an entry of its own. */
export function endangersBatch(faults: BrokerFaults, payloadSize: number): boolean {
  return faults.compactionDropsBatches && payloadSize === 0;
}
