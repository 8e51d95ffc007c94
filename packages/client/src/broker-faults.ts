import type { Command } from "@pulsekit/proto";

/** The faults of the broker behind one connection. Each switches on a file in `workarounds/`, which describes it. */
export interface BrokerFaults {
  /** `unwanted-topic-creation.ts` */
  readonly createsTopicsOnLookup: boolean;
  /** `empty-value-in-batch.ts` */
  readonly compactionDropsBatches: boolean;
  /** `chunks-with-one-sequence-id.ts` */
  readonly takesChunksForDuplicates: boolean;
  /** `unanswered-producer.ts` */
  readonly leavesProducersUnanswered: boolean;
  /** `old-broker-end.ts` */
  readonly misreportsLastId: boolean;
  /** `stalled-chunks.ts` */
  readonly holdsBackJoiners: boolean;
  /** `silent-subscription.ts` */
  readonly strandsNewSubscriptions: boolean;
  /** `rewind-during-read.ts` */
  readonly skipsOnRewind: boolean;
  /** `failover-overtaking.ts` */
  readonly overtakesOnFailover: boolean;
  /** `stranded-chunks.ts` */
  readonly strandsChunksOfLeavers: boolean;
  /** `batch-acks-after-seek.ts` */
  readonly keepsBatchAcksOnSeek: boolean;
  /** `early-delivery.ts` */
  readonly deliversEarly: boolean;
}

/** Works out the faults from the handshake. Without one, it gives those that every broker has. */
export function brokerFaults(connected?: Pick<Command<"connected">, "features" | "serverVersion">): BrokerFaults {
  // No fault has a flag of its own. This feature came with Pulsar 3.0.6 and 3.3.1, and so dates the broker.
  const isBefore306 = connected !== undefined && !connected.features?.partitionsWithoutCreation;
  const isBefore4 = isBefore306 || (connected?.serverVersion.startsWith("Pulsar Server3.") ?? false);
  return {
    createsTopicsOnLookup: isBefore306,
    compactionDropsBatches: isBefore306,
    takesChunksForDuplicates: isBefore306,
    leavesProducersUnanswered: isBefore306,
    misreportsLastId: isBefore306,
    holdsBackJoiners: isBefore4,
    // No release is known to be free of the rest.
    strandsNewSubscriptions: true,
    skipsOnRewind: true,
    overtakesOnFailover: true,
    strandsChunksOfLeavers: true,
    keepsBatchAcksOnSeek: true,
    deliversEarly: true,
  };
}
