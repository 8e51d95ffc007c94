import type { Delivery, TransportSubscribeOptions, TransportSubscription } from "@pulsekit/bus";
import { describeError } from "@pulsekit/contracts";
import { Deque, noop, onAbort } from "@pulsekit/support";
import type { Channel, ChannelModel, ConsumeMessage, Options } from "amqplib";
import { isRefusal, refusal } from "./faults.ts";
import type { RabbitConnection } from "./rabbit-connection.ts";
import { EXCHANGE_FLAGS } from "./settings.ts";
import { Settlements } from "./settlements.ts";

const CONSUMER_TAG = "pulsekit";
/**
 * RabbitMQ refuses some operations by closing the connection. When this many attempts to subscribe have ended that way,
 * the subscription counts as refused.
 */
const MAX_CLOSINGS = 3;

/**
 * One queue, bound to its topic's exchange and consumed on a channel of its own. After a failure, it restores the
 * queue, the binding and the channel by itself.
 */
export class AmqpSubscription implements TransportSubscription {
  readonly #connection: RabbitConnection;
  readonly #options: TransportSubscribeOptions;
  readonly #queue: string;
  readonly #onDelivery: (delivery: Delivery) => void;
  readonly #onClosed: () => void;
  readonly #intake = new AbortController();
  #channel: Channel | undefined;
  #settlements: Settlements | undefined;
  #attached = false;
  // Handlers of a lost channel may still be running, and RabbitMQ's prefetch does not count those.
  #unsettled = 0;
  readonly #held = new Deque<ConsumeMessage>();

  constructor(
    connection: RabbitConnection,
    options: TransportSubscribeOptions,
    queue: string,
    onDelivery: (delivery: Delivery) => void,
    onClosed: () => void,
  ) {
    this.#connection = connection;
    this.#options = options;
    this.#queue = queue;
    this.#onDelivery = onDelivery;
    this.#onClosed = onClosed;
  }

  get healthy(): boolean {
    return this.#attached || this.#intake.signal.aborted;
  }

  /** Keeps trying while the connection is down, but throws if RabbitMQ refuses the subscription. */
  async start(): Promise<void> {
    const { signal: given, topic } = this.#options;
    const { signal } = this.#intake;
    const forget = onAbort(given, (reason) => this.#intake.abort(reason));
    const closings = new Set<Error>();
    try {
      for (let attempt = 0; !this.#attached; attempt++) {
        signal.throwIfAborted();
        await this.#attach().catch((error: unknown) => {
          if (isRefusal(error)) throw refusal(topic, error);
          const { closedBy } = this.#connection;
          if (closedBy && closings.add(closedBy).size >= MAX_CLOSINGS) throw refusal(topic, closedBy);
          return this.#connection.backOff(attempt, signal);
        });
      }
      signal.throwIfAborted();
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      forget();
    }
  }

  stop(): void {
    if (this.#intake.signal.aborted) return;
    this.#intake.abort();
    this.#channel?.cancel(CONSUMER_TAG).catch(noop);
    for (const message of this.#held.remove()) this.#settlements?.reject(message, true);
  }

  async close(): Promise<void> {
    this.#intake.abort();
    this.#settlements?.flush();
    const channel = this.#channel;
    this.#channel = undefined;
    if (channel !== undefined) await this.#connection.farewell(channel.close());
    this.#onClosed();
  }

  async #attach(): Promise<void> {
    const { topic, kind, prefetch, bindingKeys = [""] } = this.#options;
    const { exchangeType } = this.#connection.settings;
    const model = await this.#connection.model(this.#intake.signal);
    const queueFlags = await this.#queueFlags(model);
    const channel = await model.createChannel();
    const settlements = new Settlements(channel, () => this.#connection.joinWrites());
    this.#channel = channel;
    this.#settlements = settlements;
    channel.on("error", noop).once("close", () => this.#lose(channel));
    await channel.assertExchange(topic, exchangeType, EXCHANGE_FLAGS);
    await channel.assertQueue(this.#queue, queueFlags);
    for (const key of bindingKeys) await channel.bindQueue(this.#queue, topic, key);
    // Replies are settled on arrival and are deleted with their queue, so acknowledging them would only cost time.
    const noAck = kind === "replies";
    if (!noAck) await channel.prefetch(prefetch);
    await channel.consume(this.#queue, (message) => this.#receive(channel, settlements, message), {
      consumerTag: CONSUMER_TAG,
      noAck,
    });
    if (this.#intake.signal.aborted) await channel.close();
    else this.#attached = this.#channel === channel;
  }

  async #queueFlags(model: ChannelModel): Promise<Options.AssertQueue> {
    const { kind } = this.#options;
    if (kind === "private") return { durable: false, autoDelete: true, exclusive: true };
    if (kind === "shared" && this.#connection.settings.durable) return { durable: true, autoDelete: false };
    return this.#connection.passingQueueFlags(model, this.#queue);
  }

  #lose(channel: Channel): void {
    if (this.#channel !== channel) return;
    const wasAttached = this.#attached;
    this.#channel = undefined;
    this.#attached = false;
    this.#held.remove();
    // A channel closes before its connection does. Wait a microtask, so that the connection's loss is known first.
    if (wasAttached) queueMicrotask(() => void this.#restore());
  }

  async #restore(): Promise<void> {
    const { signal } = this.#intake;
    const { topic } = this.#options;
    for (let attempt = 0; !this.#attached && !signal.aborted; attempt++) {
      const restoration = this.#attach();
      this.#connection.restorations.add(restoration);
      try {
        await restoration.finally(() => this.#connection.restorations.delete(restoration));
      } catch (error) {
        // An exclusive queue stays locked until RabbitMQ notices that its old connection is dead.
        if (isRefusal(error))
          this.#connection.logger.warn(
            { topic, err: error },
            `Cannot resubscribe to ${topic} yet: ${describeError(error)}`,
          );
        await this.#connection.backOff(attempt, signal);
      }
    }
  }

  #receive(channel: Channel, settlements: Settlements, message: ConsumeMessage | null): void {
    // Null says that the queue was deleted. Closing the channel leads to a new one.
    if (message === null) {
      channel.close().catch(noop);
      return;
    }
    if (this.#options.kind === "replies")
      return this.#onDelivery({ data: message.content, confirm: noop, reject: noop });
    settlements.received(message);
    if (this.#intake.signal.aborted) settlements.reject(message, true);
    else if (this.#unsettled >= this.#options.prefetch) this.#held.push(message);
    else this.#deliver(settlements, message);
  }

  #deliver(settlements: Settlements, message: ConsumeMessage): void {
    this.#unsettled++;
    this.#onDelivery({
      data: message.content,
      confirm: () => {
        settlements.confirm(message);
        this.#makeRoom();
      },
      reject: () => {
        settlements.reject(message, false);
        this.#makeRoom();
      },
    });
  }

  #makeRoom(): void {
    this.#unsettled--;
    if (this.#held.length === 0) return;
    // Deliver in a microtask. A direct call would recurse once for each message in a series of rejected ones.
    queueMicrotask(() => {
      const next = this.#unsettled < this.#options.prefetch ? this.#held.shift() : undefined;
      if (next !== undefined && this.#settlements !== undefined) this.#deliver(this.#settlements, next);
    });
  }
}
