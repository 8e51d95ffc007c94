import type {
  Delivery,
  Transport,
  TransportConnection,
  TransportPublisher,
  TransportSubscribeOptions,
  TransportSubscription,
} from "@pulsekit/bus";
import { PulsekitError } from "@pulsekit/contracts";
import { warnOnce } from "@pulsekit/support";
import { AmqpPublisher, type SendBudget } from "./amqp-publisher.ts";
import { AmqpSubscription } from "./amqp-subscription.ts";
import { RabbitConnection } from "./rabbit-connection.ts";
import { type AmqpTransportOptions, resolveSettings } from "./settings.ts";

const MAX_SHORT_STRING_BYTES = 255;

/** Carries the bus on RabbitMQ, with the exchanges and queues of MSB. Each bus gets its own connection. */
export function amqpTransport(options?: string | AmqpTransportOptions): Transport;
export function amqpTransport(options: string | AmqpTransportOptions = {}, misplaced?: unknown): Transport {
  if (typeof misplaced === "object" && misplaced !== null)
    warnOnce("amqpTransport takes one argument, and ignores the second. Write amqpTransport({ url, ...options })");
  const settings = resolveSettings(typeof options === "string" ? { url: options } : options);
  return {
    async connect({ logger, signal }) {
      const connection = new RabbitConnection(settings, logger);
      await connection.open(signal);
      return new AmqpConnection(connection);
    },
  };
}

class AmqpConnection implements TransportConnection {
  readonly #connection: RabbitConnection;
  readonly #budget: SendBudget = { pendingBytes: 0 };
  readonly #subscriptions = new Map<AmqpSubscription, string>();

  constructor(connection: RabbitConnection) {
    this.#connection = connection;
  }

  get healthy(): boolean {
    return this.#connection.connected && [...this.#subscriptions.keys()].every((subscription) => subscription.healthy);
  }

  async openPublisher(topic: string): Promise<TransportPublisher> {
    return new AmqpPublisher(this.#connection, topic, this.#budget);
  }

  async subscribe(
    options: TransportSubscribeOptions,
    onDelivery: (delivery: Delivery) => void,
  ): Promise<TransportSubscription> {
    const queue = this.#queueName(options);
    const tooLong = [queue, ...(options.bindingKeys ?? [])].find(
      (name) => Buffer.byteLength(name) > MAX_SHORT_STRING_BYTES,
    );
    if (tooLong !== undefined) {
      const message = `AMQP allows ${MAX_SHORT_STRING_BYTES} bytes in a queue name or binding key. Shorten ${tooLong}`;
      throw new PulsekitError("INVALID_OPTION", message);
    }
    const subscription: AmqpSubscription = new AmqpSubscription(this.#connection, options, queue, onDelivery, () => {
      this.#subscriptions.delete(subscription);
    });
    this.#subscriptions.set(subscription, queue);
    await subscription.start();
    return subscription;
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  #queueName({ topic, kind, name }: TransportSubscribeOptions): string {
    if (kind !== "private")
      return `${topic}.${name}.${kind === "shared" && this.#connection.settings.durable ? "d" : "t"}`;
    // A second private subscription of this instance to the topic must not share the first one's queue.
    const taken = new Set(this.#subscriptions.values());
    let queue = `${topic}.${name}.t`;
    for (let copy = 2; taken.has(queue); copy++) queue = `${topic}.${name}_${copy}.t`;
    return queue;
  }
}
