import type { Int64 } from "@pulsekit/proto";
import type { ClientSocket } from "../client-socket.ts";
import { Refusal } from "../refusal.ts";
import type { BrokerState } from "../state.ts";
import type { Consumer } from "../subscriptions/consumer.ts";
import type { Subscription } from "../subscriptions/subscription.ts";
import type { Producer } from "../topics/producer.ts";
import type { Topic } from "../topics/topic.ts";
import { Watches } from "./watches.ts";

export interface Producing {
  readonly topic: Topic;
  readonly producer: Producer;
  readonly schemaVersion: number | undefined;
}

export interface Consuming {
  readonly topic: Topic;
  readonly subscription: Subscription;
  readonly consumer: Consumer;
}

/** A consumer's place in a subscription of a scalable topic. */
interface Membership {
  leave(): void;
  disconnect(): void;
}

/** A breach of the protocol, which costs the client its connection. */
export class Violation extends Error {}

const MAX_DISMISSED = 100_000;

/** What one connection has open. Handlers work on it. */
export class Session {
  readonly state: BrokerState;
  readonly client: ClientSocket;
  readonly producers: Map<Int64, Producing> = new Map();
  readonly consumers: Map<Int64, Consuming> = new Map();
  /** Registered consumers of scalable topics. Their ids are separate from the ids in `consumers`. */
  readonly members: Map<Int64, Membership> = new Map();
  readonly layoutWatches: Watches = new Watches();
  readonly listWatches: Watches = new Watches();
  readonly #dismissed = new Set<Int64>();
  connected = false;

  constructor(state: BrokerState, client: ClientSocket) {
    this.state = state;
    this.client = client;
  }

  consuming(consumerId: Int64): Consuming {
    const consuming = this.consumers.get(consumerId);
    if (consuming) return consuming;
    throw new Refusal("MetadataError", "Consumer not found");
  }

  /** Notes that the broker closed this producer, whose sends may still be on their way. */
  dismiss(producerId: Int64): void {
    if (this.#dismissed.size === MAX_DISMISSED) this.#dismissed.clear();
    this.#dismissed.add(producerId);
  }

  /** Undoes `dismiss`, for a producer that has attached again. */
  readmit(producerId: Int64): void {
    this.#dismissed.delete(producerId);
  }

  wasDismissed(producerId: Int64): boolean {
    return this.#dismissed.has(producerId);
  }

  closeProducer(producerId: Int64): void {
    const producing = this.producers.get(producerId);
    this.producers.delete(producerId);
    producing?.topic.removeProducer(producing.producer);
  }

  closeConsumer(consumerId: Int64): void {
    const consuming = this.consumers.get(consumerId);
    this.consumers.delete(consumerId);
    consuming?.topic.subscriptions.detach(consuming.subscription, consuming.consumer);
  }

  close(): void {
    this.layoutWatches.endAll();
    this.listWatches.endAll();
    for (const member of this.members.values()) member.disconnect();
    this.members.clear();
    for (const producerId of this.producers.keys()) this.closeProducer(producerId);
    for (const consumerId of this.consumers.keys()) this.closeConsumer(consumerId);
  }
}
