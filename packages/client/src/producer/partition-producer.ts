import { isPulsekitError, type PulsekitError, type TopicName } from "@pulsekit/contracts";
import type { Command, Int64 } from "@pulsekit/proto";
import { andThen, type Clock, Condition, Deque, type MaybeAsync, noop, OrderedQueue, orElse } from "@pulsekit/support";
import { brokerFaults } from "../broker-faults.ts";
import type { Connection } from "../connection/connection.ts";
import type { ClientContext } from "../context.ts";
import { asPulsekitError, clientError, closedError, hasCode, serverError } from "../errors.ts";
import type { Emit } from "../events.ts";
import { Link } from "../link/link.ts";
import type { Channel, Role } from "../link/role.ts";
import { isSizePolicyRefusal } from "../producer-policies.ts";
import type { OpenTransaction } from "../transaction/transaction.ts";
import { endangersBatch } from "../workarounds/empty-value-in-batch.ts";
import { LateWriteGuard } from "../workarounds/late-write.ts";
import { Batcher } from "./batcher.ts";
import type { WireSettings } from "./options.ts";
import type { PendingMessage } from "./pending-message.ts";
import { PendingSend, PendingSends } from "./pending-sends.ts";
import type { Route } from "./routes.ts";
import { type ProducerIdentity, Sealer, type SealTools } from "./seal.ts";
import { refusedAfterWrite, sendTimeoutError } from "./send-errors.ts";
import { outcomeOf, resolveAll } from "./send-outcome.ts";
import { SequenceIds } from "./sequence-ids.ts";
import { type Held, SizePolicyQueue } from "./size-policy-queue.ts";

/** With this many entries unconfirmed, a segment keeps its next batches open for longer so that they fill. */
const BUSY_ENTRIES = 2;

/** What a partition tells the producer that it belongs to. */
export interface PartitionHooks {
  readonly emit: Emit;
  entryClosed(): void;
  /** An entry was too large and has been divided. Called once for each additional entry. */
  entryDivided(): void;
  /** Admitted messages have been resolved, or rejected if not `stored`. */
  settled(messages: readonly PendingMessage[], stored: boolean): void;
  /** Present for a segment. Its sends do not fail when the broker refuses them because the segment is sealed. */
  readonly segment?: { ready(): void; readonly tolerates: (error: unknown) => boolean };
}

/** The wiring for one partition: batcher, sealer, pending sends, link. */
export class PartitionProducer implements Route {
  readonly topic: TopicName;
  readonly link: Link;
  readonly sealer: Sealer;
  obstacle: PulsekitError | undefined;
  readonly #clock: Clock;
  readonly #catalog: ClientContext["catalog"];
  readonly #settings: WireSettings;
  readonly #hooks: PartitionHooks;
  readonly #identity: ProducerIdentity;
  readonly #sequenceIds = new SequenceIds();
  readonly #batcher: Batcher;
  readonly #sealing = new OrderedQueue<PendingMessage[]>((messages) => this.#seal(messages));
  readonly #pending: PendingSends;
  readonly #lateWrites = new LateWriteGuard();
  readonly #role: Role;
  readonly #progress = new Condition();
  /** The messages of each entry as the batcher made it, from the oldest that has not settled. */
  readonly #unsettled = new Deque<readonly PendingMessage[]>();
  /** Absent until the topic is known to have a size policy. */
  #sizePolicy: SizePolicyQueue | undefined;
  #brokerLastId: Int64 = -1;
  #settledEntries = 0;
  #epoch = 0;
  #topicEpoch: Int64 | undefined;
  #ended: PulsekitError | undefined;
  /** The connection to which sends were last written. */
  #connection: Connection | undefined;
  /** Present once the segment is sealed. It collects the sends that would otherwise be rejected on close. */
  #givenBack: Held[] | undefined;

  constructor(
    context: ClientContext,
    settings: WireSettings,
    topic: TopicName,
    tools: SealTools,
    hooks: PartitionHooks,
  ) {
    const { clock, pauseClock, wallTime } = context.settings;
    this.topic = topic;
    this.#clock = clock;
    this.#catalog = context.catalog;
    this.#settings = settings;
    this.#hooks = hooks;
    this.#identity = {
      producerId: context.nextId(),
      name: settings.name ?? "",
      schemaVersion: undefined,
      maxMessageSize: 0,
      faults: brokerFaults(),
    };
    this.sealer = new Sealer(settings, this.#identity, this.#sequenceIds, tools, wallTime);
    const closed = (messages: PendingMessage[]): void => {
      this.#unsettled.push(messages);
      hooks.entryClosed();
      this.#sealing.push(messages);
    };
    const isBusy = (): boolean => this.#unsettled.length >= BUSY_ENTRIES;
    this.#batcher = new Batcher(settings.batching, pauseClock, closed, hooks.segment && isBusy);
    this.#pending = new PendingSends(clock, settings.sendTimeoutMs, {
      answered: (send) => this.#answered(send),
      timedOut: () => this.#timedOut(),
    });
    this.#role = {
      kind: "producer",
      tolerates: hooks.segment?.tolerates,
      attach: (channel: Channel, signal: AbortSignal) => this.#attach(channel, signal),
      attached: (channel: Channel) => this.#attached(channel),
      detached: () => this.#detached(),
      command: (command: Command) => this.#receive(command),
      lateCommand: (command: Command) => {
        if (command.type === "sendError") this.#lateWrites.refused(this.#identity.faults, command);
        // Sealing closes the producer before the last receipts arrive, and the next segment cannot deduplicate a
        // resend.
        else if (command.type === "sendReceipt" && hooks.segment) this.#confirmed(command);
      },
      refused: (error: unknown) => this.#attachRefused(error),
      failed: (error: PulsekitError) => this.#end(error),
    };
    this.link = new Link(context, topic, this.#role, hooks.emit, this.#identity.producerId);
    if (Number.isFinite(settings.maxMessageBytes)) this.#sizePolicy = this.#createSizePolicy();
  }

  get name(): string {
    return this.#identity.name;
  }

  get connected(): boolean {
    return this.link.isConnected;
  }

  get lastSequenceId(): Int64 {
    return this.#sequenceIds.last;
  }

  open(signal: AbortSignal): Promise<void> {
    return this.link.open(signal);
  }

  join(_message: PendingMessage, transaction: OpenTransaction): Promise<unknown> {
    return transaction.enlist(this.topic);
  }

  submit(message: PendingMessage): void {
    const maybeSeen = message.sequenceId !== undefined && this.#sequenceIds.submit(message.sequenceId);
    const alone = maybeSeen || endangersBatch(this.#identity.faults, message.payloadSize) || this.#ended !== undefined;
    this.#batcher.add(message, alone);
  }

  refuse(message: PendingMessage, reason: unknown): void {
    if (message.sequenceId !== undefined) this.#sequenceIds.fail(message.sequenceId, true);
    message.reject(reason);
  }

  /** Resolves once everything submitted so far has settled, either way. */
  async flush(signal?: AbortSignal): Promise<void> {
    this.#batcher.flush();
    const target = this.#settledEntries + this.#unsettled.length;
    await this.#progress.until(() => this.#settledEntries >= target, signal);
  }

  /** From now on, calls `listener` for each receipt, even a single chunk's. Until then, receipts have no extra cost. */
  watchReceipts(listener: () => void): void {
    this.#role.command = (command) => {
      if (command.type === "sendReceipt") listener();
      this.#receive(command);
    };
  }

  /** Closes the producer of a sealed segment, and returns the sends without a receipt, still unsettled. */
  async giveBack(): Promise<Held[]> {
    const request = { type: "closeProducer", producerId: this.#identity.producerId } as const;
    // The broker answers this request only after it has sent the receipts for everything that it has stored.
    if (!this.#pending.isEmpty) await this.#connection?.request(request, "close a producer").catch(noop);
    const givenBack: Held[] = (this.#givenBack = []);
    await this.link.retire();
    // The child segments need not wait for the broker's answer.
    void this.close();
    await this.flush();
    return givenBack;
  }

  /** Call it on the child of a sealed segment, before the child sends anything. */
  inheritFrom(sealed: PartitionProducer): void {
    this.#sequenceIds.inherit(sealed.#sequenceIds);
  }

  async close(): Promise<void> {
    this.#end(closedError(`The producer of ${this.topic.fullName}, whose broker did not confirm the message,`));
    await this.link.close();
  }

  async #attach({ connection, id }: Channel, signal: AbortSignal): Promise<void> {
    const { name, schema, accessMode, initialSubscription, encryption, properties, chunking } = this.#settings;
    const identity = this.#identity;
    const request = {
      type: "producer",
      topic: this.topic.fullName,
      producerId: id,
      producerName: identity.name || undefined,
      userProvidedName: name !== undefined,
      epoch: this.#epoch++,
      topicEpoch: this.#topicEpoch,
      schema: schema?.info,
      encrypted: encryption !== undefined,
      accessMode,
      // Any producer may later send in a transaction. Without this flag, Pulsar 3.0.0 delivers aborted messages.
      transactional: true,
      initialSubscription,
      properties,
    } as const;
    const reply = await connection
      .request(request, `create a producer on ${this.topic.fullName}`, signal)
      .catch(async (error: unknown) => {
        if (hasCode(error, "TOPIC_TERMINATED") && !this.topic.scalable)
          await this.#catalog.refuseClassicName(this.topic, signal);
        throw error;
      });
    identity.name = reply.producerName;
    identity.schemaVersion = reply.schemaVersion?.length ? Buffer.from(reply.schemaVersion) : undefined;
    identity.maxMessageSize = connection.maxMessageSize;
    identity.faults = connection.faults;
    this.#batcher.entryLimit = Math.min(
      connection.maxMessageSize,
      chunking?.maxChunkBytes ?? Number.POSITIVE_INFINITY,
      this.#settings.maxMessageBytes,
    );
    this.#topicEpoch = reply.topicEpoch ?? this.#topicEpoch;
    this.#brokerLastId = this.#sequenceIds.use(reply.lastSequenceId ?? -1);
  }

  #attached({ connection }: Channel): void {
    this.#connection = connection;
    this.obstacle = undefined;
    for (const send of this.#lateWrites.attached(this.#pending.restart(), this.#brokerLastId)) this.#write(send);
    this.#sizePolicy?.resume();
    this.#hooks.segment?.ready();
  }

  #detached(): void {
    if (this.#settings.resend || this.#ended) return;
    const message = `The producer of ${this.topic.fullName} was disconnected before the broker confirmed the message, which may have been delivered`;
    this.#failPending(clientError("SEND_UNCONFIRMED", message));
  }

  /** Sends wait through most refusals, but fail now on a `producer_exception` quota or a policy that forbids them. */
  #attachRefused(error: unknown): void {
    this.obstacle = isPulsekitError(error) ? error : undefined;
    if (hasCode(error, "QUOTA_EXCEEDED", "NOT_ALLOWED") && !error.retriable)
      this.#failPending(error, refusedAfterWrite(error));
  }

  #createSizePolicy(): SizePolicyQueue {
    return new SizePolicyQueue(this.topic, this.#settings.batching?.byKey ?? false, this.#clock, this.sealer, {
      isIdle: () => this.#pending.isEmpty,
      write: (send) => this.#enqueue(send),
      divided: () => this.#hooks.entryDivided(),
      reject: (held, error) => this.#giveUp(held, error),
    });
  }

  #seal(messages: PendingMessage[]): MaybeAsync<void> {
    const chosenIds = messages[0]?.sequenceId !== undefined;
    if (this.#ended) return this.#reject({ messages, chosenIds }, this.#ended, false);
    if (this.#sizePolicy) return this.#sizePolicy.push({ messages, chosenIds });
    return orElse(
      () =>
        andThen(this.sealer.seal(messages), (entries) => {
          const send = new PendingSend(messages, entries, chosenIds);
          // The first refusal may have come during an asynchronous compression.
          if (this.#sizePolicy) this.#sizePolicy.push(send);
          else this.#enqueue(send);
        }),
      (error) => this.#giveUp({ messages, chosenIds }, error),
    );
  }

  #giveUp(held: Held, error: unknown): void {
    const reason = asPulsekitError(error, "ENCODE_FAILED", `Cannot encode a message for ${this.topic.fullName}`);
    this.#reject(held, reason, true);
  }

  #enqueue(send: PendingSend): void {
    if (this.#ended) return this.#reject(send, this.#ended, true);
    this.#pending.add(send);
    if (!this.#lateWrites.holds(send)) this.#write(send);
  }

  #write(send: PendingSend): void {
    const connection = this.link.channel?.connection;
    if (connection) send.writeTo(connection);
  }

  #receive(command: Command): void {
    if (command.type === "sendReceipt") this.#confirmed(command);
    else if (command.type === "sendError") this.#refused(command);
    for (const send of this.#lateWrites.release()) this.#write(send);
    this.#sizePolicy?.resume();
  }

  #confirmed({ position, sequenceId }: Command<"sendReceipt">): void {
    if (this.#pending.receipt(sequenceId, position && position.entryId >= 0 ? position : undefined)) return;
    this.link.restart(
      clientError("CONNECTION_LOST", `The broker of ${this.topic.fullName} passed over a send`, { retriable: true }),
    );
  }

  #refused(refusal: Command<"sendError">): void {
    const { sequenceId, error: code, message } = refusal;
    if (isSizePolicyRefusal(code, message)) {
      this.#sizePolicy ??= this.#createSizePolicy();
      this.#sizePolicy.pause();
      return this.#pending.tooLarge(sequenceId);
    }
    const error = serverError(`store a message on ${this.topic.fullName}`, code, message);
    const send = this.#pending.find(sequenceId);
    if (code === "TopicTerminatedError" && this.#hooks.segment?.tolerates(error)) return;
    if (code === "TopicTerminatedError" || code === "ProducerFenced") return this.link.fail(error);
    if (!send) return;
    this.#lateWrites.refused(this.#identity.faults, refusal);
    if (code === "ChecksumError") send.written = false;
    // One bad checksum may be the network's doing. A second means that the caller has changed the buffer.
    if (error.retriable || (code === "ChecksumError" && ++send.checksumErrors === 1)) return this.link.restart(error);
    this.#pending.remove(send);
    this.#reject(send, error, true);
  }

  #answered(send: PendingSend): void {
    if (send.refusedBytes > 0) return this.#sizePolicy?.refused(send, this.#brokerLastId);
    this.#sizePolicy?.accepted(send);
    const outcome = outcomeOf(send, this.topic, this.#sequenceIds);
    if (isPulsekitError(outcome)) return this.#reject(send, outcome, true);
    if (send.chosenIds)
      for (const { sequenceId } of send.messages) {
        this.#sequenceIds.confirm(sequenceId as Int64);
        this.#lateWrites.confirmed(sequenceId as Int64);
      }
    this.sealer.stored(send);
    resolveAll(send, outcome);
    this.#settled(send.messages, true);
  }

  /** When the oldest send times out, all pending sends fail, so that none is confirmed ahead of a lost one. */
  #timedOut(): void {
    const state = this.connected ? "connected" : this.obstacle;
    this.#failPending(sendTimeoutError(this.topic, this.#settings.sendTimeoutMs, state));
  }

  #failPending(error: PulsekitError, ifWritten = error): void {
    // The sends that were held back fail here too, so none of them is written.
    this.#lateWrites.release();
    const unanswered = this.#pending.clear();
    const held = this.#sizePolicy?.clear() ?? [];
    for (const send of unanswered)
      this.#reject(send, send.written ? ifWritten : error, send.passedOver || this.#lateWrites.isInDoubt);
    for (const each of held) this.#reject(each, error, false);
  }

  #end(error: PulsekitError): void {
    this.#ended ??= error;
    this.#failPending(this.#ended);
    for (const messages of this.#sealing.clear()) void this.#seal(messages);
    this.#batcher.flush();
    this.#hooks.segment?.ready();
  }

  #reject(held: Held, error: Error, passed: boolean): void {
    const { messages, chosenIds } = held;
    if (this.#givenBack && hasCode(error, "CLOSED")) {
      this.#givenBack.push(held);
      return this.#passed(messages);
    }
    for (const message of messages) {
      if (chosenIds) this.#sequenceIds.fail(message.sequenceId as Int64, passed);
      message.reject(error);
    }
    this.#settled(messages, false);
  }

  #settled(messages: readonly PendingMessage[], stored: boolean): void {
    this.#passed(messages);
    this.#hooks.settled(messages, stored);
  }

  /** Marks messages as settled, so that a flush no longer waits for them. */
  #passed(messages: readonly PendingMessage[]): void {
    for (const message of messages) message.settled = true;
    for (; this.#isSettled(this.#unsettled.at(0)); this.#settledEntries++) this.#unsettled.shift();
    this.#batcher.resume();
    this.#progress.notify();
  }

  /** The messages of an entry settle together, unless a size policy has caused the entry to be divided. */
  #isSettled(messages: readonly PendingMessage[] | undefined): boolean {
    return messages?.[0]?.settled === true && (!this.#sizePolicy || messages.every(({ settled }) => settled));
  }
}
