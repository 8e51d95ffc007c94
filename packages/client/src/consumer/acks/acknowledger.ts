import type { TopicName } from "@pulsekit/contracts";
import { compareEntries, createAckSet, isUnacked, type MessageId, type MessageIdAdv } from "@pulsekit/messageid";
import type { Corruption, Position } from "@pulsekit/proto";
import { clientError } from "../../errors.ts";
import { positionOf, positionsOf, startOf } from "../../ids.ts";
import { MAX_POSITIONS_PER_COMMAND } from "../../limits.ts";
import type { Link } from "../../link/link.ts";
import type { RawEntry } from "../../receiving/raw-entry.ts";
import type { InboundMessage } from "../../receiving/received-message.ts";
import { RecentNames } from "../../receiving/recent-names.ts";
import type { Timing } from "../../timing.ts";
import type { OpenTransaction } from "../../transaction/transaction.ts";
import { type ConsumerSettings, isSharedType } from "../options.ts";
import { AckSender } from "./ack-sender.ts";
import { type AckedEntries, AckTracker } from "./ack-tracker.ts";
import { CumulativeLimit } from "./cumulative-limit.ts";
import { DELIVERED, IN_TRANSACTION, NACKED, type OpenEntry, RETURNED, RUNNING } from "./open-entry.ts";
import { membersOf, Redelivery } from "./redelivery.ts";

interface AckedAttachment {
  readonly unfinished: MessageIdAdv | undefined;
  readonly buffer: AckedEntries | undefined;
  quiesce(): Promise<void>;
}

/** The partition that the acks belong to. */
interface AckedPartition {
  readonly link: Link;
  attachment(): AckedAttachment | undefined;
  /** On exclusive and failover subscriptions, redelivering one message redelivers every unacked message. */
  redeliverUnacked(source: "memory" | "broker"): void;
}

/** One partition's acks, nacks and redelivery requests. A non-persistent topic needs none, as its ids are all equal. */
export class Acknowledger {
  readonly #topic: TopicName;
  readonly #settings: ConsumerSettings;
  readonly #shared: boolean;
  readonly #partition: AckedPartition;
  readonly #tracker = new AckTracker(() => this.#partition.attachment()?.buffer);
  readonly #sender: AckSender;
  readonly #redelivery: Redelivery;
  /** Set after a move to another cluster, where an id from the old cluster would name a different message. */
  #onlyDelivered = false;
  #limit = new CumulativeLimit();
  #acksInTransactions = 0;
  #ackedRepeats = new RecentNames();

  constructor(
    topic: TopicName,
    settings: ConsumerSettings,
    { clock, pauseClock }: Pick<Timing, "clock" | "pauseClock">,
    partition: AckedPartition,
  ) {
    this.#topic = topic;
    this.#settings = settings;
    this.#shared = isSharedType(settings.type);
    this.#partition = partition;
    const wire = {
      channel: () => partition.link.channel,
      unfinished: () => this.#limit.given(partition.attachment()?.unfinished),
    };
    this.#sender = new AckSender(this.#tracker, settings.ackGroupingMs, topic.fullName, pauseClock, wire);
    this.#redelivery = new Redelivery(
      settings,
      clock,
      () => this.flush(),
      (entries) => this.redeliver(entries.map(({ id }) => id)),
    );
  }

  /** Whether some ack has not been written to a broker. */
  get hasUnsent(): boolean {
    return this.#tracker.hasUnsent;
  }

  get hasDeferred(): boolean {
    return this.#tracker.deferredEntries > 0;
  }

  /** The newest entry that the application has named in an ack, counting entries never delivered here. */
  get newestNamed(): MessageIdAdv {
    return this.#tracker.newestNamed;
  }

  /**
   * Whether an entry after `after` and up to `upTo` is certainly unacked. It is false while a transaction has acks,
   * because its commit may have acked more than is known here.
   */
  hasOpenBetween(after: MessageIdAdv, upTo: MessageIdAdv): boolean {
    if (this.#acksInTransactions > 0) return false;
    return this.#tracker.open().some(({ id }) => compareEntries(id, after) > 0 && compareEntries(id, upTo) <= 0);
  }

  holds(id: MessageIdAdv): boolean {
    return this.#tracker.find(id) !== undefined;
  }

  /** Whether the id names a message that a handler of `run` has yet to ack or nack. */
  isRunning(id: MessageIdAdv): boolean {
    const states = this.#tracker.find(id)?.states ?? [];
    return (id.batchIndex ?? -1) < 0 ? states.includes(RUNNING) : states[indexOf(id)] === RUNNING;
  }

  /** Whether a handler or a transaction holds a message, or more than `delivered` messages await an ack or nack. */
  hasMoreInHandThan(delivered: number): boolean {
    const states = this.#tracker.open().flatMap((entry) => entry.states);
    const isBusy = states.includes(RUNNING) || states.includes(IN_TRANSACTION);
    return isBusy || states.filter((state) => state === DELIVERED).length > delivered;
  }

  /** Whether decoding this entry again would give the application nothing. A chunk cannot be judged alone. */
  withholds(id: MessageIdAdv): boolean {
    const entry = this.#tracker.find(id);
    return entry !== undefined && !entry.id.chunkMessageIds && !entry.isDue();
  }

  openIds(): MessageIdAdv[] {
    return this.#tracker.open().map(({ id }) => id);
  }

  /** The first entry of each unacked message that has arrived, wholly or in part. */
  owed(): MessageIdAdv[] {
    const unfinished = this.#limit.given(this.#partition.attachment()?.unfinished);
    return [...this.openIds().map(startOf), ...(unfinished ? [unfinished] : [])];
  }

  chunkArrived(id: MessageIdAdv): void {
    this.#limit.chunkArrived(id);
  }

  /** The attachment has dropped the chunks of unfinished messages, of which `from` is the first. */
  chunksDropped(from: MessageIdAdv | undefined): void {
    this.#limit.chunksDropped(from);
  }

  /** Returns the entry's messages that the application should see. Members missing from `messages` count as acked. */
  admit(id: MessageId, batchSize: number, messages: InboundMessage[], raw: RawEntry): InboundMessage[] {
    if (!this.#topic.persistent) return messages;
    const size = Math.max(1, batchSize);
    const together = raw.passes > 1 ? "from-memory" : "rewound";
    const counts = this.#tracker.delivered(id, size, raw.redeliveryCount, this.#shared ? "alone" : together);
    if (messages.length < size) this.#ackAbsent(id, size, messages);
    if (!counts) return messages;
    if (this.#tracker.hasUnsent) this.#sender.acked();
    for (const message of messages) message.redeliveryCount = counts[indexOf(message.id)] ?? -1;
    return messages.filter((message) => message.redeliveryCount >= 0);
  }

  startAckTimeout({ id }: InboundMessage): void {
    const entry = this.#tracker.find(id);
    if (entry) this.#redelivery.startAckTimeout(entry, indexOf(id));
  }

  stopAckTimeout({ id }: InboundMessage): void {
    const entry = this.#tracker.find(id);
    if (entry) this.#redelivery.stopAckTimeout(entry, indexOf(id));
  }

  markRunning({ id }: InboundMessage): void {
    this.#tracker.find(id)?.markRunning(indexOf(id));
  }

  markRunningAgain({ id }: InboundMessage): void {
    this.#tracker.find(id)?.markRunningAgain(indexOf(id));
  }

  markQueued({ id }: InboundMessage): void {
    this.#tracker.find(id)?.markQueued(indexOf(id));
  }

  /** Whether the broker has taken the message back and has not resent it. If it is resent, it is delivered anew. */
  dropIfTakenBack({ id }: InboundMessage): boolean {
    return this.#tracker.find(id)?.dropIfTakenBack(indexOf(id)) ?? false;
  }

  /** Whether the message was acked while a second delivery of it was queued or on its way. */
  isAckedRepeat(id: MessageIdAdv): boolean {
    return !this.#ackedRepeats.isEmpty && this.#ackedRepeats.has(memberName(id, indexOf(id)));
  }

  ack(id: MessageIdAdv): void {
    if (this.#ignores(id) || this.#ack(id) || this.#tracker.defer(id)) return;
    throw this.#saysTooLittle();
  }

  /** Acks what no consumer could ever read, and tells the broker why if it can. */
  ackUnreadable(id: MessageId, corruption: Corruption | undefined): void {
    const { channel } = this.#partition.link;
    if (!corruption || !channel || id.chunkMessageIds) return this.ack(id);
    const positions = [positionOf(id)];
    channel.connection.send({ type: "ack", consumerId: channel.id, kind: "Individual", positions, corruption });
    this.#partition.attachment()?.buffer?.release(id);
  }

  ackCumulative(id: MessageIdAdv): void {
    if (this.#ignores(id)) return;
    this.#noteRepeats(this.#tracker.find(id), id);
    this.#tracker.ackCumulative(id);
    this.#sender.acked();
  }

  /** If the connection is lost before the receipt arrives, the ack is sent again on the next connection. */
  async ackAndWait(id: MessageIdAdv, cumulative: boolean, signal: AbortSignal | undefined): Promise<void> {
    if (!this.#topic.persistent) return;
    let described = id;
    await this.#partition.link.use(signal, () => {
      if (this.#ignores(id))
        throw clientError(
          "ACK_FAILED",
          `The message came from another cluster than the one that now serves ${this.#topic.fullName}`,
        );
      const entry = this.#tracker.entryFor(described);
      if (!entry && !cumulative) throw this.#saysTooLittle(true);
      if (entry) described = describe(id, entry);
      const confirmation = this.#sender.confirmation();
      if (cumulative) this.ackCumulative(described);
      else this.#ack(described);
      return confirmation;
    });
  }

  /** The ack is sent by itself, and counts here only once the transaction has committed. */
  async ackInTransaction(id: MessageIdAdv, cumulative: boolean, transaction: OpenTransaction): Promise<void> {
    const topic = this.#topic.fullName;
    if (!this.#topic.persistent)
      throw clientError("UNSUPPORTED", `${topic} is not persistent, and takes no transactions`);
    transaction.checkCanUse(this.#topic);
    const entry = this.#ignores(id) ? undefined : this.#tracker.entryFor(id);
    if (!entry) throw this.#saysTooLittle();
    // No timer may redeliver the message while the transaction is open, but an abort must redeliver it.
    for (const index of membersOf(entry, id)) entry.markInTransaction(index, cumulative);
    let taken = false;
    // When an individual ack is aborted, the broker rewinds the subscription without being asked.
    const rewinds = !this.#shared && !cumulative;
    if (rewinds) transaction.beforeAbort(() => this.#quiesce());
    this.#acksInTransactions++;
    transaction.onOutcome((committed) => {
      this.#acksInTransactions--;
      if (committed) return cumulative ? this.ackCumulative(id) : void this.#ack(describe(id, entry));
      for (const index of membersOf(entry, id)) entry.markReturned(index);
      if (rewinds) this.#partition.redeliverUnacked("broker");
      // On a shared type, the broker's abort brings back only what it knew to be in the transaction.
      else if (!this.#shared || !taken) this.redeliver([entry.id]);
    });
    await transaction.enlist(this.#topic, this.#settings.subscription);
    const request = {
      type: "ack",
      kind: cumulative ? "Cumulative" : "Individual",
      positions: transactionalPositions(id, entry, cumulative),
      ...transaction.txnId,
    } as const;
    await this.#partition.link.use(undefined, ({ connection, id: consumerId }, signal) => {
      const action = `take an ack on ${topic} in transaction ${transaction.id}`;
      return connection.request({ ...request, consumerId }, action, signal);
    });
    taken = true;
  }

  nack(id: MessageIdAdv): void {
    if (this.#ignores(id)) return;
    const entry = this.#tracker.entryFor(id);
    // An entry that was never delivered here is not ours to give back, and the broker would ignore the request.
    if (entry) this.#redelivery.nack(entry, id);
  }

  /** Each message's chunks stay in one command, or the broker would be left with orphans. */
  redeliver(ids: readonly MessageIdAdv[]): void {
    const { channel } = this.#partition.link;
    if (!this.#shared) return this.#partition.redeliverUnacked("memory");
    this.flush();
    let positions: Position[] = [];
    for (const [index, id] of ids.entries()) {
      for (const position of positionsOf(id)) positions.push(position);
      if (positions.length < MAX_POSITIONS_PER_COMMAND && index < ids.length - 1) continue;
      channel?.connection.send({ type: "redeliver", consumerId: channel.id, positions });
      positions = [];
    }
  }

  /** Every unacked message is about to be redelivered. Unless `nackedToo`, a nacked message keeps its delay. */
  expectAllAgain(nackedToo: boolean): void {
    if (nackedToo) this.#redelivery.clear();
    for (const entry of this.#tracker.open()) {
      entry.replaceStates((state) => state === DELIVERED, RETURNED);
      if (!entry.states.includes(NACKED) && !entry.states.includes(RUNNING)) this.#redelivery.forget(entry);
    }
  }

  flush(): void {
    this.#sender.flush();
  }

  /** Sends the unsent acks with a request for a receipt. */
  confirmation(): Promise<unknown> {
    return this.#sender.confirmation();
  }

  detached(): void {
    this.#sender.interrupt(
      clientError("CONNECTION_LOST", `Lost the broker of ${this.#topic.fullName} before it confirmed an ack`, {
        retriable: true,
      }),
    );
    this.takenBack();
  }

  /** The broker has taken back every unacked message, and may give them to another consumer. */
  takenBack(): void {
    this.expectAllAgain(true);
    for (const entry of this.#tracker.open()) entry.isTakenBack = true;
    // When an operator resets the cursor, the broker disconnects us, and acked messages must be delivered again.
    this.#ackedRepeats = new RecentNames();
  }

  /** Forgets everything: after a seek, what was acked may be wanted again. */
  reset(clusterChanged = false): void {
    this.#onlyDelivered ||= clusterChanged;
    this.#limit = new CumulativeLimit();
    this.#ackedRepeats = new RecentNames();
    this.#redelivery.clear();
    this.#tracker.clear();
    this.flush();
  }

  /** Skipped while the consumer is still subscribing: it has no permits, and no rewind would follow to end the wait. */
  async #quiesce(): Promise<void> {
    if (this.#partition.link.channel) await this.#partition.attachment()?.quiesce();
  }

  #ack(id: MessageIdAdv): boolean {
    const entry = this.#tracker.ack(id);
    if (!entry) return false;
    if (entry.mayRepeat && (id.ackSet === undefined || (id.batchIndex ?? -1) >= 0)) this.#noteRepeats(entry, id);
    if (entry.unacked === 0 && entry.dueAt) this.#redelivery.forget(entry);
    this.#sender.acked(entry);
    return true;
  }

  #noteRepeats(entry: OpenEntry | undefined, id: MessageIdAdv): void {
    if (entry?.mayRepeat) for (const index of membersOf(entry, id)) this.#ackedRepeats.add(memberName(id, index));
  }

  #ackAbsent({ ledgerId, entryId, ackSet: open }: MessageId, size: number, messages: readonly InboundMessage[]): void {
    const present = new Set(messages.map((message) => indexOf(message.id)));
    const ackSet = createAckSet(size, (index) => present.has(index) || (open !== undefined && !isUnacked(open, index)));
    this.#ack(ackSet.length === 0 ? { ledgerId, entryId } : { ledgerId, entryId, batchSize: size, ackSet });
  }

  #ignores(id: MessageIdAdv): boolean {
    return !this.#topic.persistent || (this.#onlyDelivered && !this.holds(id));
  }

  #saysTooLittle(retriable = false): Error {
    const message = `The id lacks its batch's size or its chunks, and the message has not been delivered on ${this.#topic.fullName}. Store ids as bytes or JSON, which keep both`;
    return clientError("INVALID_MESSAGE_ID", message, { retriable });
  }
}

function indexOf(id: MessageIdAdv): number {
  return Math.max(0, id.batchIndex ?? 0);
}

function memberName({ ledgerId, entryId }: MessageIdAdv, index: number): string {
  return `${ledgerId}:${entryId}:${index}`;
}

/** Completes the id from its entry, so that it can be acked again after the entry is forgotten. */
function describe(id: MessageIdAdv, entry: OpenEntry): MessageIdAdv {
  const index = id.batchIndex ?? -1;
  if (index < 0) return id.ackSet ? id : { ...entry.id, batchIndex: -1, ackSet: undefined };
  return {
    ledgerId: id.ledgerId,
    entryId: id.entryId,
    batchIndex: index,
    batchSize: entry.states.length,
  };
}

function transactionalPositions(id: MessageIdAdv, entry: OpenEntry, cumulative: boolean): Position[] {
  const index = id.batchIndex ?? -1;
  const batchSize = entry.states.length;
  const ackSet = index < 0 ? [] : createAckSet(batchSize, (each) => (cumulative ? each > index : each !== index));
  if (ackSet.length > 0) return [{ ...positionOf(id), batchSize, ackSet }];
  return cumulative ? [positionOf(id)] : positionsOf(entry.id);
}
