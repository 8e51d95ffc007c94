import { type Clock, TimerWheel } from "@pulsekit/support";
import type { PartitionQueue } from "../receiving/partition-queue.ts";
import type { InboundMessage } from "../receiving/received-message.ts";

/** Copies a message to the dead-letter topic, and then acks or nacks it. It never rejects. */
type DeadLetter = (message: InboundMessage) => Promise<void>;

/** Decides where one partition's messages go: to the queue, now or after a delay, or to the dead-letter topic. */
export class DeliveryPolicy {
  readonly #queue: PartitionQueue;
  readonly #maxRedeliveries: number | undefined;
  readonly #clock: Clock;
  readonly #deadLetter: DeadLetter;
  readonly #delayed: TimerWheel<() => void>;

  constructor(queue: PartitionQueue, maxRedeliveries: number | undefined, clock: Clock, deadLetter: DeadLetter) {
    this.#queue = queue;
    this.#maxRedeliveries = maxRedeliveries;
    this.#clock = clock;
    this.#deadLetter = deadLetter;
    this.#delayed = new TimerWheel(clock, (releases) => releases.forEach((release) => release()));
  }

  /** A message counts as queued while it is delayed or being copied, which bounds the number of both. */
  deliver(admitted: InboundMessage[], bytesEach: number, delayMs: number): void {
    const limit = this.#maxRedeliveries;
    const messages =
      limit === undefined
        ? admitted
        : admitted.filter((message) => message.redeliveryCount <= limit || this.#giveUp(message, bytesEach));
    if (delayMs <= 0) return this.#queue.add(messages, bytesEach);
    const stillWanted = this.#queue.reserve(messages.length, bytesEach);
    this.#delayed.add(() => stillWanted() && this.#queue.add(messages, bytesEach), this.#clock.now() + delayMs);
  }

  /** Takes back every message that the application does not have yet. */
  withdraw(): void {
    this.#delayed.clear();
    this.#queue.withdraw();
  }

  #giveUp(message: InboundMessage, bytes: number): false {
    const release = this.#queue.reserve(1, bytes);
    void this.#deadLetter(message).then(() => {
      release();
      this.#queue.supplier?.topUp();
    });
    return false;
  }
}
