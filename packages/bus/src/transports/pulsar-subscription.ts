import type { Message, TopicConsumer, TopicReader } from "@pulsekit/contracts";
import { type Connectivity, isConnected } from "./pulsar-links.ts";
import type { Delivery, TransportSubscription } from "./transport.ts";

/** Pulls from a consumer or a reader while fewer than `prefetch` deliveries are unsettled. */
export class PulsarSubscription implements TransportSubscription {
  readonly #source: (TopicConsumer | TopicReader) & Connectivity;
  readonly #consumer: TopicConsumer | undefined;
  readonly #onDelivery: (delivery: Delivery) => void;
  #room: number;
  #state: "running" | "stopped" | "closed" = "running";
  #wake: (() => void) | undefined;

  constructor(
    source: TopicConsumer | TopicReader,
    prefetch: number,
    onDelivery: (delivery: Delivery) => void,
    onFailure: (error: unknown) => void,
  ) {
    this.#source = source;
    this.#consumer = "ack" in source ? source : undefined;
    this.#room = prefetch;
    this.#onDelivery = onDelivery;
    this.#pull().catch((error: unknown) => {
      if (this.#state === "running") onFailure(error);
    });
  }

  get connected(): boolean {
    return isConnected(this.#source);
  }

  stop(): void {
    if (this.#state !== "running") return;
    this.#state = "stopped";
    this.#consumer?.pause();
    this.#wake?.();
  }

  close(): Promise<void> {
    this.#state = "closed";
    this.#wake?.();
    return this.#source.close();
  }

  async #pull(): Promise<void> {
    while (this.#state === "running" || (this.#state === "stopped" && this.#consumer !== undefined)) {
      if (this.#room === 0 && this.#state === "running") await new Promise<void>((resolve) => (this.#wake = resolve));
      else this.#take(this.#source.tryReceive() ?? (await this.#source.receive()));
    }
  }

  #take(message: Message): void {
    // A paused consumer still receives the messages that it had already asked for. They are nacked at once, so that
    // they do not wait for the end of the drain.
    if (this.#state === "stopped") this.#consumer?.nack(message);
    if (this.#state !== "running") return;
    const settle = (): void => {
      if (this.#state === "closed") return;
      this.#consumer?.ack(message);
      if (this.#room++ === 0) this.#wake?.();
    };
    this.#room--;
    this.#onDelivery({ data: message.data, confirm: settle, reject: settle });
  }
}
