import type { TopicName } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";
import { type Claim, type Inbox, isWithdrawn } from "../../receiving/inbox.ts";
import { InboundMessage } from "../../receiving/received-message.ts";
import { isFrom } from "../../receiving/topic-set.ts";
import type { PartitionConsumer } from "../partition-consumer.ts";
import type { PayloadReuse } from "../payload-reuse.ts";
import { LinkedList, type Links } from "./linked-list.ts";

/** A message that a run has taken from the queue. */
export interface HeldMessage extends Links<HeldMessage> {
  readonly message: InboundMessage;
  /** The memory that it holds. */
  readonly bytes: number;
  /** The key within which the message must stay in order, if any. */
  readonly key: string | undefined;
  /** Whether the run has nothing left to do for it: the application acked, nacked or copied it, or a seek happened. */
  decided: boolean;
  /** Whether its run has `retries`. */
  readonly isRetried: boolean;
  /** Whether a transaction that acked it has been aborted since its latest call began. */
  isAborted: boolean;
}

type Partition = Pick<PartitionConsumer, "acks" | "queue">;

/** The messages that a consumer's runs hold: in a handler, in a batch that is being gathered, or awaiting a retry. */
export class HeldMessages {
  readonly #held = new LinkedList<HeldMessage>();
  /** Kept only once the application has settled a message itself, which most handlers never do. */
  #byId: Map<MessageIdAdv, HeldMessage> | undefined;
  readonly #inbox: Inbox;
  readonly #partitionOf: (id: MessageIdAdv) => Partition | undefined;
  readonly #hasAckTimeout: boolean;
  readonly #reuse: PayloadReuse | undefined;

  constructor(
    inbox: Inbox,
    partitionOf: (id: MessageIdAdv) => Partition | undefined,
    hasAckTimeout: boolean,
    reuse: PayloadReuse | undefined,
  ) {
    this.#inbox = inbox;
    this.#partitionOf = partitionOf;
    this.#hasAckTimeout = hasAckTimeout;
    this.#reuse = reuse;
  }

  get size(): number {
    return this.#held.size;
  }

  /** When the oldest of them became deliverable, or infinity. */
  get oldestTime(): number {
    let oldest = Infinity;
    for (const { message, decided } of this.#held.toArray())
      if (!decided) oldest = Math.min(oldest, InboundMessage.deliverableAt(message));
    return oldest;
  }

  /** Returns `undefined` for a withdrawn message, and for a second delivery of a message that has since been acked. */
  take(claim: Claim, key: string | undefined, isRetried: boolean): HeldMessage | undefined {
    if (isWithdrawn(claim)) return undefined;
    const { message, bytes } = claim;
    const acks = this.#partitionOf(message.id)?.acks;
    if (acks?.isAckedRepeat(message.id)) {
      claim.source.handedOut(message, bytes);
      acks.ack(message.id);
      return undefined;
    }
    this.#inbox.handOut(claim);
    acks?.markRunning(message);
    const held = {
      message,
      bytes,
      key,
      isRetried,
      decided: false,
      isAborted: false,
      older: undefined,
      newer: undefined,
    };
    this.#held.add(held);
    this.#byId?.set(message.id, held);
    this.setInHandler(held, false);
    return held;
  }

  /** The ack timeout applies to each call of the handler, not to the time for which the run makes a message wait. */
  setInHandler({ message }: HeldMessage, isInHandler: boolean): void {
    if (!this.#hasAckTimeout) return;
    const acks = this.#partitionOf(message.id)?.acks;
    if (isInHandler) acks?.startAckTimeout(message);
    else acks?.stopAckTimeout(message);
  }

  /** For a message that has had to wait: a reconnect or a failover may have given it to another consumer meanwhile. */
  dropIfTakenBack(held: HeldMessage): void {
    held.decided ||= this.#partitionOf(held.message.id)?.acks.dropIfTakenBack(held.message) ?? false;
  }

  /** Whether the run still has to ack or nack it. A pattern's topic may have been deleted meanwhile. */
  isOpen({ message, decided }: HeldMessage): boolean {
    return !decided && this.#partitionOf(message.id) !== undefined;
  }

  release(held: HeldMessage): void {
    this.#held.delete(held);
    this.#byId?.delete(held.message.id);
  }

  /** Makes it a queued message again, for the inbox to take back. */
  giveBack(held: HeldMessage): Claim[] {
    const partition = this.#partitionOf(held.message.id);
    this.dropIfTakenBack(held);
    this.release(held);
    if (held.decided || !partition) return [];
    partition.acks.markQueued(held.message);
    this.#reuse?.keep(held.message);
    return [partition.queue.claimAgain(held.message, held.bytes)];
  }

  /** Marks as decided the message that has this exact id object. Returns false if there is none. */
  decide(id: MessageIdAdv): boolean {
    this.#byId ??= new Map(this.#held.toArray().map((held) => [held.message.id, held]));
    const held = this.#byId.get(id);
    if (held) held.decided = true;
    return held !== undefined;
  }

  /** Marks as decided the messages of a topic or partition that `id` names, or all of them if there is no `id`. */
  decideOn(topic: TopicName, id?: MessageIdAdv): void {
    for (const held of this.#named(topic, id)) held.decided = true;
  }

  /** The transaction that acked a message was aborted. A run with `retries` retries it, to keep its key in order. */
  reopen(topic: TopicName, id: MessageIdAdv): void {
    for (const held of this.#named(topic, id)) {
      if (!held.isRetried) continue;
      held.decided = false;
      held.isAborted = true;
      this.#partitionOf(held.message.id)?.acks.markRunningAgain(held.message);
    }
  }

  #named(topic: TopicName, id: MessageIdAdv | undefined): HeldMessage[] {
    return this.#held
      .toArray()
      .filter(({ message }) => isFrom(message.id, topic) && (!id || isNamedBy(message.id, id)));
  }
}

function isNamedBy(held: MessageIdAdv, id: MessageIdAdv): boolean {
  const index = id.batchIndex ?? -1;
  return compareEntries(held, id) === 0 && (index < 0 || index === held.batchIndex);
}
