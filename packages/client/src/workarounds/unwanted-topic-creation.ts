// Fault: the broker creates a topic when it is asked for its partitions, although the request says not to.
// Versions: before Pulsar 3.0.6 and 3.3.1, which brought PIP-344.
// To reproduce: on Pulsar 3.0.0, ask for the partitions of a missing topic without creation, and list the namespace.
// It can go when those releases are no longer supported.
import { partitionName, type TopicName } from "@pulsekit/contracts";
import type { BrokerFaults } from "../broker-faults.ts";

/** Whether a topic must not be asked about, because it does not exist and the question would create it. */
export async function wouldBeCreated(
  faults: BrokerFaults,
  { fullName, namespace }: TopicName,
  listNamespace: () => Promise<readonly string[]>,
): Promise<boolean> {
  // The broker never lists its own topics, such as the transaction coordinators'.
  if (!faults.createsTopicsOnLookup || namespace === "pulsar/system") return false;
  return !(await listNamespace()).some((name) => name === fullName || name === partitionName(fullName, 0));
}
