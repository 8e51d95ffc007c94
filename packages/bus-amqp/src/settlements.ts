import type { Channel, ConsumeMessage } from "amqplib";

/** Settles the deliveries of one channel. The acks of one tick go as one frame where their order allows it. */
export class Settlements {
  readonly #channel: Pick<Channel, "ack" | "reject">;
  readonly #onWrite: () => void;
  // In the order of their delivery tags.
  readonly #unsettled = new Set<ConsumeMessage>();
  #confirmed: ConsumeMessage[] = [];

  constructor(channel: Pick<Channel, "ack" | "reject">, onWrite: () => void) {
    this.#channel = channel;
    this.#onWrite = onWrite;
  }

  received(message: ConsumeMessage): void {
    this.#unsettled.add(message);
  }

  confirm(message: ConsumeMessage): void {
    this.#unsettled.delete(message);
    if (this.#confirmed.push(message) === 1) process.nextTick(() => this.flush());
  }

  reject(message: ConsumeMessage, requeue: boolean): void {
    this.#unsettled.delete(message);
    this.#write(() => this.#channel.reject(message, requeue));
  }

  flush(): void {
    const confirmed = this.#confirmed;
    if (confirmed.length === 0) return;
    this.#confirmed = [];
    const [oldestUnsettled] = this.#unsettled;
    const boundary = oldestUnsettled?.fields.deliveryTag ?? Number.POSITIVE_INFINITY;
    this.#write(() => {
      let upTo: ConsumeMessage | undefined;
      for (const message of confirmed) {
        const tag = message.fields.deliveryTag;
        if (tag > boundary) this.#channel.ack(message, false);
        else if (tag > (upTo?.fields.deliveryTag ?? 0)) upTo = message;
      }
      if (upTo !== undefined) this.#channel.ack(upTo, true);
    });
  }

  #write(frames: () => void): void {
    try {
      frames();
      this.#onWrite();
    } catch {
      // The channel has closed, and RabbitMQ takes its messages back.
    }
  }
}
