import { randomBytes } from "node:crypto";
import type { Message, MessagingClient, TopicConsumer, WaitOptions } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import { MAX_INT32 } from "../../options.ts";
import { type Connectivity, isConnected } from "../pulsar-links.ts";

/**
 * A broker drops a message if the consumer has no permit for it. Messages are taken from the client's queue as soon as
 * they arrive, so this many permits cost no memory.
 */
const PERMITS = 100_000;

export interface IntakeOptions extends WaitOptions {
  /** The topic's full name in Pulsar. */
  readonly topic: string;
  /** The shared subscription to join. Without a group, the intake gets its own copy of every message. */
  readonly group?: string | undefined;
  readonly onMessage: (message: Message<Buffer>) => void;
  readonly onFailure: (error: unknown) => void;
}

/** Takes every message of a non-persistent topic as soon as it arrives. */
export class Intake {
  readonly #consumer: TopicConsumer & Connectivity;
  readonly #onMessage: IntakeOptions["onMessage"];
  #closed = false;

  static async open(client: MessagingClient, options: IntakeOptions): Promise<Intake> {
    const { topic, group, signal } = options;
    const name = group ?? `reader-${randomBytes(8).toString("hex")}`;
    const consumer = await client.subscribe({
      topic,
      subscription: client.subscriptionName?.(name) ?? name,
      type: group === undefined ? "exclusive" : "shared",
      durable: false,
      receiverQueueSize: PERMITS,
      receiverQueueBytes: MAX_INT32,
      ownConnection: true,
      signal,
    });
    return new Intake(consumer, options);
  }

  private constructor(consumer: TopicConsumer, { onMessage, onFailure }: IntakeOptions) {
    this.#consumer = consumer;
    this.#onMessage = onMessage;
    this.#pull().catch((error: unknown) => {
      if (!this.#closed) onFailure(error);
    });
  }

  get connected(): boolean {
    return isConnected(this.#consumer);
  }

  /**
   * Leaves new messages to the rest of the group. Resolves once the messages already on their way have gone to
   * `onMessage`.
   */
  async leave(): Promise<void> {
    this.#consumer.pause();
    await this.#consumer.leave?.().catch(noop);
    if (!this.#closed) this.#takeArrived();
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#consumer.close();
  }

  async #pull(): Promise<void> {
    while (!this.#closed) {
      this.#onMessage(await this.#consumer.receive());
      this.#takeArrived();
    }
  }

  #takeArrived(): void {
    for (let next = this.#consumer.tryReceive(); next; next = this.#consumer.tryReceive()) this.#onMessage(next);
  }
}
