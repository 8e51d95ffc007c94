import { type Clock, Condition, Deque, isPromise, type MaybeAsync, noop, onAbort, sleep } from "@pulsekit/support";
import { type Claim, type Inbox, isWithdrawn } from "../receiving/inbox.ts";
import type { InboundMessage } from "../receiving/received-message.ts";
import type { ConsumerSettings } from "./options.ts";

/** Handlers that never really wait would keep the event loop from turning. */
const STARTS_PER_TURN = 4096;
/** A key-shared consumer fetches this many more receiver queues past busy keys. */
const KEY_SHARED_QUEUES = 9;

/**
 * How far a consumer fetches past messages that wait for their key, in search of one that it can start. What it hoards is
 * lost to the subscription's other consumers: at once on a shared one, and on a key-shared one when another joins.
 */
export function readPastBusyKeys({ type, receiverQueueSize }: ConsumerSettings): number | undefined {
  if (receiverQueueSize === 0) return undefined;
  if (type === "shared") return 0;
  return type === "key-shared" ? KEY_SHARED_QUEUES * receiverQueueSize : Number.POSITIVE_INFINITY;
}

/**
 * Runs a handler over an inbox, one message of a key at a time. A message that waits for its key still counts in the
 * bytes of the receiver queue, which bounds the waiting.
 */
export class Runner {
  readonly #inbox: Inbox;
  readonly #concurrency: number;
  readonly #handle: (message: InboundMessage) => MaybeAsync<void>;
  /** For each key that has a running handler, the messages that wait behind it. */
  readonly #lines = new Map<string, Deque<Claim> | undefined>();
  readonly #slotFreed = new Condition();
  readonly #generations = new WeakMap<Claim["source"], number>();
  #running = 0;
  #stopping = false;

  /** `handle` must not fail. */
  constructor(inbox: Inbox, concurrency: number, handle: (message: InboundMessage) => MaybeAsync<void>) {
    this.#inbox = inbox;
    this.#concurrency = concurrency;
    this.#handle = handle;
  }

  /** Resolves once `stop` has aborted and the last handler has ended. Messages that were not started go back in line. */
  async run(clock: Clock, stop: AbortSignal): Promise<void> {
    onAbort(stop, () => (this.#stopping = true));
    for (let starts = 0; !stop.aborted; ) {
      const claim = this.#running < this.#concurrency ? this.#inbox.claim() : undefined;
      if (claim) this.#offer(claim);
      else if (this.#running < this.#concurrency) await this.#inbox.arrival(stop).catch(noop);
      else await this.#slotFreed.changed();
      if (++starts % STARTS_PER_TURN === 0) await sleep(clock, 0);
    }
    await this.#slotFreed.until(() => this.#running === 0);
  }

  #offer(claim: Claim): void {
    const key =
      this.#concurrency > 1 ? (claim.message.orderingKey?.toString("latin1") ?? claim.message.key) : undefined;
    if (key !== undefined && this.#lines.has(key)) {
      this.#dropWithdrawn(claim);
      const line = this.#lines.get(key) ?? new Deque();
      line.push(claim);
      this.#lines.set(key, line);
      return claim.source.startedWaiting();
    }
    claim.source.foundFreeKey();
    const handling = this.#start(claim);
    if (isPromise(handling)) void this.#occupySlot(handling, key);
  }

  /** Each redelivery withdraws the waiting messages and brings them anew, so the old ones must not pile up. */
  #dropWithdrawn({ source, generation }: Claim): void {
    if (this.#generations.get(source) === generation) return;
    this.#generations.set(source, generation);
    for (const line of this.#lines.values()) line?.remove(isWithdrawn);
  }

  #start(claim: Claim): MaybeAsync<void> {
    return this.#inbox.handOut(claim) ? this.#handle(claim.message) : undefined;
  }

  async #occupySlot(handling: Promise<void>, key: string | undefined): Promise<void> {
    this.#running++;
    if (key !== undefined) this.#lines.set(key, undefined);
    await handling;
    if (key !== undefined) {
      for (let next = this.#nextOf(key); next; next = this.#nextOf(key)) await this.#start(next);
      if (this.#stopping) this.#inbox.putBack((this.#lines.get(key)?.remove() ?? []).map(endWait));
      this.#lines.delete(key);
    }
    this.#running--;
    this.#slotFreed.notify();
  }

  #nextOf(key: string): Claim | undefined {
    const claim = this.#stopping ? undefined : this.#lines.get(key)?.shift();
    return claim && endWait(claim);
  }
}

function endWait(claim: Claim): Claim {
  if (!isWithdrawn(claim)) claim.source.stoppedWaiting();
  return claim;
}
