import { isReplyTopic, type TransportPublisher } from "@pulsekit/bus";
import { PulsekitError } from "@pulsekit/contracts";
import { globalClock, noop, TimeoutAlarm } from "@pulsekit/support";
import type { ConfirmChannel } from "amqplib";
import { isRefusal, NOT_FOUND, refusal, replyCode } from "./faults.ts";
import type { RabbitConnection } from "./rabbit-connection.ts";
import { EXCHANGE_FLAGS } from "./settings.ts";

const MAX_PENDING_BYTES = 64 * 1024 * 1024;
const MAX_REPLY_RESENDS = 3;
const PROPERTIES = { deliveryMode: 2 };

/** The unconfirmed bytes of all publishers of a connection. */
export interface SendBudget {
  pendingBytes: number;
}

interface Send {
  readonly content: Buffer;
  readonly routingKey: string;
  readonly expiresAt: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
  /**
   * How many parties still hold the content in memory: the caller while it waits, and each channel that has not
   * answered. Channels count because amqplib keeps a message queued even after its send has timed out.
   */
  holders: number;
  nacks: number;
}

/**
 * Publishes to one topic, with publisher confirms. RabbitMQ closes a channel that publishes to a missing exchange, and
 * a requester's exchange disappears whenever that requester leaves. So each publisher has its own channel, and the
 * closing disturbs no other topic. Unconfirmed messages are sent again on the next channel, in order.
 */
export class AmqpPublisher implements TransportPublisher {
  readonly #connection: RabbitConnection;
  readonly #topic: string;
  readonly #budget: SendBudget;
  readonly #pending = new Set<Send>();
  readonly #lifetime = new AbortController();
  readonly #alarm = new TimeoutAlarm(globalClock, () => this.#expire());
  #channel: ConfirmChannel | undefined;
  #opening = false;

  constructor(connection: RabbitConnection, topic: string, budget: SendBudget) {
    this.#connection = connection;
    this.#topic = topic;
    this.#budget = budget;
  }

  publish(envelope: string, routingKey = ""): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#lifetime.signal.throwIfAborted();
      if (this.#budget.pendingBytes > MAX_PENDING_BYTES) {
        const message = `Over ${MAX_PENDING_BYTES} bytes are waiting for RabbitMQ at ${this.#connection.settings.address}. Await earlier sends`;
        throw new PulsekitError("QUEUE_FULL", message, { retriable: true });
      }
      const { sendTimeoutMs } = this.#connection.settings;
      const send = {
        content: Buffer.from(envelope),
        routingKey,
        expiresAt: this.#alarm.now() + sendTimeoutMs,
        resolve,
        reject,
        holders: 1,
        nacks: 0,
      };
      this.#pending.add(send);
      this.#budget.pendingBytes += send.content.length;
      this.#alarm.set(sendTimeoutMs);
      if (this.#channel === undefined) void this.#open();
      else this.#write(this.#channel, send);
    });
  }

  async close(): Promise<void> {
    this.#lifetime.abort(
      new PulsekitError("CLOSED", `The bus closed before RabbitMQ confirmed a message for ${this.#topic}`),
    );
    this.#alarm.clear();
    this.#failAll(this.#lifetime.signal.reason);
    if (this.#channel !== undefined) await this.#connection.farewell(this.#channel.close());
  }

  #write(channel: ConfirmChannel, send: Send): void {
    try {
      channel.publish(this.#topic, send.routingKey, send.content, PROPERTIES, (error: unknown) => {
        this.#release(send);
        if (error === null && this.#remove(send)) send.resolve();
        // An error is either a nack or a closing channel. If the channel is still current a microtask later, it was a
        // nack. The messages of a closing channel stay pending.
        else if (error !== null) queueMicrotask(() => this.#channel === channel && void this.#nacked(channel, send));
      });
      send.holders++;
      this.#connection.joinWrites();
    } catch (error) {
      // An IllegalOperationError means that the channel is closing, and the next one will take the message.
      if (!(error instanceof Error && error.name === "IllegalOperationError") && this.#remove(send))
        send.reject(refusal(this.#topic, error));
    }
  }

  async #nacked(channel: ConfirmChannel, send: Send): Promise<void> {
    // RabbitMQ 4 also nacks a reply whose queue is being deleted because its requester has left. A moment later the
    // queue is gone, so the reply is sent again.
    if (isReplyTopic(this.#topic) && send.nacks < MAX_REPLY_RESENDS) {
      await this.#connection.backOff(send.nacks++, this.#lifetime.signal);
      if (this.#channel === channel && this.#pending.has(send)) this.#write(channel, send);
      return;
    }
    const message = `RabbitMQ did not accept a message for ${this.#topic}. A queue may be at its length limit`;
    if (this.#remove(send)) send.reject(new PulsekitError("AMQP_REFUSED", message, { retriable: true }));
  }

  async #open(): Promise<void> {
    if (this.#opening) return;
    this.#opening = true;
    for (let attempt = 0; this.#channel === undefined && this.#pending.size > 0; attempt++) {
      const waiting = [...this.#pending];
      try {
        await this.#attach();
      } catch (error) {
        if (isRefusal(error)) this.#failAll(refusal(this.#topic, error));
        // The requester has gone, so nobody is left to receive these replies. They count as sent.
        else if (replyCode(error) === NOT_FOUND)
          waiting.filter((send) => this.#remove(send)).forEach((send) => send.resolve());
        else await this.#connection.backOff(attempt, this.#lifetime.signal);
      }
    }
    this.#opening = false;
  }

  async #attach(): Promise<void> {
    const model = await this.#connection.model(this.#lifetime.signal);
    await Promise.allSettled(this.#connection.restorations);
    const channel = await model.createConfirmChannel();
    let closed = false;
    channel.on("error", (error: unknown) => {
      if (this.#channel === channel && isRefusal(error)) this.#failAll(refusal(this.#topic, error));
    });
    channel.once("close", () => {
      closed = true;
      if (this.#channel !== channel) return;
      this.#channel = undefined;
      queueMicrotask(() => void this.#open());
    });
    // An exchange that never gets a binding is never deleted, so declaring a departed requester's would leak it.
    if (isReplyTopic(this.#topic)) await channel.checkExchange(this.#topic);
    else await channel.assertExchange(this.#topic, this.#connection.settings.exchangeType, EXCHANGE_FLAGS);
    if (closed) return;
    if (this.#lifetime.signal.aborted) return channel.close().catch(noop);
    this.#channel = channel;
    for (const send of this.#pending) this.#write(channel, send);
  }

  // One timer serves all sends. It is set for the oldest send, and is not cancelled when that send is confirmed.
  #expire(): void {
    const { address, sendTimeoutMs } = this.#connection.settings;
    for (const send of this.#pending) {
      const remainingMs = send.expiresAt - this.#alarm.now();
      if (remainingMs > 0) {
        this.#alarm.set(remainingMs);
        return;
      }
      this.#remove(send);
      const message = `RabbitMQ at ${address} did not confirm a message for ${this.#topic} within ${sendTimeoutMs} ms. Check that it is up and has no resource alarm`;
      send.reject(new PulsekitError("SEND_TIMEOUT", message, { retriable: true }));
    }
  }

  #failAll(error: unknown): void {
    for (const send of this.#pending) if (this.#remove(send)) send.reject(error);
  }

  #remove(send: Send): boolean {
    if (!this.#pending.delete(send)) return false;
    this.#release(send);
    return true;
  }

  #release(send: Send): void {
    if (--send.holders === 0) this.#budget.pendingBytes -= send.content.length;
  }
}
