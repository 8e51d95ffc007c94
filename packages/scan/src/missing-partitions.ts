import { PulsekitError } from "@pulsekit/contracts";

/** The warning for a partitioned topic of which no partition exists. */
export function missingPartitionsWarning(topic: string): PulsekitError {
  return new PulsekitError(
    "PARTITIONS_MISSING",
    `None of the partitions of ${topic} existed, so its table is empty. If it had messages, Pulsar has deleted them as inactive. Give the topic a retention policy or a compaction threshold.`,
  );
}
