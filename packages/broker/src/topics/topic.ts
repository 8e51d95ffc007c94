import type { Clock, TopicName } from "@pulsekit/contracts";
import type { Command, MessageMetadata, Position } from "@pulsekit/proto";
import type { BrokerAddress } from "../client-socket.ts";
import { Compactor } from "../compaction/compactor.ts";
import type { Settings } from "../options.ts";
import { checkEntry } from "../policies/admission.ts";
import { Housekeeping } from "../policies/housekeeping.ts";
import { Refusal } from "../refusal.ts";
import { Meter } from "../stats/meter.ts";
import type { Counters } from "../storage/counters.ts";
import { describeReadOnly, type Journal } from "../storage/journal.ts";
import { Log } from "../storage/log.ts";
import type { Memory } from "../storage/memory.ts";
import type { TopicRecord } from "../storage/records.ts";
import { StoredEntry } from "../storage/stored-entry.ts";
import type { Source } from "../subscriptions/subscription.ts";
import { Deduplication } from "./deduplication.ts";
import { appliedPolicy, type DefaultPolicies, type Policies, type TopicSettings } from "./policies.ts";
import type { Producer } from "./producer.ts";
import { Producers } from "./producers.ts";
import { COMPACTION_SUBSCRIPTION, Subscriptions } from "./subscriptions.ts";

export interface TopicParts {
  readonly name: TopicName;
  readonly settings: Settings;
  readonly memory: Memory;
  readonly journal: Journal;
  readonly counters: Counters;
  /** Shared by the partitions of a topic. */
  readonly policies: Policies;
  readonly namespacePolicies: Policies;
  readonly defaults: DefaultPolicies;
  /** Deletes the topic, when it has been inactive for too long. */
  readonly deleteInactive: () => void;
}

export const NO_POSITION: Position = { ledgerId: -1, entryId: -1 };
const UNSTORED: Position = { ledgerId: 0, entryId: 0 };

/**
 * A topic that is not partitioned, or one partition. A broker may have 100,000 of them, and an empty map or set takes
 * 200 bytes. So a topic and its parts create their rarely needed maps and sets on first use.
 */
export class Topic implements Source {
  readonly name: TopicName;
  readonly partition: number;
  readonly settings: TopicSettings;
  readonly createdAt: number;
  readonly log: Log;
  readonly producers: Producers;
  readonly subscriptions: Subscriptions;
  readonly compactor: Compactor;
  readonly housekeeping: Housekeeping;
  readonly deduplication: Deduplication;
  readonly received: Meter = new Meter();
  /** Counts the transactions that have sent to this topic. */
  readonly transactions = { open: 0, committed: 0, aborted: 0 };
  readonly #parts: TopicParts;
  /** By producer name, the room that a refused send needed. It is kept until the producer closes or attaches again. */
  #refusedBytes: Map<string, number> | undefined;
  #isDeleted = false;
  /** Where the log ended at the last unload, when Pulsar would have started a new ledger. */
  #endAtUnload: number;
  #terminated: boolean;
  #movedTo: BrokerAddress | undefined;

  /** Without `saved` it is a new topic. */
  constructor(parts: TopicParts, saved?: TopicRecord) {
    const { journal, counters, settings } = parts;
    const ledgerId = saved?.ledgerId ?? counters.next("ledger") + 1;
    const save = (): void => this.#save();
    this.#parts = parts;
    this.name = parts.name;
    this.partition = parts.name.partition;
    // With the spread first, V8 would give each topic's settings a hidden class of their own, which takes 700 bytes.
    this.settings = { delaysDelivery: true, ...settings };
    this.housekeeping = new Housekeeping(this, parts.deleteInactive);
    this.createdAt = saved?.createdAt ?? settings.clock.now();
    this.#endAtUnload = saved?.end ?? 0;
    this.#terminated = saved?.terminated ?? false;
    this.#movedTo = saved?.movedTo;
    this.log = new Log(ledgerId, parts.memory, journal, () => {
      save();
      this.housekeeping.changed();
    });
    this.producers = new Producers(parts.name.fullName, saved?.epoch, save);
    this.subscriptions = new Subscriptions(this, counters);
    this.deduplication = new Deduplication(ledgerId, journal, () => this.policy("deduplication"));
    this.compactor = new Compactor(this.log, this.clock, () => this.subscriptions.ensure(COMPACTION_SUBSCRIPTION, 0));
    this.#readPolicies();
    save();
  }

  get clock(): Clock {
    return this.settings.clock;
  }

  get journal(): Journal {
    return this.#parts.journal;
  }

  get terminated(): boolean {
    return this.#terminated;
  }

  get movedTo(): BrokerAddress | undefined {
    return this.#movedTo;
  }

  get hasClients(): boolean {
    return this.producers.admitted.length > 0 || this.subscriptions.live.some(({ consumers }) => consumers.size > 0);
  }

  policy<Name extends keyof Policies>(name: Name): DefaultPolicies[Name] {
    const { policies, namespacePolicies, defaults } = this.#parts;
    return appliedPolicy(name, policies, namespacePolicies, defaults);
  }

  /** Puts a change of its own or its namespace's policies into effect. */
  policiesChanged(): void {
    this.#readPolicies();
    if (this.name.persistent) this.compactor.grew(0, this.policy("compactionThreshold"));
    if (this.policy("encryptionRequired"))
      this.producers.disconnectSome((producer) => producer.request.encrypted !== true);
    this.subscriptions.wake();
  }

  addProducer(producer: Producer): void {
    if (this.#terminated)
      throw new Refusal("TopicTerminatedError", `Topic ${this.name.fullName} was already terminated`);
    if (this.#movedTo) {
      producer.tellOfMove(this.#movedTo);
      throw new Refusal("ServiceNotReady", `Topic ${this.name.fullName} has moved to ${this.#movedTo.url}`);
    }
    // When a send is refused, the C++ client reconnects and sends the message again. Only this error makes it give up.
    const refusedBytes = this.#refusedBytes?.get(producer.name) ?? 0;
    this.#refusedBytes?.delete(producer.name);
    if (refusedBytes > 0 && !this.#makeRoom(refusedBytes))
      throw new Refusal("ProducerBlockedQuotaExceededException", this.#describeFull());
    this.producers.add(producer);
    this.housekeeping.changed();
  }

  /** For a producer that has closed, or lost its connection. */
  removeProducer(producer: Producer): void {
    this.producers.remove(producer);
    this.housekeeping.changed();
  }

  /** For a producer that closes of its own accord. */
  forgetRefusals(producer: Producer): void {
    this.#refusedBytes?.delete(producer.name);
  }

  /** Gives the position for the receipt, which is `NO_POSITION` for a duplicate. */
  publish(producer: Producer, send: Command<"send">, bytes: Buffer, metadata: MessageMetadata): Position {
    checkEntry(this, send, bytes.length, metadata);
    if (!this.name.persistent) {
      const entry = this.#receive(producer, bytes, metadata);
      for (const subscription of this.subscriptions.all()) subscription.offer(entry);
      return UNSTORED;
    }
    if (this.deduplication.isDuplicate(producer.name, send, metadata)) return NO_POSITION;
    this.#reserve(producer, this.#parts.memory.footprintOf(bytes.length), metadata);
    this.deduplication.record(producer.name, send, metadata);
    const entryId = this.log.append(this.#receive(producer, bytes, metadata));
    this.compactor.grew(bytes.length, this.policy("compactionThreshold"));
    this.subscriptions.wake();
    return { ledgerId: this.log.ledgerId, entryId };
  }

  /** Makes every client attach again. Nothing that was stored or acked is lost. */
  unload(): void {
    this.#letGo();
    this.resume();
  }

  /** Unloads the topic, and stops its timers until `resume`. */
  suspend(): void {
    this.housekeeping.stop();
    this.#letGo();
  }

  /** Starts applying the topic's policies again. */
  resume(): void {
    this.#readPolicies();
    if (!this.journal.failure) this.compactor.resume(this.policy("compactionThreshold"));
  }

  /** Acks every backlog. Pulsar then deletes all but the ledger that it is writing to. */
  truncate(): void {
    for (const subscription of this.subscriptions.all()) subscription.skip(Number.POSITIVE_INFINITY);
    const end = Math.min(this.#endAtUnload, this.log.committedEnd);
    for (let id = this.log.first; id < end; id++) this.log.remove(id);
  }

  terminate(): void {
    this.#terminated = true;
    this.housekeeping.changed();
    this.#save();
    this.producers.disconnectAll();
    this.subscriptions.wake();
  }

  /** Producers leave at once, and consumers when their backlog is empty. */
  migrate(target: BrokerAddress): void {
    this.#movedTo = target;
    this.housekeeping.changed();
    this.#save();
    for (const producer of this.producers.admitted) producer.tellOfMove(target);
    this.producers.disconnectAll();
    this.subscriptions.wake();
  }

  destroy(): void {
    this.suspend();
    for (const subscription of this.subscriptions.all()) this.subscriptions.delete(subscription);
    this.deduplication.clear();
    this.log.clear();
    this.#isDeleted = true;
    this.#save();
  }

  #letGo(): void {
    this.producers.disconnectAll();
    this.subscriptions.disconnectAll();
    this.compactor.reset();
    this.#endAtUnload = this.log.end;
  }

  #readPolicies(): void {
    Object.assign(this.settings, {
      maxUnackedPerConsumer: this.policy("maxUnackedPerConsumer") || Number.POSITIVE_INFINITY,
      maxUnackedPerSubscription: this.policy("maxUnackedPerSubscription") || Number.POSITIVE_INFINITY,
      delaysDelivery: this.policy("delayedDelivery").active,
    });
    // This namespace holds the topic through which clients find the transaction coordinator. No client attaches to that
    // topic, so it must not be deleted as inactive.
    if (this.name.namespace !== "pulsar/system") this.housekeeping.start();
  }

  #save(): void {
    this.journal.save("topic", this.log.ledgerId, () => {
      if (this.#isDeleted) return undefined;
      const { name, createdAt, terminated, movedTo } = this;
      const { ledgerId, end, horizon } = this.log;
      return {
        name: name.fullName,
        ledgerId,
        createdAt,
        end,
        horizon,
        terminated,
        movedTo,
        epoch: this.producers.epoch,
      };
    });
  }

  #receive(producer: Producer, bytes: Buffer, metadata: MessageMetadata): StoredEntry {
    const entry = StoredEntry.of(bytes, metadata, this.clock.now());
    this.received.add(entry.storedAt, entry.messageCount, entry.size);
    producer.received.add(entry.storedAt, entry.messageCount, entry.size);
    return entry;
  }

  /**
   * Makes room for an entry, or refuses it. Once a chunk is refused, so are the later chunks of its message. Otherwise
   * a small last chunk might fit, and its receipt would confirm an incomplete message.
   */
  #reserve(producer: Producer, bytes: number, { chunkUuid, chunkIndex }: MessageMetadata): void {
    const isBroken = chunkUuid !== undefined && chunkUuid === producer.brokenUuid && chunkIndex !== 0;
    if (!isBroken && this.#makeRoom(bytes)) {
      producer.brokenUuid = undefined;
      return;
    }
    producer.brokenUuid = chunkUuid;
    this.#refusedBytes ??= new Map();
    this.#refusedBytes.set(producer.name, Math.max(bytes, this.#refusedBytes.get(producer.name) ?? 0));
    throw new Refusal("NotAllowedError", this.#describeFull());
  }

  #makeRoom(bytes: number): boolean {
    return !this.journal.failure && this.#parts.memory.makeRoom(bytes);
  }

  #describeFull(): string {
    if (this.journal.failure) return describeReadOnly(this.journal.failure);
    return (
      `The embedded broker has no room for a message to ${this.name.fullName} within its memory limit of ` +
      `${this.settings.memoryLimitBytes} bytes. Ack or delete what it holds, or raise memoryLimitBytes`
    );
  }
}
