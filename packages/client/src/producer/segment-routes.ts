import type { PulsekitError } from "@pulsekit/contracts";
import { scalableKeyHash } from "@pulsekit/proto";
import { Condition, noop } from "@pulsekit/support";
import { openAll } from "../link/open-all.ts";
import { type Layout, MAX_HASH, overlap, type SegmentInfo } from "../scalable/layout.ts";
import { LayoutWatch } from "../scalable/layout-watch.ts";
import type { OpenTransaction } from "../transaction/transaction.ts";
import type { PartitionProducer } from "./partition-producer.ts";
import type { PendingMessage } from "./pending-message.ts";
import type { Route, Routes, RoutesParts } from "./routes.ts";
import type { SealTools } from "./seal.ts";
import { lastAtOrBelow, placementOf, SegmentProducer } from "./segment-producer.ts";

/**
 * An odd step near 65,536 divided by the golden ratio, so that the batches of keyless messages spread evenly over any
 * buckets.
 */
const KEYLESS_BUCKET_STEP = 40_503;

/** A call of `flush`, which waits for `left` more messages with a serial number up to `upTo`. */
interface Flush {
  readonly upTo: number;
  left: number;
}

/**
 * Routes messages to the active segments of a scalable topic. A message is assigned to a segment when it is admitted,
 * by the layout at that moment. A sealed segment hands back the messages that it has not stored, and its children send
 * nothing until it has done so.
 */
export class SegmentRoutes implements Routes<never>, Route {
  readonly #parts: RoutesParts<never>;
  readonly #watch: LayoutWatch;
  /** Sealed segments that have yet to give back their messages. */
  readonly #sealed = new Set<SegmentProducer>();
  readonly #flushes = new Set<Flush>();
  readonly #flushed = new Condition();
  #active: readonly SegmentProducer[] = [];
  #hashStarts: readonly number[] = [];
  #tools: SealTools | undefined;
  #onReceipt: (() => void) | undefined;
  #submitted = 0;
  #unsettled = 0;
  /** Counts up to choose the segment and bucket of the messages that have no key. */
  #turn = Math.floor(Math.random() * MAX_HASH);

  constructor(parts: RoutesParts<never>) {
    this.#parts = {
      ...parts,
      settled: (messages, stored) => {
        this.#count(messages);
        parts.settled(messages, stored);
      },
    };
    this.#watch = new LayoutWatch(parts.context, parts.settings.topic, {
      changed: (layout) => this.#follow(layout).forEach(({ producer }) => producer.link.start()),
      failed: (error) => this.#all.forEach((segment) => segment.fail(error)),
      emit: parts.emit,
    });
  }

  get producers(): PartitionProducer[] {
    return this.#active.map(({ producer }) => producer);
  }

  get obstacle(): PulsekitError | undefined {
    return this.producers.find(({ obstacle }) => obstacle)?.obstacle;
  }

  async open(tools: SealTools, signal: AbortSignal): Promise<void> {
    this.#tools = tools;
    await this.#watch.open(true, signal);
    await openAll(this.#follow(this.#watch.layout), signal);
  }

  routeOf(): Route {
    return this;
  }

  join(message: PendingMessage, transaction: OpenTransaction): undefined {
    transaction.checkCanUse((this.#active[0] as SegmentProducer).segment.topic);
    message.placement = { serial: 0, segmentHash: 0, bucketHash: 0, bucket: 0, transaction };
  }

  /**
   * The key chooses the segment, so that a table finds all of a key's messages in one segment. The ordering key, if
   * there is one, chooses the bucket instead of the key.
   */
  submit(message: PendingMessage): void {
    const { key = message.orderingKey, orderingKey } = message;
    const hash = key === undefined ? this.#keylessHash() : scalableKeyHash(key);
    message.placement = {
      serial: ++this.#submitted,
      segmentHash: hash >>> 16,
      bucketHash: (orderingKey ? scalableKeyHash(orderingKey) : hash) & MAX_HASH,
      bucket: 0,
      transaction: message.placement?.transaction,
    };
    this.#unsettled++;
    this.#place(message);
  }

  refuse(message: PendingMessage, reason: unknown): void {
    // The message has no segment yet, so every segment must learn that a "duplicate" answer for its sequence id proves
    // nothing.
    for (const producer of this.producers) producer.refuse(message, reason);
  }

  async flush(signal: AbortSignal | undefined): Promise<void> {
    const flush: Flush = { upTo: this.#submitted, left: this.#unsettled };
    this.#flushes.add(flush);
    try {
      this.#closeBatches();
      await this.#flushed.until(() => flush.left <= 0, signal);
    } finally {
      this.#flushes.delete(flush);
    }
  }

  watchReceipts(listener: () => void): void {
    this.#onReceipt = listener;
    for (const { producer } of this.#all) producer.watchReceipts(listener);
  }

  close(): Promise<unknown> {
    return Promise.all([this.#watch.close(), ...this.#all.map((segment) => segment.close())]);
  }

  get #all(): SegmentProducer[] {
    return [...this.#sealed, ...this.#active];
  }

  #place(message: PendingMessage): void {
    const index = lastAtOrBelow(this.#hashStarts, placementOf(message).segmentHash);
    (this.#active[index] as SegmentProducer).submit(message);
  }

  #keylessHash(): number {
    const hashStart = this.#hashStarts[this.#turn % this.#hashStarts.length] as number;
    return (hashStart << 16) | (Math.imul(this.#turn, KEYLESS_BUCKET_STEP) & MAX_HASH);
  }

  /** Applies a new layout, and returns the producers that it has created for new segments. */
  #follow(layout: Layout): SegmentProducer[] {
    const earlier = this.#active;
    this.#active = layout.active.map(
      (segment) => earlier.find((each) => each.segment.id === segment.id) ?? this.#createProducer(segment),
    );
    this.#hashStarts = layout.active.map(({ hashStart }) => hashStart);
    for (const segment of earlier) if (!this.#active.includes(segment)) void this.#reroute(segment);
    return this.#active.filter((segment) => !earlier.includes(segment));
  }

  async #reroute(segment: SegmentProducer): Promise<void> {
    this.#sealed.add(segment);
    for (const message of await segment.takeBack()) this.#place(message);
    for (const child of this.#active)
      if (overlap(child.segment, segment.segment)) child.producer.inheritFrom(segment.producer);
    this.#sealed.delete(segment);
    this.#release();
  }

  #release(): void {
    for (const next of this.#active)
      if (![...this.#sealed].some(({ segment }) => overlap(segment, next.segment))) next.release();
    if (this.#flushes.size > 0) this.#closeBatches();
  }

  #closeBatches(): void {
    for (const producer of this.producers) producer.flush().catch(noop);
  }

  #createProducer(segment: SegmentInfo): SegmentProducer {
    const created = new SegmentProducer(this.#parts, segment, this.#tools as SealTools, {
      ready: () => this.#release(),
      // Keyless messages stay on one segment until its batch closes, so batches fill at any number of segments.
      entryClosed: () => this.#active[this.#turn % this.#active.length] === created && this.#turn++,
      missing: () => this.#watch.recheck(),
    });
    if (this.#onReceipt) created.producer.watchReceipts(this.#onReceipt);
    return created;
  }

  #count(settled: readonly PendingMessage[]): void {
    this.#unsettled -= settled.length;
    if (this.#flushes.size === 0) return;
    for (const flush of this.#flushes)
      for (const message of settled) if (placementOf(message).serial <= flush.upTo) flush.left--;
    this.#flushed.notify();
  }
}
