import { type Clock, partitionName, type TopicName } from "@pulsekit/contracts";
import { segmentName } from "@pulsekit/support";
import { Refusal } from "../refusal.ts";
import type { Journal } from "../storage/journal.ts";
import type { SavedRecords } from "../storage/records.ts";
import { type Catalog, topicName } from "../topics/catalog.ts";
import type { Policies, Properties } from "../topics/policies.ts";
import { initialLayout, type Layout, migratedLayout } from "./layout.ts";
import { checkSegmentCount, type ScalableParts, ScalableTopic } from "./scalable-topic.ts";

/** Calls listeners by a key, such as a topic's name. */
class Watchers {
  readonly #byKey = new Map<string, Set<() => void>>();

  /** Gives the function that ends the watch. */
  add(key: string, listener: () => void): () => void {
    const listeners = this.#byKey.get(key) ?? new Set();
    this.#byKey.set(key, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#byKey.delete(key);
    };
  }

  call(key: string): void {
    for (const listener of this.#byKey.get(key) ?? []) listener();
  }
}

/** The names of a classic topic's partitions, or its own name if it has none. The topic need not exist. */
export function partitionNames(catalog: Catalog, name: TopicName): string[] {
  const count = catalog.partitionCount(name);
  return count === 0 ? [name.fullName] : Array.from({ length: count }, (_, at) => partitionName(name.fullName, at));
}

/** Pulsar's error for a request that needs the controller of a missing topic. Tools match on how the text starts. */
export function describeNoController({ fullName }: TopicName): string {
  return `Failed to initialize controller for ${fullName}: there is no such scalable topic`;
}

/** Every scalable topic of a broker, and the clients that watch them. */
export class ScalableTopics {
  /**
   * Keyed by the topic's full name. A watch can start before its topic exists, and lasts after the topic is deleted.
   */
  readonly layoutWatchers: Watchers = new Watchers();
  /** By namespace. */
  readonly listWatchers: Watchers = new Watchers();
  readonly #parts: ScalableParts;
  readonly #topics = new Map<string, ScalableTopic>();

  constructor(catalog: Catalog, journal: Journal, clock: Clock) {
    this.#parts = { catalog, journal, clock, publish: ({ fullName }) => this.layoutWatchers.call(fullName) };
  }

  get all(): ScalableTopic[] {
    return [...this.#topics.values()];
  }

  find({ fullName }: TopicName): ScalableTopic | undefined {
    return this.#topics.get(fullName);
  }

  /** The full names of the namespace's topics that have all of these properties. */
  list(namespace: string, filters: Properties = {}): string[] {
    const matches = (name: TopicName): boolean => {
      const { properties } = this.#parts.catalog.policies(name);
      return Object.entries(filters).every(([key, value]) => properties?.[key] === value);
    };
    return this.all
      .filter(({ name }) => name.namespace === namespace && matches(name))
      .map(({ name }) => name.fullName)
      .sort();
  }

  create(name: TopicName, segments: number, properties?: Properties): ScalableTopic {
    checkSegmentCount(segments);
    return this.#add(name, initialLayout(segments, this.#parts.clock.now()), { properties });
  }

  /** The classic topic's partitions become sealed segments. Of its policies, only the permissions carry over. */
  migrate(classic: TopicName, name: TopicName): void {
    const { catalog, clock } = this.#parts;
    const partitions = partitionNames(catalog, classic);
    checkSegmentCount(partitions.length * 2);
    this.#add(name, migratedLayout(partitions, clock.now()), { permissions: catalog.policies(classic).permissions });
  }

  delete(topic: ScalableTopic): void {
    const { catalog } = this.#parts;
    const { name, topics } = topic;
    topic.destroy();
    this.#topics.delete(name.fullName);
    for (const each of topics) catalog.delete(each.name);
    catalog.forget(name);
    this.listWatchers.call(name.namespace);
  }

  /** Call this after the catalog has been restored. */
  restore(saved: SavedRecords): void {
    for (const record of saved("scalableTopic")) this.#topics.set(record.name, new ScalableTopic(record, this.#parts));
  }

  #add(name: TopicName, layout: Layout, policies: Policies): ScalableTopic {
    if (/-partition-\d+$/.test(name.localName))
      throw new Refusal("NotAllowedError", "A scalable topic's name may not end as a partition's does");
    // The names of later segments must fit within the limit on length too.
    topicName(segmentName(name, { id: 999_999_999, hashStart: 0, hashEnd: 0 }));
    const topic = new ScalableTopic({ name: name.fullName, layout, subscriptions: [], groups: [] }, this.#parts);
    topic.adopt(layout);
    topic.start();
    this.#parts.catalog.changePolicies(name, policies);
    this.#topics.set(name.fullName, topic);
    this.layoutWatchers.call(name.fullName);
    this.listWatchers.call(name.namespace);
    return topic;
  }
}
