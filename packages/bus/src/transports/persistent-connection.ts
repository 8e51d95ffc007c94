import type { Logger, MessagingClient, WaitOptions } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import { isReplyTopic } from "../envelope/topic.ts";
import { PulsarLinks } from "./pulsar-links.ts";
import { PulsarSubscription } from "./pulsar-subscription.ts";
import type { PulsarTopics } from "./pulsar-topics.ts";
import type {
  Delivery,
  TransportConnection,
  TransportPublisher,
  TransportSubscribeOptions,
  TransportSubscription,
} from "./transport.ts";

// A stopping instance nacks the messages that it had prefetched, and another instance should receive them soon.
const HAND_BACK_DELAY_MS = 10;
// The broker gives a backlog to the first consumer that asks, up to all of its permits. A small receiver queue spreads
// the messages evenly over the instances.
const MAX_SHARED_FETCH = 32;

/** The bus on persistent topics. */
export class PersistentConnection implements TransportConnection {
  readonly #client: MessagingClient;
  readonly #topics: PulsarTopics;
  readonly #links: PulsarLinks;

  constructor(client: MessagingClient, topics: PulsarTopics, logger: Logger) {
    this.#client = client;
    this.#topics = topics;
    this.#links = new PulsarLinks(logger);
  }

  get healthy(): boolean {
    return this.#links.healthy;
  }

  async openPublisher(topic: string, { signal }: WaitOptions): Promise<TransportPublisher> {
    // A batch goes whole to one consumer. That suits replies, but would hand a burst of requests to one instance.
    const batching = isReplyTopic(topic);
    const producer = await this.#client.createProducer({
      topic: this.#topics.locate(topic),
      batching,
      chunking: true,
      signal,
    });
    // The key keeps an ack ahead of its response where the broker creates topics with partitions.
    const key = batching ? "reply" : undefined;
    this.#links.producers.add(producer);
    return {
      publish: (value) => producer.send({ value, key }).then(noop),
      close: () => {
        this.#links.producers.delete(producer);
        return producer.close();
      },
    };
  }

  async subscribe(
    { topic: name, kind, name: group, prefetch, signal }: TransportSubscribeOptions,
    onDelivery: (delivery: Delivery) => void,
  ): Promise<TransportSubscription> {
    const receiverQueueSize = kind === "shared" ? Math.min(prefetch, MAX_SHARED_FETCH) : prefetch;
    const common = { topic: this.#topics.locate(name), receiverQueueSize, signal };
    const subscription = this.#client.subscriptionName?.(group) ?? group;
    // A reader leaves no subscription behind. Replies are read from "earliest", because a reader that starts at
    // "latest" can miss messages that are sent during its first reconnect.
    const source =
      kind === "shared"
        ? await this.#client.subscribe({ ...common, subscription, type: "shared", nackDelayMs: HAND_BACK_DELAY_MS })
        : await this.#client.createReader({ ...common, from: kind === "replies" ? "earliest" : "latest" });
    const flow = new PulsarSubscription(source, prefetch, onDelivery, (error) => this.#links.failed(name, error));
    this.#links.subscriptions.add(flow);
    return {
      stop: () => flow.stop(),
      close: () => {
        this.#links.subscriptions.delete(flow);
        return flow.close();
      },
    };
  }

  explainSilence(topic: string, options: WaitOptions): Promise<string | undefined> {
    return this.#topics.findOtherMode(topic, options);
  }

  async close(): Promise<void> {}
}
