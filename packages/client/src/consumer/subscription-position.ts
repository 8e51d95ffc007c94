import { compareEntries, earliestMessageId, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Command } from "@pulsekit/proto";
import { positionOf } from "../ids.ts";
import { ReadPosition } from "../receiving/position.ts";
import type { Probe } from "../receiving/probe-subscription.ts";
import { resolveStart } from "../receiving/resolve-start.ts";
import type { Start } from "../receiving/start.ts";
import type { ConsumerSettings } from "./options.ts";

/**
 * A consumer's position in one partition. It remembers the target of a seek until that message arrives. For a
 * non-durable subscription, whose position the broker does not keep, it also knows where to resume after a reconnect.
 */
export class SubscriptionPosition {
  /** The partition's last id at the latest seek, if the broker may wrongly remember acks up to there. */
  lastAtSeek: MessageId | undefined;
  readonly #settings: Pick<ConsumerSettings, "durable" | "from">;
  readonly #position = new ReadPosition();
  /** Where a non-durable subscription is still to start. */
  #start: Start | undefined;
  /** Whether entries before the target may still come. */
  #filtering = false;

  constructor(settings: Pick<ConsumerSettings, "durable" | "from">) {
    this.#settings = settings;
    this.startOver();
  }

  startOver(): void {
    this.lastAtSeek = undefined;
    this.#filtering = false;
    this.#start = { kind: this.#settings.from, inclusive: false };
  }

  sought(target: Start): void {
    this.#filtering = target.kind === "id";
    if (target.kind === "id") this.#position.moveTo(target.id, target.inclusive);
    else this.#start = target;
  }

  async subscribeFields(probe: Probe): Promise<Pick<Command<"subscribe">, "start" | "initialPosition">> {
    const { durable, from } = this.#settings;
    if (durable) return { initialPosition: from === "earliest" ? "Earliest" : "Latest" };
    if (this.#start) {
      this.#startAfter((await resolveStart(this.#start, probe)).id);
      this.#filtering = probe.topic.persistent;
      this.#start = undefined;
    }
    const start = this.#position.from;
    return {
      start: positionOf(start),
      initialPosition: compareEntries(start, earliestMessageId) === 0 ? "Earliest" : "Latest",
    };
  }

  /** Notes an entry, and gives its first wanted member: 0 for all of it, Infinity for none. */
  arrived(entry: MessageIdAdv): number {
    const firstWanted = this.#filtering ? this.#position.firstWanted(entry) : 0;
    // A nack may redeliver the target's entry. Its skipped members are acked by then, so they need no filtering.
    if (firstWanted < Number.POSITIVE_INFINITY) this.#filtering = false;
    if (!this.#filtering && !this.#settings.durable) this.#position.advance(entry);
    return firstWanted;
  }

  /** The next attachment resumes at the oldest unacked message in `owed`, or else after the last entry received. */
  resumeAt(owed: readonly MessageIdAdv[]): void {
    if (this.#filtering) return;
    const [oldest] = owed.toSorted(compareEntries);
    if (oldest) this.#position.moveTo({ ledgerId: oldest.ledgerId, entryId: oldest.entryId }, true);
    else this.#startAfter(this.#position.lastEntry);
    this.#filtering = true;
  }

  /**
   * Starts at the next entry, instead of receiving this entry and dropping it. Another consumer of the subscription may
   * still need this entry.
   */
  #startAfter({ ledgerId, entryId }: MessageIdAdv): void {
    this.#position.moveTo({ ledgerId, entryId: ledgerId < 0n ? entryId : entryId + 1n }, true);
  }
}
