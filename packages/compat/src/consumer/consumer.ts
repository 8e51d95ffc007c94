import type { BatchReceiveOptions, Consumer as PulsekitConsumer } from "@pulsekit/client";
import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import { warnOnce } from "@pulsekit/support";
import { attempt, failure, perform } from "../errors.ts";
import { idOfMessage, wrapMessage } from "../message.ts";
import { unwrapId } from "../message-id.ts";
import type { Session } from "../session.ts";
import type { Consumer as ConsumerApi, Message, MessageId } from "../types/api.ts";
import type { ConsumerSettings } from "./config.ts";
import { Receiving } from "./receiving.ts";

export class Consumer implements ConsumerApi {
  readonly #consumer: PulsekitConsumer;
  readonly #receiving: Receiving;
  readonly #batchLimits: BatchReceiveOptions;

  constructor(consumer: PulsekitConsumer, { batchLimits, listener, pattern }: ConsumerSettings, session: Session) {
    this.#consumer = consumer;
    this.#receiving = new Receiving(consumer, session);
    this.#batchLimits = batchLimits;
    if (!listener) return;
    const topics = pattern ?? [...new Set(consumer.topics.map((name) => parseTopicName(name).parent))].join();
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
    // Listeners often ack without awaiting while the consumer is closing, so a rejection would end the process. The
    // client logs such an ack, and the message is redelivered.
    try {
      if (cumulative) this.#consumer.ackCumulative(id);
      else this.#consumer.ack(id);
    } catch (cause) {
      if (this.#receiving.closed) return null;
      // pulsar-client checks an id only where it has to choose among topics or partitions.
      if (isPulsekitError(cause, "INVALID_MESSAGE_ID") && this.#consumer.topics.length === 1)
        return this.#passOver(action, cause);
      const wrongType = isPulsekitError(cause, "UNSUPPORTED");
      throw failure(action, cause, wrongType ? "ResultCumulativeAcknowledgementNotAllowedError" : undefined);
    }
    return null;
  }

  #nack(id: MessageIdAdv): void {
    try {
      if (!this.#receiving.closed) this.#consumer.nack(id);
    } catch (cause) {
      if (!isPulsekitError(cause, "INVALID_MESSAGE_ID")) throw failure("negatively acknowledge", cause);
      this.#passOver("negatively acknowledge", cause);
    }
  }

  #passOver(action: string, cause: Error): null {
    warnOnce(`A call to ${action} is ignored`, undefined, (problem) => `${problem}. ${cause.message}`);
    return null;
  }
}
