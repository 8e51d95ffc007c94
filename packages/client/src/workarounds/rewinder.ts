import type { Command, Position } from "@pulsekit/proto";
import { Alarm, type Clock, noop, settledWithin, sleep } from "@pulsekit/support";
import type { Permits } from "../receiving/permits.ts";

const SILENCE_MS = 500;
/** A throttled subscription would take minutes to use up its permits. */
const MAX_DRAIN_MS = 10_000;
/** No answer shows that the broker's dispatcher has taken a request. On an overloaded one, 15 ms was not always enough. */
const DISPATCHER_LAG_MS = 100;

type Place = Pick<Position, "ledgerId" | "entryId">;

const BEFORE_ALL: Place = { ledgerId: -1, entryId: -1 };

interface Wiring {
  /** The entries that have been delivered and are still owed. */
  unacked(): readonly Place[];
  lastEntry(signal: AbortSignal): Promise<Place>;
  request(epoch: number): void;
  /** A read has overlapped the last rewind, so another is needed. */
  spoiled(): void;
}

interface Drain {
  readonly stop: AbortController;
  heard?: boolean;
  /** The entry after which the broker has nothing to read, once that is known. */
  until?: Place;
  ending?: boolean;
  /** The rewind that the broker makes by itself has shown. */
  rewound?: boolean;
  /** Present if the wait ends in this promise, not in a request. */
  idle?: { readonly promise: Promise<void>; resolve(): void };
}

/**
 * Has an exclusive or failover subscription deliver everything unacked again. If Pulsar rewinds during a read, that
 * read's end moves the cursor forward again, past entries that a cumulative ack would then lose. So the request waits
 * until the broker has stopped reading, for want of permits or of entries. What comes meanwhile is dropped.
 */
export class Rewinder {
  /** Rises with each request. The broker puts it on the entries that it reads afterwards. */
  epoch = 0;
  readonly #clock: Clock;
  readonly #permits: Permits;
  readonly #compacted: boolean;
  readonly #wiring: Wiring;
  readonly #deadline: Alarm;
  #drain: Drain | undefined;
  /** Present from a request until the broker has had time to take it. */
  #settling: AbortController | undefined;
  /** The latest entry since the last request. */
  #latest = BEFORE_ALL;
  /** The furthest entry before the last request. */
  #furthest = BEFORE_ALL;
  /** The furthest entry that was dropped here and has not come again. */
  #dropped = BEFORE_ALL;

  constructor(clock: Clock, permits: Permits, compacted: boolean, wiring: Wiring) {
    this.#clock = clock;
    this.#permits = permits;
    this.#compacted = compacted;
    this.#wiring = wiring;
    this.#deadline = new Alarm(clock, () => this.#finish());
  }

  begin(): void {
    if (this.#drain && !this.#drain.idle) return;
    // Nothing has been read since the last request, and a stream of new ones would hold the permits back for ever.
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

  /** A compacted read has no epoch from the broker, so it gets the one of its arrival. */
  stamped(delivery: Command<"message">): Command<"message"> {
    return this.#compacted ? { ...delivery, epoch: this.epoch } : delivery;
  }

  /** Notes an entry whose permits are accounted for, and says whether to drop it, as a rewind will bring it again. */
  arrived({ position, epoch }: Command<"message">): boolean {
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
    } else if (!this.#settling) this.#wiring.spoiled();
    return true;
  }

  /** A new attachment starts from the first unacked entry by itself. */
  reset(): void {
    this.#leaveDrain();
    this.#latest = this.#furthest = this.#dropped = BEFORE_ALL;
  }

  #start(drain = newDrain()): void {
    this.#leaveDrain();
    this.#drain = drain;
    this.#permits.withheld = true;
    this.#deadline.set(MAX_DRAIN_MS);
    if (!isAfter(this.#dropped, this.#latest)) this.#dropped = BEFORE_ALL;
    if (this.#permits.exhausted) return this.#endIfIdle(drain);
    const lastOwed = this.#wiring.unacked().reduce(later, this.#dropped);
    this.#wiring.lastEntry(drain.stop.signal).then((last) => {
      // Of what has come before, only the unacked comes again.
      drain.until = isAfter(last, this.#furthest) ? last : lastOwed;
      if (this.#drain === drain) this.#endIfIdle(drain);
    }, noop);
    this.#endWhenSilent(drain).catch(noop);
  }

  #endIfIdle(drain: Drain): void {
    const isCaughtUp = drain.until !== undefined && !isAfter(drain.until, this.#latest);
    if (drain.ending || !(isCaughtUp || this.#permits.exhausted)) return;
    if (!this.#compacted) return this.#finish();
    // The rest of the broker's last write would pass for the new epoch's. Any answer comes behind it.
    drain.ending = true;
    this.#wiring.lastEntry(drain.stop.signal).then(() => this.#drain === drain && this.#finish(), noop);
  }

  /** The awaited entry may never come, as when another consumer has acked it. The question tells idle from stalled. */
  async #endWhenSilent(drain: Drain): Promise<void> {
    const { signal } = drain.stop;
    do {
      drain.heard = false;
      await sleep(this.#clock, SILENCE_MS, signal);
      await this.#wiring.lastEntry(signal);
      await sleep(this.#clock, SILENCE_MS, signal);
    } while (drain.heard);
    if (this.#drain === drain) this.#finish();
  }

  #finish(): void {
    if (this.#drain?.idle) return this.#drain.idle.resolve();
    this.#leaveDrain();
    this.#endPass();
    this.#wiring.request(++this.epoch);
    this.#settle().catch(noop);
  }

  /** The broker counts permits at once but queues the request, so permits right behind it could start a read before it. */
  async #settle(): Promise<void> {
    const settling = (this.#settling = new AbortController());
    this.#permits.withheld = true;
    await settledWithin(this.#clock, MAX_DRAIN_MS, this.#wiring.lastEntry(settling.signal));
    await sleep(this.#clock, DISPATCHER_LAG_MS, settling.signal);
    if (this.#settling !== settling) return;
    this.#settling = undefined;
    this.#permits.withheld = false;
    this.#permits.topUp();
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

function isAfter(a: Place, b: Place): boolean {
  return a.ledgerId > b.ledgerId || (a.ledgerId >= b.ledgerId && a.entryId > b.entryId);
}

function later(a: Place, b: Place): Place {
  return isAfter(b, a) ? b : a;
}
