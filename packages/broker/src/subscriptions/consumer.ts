import type { Clock } from "@pulsekit/contracts";
import type { Command, Int64, Position } from "@pulsekit/proto";
import type { BrokerAddress, ClientSocket } from "../client-socket.ts";
import { Meter } from "../stats/meter.ts";
import type { StoredEntry } from "../storage/stored-entry.ts";
import { countMembers, type Members } from "./members.ts";

export interface Delivery {
  readonly position: Position;
  readonly ackSet?: Members | undefined;
  readonly redeliveryCount?: number | undefined;
  readonly epoch?: Int64 | undefined;
}

/** One client's attachment to a subscription. */
export class Consumer {
  readonly request: Command<"subscribe">;
  readonly client: ClientSocket;
  readonly name: string;
  /** 0 is the highest. */
  readonly priority: number;
  readonly connectedAt: number;
  readonly sent: Meter = new Meter();
  readonly acked: Meter = new Meter();
  readonly redelivered: Meter = new Meter();
  readonly #clock: Clock;
  readonly #forget: () => void;
  epoch: Int64 | undefined;
  /** Can go below zero, because a batch is sent whole. */
  permits = 0;
  /** Counted only on shared and key-shared subscriptions. */
  unacked = 0;
  entriesOut = 0;
  /** When it last asked for messages, or 0. */
  lastFlowAt = 0;
  #toldOfEnd = false;

  /** `forget` removes the consumer from its connection. */
  constructor(request: Command<"subscribe">, client: ClientSocket, clock: Clock, forget: () => void) {
    this.request = request;
    this.client = client;
    this.name = request.consumerName ?? "";
    this.priority = request.priority ?? 0;
    this.epoch = request.epoch;
    this.connectedAt = clock.now();
    this.#clock = clock;
    this.#forget = forget;
  }

  get canReceive(): boolean {
    return this.permits > 0 && !this.client.congested;
  }

  /** Sends the entry. Returns the number of messages sent, which is also the number of permits used. */
  deliver(entry: StoredEntry, { position, ackSet, redeliveryCount, epoch }: Delivery): number {
    const count = ackSet ? countMembers(ackSet) : entry.messageCount;
    const { consumerId } = this.request;
    this.permits -= count;
    this.entriesOut++;
    this.sent.add(this.#clock.now(), count, entry.size);
    this.client.send({ type: "message", consumerId, position, redeliveryCount, ackSet, epoch }, entry.bytes);
    return count;
  }

  tellOfEnd(): void {
    if (!this.#toldOfEnd) this.client.send({ type: "endOfTopic", consumerId: this.request.consumerId });
    this.#toldOfEnd = true;
  }

  tellOfMove({ url, tlsUrl }: BrokerAddress): void {
    const resourceId = this.request.consumerId;
    this.client.send({ type: "topicMigrated", resourceId, role: "Consuming", brokerUrl: url, brokerUrlTls: tlsUrl });
  }

  /** Makes the client look the topic up and subscribe again. */
  disconnect(): void {
    this.#forget();
    this.client.send({ type: "closeConsumer", consumerId: this.request.consumerId, requestId: -1 });
  }
}
