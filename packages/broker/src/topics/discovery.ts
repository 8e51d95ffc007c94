// Lookup, as the binary protocol and HTTP both serve it.
import { partitionName, type TopicName } from "@pulsekit/contracts";
import { crc32c } from "@pulsekit/proto";
import type { BrokerAddress } from "../client-socket.ts";
import { Refusal } from "../refusal.ts";
import type { BrokerState } from "../state.ts";
import { type Catalog, topicName, topicNotFound } from "./catalog.ts";
import type { Topic } from "./topic.ts";

export type Domain = "Persistent" | "NonPersistent" | "All";

/** Any topic of an existing namespace has an owner, whether or not it exists. */
export function ownerOf(state: BrokerState, name: TopicName, listenerName: string | undefined): BrokerAddress {
  state.catalog.namespace(name.namespace);
  if (!listenerName) return state.addresses;
  const listeners = state.settings.advertisedListeners;
  const address = Object.hasOwn(listeners, listenerName) ? listeners[listenerName] : undefined;
  if (address) return address;
  throw new Refusal("ServiceNotReady", `The broker has no listener named ${listenerName}: see advertisedListeners`);
}

/**
 * Whether a client may create the topic by using its name. A missing partition of an existing topic is created again,
 * unless that topic has been migrated to a scalable topic.
 */
export function mayCreateOnUse(catalog: Catalog, name: TopicName): boolean {
  if (catalog.isScalable(name)) return false;
  return catalog.isPartition(name) || catalog.policy(name, "topicCreation").allowAutoTopicCreation;
}

/**
 * The number of partitions, or 0 for a non-partitioned topic. As in Pulsar, this lookup is what creates a partitioned
 * topic on first use. A non-partitioned topic is created when a client attaches.
 */
export function partitionsOf(catalog: Catalog, name: TopicName, mayCreate: boolean): number {
  if (catalog.exists(name) || catalog.isPartition(name)) return catalog.partitionCount(name);
  // A classic client is refused later, when it attaches, because that error can carry a reason.
  if (mayCreate && name.scalable && name.fullName === name.parent) return 0;
  if (!mayCreate || !mayCreateOnUse(catalog, name)) throw topicNotFound(name);
  const { topicType, defaultNumPartitions = 1 } = catalog.policy(name, "topicCreation");
  if (topicType === "partitioned" && name.partition < 0) catalog.setPartitions(name, defaultNumPartitions);
  return catalog.partitionCount(name);
}

/** The topic or its partitions, which are created if they are missing and the namespace allows that. */
export function openAll(catalog: Catalog, name: TopicName): Topic[] {
  if (!catalog.exists(name) && !mayCreateOnUse(catalog, name))
    throw new Refusal("NotAllowedError", "Topic does not exist and cannot be auto-created");
  const count = partitionsOf(catalog, name, true);
  const partitions = Array.from({ length: count }, (_, at) => topicName(partitionName(name.fullName, at)));
  return (count > 0 ? partitions : [name]).map((each) => catalog.open(each, true));
}

/** Full names, with each partition in place of its topic. Scalable topics and their segments are left out. */
export function listTopics(catalog: Catalog, namespace: string, domain: Domain): string[] {
  return [...catalog.namespace(namespace).topics.values()]
    .filter(({ name }) => !name.scalable && (domain === "All" || name.persistent === (domain === "Persistent")))
    .map(({ name }) => name.fullName)
    .sort();
}

/** Pulsar's digest of a sorted list of names, by which a client shows what it already has. */
export function listHash(topics: readonly string[]): string {
  const digest = Buffer.alloc(4);
  digest.writeUInt32LE(crc32c(Buffer.from(topics.join(","))));
  return digest.toString("hex");
}
