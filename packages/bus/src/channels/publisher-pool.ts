import { setMaxListeners } from "node:events";
import { Deque, globalClock, noop, settledWithin } from "@pulsekit/support";
import { busClosed } from "../errors.ts";
import type { Activity, TopicActivity } from "../monitor/activity.ts";
import type { TransportConnection, TransportPublisher } from "../transports/transport.ts";
import { WorkCount } from "../work-count.ts";

const FLUSH_ON_CLOSE_MS = 5000;

export interface PublisherLimits {
  readonly maxProducers: number;
  readonly producerIdleMs: number;
}

type Opener = Pick<TransportConnection, "openPublisher">;

interface Entry {
  readonly topic: string;
  readonly opening: Promise<TransportPublisher>;
  readonly activity: TopicActivity;
  readonly onSent: () => void;
  readonly onFailed: () => void;
  publisher: TransportPublisher | undefined;
  sending: number;
  usedAt: number;
}

/**
 * One publisher for each topic in use. A responder meets a new reply topic with every requester, and an open producer
 * keeps its topic alive, so publishers are capped, and closed when idle.
 */
export class PublisherPool {
  readonly #connection: Opener;
  readonly #activity: Activity;
  readonly #idleMs: number;
  readonly #entries = new Map<string, Entry>();
  readonly #waitingForSlot = new Deque<() => void>();
  readonly #sends = new WorkCount();
  readonly #closings = new WorkCount();
  readonly #lifetime = new AbortController();
  readonly #sweeper: NodeJS.Timeout;
  #freeSlots: number;
  #closed = false;

  constructor(connection: Opener, activity: Activity, { maxProducers, producerIdleMs }: PublisherLimits) {
    this.#connection = connection;
    this.#activity = activity;
    this.#idleMs = producerIdleMs;
    this.#freeSlots = maxProducers;
    this.#sweeper = setInterval(() => this.#sweep(), Math.ceil(producerIdleMs / 2)).unref();
    setMaxListeners(0, this.#lifetime.signal);
  }

  publish(topic: string, envelope: string, routingKey?: string): Promise<void> {
    if (this.#closed) return Promise.reject(busClosed());
    const entry = this.#enter(topic);
    entry.activity.lastProducedAt = entry.usedAt;
    const sent =
      entry.publisher?.publish(envelope, routingKey) ??
      entry.opening.then((publisher) => publisher.publish(envelope, routingKey));
    sent.then(entry.onSent, entry.onFailed);
    return sent;
  }

  async prepare(topic: string): Promise<void> {
    if (this.#closed) throw busClosed();
    const entry = this.#enter(topic);
    entry.opening.then(entry.onSent, entry.onFailed);
    await entry.opening;
  }

  async close(flushMs: number = FLUSH_ON_CLOSE_MS): Promise<void> {
    this.#closed = true;
    clearInterval(this.#sweeper);
    await settledWithin(globalClock, flushMs, this.#sends.idle());
    this.#lifetime.abort(busClosed());
    for (const entry of this.#entries.values()) this.#evict(entry);
    await this.#closings.idle();
  }

  #enter(topic: string): Entry {
    const entry = this.#entries.get(topic) ?? this.#add(topic);
    entry.sending++;
    entry.usedAt = Date.now();
    this.#sends.start();
    return entry;
  }

  #add(topic: string): Entry {
    const { signal } = this.#lifetime;
    const opening = this.#takeSlot().then(() => {
      signal.throwIfAborted();
      return this.#connection.openPublisher(topic, { signal });
    });
    let failed = false;
    const onSent = (): void => {
      // A publisher that failed may be dead for good, so the next send gets a new one.
      if (--entry.sending === 0 && (failed || this.#waitingForSlot.length > 0)) this.#evict(entry);
      this.#sends.finish();
    };
    const onFailed = (): void => {
      failed = true;
      onSent();
    };
    const activity = this.#activity.acquire(topic, "producers");
    const entry: Entry = { topic, opening, activity, onSent, onFailed, publisher: undefined, sending: 0, usedAt: 0 };
    // This callback runs immediately before those of the sends that waited, so a later send cannot overtake them.
    opening.then((publisher) => (entry.publisher = publisher), noop);
    this.#entries.set(topic, entry);
    return entry;
  }

  #takeSlot(): Promise<void> {
    if (this.#freeSlots > 0) {
      this.#freeSlots--;
      return Promise.resolve();
    }
    let oldest: Entry | undefined;
    for (const entry of this.#entries.values()) {
      if (entry.sending === 0 && (oldest === undefined || entry.usedAt < oldest.usedAt)) oldest = entry;
    }
    if (oldest !== undefined) this.#evict(oldest);
    return new Promise((resolve) => this.#waitingForSlot.push(resolve));
  }

  #sweep(): void {
    const cutoff = Date.now() - this.#idleMs;
    for (const entry of this.#entries.values()) if (entry.sending === 0 && entry.usedAt <= cutoff) this.#evict(entry);
  }

  #evict(entry: Entry): void {
    if (this.#entries.get(entry.topic) !== entry) return;
    this.#entries.delete(entry.topic);
    this.#activity.release(entry.topic, "producers");
    this.#closings.start();
    const releaseSlot = (): void => {
      const next = this.#waitingForSlot.shift();
      if (next === undefined) this.#freeSlots++;
      else next();
      this.#closings.finish();
    };
    entry.opening.then((publisher) => publisher.close()).then(releaseSlot, releaseSlot);
  }
}
