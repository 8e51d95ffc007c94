import type { StoredEntry } from "../storage/stored-entry.ts";
import type { TopicSettings } from "../topics/policies.ts";
import type { Assignor } from "./assignor.ts";
import type { Backlog } from "./backlog.ts";
import type { Consumer } from "./consumer.ts";
import { Delays } from "./delays.ts";
import type { Dispatcher } from "./dispatcher.ts";
import { MinHeap } from "./min-heap.ts";

interface Seat {
  readonly consumer: Consumer;
  /** Entries that only this consumer may get, until it is ready. */
  readonly waiting: MinHeap;
  readonly delivered: Set<number>;
}

interface InFlight {
  readonly seat: Seat;
  readonly entry: StoredEntry;
  unacked: number;
}

export interface SharedDispatch {
  readonly backlog: Backlog;
  readonly assignor: Assignor;
  readonly partition: number;
  readonly settings: TopicSettings;
  /** Asks for a `dispatch`. */
  readonly wake: () => void;
}

/**
 * Shared and key-shared: an entry goes to one consumer at a time, and is redelivered if that consumer does not ack it.
 */
export class SharedDispatcher implements Dispatcher {
  readonly #backlog: Backlog;
  readonly #assignor: Assignor;
  readonly #partition: number;
  readonly #settings: TopicSettings;
  readonly #delays: Delays;
  readonly #seats = new Map<Consumer, Seat>();
  readonly #inFlight = new Map<number, InFlight>();
  readonly #redeliveries = new Map<number, number>();
  /** Entries below `#next` that need an owner again. */
  readonly #replay = new MinHeap();
  /** Entries that no present consumer may get. */
  readonly #unowned: number[] = [];
  /** Entries passed over because a transaction has acked them. */
  readonly #claimed = new Set<number>();
  #next = 0;
  #unacked = 0;

  constructor({ backlog, assignor, partition, settings, wake }: SharedDispatch) {
    this.#backlog = backlog;
    this.#assignor = assignor;
    this.#partition = partition;
    this.#settings = settings;
    this.#delays = new Delays(settings.clock, (ids) => {
      this.#replayAll(ids);
      wake();
    });
  }

  get delayed(): number {
    return this.#delays.size;
  }

  get readPosition(): number {
    return this.#next;
  }

  add(consumer: Consumer): void {
    this.#assignor.add(consumer);
    this.#seats.set(consumer, { consumer, waiting: new MinHeap(), delivered: new Set() });
    this.#reassign();
  }

  remove(consumer: Consumer): void {
    for (const id of this.#seats.get(consumer)?.delivered ?? []) this.#takeBack(id);
    this.#reassign();
    this.#seats.delete(consumer);
    this.#assignor.remove(consumer);
  }

  dispatch(): void {
    this.#serveWaiting();
    while (this.#replay.size > 0 && this.#anyReady()) this.#route(this.#replay.pop());
    this.#serveWaiting();
    const end = this.#backlog.log.committedEnd;
    this.#next = Math.max(this.#next, this.#backlog.cursor.first);
    while (this.#next < end && this.#anyReady()) this.#route(this.#next++);
  }

  receiverOf(entry: StoredEntry): Consumer | undefined {
    return this.#assignor.ownerOf(entry, ({ permits, client }) => permits > 0 && !client.congested);
  }

  acked(id: number): void {
    const isDone = this.#backlog.cursor.isAcked(id);
    if (isDone) {
      this.#redeliveries.delete(id);
      this.#claimed.delete(id);
    }
    const flight = this.#inFlight.get(id);
    if (!flight) return;
    this.#count(flight, this.#backlog.outstanding(id, flight.entry));
    if (flight.unacked > 0) return;
    this.#land(id, flight);
    if (!isDone) this.#claimed.add(id);
  }

  redeliver(consumer: Consumer, ids?: readonly number[]): void {
    const delivered = this.#seats.get(consumer)?.delivered;
    for (const id of ids ?? delivered ?? []) if (delivered?.has(id)) this.restore(id);
  }

  restore(id: number): void {
    if (this.#claimed.delete(id)) this.#replay.push(id);
    else if (!this.#takeBack(id)) return;
    this.#redeliveries.set(id, (this.#redeliveries.get(id) ?? 0) + 1);
  }

  close(): void {
    this.#delays.close();
  }

  readonly #isReady = (consumer: Consumer): boolean =>
    consumer.canReceive &&
    consumer.unacked < this.#settings.maxUnackedPerConsumer &&
    this.#unacked < this.#settings.maxUnackedPerSubscription;

  #anyReady(): boolean {
    for (const consumer of this.#seats.keys()) if (this.#isReady(consumer)) return true;
    return false;
  }

  #deliverable(id: number): StoredEntry | undefined {
    const entry = this.#backlog.deliverable(id);
    if (!entry && !this.#backlog.cursor.isAcked(id)) this.#claimed.add(id);
    return entry;
  }

  #route(id: number): void {
    const entry = this.#deliverable(id);
    if (!entry || (this.#settings.delaysDelivery && this.#delays.hold(id, entry.deliverAt))) return;
    const owner = this.#assignor.ownerOf(entry, this.#isReady);
    const seat = owner && this.#seats.get(owner);
    if (!seat) this.#unowned.push(id);
    else {
      seat.waiting.push(id);
      this.#serve(seat);
    }
  }

  #serveWaiting(): void {
    for (const seat of this.#seats.values()) this.#serve(seat);
  }

  /** An older entry that has no owner yet may have the same key, so nothing passes it. */
  #serve(seat: Seat): void {
    const { consumer, waiting } = seat;
    while (waiting.smallest < this.#replay.smallest && this.#isReady(consumer)) {
      const entryId = waiting.pop();
      const entry = this.#deliverable(entryId);
      if (!entry || !this.#assignor.admit(entryId, entry, consumer)) continue;
      const messageCount = consumer.deliver(entry, {
        position: { ledgerId: this.#backlog.log.ledgerId, entryId, partition: this.#partition },
        ackSet: this.#backlog.ackSet(entryId, entry),
        redeliveryCount: this.#redeliveries.get(entryId),
      });
      const flight = { seat, entry, unacked: 0 };
      this.#inFlight.set(entryId, flight);
      seat.delivered.add(entryId);
      this.#count(flight, messageCount);
    }
  }

  #count(flight: InFlight, unacked: number): void {
    flight.seat.consumer.unacked += unacked - flight.unacked;
    this.#unacked += unacked - flight.unacked;
    flight.unacked = unacked;
  }

  #land(id: number, flight: InFlight): void {
    this.#count(flight, 0);
    this.#inFlight.delete(id);
    flight.seat.delivered.delete(id);
    this.#replayAll(this.#assignor.release(flight.entry));
  }

  #takeBack(id: number): boolean {
    const flight = this.#inFlight.get(id);
    if (!flight) return false;
    this.#land(id, flight);
    this.#replay.push(id);
    return true;
  }

  /** When the consumers change, so may the owner of whatever is not delivered yet. */
  #reassign(): void {
    for (const { waiting } of this.#seats.values()) this.#replayAll(waiting.takeAll());
    this.#replayAll(this.#unowned.splice(0));
    this.#replayAll(this.#assignor.takeKept());
  }

  #replayAll(ids: readonly number[]): void {
    for (const id of ids) this.#replay.push(id);
  }
}
