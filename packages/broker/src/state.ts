import { type Clock, PulsekitError, type TopicName } from "@pulsekit/contracts";
import type { BrokerAddress } from "./client-socket.ts";
import type { Faults } from "./faults.ts";
import type { Settings } from "./options.ts";
import { ScalableTopics } from "./scalable/scalable-topics.ts";
import { Counters } from "./storage/counters.ts";
import type { Journal } from "./storage/journal.ts";
import { Catalog, topicName } from "./topics/catalog.ts";
import type { Topic } from "./topics/topic.ts";
import { COORDINATOR_TOPIC, Coordinator } from "./transactions/coordinator.ts";

/** The release of Apache Pulsar whose behaviour the broker follows. */
export const PULSAR_VERSION = "4.2.4";

export interface Addresses extends BrokerAddress {
  readonly adminUrl: string;
  readonly tlsAdminUrl?: string | undefined;
}

/** What stays the same when a broker restarts. */
export interface Identity {
  readonly settings: Settings;
  readonly faults: Faults;
  readonly nextConnectionNumber: () => number;
}

/** A broker's whole state, shared by its connections and admin routes. With a store, a restart creates a new state. */
export class BrokerState {
  readonly settings: Settings;
  readonly clock: Clock;
  readonly faults: Faults;
  readonly nextConnectionNumber: () => number;
  readonly journal: Journal;
  readonly counters: Counters;
  readonly catalog: Catalog;
  readonly scalable: ScalableTopics;
  readonly coordinator: Coordinator;
  /** Set once the ports are open. */
  addresses: Addresses = { url: "", adminUrl: "" };
  /**
   * A random part of generated producer names. It keeps them distinct from the names of an earlier run, and from those
   * of another broker to which a topic may migrate.
   */
  #tag: string | undefined;
  #producers = 0;

  constructor({ settings, faults, nextConnectionNumber }: Identity, journal: Journal) {
    this.settings = settings;
    this.clock = settings.clock;
    this.faults = faults;
    this.nextConnectionNumber = nextConnectionNumber;
    this.journal = journal;
    this.counters = new Counters(journal);
    this.catalog = new Catalog(settings, journal, this.counters);
    this.scalable = new ScalableTopics(this.catalog, journal, this.clock);
    this.coordinator = new Coordinator(this.clock, journal, this.counters);
  }

  /** Creates the namespaces and the coordinator topic that a new Pulsar cluster has. */
  create(): void {
    this.catalog.ensureNamespace("public/default");
    this.catalog.ensureNamespace("pulsar/system");
    this.catalog.setPartitions(topicName(COORDINATOR_TOPIC), 1);
  }

  /** The topic, its partitions or its segments, for the methods of `Broker`. Throws `TOPIC_NOT_FOUND`. */
  topicsNamed(name: TopicName): Topic[] {
    const { catalog } = this;
    const scalable = this.scalable.find(name);
    if (scalable) return scalable.topics;
    if (catalog.namespaceNames.includes(name.namespace) && catalog.exists(name)) return catalog.expand(name);
    throw new PulsekitError("TOPIC_NOT_FOUND", `${name.fullName}: this broker has no such topic`);
  }

  nextProducerName(): string {
    // The global `crypto` is loaded at its first use, so it adds nothing to startup time.
    this.#tag ??= crypto.randomUUID().slice(0, 8);
    return `embedded-${this.#tag}-${this.#producers++}`;
  }

  /** Forgets all that a store would not keep, such as the cursors of readers. No policy acts until `resume`. */
  suspend(): void {
    for (const topic of this.scalable.all) topic.stop();
    for (const topic of this.catalog.topics) topic.suspend();
  }

  resume(): void {
    for (const topic of this.catalog.topics) topic.resume();
    for (const topic of this.scalable.all) topic.start();
  }

  /** Stops every timer. It deletes nothing. */
  close(): void {
    this.coordinator.close();
    this.suspend();
  }
}
