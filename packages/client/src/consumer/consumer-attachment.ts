import type { MessageId } from "@pulsekit/messageid";
import type { Command } from "@pulsekit/proto";
import { type Clock, noop } from "@pulsekit/support";
import { idAt } from "../ids.ts";
import { Attachment, type AttachmentListener, type AttachmentParts } from "../receiving/attachment.ts";
import type { RawEntry } from "../receiving/raw-entry.ts";
import { withoutAcksBeforeSeek } from "../workarounds/batch-acks-after-seek.ts";
import { FailoverGate } from "../workarounds/failover-overtaking.ts";
import { Rewinder } from "../workarounds/rewind-during-read.ts";
import type { Acknowledger } from "./acks/acknowledger.ts";
import { type RedeliveryBudget, RedeliveryBuffer } from "./acks/redelivery-buffer.ts";
import { type ConsumerSettings, isSharedType } from "./options.ts";

/** The shortest time between two requests that check what the broker has removed from the backlog. */
const BACKLOG_CHECK_MS = 1000;

interface ConsumerParts extends AttachmentParts {
  readonly settings: Pick<ConsumerSettings, "type" | "readCompacted">;
  readonly acks: Pick<Acknowledger, "chunksDropped" | "flush" | "withholds" | "openIds">;
  readonly budget: RedeliveryBudget;
  /** The partition's last id at the latest seek, if the broker may wrongly remember acks up to there. */
  readonly lastAtSeek: MessageId | undefined;
  readonly lastEntry: (signal: AbortSignal) => Promise<MessageId>;
  readonly subscribeAgain: () => void;
  /** Makes the partition withdraw its queued messages and call `rewind`. */
  readonly rewindAgain: () => void;
}

/** A consumer's attachment, which also knows its role in a failover, and keeps what it may have to redeliver. */
export class ConsumerAttachment extends Attachment {
  /** Absent where the broker can redeliver single entries, and on a non-persistent topic. */
  buffer: RedeliveryBuffer | undefined;
  readonly #rewinder: Rewinder | undefined;
  readonly #parts: ConsumerParts;
  readonly #clock: Clock;
  readonly #failover: FailoverGate | undefined;
  #backlogCheckedAt = Number.NEGATIVE_INFINITY;

  constructor(parts: ConsumerParts, listener: AttachmentListener) {
    super(parts, listener);
    const { settings, topic, channel, acks, subscribeAgain } = parts;
    this.#parts = parts;
    this.#clock = parts.context.pauseClock;
    if (!topic.persistent || isSharedType(settings.type)) return;
    this.#newBuffer();
    this.#rewinder = new Rewinder(this.#clock, this.permits, settings.readCompacted, {
      unacked: () => acks.openIds(),
      lastEntry: parts.lastEntry,
      request: (epoch) => {
        acks.flush();
        channel.connection.send({ type: "redeliver", consumerId: channel.id, epoch });
      },
      resume: () => this.topUp(),
      spoiled: parts.rewindAgain,
    });
    if (settings.type === "failover" && channel.connection.faults.overtakesOnFailover)
      this.#failover = new FailoverGate(this.#clock, { stopPermits: () => this.stopPermits(), subscribeAgain });
  }

  override receive(delivery: Command<"message">, bytes: Buffer): void {
    if (this.#failover && !this.#failover.admit()) return;
    const epoch = this.#rewinder?.epochOf(delivery.epoch);
    super.receive(epoch === delivery.epoch ? delivery : { ...delivery, epoch }, bytes);
  }

  /** On a failover subscription, another consumer gets the unacked entries once this one is no longer active. */
  roleChanged(active: boolean): void {
    if (this.#failover) this.#failover.active = active;
    if (active) return;
    this.buffer?.clear();
    this.dropArrivals();
  }

  /** Decodes every unacked entry again, in order. The buffer must be complete. */
  redeliver(): void {
    // A rewind that is under way brings them all anyway.
    if (this.#rewinder?.isDraining) return;
    this.#checkBacklog();
    this.replay(this.buffer?.unacked().filter(({ id }) => !this.#parts.acks.withholds(id)) ?? []);
  }

  /** Asks the broker to resend every unacked entry. The buffer is emptied, and fills again as they arrive. */
  rewind(): void {
    this.#newBuffer();
    this.#rewinder?.begin();
    this.replay([]);
  }

  /** Resolves once the broker has stopped reading. Call it before aborting a transaction, and then call `rewind`. */
  async quiesce(): Promise<void> {
    if (!this.channel.connection.faults.skipsOnRewind) return;
    const quiet = this.#rewinder?.quiesce();
    this.replay([]);
    await quiet;
  }

  override close(): void {
    super.close();
    this.#rewinder?.close();
    this.buffer?.close();
    this.#failover?.close();
  }

  protected override dropUnfinished(): void {
    this.#parts.acks.chunksDropped(this.unfinished);
    super.dropUnfinished();
  }

  protected override get waitsForRoom(): boolean {
    return super.waitsForRoom && !this.#rewinder?.isDraining;
  }

  protected override admit(raw: RawEntry): MessageId | undefined {
    if (raw.passes === 1) {
      if (this.#rewinder?.arrived(raw.id, raw.epoch)) return undefined;
      this.buffer?.add(raw);
    }
    return withoutAcksBeforeSeek(raw.id, this.#parts.lastAtSeek);
  }

  #newBuffer(): void {
    this.buffer?.close();
    this.buffer = new RedeliveryBuffer(this.#parts.budget, () => this.#parts.acks.flush());
  }

  /** A message that has expired, or that an operator has skipped, must not come back from memory for ever. */
  #checkBacklog(): void {
    const { settings, topic, channel } = this.#parts;
    // The cursor of a compacted read can lie beyond entries that it has just delivered.
    if (settings.readCompacted || this.#clock.now() - this.#backlogCheckedAt < BACKLOG_CHECK_MS) return;
    this.#backlogCheckedAt = this.#clock.now();
    channel.connection
      .request({ type: "lastPosition", consumerId: channel.id }, `give the last id of ${topic.fullName}`)
      .then(({ ackedUpTo }) => ackedUpTo && this.buffer?.releaseThrough(idAt(ackedUpTo, topic)), noop);
  }
}
