import { describeError, parseTopicName, partitionName, type TopicName } from "@pulsekit/contracts";
import type { Settings } from "../options.ts";
import { defaultPolicies } from "../policies/defaults.ts";
import { Refusal } from "../refusal.ts";
import { SchemaRegistry } from "../schemas/registry.ts";
import type { Counters } from "../storage/counters.ts";
import { type Journal, refuseIfReadOnly } from "../storage/journal.ts";
import { Memory } from "../storage/memory.ts";
import type { SavedRecords, TopicRecord } from "../storage/records.ts";
import { appliedPolicy, type DefaultPolicies, OPEN_TENANT, type Policies, type Tenant } from "./policies.ts";
import { Topic } from "./topic.ts";

/** Each partition counts as one. */
const MAX_TOPICS = 100_000;

/** What the partitions or the segments of a topic share. A topic that is not partitioned has its own family. */
interface Family {
  /** 0 if it is not partitioned. */
  partitions: number;
  readonly policies: Policies;
}

export interface Namespace {
  readonly policies: Readonly<Policies>;
  readonly families: Map<string, Family>;
  readonly topics: Map<string, Topic>;
}

export function topicName(name: string): TopicName {
  try {
    const parsed = parseTopicName(name);
    // The broker does not treat a segment as a partition: the ids of its messages have no partition index.
    if (parsed.scalable) return { ...parsed, partition: -1 };
    // A topic is saved under its full name, which can be over the length limit even if the short name is not.
    return parsed.fullName === name ? parsed : parseTopicName(parsed.fullName);
  } catch (error) {
    throw new Refusal("InvalidTopicName", describeError(error));
  }
}

/** The `topic://` name with the same tenant, namespace and local name as this topic, or as its parent. */
export function scalableName({ parent }: TopicName): TopicName {
  return topicName(inScheme("topic", parent));
}

function inScheme(scheme: string, fullName: string): string {
  return scheme + fullName.slice(fullName.indexOf("://"));
}

export function topicNotFound({ fullName }: TopicName): Refusal {
  return new Refusal("TopicNotFound", `Topic ${fullName} not found`);
}

/** Every tenant, namespace and topic. */
export class Catalog {
  readonly schemas: SchemaRegistry;
  readonly defaults: DefaultPolicies;
  readonly #settings: Settings;
  readonly #journal: Journal;
  readonly #counters: Counters;
  readonly #memory: Memory;
  readonly #tenants = new Map<string, Tenant>();
  readonly #namespaces = new Map<string, Namespace>();
  readonly #topics = new Set<Topic>();

  constructor(settings: Settings, journal: Journal, counters: Counters) {
    this.schemas = new SchemaRegistry(settings.clock, journal);
    this.defaults = defaultPolicies(settings);
    this.#settings = settings;
    this.#journal = journal;
    this.#counters = counters;
    this.#memory = new Memory(settings.memoryLimitBytes, !journal.hasStore, () =>
      Array.from(this.#topics, (topic) => topic.subscriptions),
    );
  }

  get tenants(): ReadonlyMap<string, Tenant> {
    return this.#tenants;
  }

  /** Every topic that is not partitioned, every partition and every segment. */
  get topics(): ReadonlySet<Topic> {
    return this.#topics;
  }

  /** Creates or changes a tenant, or deletes it if it is given nothing. */
  setTenant(name: string, tenant: Tenant | undefined): void {
    if (tenant) this.#tenants.set(name, tenant);
    else this.#tenants.delete(name);
    this.#journal.save("tenant", name, () => tenant && { name, tenant });
  }

  get namespaceNames(): string[] {
    return [...this.#namespaces.keys()];
  }

  namespace(name: string): Namespace {
    const namespace = this.#namespaces.get(name);
    if (namespace) return namespace;
    throw new Refusal("TopicNotFound", `Namespace not found: ${name}`);
  }

  createNamespace(name: string, policies: Policies = {}): void {
    this.#namespaces.set(name, { policies, families: new Map(), topics: new Map() });
    this.#saveNamespace(name);
  }

  /** Creates the namespace, and its tenant, unless they exist. */
  ensureNamespace(name: string): void {
    const [tenant = ""] = name.split("/");
    if (!this.#tenants.has(tenant)) this.setTenant(tenant, OPEN_TENANT);
    if (!this.#namespaces.has(name)) this.createNamespace(name);
  }

  deleteNamespace(name: string): void {
    for (const fullName of this.namespace(name).families.keys()) this.delete(topicName(fullName));
    this.#namespaces.delete(name);
    this.#saveNamespace(name);
  }

  find(name: TopicName): Topic | undefined {
    return this.namespace(name.namespace).topics.get(name.fullName);
  }

  /** 0 unless the name is that of a partitioned topic. */
  partitionCount(name: TopicName): number {
    return this.namespace(name.namespace).families.get(name.fullName)?.partitions ?? 0;
  }

  exists(name: TopicName): boolean {
    return this.partitionCount(name) > 0 || this.find(name) !== undefined;
  }

  /** Whether the name is that of a partition of an existing topic. The partition itself may have been deleted. */
  isPartition(name: TopicName): boolean {
    return name.partition >= 0 && name.partition < this.partitionCount(topicName(name.parent));
  }

  /** Whether this names a scalable topic or a segment, or is a persistent name that a scalable topic has taken. */
  isScalable({ scalable, persistent, namespace, parent }: TopicName): boolean {
    return scalable ?? (persistent && this.namespace(namespace).families.has(inScheme("topic", parent)));
  }

  /** The topic of that name, or its partitions. */
  expand(name: TopicName): Topic[] {
    if (!this.exists(name)) throw topicNotFound(name);
    const { topics } = this.namespace(name.namespace);
    const partitions = Array.from({ length: this.partitionCount(name) }, (_, at) => partitionName(name.fullName, at));
    return [name.fullName, ...partitions].flatMap((fullName) => topics.get(fullName) ?? []);
  }

  policies(name: TopicName): Readonly<Policies> {
    const family = this.namespace(name.namespace).families.get(name.parent);
    if (family) return family.policies;
    throw topicNotFound(name);
  }

  /** The value in force for a topic, which need not exist. */
  policy<Name extends keyof Policies>({ namespace, parent }: TopicName, name: Name): DefaultPolicies[Name] {
    const { families, policies } = this.namespace(namespace);
    return appliedPolicy(name, families.get(parent)?.policies ?? {}, policies, this.defaults);
  }

  /** The one way to change the policies of a namespace or a topic. A value of `undefined` removes one. */
  changePolicies(owner: string | TopicName, change: Policies): void {
    if (typeof owner === "string") {
      Object.assign(this.namespace(owner).policies, change);
      this.#saveNamespace(owner);
      for (const topic of this.namespace(owner).topics.values()) topic.policiesChanged();
    } else {
      Object.assign(this.policies(owner), change);
      this.#saveFamily(owner);
      // Policies set on a scalable topic itself have no effect.
      if (owner.scalable) return;
      for (const topic of this.expand(topicName(owner.parent))) topic.policiesChanged();
    }
  }

  /** The topic to attach a client to. */
  open(name: TopicName, create: boolean): Topic {
    const existing = this.find(name);
    if (existing) return existing;
    // Pulsar accepts a classic client here, but stores its messages where no consumer of the scalable topic reads.
    if (name.scalable && name.fullName === name.parent)
      throw new Refusal(
        "NotAllowedError",
        `${name.fullName} is a scalable topic, which only a client that follows its layout can use`,
      );
    if (this.partitionCount(name) > 0)
      throw new Refusal("NotAllowedError", `Topic ${name.fullName} is partitioned: attach to its partitions`);
    const isBeyondLast =
      name.partition >= 0 && !this.isPartition(name) && this.partitionCount(topicName(name.parent)) > 0;
    if (!create || isBeyondLast) throw topicNotFound(name);
    if (name.partition >= 0 && !this.isPartition(name))
      throw new Refusal(
        "NotAllowedError",
        `${name.fullName} is named as a partition, but ${name.parent} is not partitioned`,
      );
    this.#checkRoom(name, 1);
    return this.#create(name);
  }

  /** Creates a partitioned topic, or grows it. New partitions get the durable subscriptions of the old ones. */
  setPartitions(name: TopicName, count: number): void {
    const before = this.partitionCount(name);
    this.#checkRoom(name, count - before);
    const subscriptions = before > 0 ? this.expand(name).flatMap((topic) => topic.subscriptions.live) : [];
    const inherited = new Set(subscriptions.filter(({ durable }) => durable).map((subscription) => subscription.name));
    const names = Array.from({ length: count - before }, (_, at) =>
      topicName(partitionName(name.fullName, before + at)),
    );
    this.#family(name).partitions = count;
    this.#saveFamily(name);
    for (const partition of names) {
      const topic = this.#create(partition);
      for (const subscription of inherited) topic.subscriptions.ensure(subscription, 0);
    }
  }

  /** Creates all of these segments of one scalable topic, or none. */
  createSegments(names: readonly TopicName[]): Topic[] {
    if (names[0]) this.#checkRoom(names[0], names.length);
    return names.map((name) => this.#create(name));
  }

  /** Deletes a topic with all its partitions, or one partition or segment. */
  delete(name: TopicName): void {
    const namespace = this.namespace(name.namespace);
    for (const topic of this.expand(name)) {
      topic.destroy();
      namespace.topics.delete(topic.name.fullName);
      this.#topics.delete(topic);
    }
    this.forget(name);
  }

  /** Drops a deleted topic's policies and schemas. A classic topic's schemas stay if a scalable topic shares them. */
  forget(name: TopicName): void {
    const existed = this.namespace(name.namespace).families.delete(name.fullName);
    if (existed && (name.scalable || !this.isScalable(name))) this.schemas.forget(name);
    this.#saveFamily(name);
  }

  /** Fills a new catalog with what was saved. The topics that it makes are still empty. */
  restore(saved: SavedRecords): void {
    for (const { name, tenant } of saved("tenant")) this.setTenant(name, tenant);
    for (const { name, policies } of saved("namespace")) this.createNamespace(name, policies);
    for (const { name, partitions, policies } of saved("family"))
      this.namespace(topicName(name).namespace).families.set(name, { partitions, policies });
    for (const record of saved("topic")) this.#create(topicName(record.name), record);
    this.schemas.restore(saved);
  }

  #saveNamespace(name: string): void {
    const policies = this.#namespaces.get(name)?.policies;
    this.#journal.save("namespace", name, () => policies && { name, policies });
  }

  #saveFamily({ namespace, parent: name }: TopicName): void {
    const family = this.namespace(namespace).families.get(name);
    this.#journal.save("family", name, () => family && { name, ...family });
  }

  #checkRoom(name: TopicName, count: number): void {
    refuseIfReadOnly(this.#journal);
    const limit = this.policy(name, "maxTopics");
    const { topics } = this.namespace(name.namespace);
    if (
      limit > 0 &&
      !name.scalable &&
      [...topics.values()].filter((each) => !each.name.scalable).length + count > limit
    )
      throw new Refusal("NotAllowedError", "Exceed maximum number of topics in namespace.");
    if (this.#topics.size + count > MAX_TOPICS)
      throw new Refusal("NotAllowedError", `The embedded broker holds at most ${MAX_TOPICS} topics and partitions`);
  }

  #family({ namespace, parent }: TopicName): Family {
    const { families } = this.namespace(namespace);
    const family = families.get(parent) ?? { partitions: 0, policies: {} };
    families.set(parent, family);
    return family;
  }

  #create(name: TopicName, saved?: TopicRecord): Topic {
    const namespace = this.namespace(name.namespace);
    const topic = new Topic(
      {
        name,
        settings: this.#settings,
        memory: this.#memory,
        journal: this.#journal,
        counters: this.#counters,
        policies: this.#family(name).policies,
        namespacePolicies: namespace.policies,
        defaults: this.defaults,
        deleteInactive: () => this.delete(name),
      },
      saved,
    );
    this.#saveFamily(name);
    namespace.topics.set(name.fullName, topic);
    this.#topics.add(topic);
    return topic;
  }
}
