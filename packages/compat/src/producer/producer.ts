import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { failure, perform, refusal } from "../errors.ts";
import { type MessageId, wrapId } from "../message-id.ts";
import { informReaders } from "../reader/local-readers.ts";
import type { Session } from "../session.ts";
import type * as Api from "../types/api.ts";
import type { ProducerSettings } from "./config.ts";
import type { Sender } from "./open-producer.ts";
import { outgoingOf } from "./outgoing.ts";

const DEFAULT_MAX_PENDING = 1000;
const DEFAULT_MAX_PENDING_ACROSS_PARTITIONS = 50_000;

export class Producer implements Api.Producer {
  readonly #producer: Sender;
  readonly #settings: ProducerSettings;
  readonly #session: Session;
  readonly #parentTopic: string;
  #lastSequenceId: bigint | undefined;
  #pending = 0;
  #closed = false;

  constructor(producer: Sender, settings: ProducerSettings, session: Session) {
    this.#producer = producer;
    this.#settings = settings;
    this.#session = session;
    this.#parentTopic = parseTopicName(producer.topic).parent;
    this.#lastSequenceId = settings.initialSequenceId === undefined ? undefined : BigInt(settings.initialSequenceId);
  }

  async send(message: Api.ProducerMessage): Promise<MessageId> {
    this.#throwIfClosed("send message");
    if (this.#isFull())
      throw refusal("send message", "QUEUE_FULL", `${this.#pending} sends are pending. Set blockIfQueueFull to wait`);
    const outgoing = outgoingOf(message, this.#nextSequenceId);
    let id: MessageId;
    this.#pending++;
    try {
      id = wrapId(await this.#producer.send(outgoing));
    } catch (cause) {
      // At this point only a router can be at fault, and pulsar-client has no result name for that.
      throw failure("send message", cause, isPulsekitError(cause, "INVALID_OPTION") ? "UnknownError" : undefined);
    } finally {
      this.#pending--;
    }
    const informed = informReaders(this.#parentTopic);
    if (informed) await informed;
    return id;
  }

  async flush(): Promise<null> {
    this.#throwIfClosed("flush producer");
    await perform("flush producer", () => this.#producer.flush());
    await informReaders(this.#parentTopic);
    return null;
  }

  async close(): Promise<null> {
    this.#throwIfClosed("close producer");
    this.#closed = true;
    await perform("close producer", () => this.#producer.close());
    await informReaders(this.#parentTopic);
    return null;
  }

  getProducerName(): string {
    return this.#producer.name;
  }

  getTopic(): string {
    return this.#producer.topic;
  }

  isConnected(): boolean {
    return !this.#closed && !this.#session.closed.aborted && this.#producer.stats().connected;
  }

  readonly #nextSequenceId = (): bigint | undefined =>
    this.#lastSequenceId === undefined ? undefined : ++this.#lastSequenceId;

  /**
   * pulsar-client's threads drain its queue while a loop of sends is still running, and nothing can do that here. So
   * the default limits apply only while the producer is disconnected, which keeps such a loop from failing.
   */
  #isFull(): boolean {
    const { blockIfQueueFull, maxPending: each, maxPendingAcrossPartitions: across } = this.#settings;
    if (blockIfQueueFull) return false;
    if (this.#pending < Math.min(each ?? DEFAULT_MAX_PENDING, across ?? DEFAULT_MAX_PENDING_ACROSS_PARTITIONS))
      return false;
    const { connected, partitions } = this.#producer.stats();
    const limitOf = (given: number | undefined, fallback: number): number =>
      given ?? (connected ? Number.POSITIVE_INFINITY : fallback);
    return (
      this.#pending >= limitOf(each, DEFAULT_MAX_PENDING) * partitions ||
      (partitions > 1 && this.#pending >= limitOf(across, DEFAULT_MAX_PENDING_ACROSS_PARTITIONS))
    );
  }

  #throwIfClosed(action: string): void {
    if (this.#closed || this.#session.closed.aborted)
      throw refusal(action, "CLOSED", `The producer of ${this.#producer.topic} is closed`);
  }
}
