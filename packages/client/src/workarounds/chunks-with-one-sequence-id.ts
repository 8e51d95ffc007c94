// Fault: with deduplication on, the broker takes chunks that share a sequence id for duplicates, and drops them.
// Versions: seen on Pulsar 3.0.0, and assumed before 3.0.6 and 3.3.1.
// To reproduce: on Pulsar 3.0.0 with deduplication, send a chunked message that has a `sequenceId`, and read it.
// It can go when those releases are no longer supported.
import type { TopicName } from "@pulsekit/contracts";
import type { BrokerFaults } from "../broker-faults.ts";
import { clientError } from "../errors.ts";

/** Throws `UNSUPPORTED` if the broker could lose a chunked message that has the user's sequence id. */
export function checkChunksMayShareId(faults: BrokerFaults, topic: TopicName): void {
  if (!faults.takesChunksForDuplicates) return;
  throw clientError(
    "UNSUPPORTED",
    `The broker of ${topic.fullName} is older than Pulsar 3.0.6 or 3.3.1, and may take chunks that share a sequence id for duplicates. Send this message without a sequenceId, or state a newer brokerVersion if a proxy hides it`,
  );
}
