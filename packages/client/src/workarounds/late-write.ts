// Fault: when a write to the bookies fails, the broker refuses the sends that it holds, yet can still store a few later
// ones. Deduplication then calls the refused sends duplicates when they come again, though it never stored them.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: run `tooling/chaos/interop/bookie-outage.test.ts` with this workaround off. The broker's log shows
// "Creating a new ledger" right after "Un-fencing topic", with no producer attached. If the bookie is back at that
// moment, the late write is stored.
// It can go when the broker stores nothing more from a producer that it has disconnected.
import type { Command, Int64 } from "@pulsekit/proto";
import type { BrokerFaults } from "../broker-faults.ts";
import type { PendingSend } from "../producer/pending-sends.ts";

const NONE: readonly PendingSend[] = [];
/** Pulsar also uses the error code of a failed write for a duplicate whose original is still being written. */
const UNDECIDED_DUPLICATE = "Cannot determine whether the message is a duplicate";
/** This refusal comes before deduplication, so the send may have been stored earlier. */
const TOPIC_FENCED = "fenced";

/**
 * After a failed write, resends the first send alone, so that no later send can overtake it. Also marks the sends that
 * a late write has already overtaken.
 */
export class LateWriteGuard {
  /** The lowest sequence id that was refused since the last attachment. */
  #refusedFrom: Int64 | undefined;
  /** The broker's highest sequence id at the last attachment, until a failed write shows that it was not stored. */
  #reportedId: Int64 = -1;
  /** The highest of the user's sequence ids that was confirmed. A send that repeats one is a true duplicate. */
  #confirmedId: Int64 = -1;
  /** Present while the first resend awaits its answer. */
  #held: PendingSend[] | undefined;

  /** Whether a late write could have overtaken the pending sends, which only the next attachment will show. */
  get isInDoubt(): boolean {
    return this.#refusedFrom !== undefined;
  }

  confirmed(sequenceId: Int64): void {
    if (sequenceId > this.#confirmedId) this.#confirmedId = sequenceId;
  }

  refused(faults: BrokerFaults, { error, message, sequenceId }: Command<"sendError">): void {
    if (!faults.storesLateWrites || error !== "PersistenceError" || message.includes(UNDECIDED_DUPLICATE)) return;
    if (this.#refusedFrom === undefined || sequenceId < this.#refusedFrom) this.#refusedFrom = sequenceId;
    if (message !== TOPIC_FENCED) this.#reportedId = -1;
  }

  /** Takes the pending sends at a new attachment, and returns those to write now. */
  attached(sends: readonly PendingSend[], brokerLastId: Int64): readonly PendingSend[] {
    const refusedFrom = this.#refusedFrom;
    const storedUpTo = this.#reportedId > this.#confirmedId ? this.#reportedId : this.#confirmedId;
    this.#refusedFrom = undefined;
    this.#reportedId = brokerLastId;
    this.#held = undefined;
    if (refusedFrom === undefined || sends.length === 0) return sends;
    for (const send of sends)
      send.passedOver ||= send.entries.some(
        ({ sequenceId, highestSequenceId }) =>
          highestSequenceId >= refusedFrom && sequenceId > storedUpTo && sequenceId <= brokerLastId,
      );
    this.#held = sends.slice(1);
    return sends.slice(0, 1);
  }

  /** Whether a new send has to wait. If so, `release` returns it later. */
  holds(send: PendingSend): boolean {
    return this.#held?.push(send) !== undefined;
  }

  /** Ends the wait, and returns the sends that have waited. */
  release(): readonly PendingSend[] {
    const held = this.#held ?? NONE;
    this.#held = undefined;
    return held;
  }
}
