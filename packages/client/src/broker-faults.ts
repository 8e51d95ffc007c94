import type { Command } from "@pulsekit/proto";

/**
 * The known faults of the broker behind one connection. Each flag switches on a workaround, and its comment names the
 * file in `workarounds/` that describes the fault.
 */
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
  /** `frozen-last-id.ts` */
  readonly freezesLastIdOfSegments: boolean;
  /** `stalled-chunks.ts` */
  readonly holdsBackJoiners: boolean;
  /** `removed-subscription.ts` */
  readonly removesSubscriptionsInUse: boolean;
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
  /** `late-write.ts` */
  readonly storesLateWrites: boolean;
}

/**
 * A broker's release, only as precisely as its faults depend on it. "before-3.0.6" includes 3.1, 3.2 and 3.3.0, which
 * lack the same fixes.
 */
export type BrokerAge = "before-3.0.6" | "3.0.6-or-later" | "4-or-later" | "unknown";

/** Works out the faults from the handshake. Without a handshake, returns the faults that every broker has. */
export function brokerFaults(connected?: Pick<Command<"connected">, "features" | "serverVersion">): BrokerFaults {
  if (!connected) return faultsOfAge("4-or-later");
  // The handshake does not report faults. But this feature came with Pulsar 3.0.6 and 3.3.1, so it shows how old the
  // broker is.
  if (!connected.features?.partitionsWithoutCreation) return faultsOfAge("before-3.0.6");
  const faults = faultsOfAge(connected.serverVersion.startsWith("Pulsar Server3.") ? "3.0.6-or-later" : "4-or-later");
  return connected.serverVersion.startsWith("Pulsekit embedded")
    ? { ...faults, freezesLastIdOfSegments: false }
    : faults;
}

/** Reads a release such as "4", "3.0.6" or "4.0.7-SNAPSHOT". A part that is left out counts as 0. */
export function ageOfRelease(release: string): BrokerAge | undefined {
  const parts = /^(\d+)(?:\.(\d+)(?:\.(\d+)(?:[.-][\w.-]+)?)?)?$/.exec(release);
  if (!parts) return undefined;
  const [major = 0, minor = 0, patch = 0] = parts.slice(1).map((part) => Number(part ?? 0));
  if (major >= 4) return "4-or-later";
  const isMended = major === 3 && ((minor === 0 && patch >= 6) || (minor === 3 && patch >= 1));
  return isMended ? "3.0.6-or-later" : "before-3.0.6";
}

/**
 * A broker of unknown age counts as old. Without its workaround each of these faults loses data, creates a topic or
 * hangs, while on a new broker a workaround only costs a request, a wait or a clear refusal.
 */
export function faultsOfAge(age: BrokerAge): BrokerFaults {
  const mayBeBefore306 = age === "before-3.0.6" || age === "unknown";
  return {
    createsTopicsOnLookup: mayBeBefore306,
    compactionDropsBatches: mayBeBefore306,
    takesChunksForDuplicates: mayBeBefore306,
    leavesProducersUnanswered: mayBeBefore306,
    misreportsLastId: mayBeBefore306,
    holdsBackJoiners: age !== "4-or-later",
    removesSubscriptionsInUse: age !== "4-or-later",
    // No release is known to be free of the remaining faults.
    freezesLastIdOfSegments: true,
    strandsNewSubscriptions: true,
    skipsOnRewind: true,
    overtakesOnFailover: true,
    strandsChunksOfLeavers: true,
    keepsBatchAcksOnSeek: true,
    deliversEarly: true,
    storesLateWrites: true,
  };
}
