import { type Clock, TimerWheel } from "@pulsekit/support";
import type { PartitionQueue } from "../receiving/partition-queue.ts";
import type { InboundMessage } from "../receiving/received-message.ts";

/** Copies a message to the dead-letter topic, and then acks or nacks it. It never rejects. */
type DeadLetter = (message: InboundMessage, reason: string) => Promise<void>;

/** Decides where one partition's messages go: to the queue, now or after a delay, or to the dead-letter topic. */
export class DeliveryPolicy {
  readonly #queue: PartitionQueue;
  readonly #maxRedeliveries: number | undefined;
  readonly #clock: Clock;
  readonly #deadLetter: DeadLetter;
  readonly #delayed: TimerWheel<() => void>;
  /** The messages that count as queued while their dead letter is being stored. */
  #copying = 0;

  constructor(queue: PartitionQueue, maxRedeliveries: number | undefined, clock: Clock, deadLetter: DeadLetter) {
    this.#queue = queue;
    this.#maxRedeliveries = maxRedeliveries;
    this.#clock = clock;
    this.#deadLetter = deadLetter;
    this.#delayed = new TimerWheel(clock, (releases) => releases.forEach((release) => release()));
  }

  /** A message counts as queued while it is delayed or being copied, which bounds the number of both. */
  deliver(admitted: InboundMessage[], bytesEach: number, delayMs: number): void {
    const messages =
      this.#maxRedeliveries === undefined ? admitted : this.#withinLimit(admitted, bytesEach, this.#maxRedeliveries);
    if (delayMs <= 0) this.#queue.add(messages, bytesEach);
    else this.#delay(messages, bytesEach, delayMs);
  }

  #delay(messages: InboundMessage[], bytesEach: number, delayMs: number): void {
    const stillWanted = this.#queue.reserve(messages.length, bytesEach);
    this.#delayed.add(() => stillWanted() && this.#queue.add(messages, bytesEach), this.#clock.now() + delayMs);
  }

  /**
   * Withdraws every message that the application has not received. Returns their number, not counting those that are
   * being dead-lettered.
   */
  withdraw(): number {
    const count = this.#queue.size - this.#copying;
    this.#copying = 0;
    this.#delayed.clear();
    this.#queue.withdraw();
    return count;
  }

  /** Dead-letters a message that has had its last delivery, while later messages go on. */
  deadLetter(message: InboundMessage, bytes: number, reason: string): void {
    const release = this.#queue.reserve(1, bytes);
    this.#copying++;
    void this.#deadLetter(message, reason).then(() => {
      if (release()) this.#copying--;
      this.#queue.supplier?.topUp();
    });
  }

  #withinLimit(messages: InboundMessage[], bytesEach: number, limit: number): InboundMessage[] {
    for (const message of messages)
      if (message.redeliveryCount > limit)
        this.deadLetter(message, bytesEach, `No delivery was acked, and maxRedeliveries is ${limit}`);
    return messages.filter((message) => message.redeliveryCount <= limit);
  }
}
