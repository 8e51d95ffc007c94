import type { TopicName } from "@pulsekit/contracts";
import type { Int64, Position, SubscriptionKind } from "@pulsekit/proto";
import type { BrokerAddress } from "../client-socket.ts";
import { Refusal } from "../refusal.ts";
import type { Meter } from "../stats/meter.ts";
import type { Journal } from "../storage/journal.ts";
import type { Log } from "../storage/log.ts";
import type { StoredEntry } from "../storage/stored-entry.ts";
import type { TopicSettings } from "../topics/policies.ts";
import { Backlog } from "./backlog.ts";
import type { Consumer } from "./consumer.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { KeyAssignor } from "./key-assignor.ts";
import { SharedDispatcher } from "./shared-dispatcher.ts";
import { SingleDispatcher } from "./single-dispatcher.ts";
import { SubscriptionRecords } from "./subscription-records.ts";
import { TurnAssignor } from "./turn-assignor.ts";

/** What a subscription needs of its topic. */
export interface Source {
  readonly name: TopicName;
  readonly log: Log;
  readonly settings: TopicSettings;
  readonly journal: Journal;
  readonly terminated: boolean;
  readonly movedTo: BrokerAddress | undefined;
  /** `changed` is called when a cursor moves, and when a consumer or a subscription is added or removed. */
  readonly housekeeping: { changed(): void };
}

/** A named place in a topic, and the consumers that read from there. */
export class Subscription {
  readonly name: string;
  readonly durable: boolean;
  readonly backlog: Backlog;
  readonly #source: Source;
  readonly #consumers = new Set<Consumer>();
  /** The totals sent to consumers that have since left. */
  readonly #earlier = { messages: 0, bytes: 0 };
  /** Counts the entries that have expired. Undefined until an expiry is first attempted. */
  expired: Meter | undefined;
  /** When a consumer last asked for messages, or 0. */
  lastFlowAt = 0;
  /** When the first entry of its backlog was last acked or expired, or 0. */
  advancedAt = 0;
  #properties: Readonly<Record<string, string>> = {};
  #records: SubscriptionRecords | undefined;
  #kind: SubscriptionKind | undefined;
  #dispatcher: Dispatcher | undefined;
  #woken = false;

  constructor(name: string, durable: boolean, source: Source, start: number) {
    this.name = name;
    this.durable = durable;
    this.backlog = new Backlog(source.log, start, (id) => {
      this.#records?.changed(id);
      source.housekeeping.changed();
    });
    this.#source = source;
  }

  get properties(): Readonly<Record<string, string>> {
    return this.#properties;
  }

  set properties(properties: Readonly<Record<string, string>>) {
    this.#properties = properties;
    this.#records?.changed();
  }

  /** Undefined unless the subscription is saved in a store. */
  get records(): SubscriptionRecords | undefined {
    return this.#records;
  }

  /** The subscription type of the current consumers, or of the most recent ones. */
  get kind(): SubscriptionKind | undefined {
    return this.#kind;
  }

  get isShared(): boolean {
    return this.#kind === "Shared" || this.#kind === "KeyShared";
  }

  /** False for the cursor that a seek leaves for a reader to come back to. */
  get isLive(): boolean {
    return this.durable || this.#consumers.size > 0;
  }

  get consumers(): ReadonlySet<Consumer> {
    return this.#consumers;
  }

  /** The consumer that receives messages, on an exclusive or failover subscription. */
  get activeConsumer(): Consumer | undefined {
    return this.#dispatcher instanceof SingleDispatcher ? this.#dispatcher.receiverOf() : undefined;
  }

  /** No entry from this id on has been handed to the current consumers. */
  get readPosition(): number {
    return Math.max(this.#dispatcher?.readPosition ?? 0, this.backlog.cursor.first);
  }

  /** Whether its consumer reads the compacted view, and has not been sent all of it yet. */
  get isReadingCompacted(): boolean {
    return this.activeConsumer?.request.readCompacted === true && this.readPosition <= this.backlog.log.horizon;
  }

  get delayed(): number {
    return this.#dispatcher?.delayed ?? 0;
  }

  get sent(): { messages: number; bytes: number } {
    const sent = { ...this.#earlier };
    for (const consumer of this.#consumers) {
      sent.messages += consumer.sent.messages;
      sent.bytes += consumer.sent.bytes;
    }
    return sent;
  }

  /** Saves the subscription under `number`, now and after every change. */
  saveAs(number: number): SubscriptionRecords {
    const { name, backlog } = this;
    const read = () => ({ name, ledgerId: backlog.log.ledgerId, properties: this.#properties, cursor: backlog.cursor });
    this.#records = new SubscriptionRecords(this.#source.journal, number, read);
    this.#records.changed();
    return this.#records;
  }

  attach(consumer: Consumer): void {
    const { kind } = consumer.request;
    if (this.#dispatcher && kind !== this.#kind)
      throw new Refusal(
        "ConsumerBusy",
        `Subscription ${this.name} is of different type: it is in use as ${this.#kind}`,
      );
    const dispatcher = this.#dispatcher ?? this.#createDispatcher(consumer);
    dispatcher.add(consumer);
    this.#dispatcher = dispatcher;
    this.#kind = kind;
    this.#consumers.add(consumer);
    this.#source.housekeeping.changed();
    this.wake();
  }

  detach(consumer: Consumer): void {
    if (!this.#consumers.delete(consumer)) return;
    this.#source.housekeeping.changed();
    this.#earlier.messages += consumer.sent.messages;
    this.#earlier.bytes += consumer.sent.bytes;
    if (this.#consumers.size > 0) this.#dispatcher?.remove(consumer);
    else {
      this.#dispatcher?.close();
      this.#dispatcher = undefined;
    }
    this.wake();
  }

  disconnectAll(): void {
    for (const consumer of this.#consumers) this.#disconnect(consumer);
  }

  /** Dispatches once the commands at hand are handled, so that their replies go first and one pass serves them all. */
  wake(): void {
    if (this.#woken || !this.#dispatcher) return;
    this.#woken = true;
    // Fake timers can replace queueMicrotask, but not this.
    void Promise.resolve().then(() => this.#dispatch());
  }

  /** Delivers an entry of a non-persistent topic, or drops it if its consumer has no permit or a full socket. */
  offer(entry: StoredEntry): void {
    const consumer = this.#dispatcher?.receiverOf(entry);
    if (!consumer || consumer.permits <= 0 || consumer.client.congested) return;
    consumer.deliver(entry, { position: { ledgerId: 0, entryId: 0, partition: this.#source.name.partition } });
  }

  ack(position: Position): void {
    const id = this.#storedId(position);
    if (id === undefined) return;
    if (!position.ackSet) this.ackEntry(id);
    else if (this.#source.settings.batchIndexAcks) this.ackEntry(id, position.ackSet);
  }

  ackCumulatively(position: Position): void {
    const id = this.#storedId(position);
    if (id === undefined) return;
    this.backlog.cursor.ackBelow(id);
    this.ack(position);
    this.wake();
  }

  /** Acks a whole entry, or its members that are not in `stillOpen`. */
  ackEntry(id: number, stillOpen?: readonly Int64[]): void {
    const { cursor, log } = this.backlog;
    if (stillOpen) cursor.ackMembers(id, (log.get(id) ?? log.get(id, true))?.messageCount ?? 0, stillOpen);
    else cursor.ack(id);
    this.recount(id);
  }

  /** Tells the dispatcher that less of the entry is outstanding. */
  recount(id: number): void {
    this.#dispatcher?.acked(id);
    this.wake();
  }

  /** Delivers again an entry whose ack was undone. */
  restore(id: number): void {
    this.#dispatcher?.restore(id);
    this.wake();
  }

  redeliver(consumer: Consumer, positions?: readonly Position[]): void {
    const ids = positions?.map((position) => this.backlog.log.idOf(position));
    this.#dispatcher?.redeliver(consumer, ids);
    this.wake();
  }

  /** Acks the first entries of the backlog. */
  skip(count: number): void {
    let left = count;
    for (const id of this.backlog.cursor.unacked()) {
      if (left-- <= 0) break;
      this.ackFirst(id);
    }
    if (left > 0) this.backlog.cursor.ackBelow(this.backlog.log.end);
    this.wake();
  }

  /** Acks the first entry of the backlog. As in Pulsar, this also skips older values that only compaction has kept. */
  ackFirst(id: number): void {
    this.backlog.cursor.ackBelow(id);
    this.ackEntry(id);
  }

  /** As in Pulsar, the standbys of a failover subscription stay. */
  seek(id: number, stillOpen?: readonly Int64[]): void {
    const active = this.activeConsumer;
    if (active) this.#disconnect(active);
    else this.disconnectAll();
    this.backlog.restart(id);
    this.#source.housekeeping.changed();
    this.#records?.changedWhole();
    if (stillOpen && this.#source.settings.batchIndexAcks && this.backlog.log.has(id)) this.ackEntry(id, stillOpen);
  }

  #dispatch(): void {
    this.#woken = false;
    // The TTL is not applied during a compacted read, so housekeeping must check whether the read has ended.
    if (this.isReadingCompacted) this.#source.housekeeping.changed();
    try {
      this.#dispatcher?.dispatch();
      this.#announceEnd();
    } catch (error) {
      // If the store could not read an entry's bytes, the journal has already reported that error.
      if (error !== this.#source.journal.failure) throw error;
    }
  }

  #disconnect(consumer: Consumer): void {
    this.detach(consumer);
    consumer.disconnect();
  }

  #storedId(position: Position): number | undefined {
    const id = this.backlog.log.idOf(position);
    return id >= 0 && id < this.backlog.log.end ? id : undefined;
  }

  #createDispatcher({ request }: Consumer): Dispatcher {
    const { name, settings } = this.#source;
    const { partition } = name;
    if (request.kind === "Exclusive" || request.kind === "Failover") return new SingleDispatcher(this.backlog, name);
    const assignor = request.kind === "Shared" ? new TurnAssignor() : new KeyAssignor(request.keyShared);
    return new SharedDispatcher({ backlog: this.backlog, assignor, partition, settings, wake: () => this.wake() });
  }

  #announceEnd(): void {
    const { terminated, movedTo } = this.#source;
    if (!(terminated || movedTo) || !this.backlog.isEmpty) return;
    for (const consumer of this.#consumers) {
      if (movedTo) consumer.tellOfMove(movedTo);
      else consumer.tellOfEnd();
    }
    if (movedTo) this.disconnectAll();
  }
}
