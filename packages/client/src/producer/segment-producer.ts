import type { PulsekitError } from "@pulsekit/contracts";
import { Deque, noop, TimeoutAlarm } from "@pulsekit/support";
import { closedError, hasCode } from "../errors.ts";
import type { SegmentInfo } from "../scalable/layout.ts";
import { PartitionProducer } from "./partition-producer.ts";
import type { PendingMessage, Placement } from "./pending-message.ts";
import type { RoutesParts } from "./routes.ts";
import type { SealTools } from "./seal.ts";
import { noSegmentError } from "./send-errors.ts";
import type { Held } from "./size-policy-queue.ts";

/** What a segment's producer tells the routes. */
export interface SegmentListener {
  /** The producer has attached for the first time, or has failed for good, so the waiting messages can proceed. */
  ready(): void;
  entryClosed(): void;
  /** The broker does not have the segment, so the layout may be out of date. */
  missing(): void;
}

/**
 * The producer of one segment, and the messages that wait for it. Messages wait until the producer has attached and the
 * parent segments have handed back their unstored messages. They wait again once the broker reports that the segment is
 * sealed.
 */
export class SegmentProducer {
  readonly segment: SegmentInfo;
  readonly producer: PartitionProducer;
  readonly #parts: RoutesParts<never>;
  readonly #alarm: TimeoutAlarm;
  #waiting = new Deque<PendingMessage>();
  #state: "attaching" | "ready" | "flowing" | "sealed" = "attaching";

  constructor(parts: RoutesParts<never>, segment: SegmentInfo, tools: SealTools, listener: SegmentListener) {
    const { context, settings, admission, emit } = parts;
    const { topic, name, batching, sendTimeoutMs } = settings;
    this.segment = segment;
    this.#parts = parts;
    this.#alarm = new TimeoutAlarm(context.settings.clock, () =>
      this.#reject(this.#takeWaiting(), noSegmentError(topic, sendTimeoutMs, this.producer.obstacle)),
    );
    // The producer is named as in the Java client. Batching by key is off: a stream consumer needs only a batch for
    // each bucket, and such batches fill better.
    const own = { name: name && `${name}-seg-${segment.id}`, batching: batching && { ...batching, byKey: false } };
    this.producer = new PartitionProducer(context, { ...settings, ...own }, segment.topic, tools, {
      emit,
      entryClosed: () => {
        admission.chargeEntry();
        listener.entryClosed();
      },
      entryDivided: () => admission.chargeEntry(),
      settled: (messages, stored) => parts.settled(messages, stored),
      segment: {
        ready: () => {
          if (this.#state !== "attaching") return;
          this.#state = "ready";
          listener.ready();
        },
        tolerates: (error) => {
          if (hasCode(error, "TOPIC_TERMINATED")) this.#state = "sealed";
          if (hasCode(error, "TOPIC_NOT_FOUND")) listener.missing();
          return hasCode(error, "TOPIC_TERMINATED", "TOPIC_NOT_FOUND");
        },
      },
    });
  }

  /** Attaches for the first time. A refusal is thrown to the application, unless the segment was sealed meanwhile. */
  async open(signal: AbortSignal): Promise<void> {
    try {
      await this.producer.open(signal);
    } catch (error) {
      if (this.#state !== "sealed" || !hasCode(error, "CLOSED")) throw error;
    }
  }

  submit(message: PendingMessage): void {
    if (this.#state === "flowing") return this.#pass(message);
    this.#waiting.push(message);
    const { sendTimeoutMs } = this.#parts.settings;
    if (sendTimeoutMs > 0) this.#alarm.set(sendTimeoutMs);
  }

  /** Sends the waiting messages, in the order of the calls, and from then on lets messages through. */
  release(): void {
    if (this.#state !== "ready") return;
    const waiting = this.#takeWaiting().sort((a, b) => placementOf(a).serial - placementOf(b).serial);
    for (const message of waiting) this.#waiting.push(message);
    // Passing a message on can admit another, which has to queue behind the rest.
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) this.#pass(next);
    this.#alarm.clear();
    if (this.#state === "ready") this.#state = "flowing";
  }

  /** Call this once the layout shows the segment as sealed. Returns the unstored messages, ready to be sent again. */
  async takeBack(): Promise<PendingMessage[]> {
    this.#state = "sealed";
    const messages: PendingMessage[] = [];
    for (const held of await this.producer.giveBack()) {
      this.#parts.admission.release(0, 0);
      for (const message of await this.#reopen(held)) messages.push(message);
    }
    return messages.concat(this.#takeWaiting());
  }

  fail(error: PulsekitError): void {
    this.producer.link.fail(error);
    this.#reject(this.#takeWaiting(), error);
    // The producer now rejects whatever it gets.
    this.#state = "flowing";
  }

  close(): Promise<void> {
    this.#reject(this.#takeWaiting(), closedError(`The producer of ${this.segment.topic.parent}`));
    this.#state = "flowing";
    return this.producer.close();
  }

  #pass(message: PendingMessage): void {
    const placement = placementOf(message);
    const { bucketStarts, topic } = this.segment;
    placement.bucket = lastAtOrBelow(bucketStarts, placement.bucketHash);
    // Pulsar accepts the send before the coordinator knows the segment, so only the commit waits for the enlisting.
    placement.transaction?.track(placement.transaction.enlist(topic)).catch(noop);
    this.producer.submit(message);
  }

  async #reopen({ messages, entries, chosenIds }: Held): Promise<readonly PendingMessage[]> {
    for (const message of messages) {
      message.settled = false;
      if (!chosenIds) message.sequenceId = undefined;
    }
    try {
      if (entries) await this.producer.sealer.unseal(messages, entries);
      return messages;
    } catch (error) {
      this.#reject(messages, error);
      return [];
    }
  }

  #takeWaiting(): PendingMessage[] {
    const waiting = this.#waiting.toArray();
    this.#waiting = new Deque();
    this.#alarm.clear();
    return waiting;
  }

  #reject(messages: readonly PendingMessage[], reason: unknown): void {
    if (messages.length === 0) return;
    for (const message of messages) this.producer.refuse(message, reason);
    // `settled` releases the memory of an entry along with that of the messages, so charge for an entry first.
    this.#parts.admission.chargeEntry();
    this.#parts.settled(messages, false);
  }
}

export function placementOf({ placement }: PendingMessage): Placement {
  return placement as Placement;
}

/** The index of the range that holds `hash`, given where each range starts. */
export function lastAtOrBelow(starts: readonly number[], hash: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] as number) <= hash) low = middle;
    else high = middle - 1;
  }
  return low;
}
