// Fault: when an exclusive or failover subscription is rewound during a read, the end of that read moves the cursor
// forward again. The entries between are skipped, and a cumulative ack then loses them. A redelivery request causes
// such a rewind, and so does the abort of a transaction that holds individual acks.
// Versions: seen on Pulsar 4.2.4.
// To reproduce: with a backlog of 2,000 entries, receive some hundred, ask for redelivery, and repeat. About one rewind
// in seven skips.
// It can go when the oldest supported release lets a read end before it rewinds.

import type { Int64, Position } from "@pulsekit/proto";
import { type Clock, noop, settledWithin, sleep, TimeoutAlarm } from "@pulsekit/support";
import { isAfter, later } from "../ids.ts";

const SILENCE_MS = 500;
/** A throttled subscription would take minutes to use up its permits. */
const MAX_DRAIN_MS = 10_000;
/**
 * How long to wait for the broker's dispatcher to process a request, since no reply confirms that. On an overloaded
 * broker, 15 ms was not always enough.
 */
const DISPATCHER_LAG_MS = 100;

const BEFORE_ALL: Position = { ledgerId: -1, entryId: -1 };

interface WithheldPermits {
  readonly exhausted: boolean;
  withheld: boolean;
}

interface Subscription {
  /** The entries that have been delivered and are not yet acked. */
  unacked(): readonly Position[];
  lastEntry(signal: AbortSignal): Promise<Position>;
  request(epoch: number): void;
  /** Permits may be granted again. */
  resume(): void;
  /** A read has overlapped the last rewind, so another is needed. */
  spoiled(): void;
}

interface Drain {
  readonly stop: AbortController;
  heard?: boolean;
  /** The entry after which the broker has nothing to read, once that is known. */
  until?: Position;
  ending?: boolean;
  /** Whether an entry has arrived that shows that the broker has rewound by itself. */
  rewound?: boolean;
  /** Present if the drain ends by resolving this promise, and not by sending a redelivery request. */
  idle?: { readonly promise: Promise<void>; resolve(): void };
}

/**
 * Makes the broker redeliver all unacked entries, when the client cannot redeliver them from memory. The request waits
 * until the broker has stopped reading, because it has run out of permits or entries. This wait is called a drain, and
 * entries that arrive during it are dropped.
 *
 * Subscribing again would need no wait. But it would release an exclusive subscription, change the active consumer of a
 * failover subscription, and delete a non-durable cursor.
 */
export class Rewinder {
  /** Rises with each request. The broker puts it on the entries that it reads afterwards. */
  epoch = 0;
  readonly #clock: Clock;
  readonly #permits: WithheldPermits;
  readonly #compacted: boolean;
  readonly #subscription: Subscription;
  readonly #deadline: TimeoutAlarm;
  #drain: Drain | undefined;
  /** Present from a request until the broker has had time to process it. */
  #settling: AbortController | undefined;
  /** The latest entry since the last request. */
  #latest = BEFORE_ALL;
  /** The furthest entry before the last request. */
  #furthest = BEFORE_ALL;
  /** The furthest entry that was dropped here and has not come again. */
  #dropped = BEFORE_ALL;

  constructor(clock: Clock, permits: WithheldPermits, compacted: boolean, subscription: Subscription) {
    this.#clock = clock;
    this.#permits = permits;
    this.#compacted = compacted;
    this.#subscription = subscription;
    this.#deadline = new TimeoutAlarm(clock, () => this.#finish());
  }

  /** Whether every entry that arrives is dropped for now. */
  get isDraining(): boolean {
    return this.#drain !== undefined;
  }

  begin(): void {
    if (this.#drain && !this.#drain.idle) return;
    // Nothing has been read since the last request, and a stream of new requests would hold the permits back for ever.
    if (this.#settling && this.#permits.exhausted && this.#latest === BEFORE_ALL) return;
    // The broker has made a rewind of its own, and may be reading again.
    if (this.#drain && !this.#drain.rewound) this.#endPass();
    this.#start();
  }

  /** For a rewind that the broker will make by itself: resolves once it has stopped reading. `begin` must follow. */
  quiesce(): Promise<void> {
    const drain = this.#drain ?? newDrain();
    drain.idle ??= deferred();
    if (!this.#drain) this.#start(drain);
    return drain.idle.promise;
  }

  /**
   * The epoch of an entry that has just arrived. The broker gives no epoch in a compacted read, so the current epoch is
   * used.
   */
  epochOf(given: Int64 | undefined): Int64 | undefined {
    return this.#compacted ? this.epoch : given;
  }

  /** Notes an entry whose permits are accounted for, and says whether to drop it, as a rewind will bring it again. */
  arrived(position: Position, epoch: Int64 | undefined): boolean {
    const drain = this.#drain;
    const isOld = epoch !== undefined && epoch >= 0 && epoch < this.epoch;
    if (!isOld && drain?.idle && !isAfter(position, this.#latest)) {
      drain.rewound = true;
      this.#endPass();
    }
    if (!isOld) this.#latest = position;
    if (!isOld && !drain) return false;
    this.#dropped = later(this.#dropped, position);
    if (drain) {
      drain.heard = true;
      this.#endIfIdle(drain);
    } else if (!this.#settling) this.#subscription.spoiled();
    return true;
  }

  /** The next attachment starts from the first unacked entry by itself. */
  close(): void {
    this.#leaveDrain();
  }

  #start(drain = newDrain()): void {
    this.#leaveDrain();
    this.#drain = drain;
    this.#permits.withheld = true;
    this.#deadline.set(MAX_DRAIN_MS);
    if (!isAfter(this.#dropped, this.#latest)) this.#dropped = BEFORE_ALL;
    if (this.#permits.exhausted) return this.#endIfIdle(drain);
    const lastOwed = this.#subscription.unacked().reduce(later, this.#dropped);
    this.#subscription.lastEntry(drain.stop.signal).then((last) => {
      // Of the entries that were delivered before, only the unacked ones are delivered again.
      drain.until = isAfter(last, this.#furthest) ? last : lastOwed;
      if (this.#drain === drain) this.#endIfIdle(drain);
    }, noop);
    this.#endWhenSilent(drain).catch(noop);
  }

  #endIfIdle(drain: Drain): void {
    const isCaughtUp = drain.until !== undefined && !isAfter(drain.until, this.#latest);
    if (drain.ending || !(isCaughtUp || this.#permits.exhausted)) return;
    if (!this.#compacted) return this.#finish();
    // Entries left from the broker's last write would be mistaken for the new epoch's. So wait for the reply to a
    // request, which arrives after them.
    drain.ending = true;
    this.#subscription.lastEntry(drain.stop.signal).then(() => this.#drain === drain && this.#finish(), noop);
  }

  /**
   * The awaited entry may never come, as when another consumer has acked it. So ask for the last id:
   * an answer proves that the broker is alive, and silence then means that it has nothing to send.
   */
  async #endWhenSilent(drain: Drain): Promise<void> {
    const { signal } = drain.stop;
    do {
      drain.heard = false;
      await sleep(this.#clock, SILENCE_MS, signal);
      await this.#subscription.lastEntry(signal);
      await sleep(this.#clock, SILENCE_MS, signal);
    } while (drain.heard);
    if (this.#drain === drain) this.#finish();
  }

  #finish(): void {
    if (this.#drain?.idle) return this.#drain.idle.resolve();
    this.#leaveDrain();
    this.#endPass();
    this.#subscription.request(++this.epoch);
    this.#settle().catch(noop);
  }

  /**
   * The broker counts permits at once but queues the request, so permits sent straight after the request could start a
   * read before the rewind.
   */
  async #settle(): Promise<void> {
    const settling = (this.#settling = new AbortController());
    this.#permits.withheld = true;
    await settledWithin(this.#clock, MAX_DRAIN_MS, this.#subscription.lastEntry(settling.signal));
    await sleep(this.#clock, DISPATCHER_LAG_MS, settling.signal);
    if (this.#settling !== settling) return;
    this.#settling = undefined;
    this.#permits.withheld = false;
    this.#subscription.resume();
  }

  #endPass(): void {
    this.#furthest = later(this.#furthest, this.#latest);
    this.#latest = BEFORE_ALL;
  }

  #leaveDrain(): void {
    this.#settling?.abort();
    this.#settling = undefined;
    this.#drain?.stop.abort();
    this.#drain?.idle?.resolve();
    this.#drain = undefined;
    this.#permits.withheld = false;
    this.#deadline.clear();
  }
}

function newDrain(): Drain {
  return { stop: new AbortController() };
}

function deferred(): NonNullable<Drain["idle"]> {
  let resolve = noop;
  const promise = new Promise<void>((settle) => (resolve = settle));
  return { promise, resolve };
}
