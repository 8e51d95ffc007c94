import type { AccessMode, Command } from "@pulsekit/proto";
import type { BrokerAddress, ClientSocket } from "../client-socket.ts";
import type { Refusal } from "../refusal.ts";
import { Meter } from "../stats/meter.ts";

/** The callbacks that tell a producer's connection what happens to the producer. */
export interface ProducerEvents {
  admitted(topicEpoch: number | undefined): void;
  /**
   * Called when the producer is removed from the topic. `told` is false if the client is not informed, and so may keep
   * sending.
   */
  removed(told: boolean): void;
}

/** One client's attachment to a topic, for sending. */
export class Producer {
  readonly request: Command<"producer">;
  readonly name: string;
  readonly client: ClientSocket;
  readonly accessMode: AccessMode;
  readonly connectedAt: number;
  readonly received: Meter = new Meter();
  readonly #events: ProducerEvents;
  /** The chunked message of which a chunk was refused. Its other chunks must fail too. */
  brokenUuid: string | undefined;
  #admitted = false;

  constructor(request: Command<"producer">, name: string, client: ClientSocket, now: number, events: ProducerEvents) {
    this.request = request;
    this.name = name;
    this.client = client;
    this.accessMode = request.accessMode ?? "SharedAccess";
    this.connectedAt = now;
    this.#events = events;
  }

  /** False while it waits for exclusive access. */
  get isAdmitted(): boolean {
    return this.#admitted;
  }

  admit(topicEpoch: number | undefined): void {
    this.#admitted = true;
    this.#events.admitted(topicEpoch);
  }

  /** Ends a wait for exclusive access. */
  turnAway({ error, message }: Refusal): void {
    this.#events.removed(true);
    this.client.send({ type: "error", requestId: this.request.requestId, error, message });
  }

  /** As in Pulsar, the client finds out at its next send. */
  fence(): void {
    this.#events.removed(false);
  }

  tellOfMove({ url, tlsUrl }: BrokerAddress): void {
    const resourceId = this.request.producerId;
    this.client.send({ type: "topicMigrated", resourceId, role: "Producing", brokerUrl: url, brokerUrlTls: tlsUrl });
  }

  /** Makes the client look the topic up and attach again. */
  disconnect(): void {
    this.#events.removed(true);
    this.client.send({ type: "closeProducer", producerId: this.request.producerId, requestId: -1 });
  }
}
