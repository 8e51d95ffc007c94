import type { BatchReceiveOptions, Consumer as PulsekitConsumer } from "@pulsekit/client";
import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { attempt, failure, perform } from "../errors.ts";
import { idOfMessage, type Message, wrapMessage } from "../message.ts";
import { type MessageId, unwrapId } from "../message-id.ts";
import type { Session } from "../session.ts";
import { batchLimitsOf, type ConsumerConfig } from "./config.ts";
import { Receiving } from "./receiving.ts";

/** Takes messages from a subscription. An acknowledgement resolves once it is queued; `close` sends what is queued. */
export interface Consumer {
  /** Rejects with "TimeOut" after `timeout` milliseconds. Default: waits for ever. */
  receive(timeout?: number): Promise<Message>;
  /** Resolves at a limit of `batchReceivePolicy`, possibly with no messages. */
  batchReceive(): Promise<Message[]>;
  acknowledge(message: Message): Promise<null>;
  acknowledgeId(messageId: MessageId): Promise<null>;
  /** Has the message come again after `nAckRedeliverTimeoutMs`. */
  negativeAcknowledge(message: Message): void;
  negativeAcknowledgeId(messageId: MessageId): void;
  /** Also acknowledges everything before it in its partition. Not for Shared and KeyShared. */
  acknowledgeCumulative(message: Message): Promise<null>;
  acknowledgeCumulativeId(messageId: MessageId): Promise<null>;
  /** Goes on with the message after this one. */
  seek(messageId: MessageId): Promise<null>;
  /** Goes on with the first message that was published at this time or later. */
  seekTimestamp(timestamp: number): Promise<null>;
  isConnected(): boolean;
  close(): Promise<null>;
  /** Removes the subscription, with its backlog, and closes. */
  unsubscribe(): Promise<null>;
}

export class SubscribedConsumer implements Consumer {
  readonly #consumer: PulsekitConsumer;
  readonly #receiving: Receiving;
  readonly #batchLimits: BatchReceiveOptions;

  constructor(consumer: PulsekitConsumer, config: ConsumerConfig, session: Session) {
    this.#consumer = consumer;
    this.#receiving = new Receiving(consumer, session);
    this.#batchLimits = batchLimitsOf(config);
    const { listener, topicsPattern } = config;
    if (!listener) return;
    const topics = topicsPattern || [...new Set(consumer.topics.map((name) => parseTopicName(name).parent))].join();
    this.#receiving.listen(`[${topics}][${consumer.subscription}]`, (message) => listener(message, this));
  }

  receive(timeout?: number): Promise<Message> {
    return this.#receiving.next(timeout);
  }

  async batchReceive(): Promise<Message[]> {
    const action = "batch receive message";
    this.#receiving.throwUnlessPulling(action);
    return (await attempt(action, () => this.#consumer.receiveBatch(this.#batchLimits))).map(wrapMessage);
  }

  async acknowledge(message: Message): Promise<null> {
    return this.#ack("acknowledge", idOfMessage(message), false);
  }

  async acknowledgeId(messageId: MessageId): Promise<null> {
    return this.#ack("acknowledge id", unwrapId(messageId), false);
  }

  negativeAcknowledge(message: Message): void {
    this.#nack(idOfMessage(message));
  }

  negativeAcknowledgeId(messageId: MessageId): void {
    this.#nack(unwrapId(messageId));
  }

  async acknowledgeCumulative(message: Message): Promise<null> {
    return this.#ack("acknowledge cumulatively", idOfMessage(message), true);
  }

  async acknowledgeCumulativeId(messageId: MessageId): Promise<null> {
    return this.#ack("acknowledge cumulatively by id", unwrapId(messageId), true);
  }

  seek(messageId: MessageId): Promise<null> {
    return this.#receiving.seek(messageId);
  }

  seekTimestamp(timestamp: number): Promise<null> {
    return this.#receiving.seekTimestamp(timestamp);
  }

  isConnected(): boolean {
    return this.#receiving.connected;
  }

  close(): Promise<null> {
    return this.#receiving.close("close consumer");
  }

  async unsubscribe(): Promise<null> {
    const action = "unsubscribe consumer";
    this.#receiving.throwIfClosed(action);
    await perform(action, () => this.#consumer.unsubscribe());
    return this.#receiving.close(action);
  }

  #ack(action: string, id: MessageIdAdv, cumulative: boolean): null {
    // Listeners often leave this promise alone while they are being closed, so a rejection would end the process.
    // The client logs such an ack, and the message comes again.
    try {
      if (cumulative) this.#consumer.ackCumulative(id);
      else this.#consumer.ack(id);
    } catch (cause) {
      if (this.#receiving.closed) return null;
      const wrongType = isPulsekitError(cause, "UNSUPPORTED");
      throw failure(action, cause, wrongType ? "ResultCumulativeAcknowledgementNotAllowedError" : undefined);
    }
    return null;
  }

  #nack(id: MessageIdAdv): void {
    try {
      if (!this.#receiving.closed) this.#consumer.nack(id);
    } catch (cause) {
      throw failure("negatively acknowledge", cause);
    }
  }
}
