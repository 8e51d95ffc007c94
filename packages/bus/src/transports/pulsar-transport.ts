import {
  describeError,
  type Logger,
  type MessagingClient,
  parseTopicName,
  type TopicProducer,
  type WaitOptions,
} from "@pulsekit/contracts";
import { noop, warnOfUnknownOptions } from "@pulsekit/support";
import { isReplyTopic } from "../envelope/topic.ts";
import { invalidOption } from "../options.ts";
import { type Connectivity, isConnected, PulsarSubscription } from "./pulsar-subscription.ts";
import type {
  Delivery,
  Transport,
  TransportConnection,
  TransportPublisher,
  TransportSubscribeOptions,
  TransportSubscription,
} from "./transport.ts";

// A stopping instance nacks what it had fetched ahead, and another should get that soon.
const HAND_BACK_DELAY_MS = 10;
// A waiting burst goes to whoever asks first, up to all that it asks for. Asking for little at a time keeps shares even.
const MAX_SHARED_FETCH = 32;

/** Where the bus's topics live. All services that talk to each other need the same values. */
export interface PulsarTransportOptions {
  /** The Pulsar namespace of the topics, as `tenant/namespace`. Default "public/default". */
  readonly namespace?: string | undefined;
  /** A namespace for reply topics alone, whose policies can let them expire. Default: `namespace`. */
  readonly replyNamespace?: string | undefined;
}

/** Carries the bus on Apache Pulsar. The client stays yours: close it after the bus. */
export function pulsarTransport(client: MessagingClient, options: PulsarTransportOptions = {}): Transport {
  if (typeof client?.createProducer !== "function")
    throw invalidOption("client", "a connected client: await connect(url)");
  warnOfUnknownOptions("pulsarTransport", options, { namespace: true, replyNamespace: true });
  const { namespace = "public/default", replyNamespace = namespace } = options;
  for (const [name, value] of Object.entries({ namespace, replyNamespace })) {
    if (String(value).split("/").length !== 2) throw invalidOption(name, "of the form tenant/namespace");
    parseTopicName(`${value}/topic`);
  }
  const locate = (topic: string): string => `persistent://${isReplyTopic(topic) ? replyNamespace : namespace}/${topic}`;
  return { connect: async ({ logger }) => new PulsarConnection(client, locate, logger) };
}

class PulsarConnection implements TransportConnection {
  readonly #client: MessagingClient;
  readonly #locate: (topic: string) => string;
  readonly #logger: Logger;
  readonly #subscriptions = new Set<PulsarSubscription>();
  readonly #producers = new Set<Connectivity>();
  #failed = false;

  constructor(client: MessagingClient, locate: (topic: string) => string, logger: Logger) {
    this.#client = client;
    this.#locate = locate;
    this.#logger = logger;
  }

  get healthy(): boolean {
    if (this.#failed) return false;
    if (this.#subscriptions.size > 0) return [...this.#subscriptions].every(({ connected }) => connected);
    // One topic that turns its producer away, as at a backlog quota, does not mean that the broker is gone.
    return this.#producers.size === 0 || [...this.#producers].some(isConnected);
  }

  async openPublisher(topic: string, { signal }: WaitOptions): Promise<TransportPublisher> {
    // A batch goes whole to one consumer. That suits replies, but would hand a burst of requests to one instance.
    const batching = isReplyTopic(topic);
    const producer: TopicProducer & Connectivity = await this.#client.createProducer({
      topic: this.#locate(topic),
      batching,
      chunking: true,
      signal,
    });
    // The key keeps an ack ahead of its response where the broker creates topics with partitions.
    const key = batching ? "reply" : undefined;
    this.#producers.add(producer);
    return {
      publish: (value) => producer.send({ value, key }).then(noop),
      close: () => {
        this.#producers.delete(producer);
        return producer.close();
      },
    };
  }

  async subscribe(
    { topic: name, kind, name: group, prefetch, signal }: TransportSubscribeOptions,
    onDelivery: (delivery: Delivery) => void,
  ): Promise<TransportSubscription> {
    const receiverQueueSize = kind === "shared" ? Math.min(prefetch, MAX_SHARED_FETCH) : prefetch;
    const common = { topic: this.#locate(name), receiverQueueSize, signal };
    const subscription = this.#client.subscriptionName?.(group) ?? group;
    // Readers leave no subscription. One that starts at "latest" can miss what is sent during its first reconnect.
    const source =
      kind === "shared"
        ? await this.#client.subscribe({ ...common, subscription, type: "shared", nackDelayMs: HAND_BACK_DELAY_MS })
        : await this.#client.createReader({ ...common, from: kind === "replies" ? "earliest" : "latest" });
    const flow = new PulsarSubscription(source, prefetch, onDelivery, (error) => {
      this.#failed = true;
      this.#logger.error({ topic: name, err: error }, `Stopped receiving from ${name}: ${describeError(error)}`);
    });
    this.#subscriptions.add(flow);
    return {
      stop: () => flow.stop(),
      close: () => {
        this.#subscriptions.delete(flow);
        return flow.close();
      },
    };
  }

  async close(): Promise<void> {}
}
