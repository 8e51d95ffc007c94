import type { BrokerAddress } from "./client-socket.ts";
import { Faults } from "./faults.ts";
import type { Settings } from "./options.ts";
import { Catalog, topicName } from "./topics/catalog.ts";
import { COORDINATOR_TOPIC, Coordinator } from "./transactions/coordinator.ts";

/** The release of Apache Pulsar whose behaviour the broker follows. */
export const PULSAR_VERSION = "4.2.4";

export interface Addresses extends BrokerAddress {
  readonly adminUrl: string;
  readonly tlsAdminUrl?: string | undefined;
}

/** All that one broker knows, shared by its connections and its admin routes. */
export class BrokerState {
  readonly settings: Settings;
  readonly catalog: Catalog;
  readonly coordinator: Coordinator = new Coordinator();
  readonly faults: Faults = new Faults();
  /** Set once the ports are open. */
  addresses: Addresses = { url: "", adminUrl: "" };
  #connections = 0;
  #producers = 0;

  constructor(settings: Settings) {
    this.settings = settings;
    this.catalog = new Catalog(settings);
    this.catalog.setPartitions(topicName(COORDINATOR_TOPIC), 1);
  }

  nextConnectionNumber(): number {
    return ++this.#connections;
  }

  /** The port makes it unlike the names of another broker, to which a topic may move. */
  nextProducerName(): string {
    return `embedded-${this.addresses.url.split(":").at(-1)}-${this.#producers++}`;
  }

  close(): void {
    this.coordinator.close();
    this.catalog.close();
  }
}
