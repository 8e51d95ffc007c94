// Lookup, as the binary protocol and HTTP both serve it.
import type { TopicName } from "@pulsekit/contracts";
import type { BrokerAddress } from "../client-socket.ts";
import { Refusal } from "../refusal.ts";
import type { BrokerState } from "../state.ts";
import { type Catalog, topicNotFound } from "./catalog.ts";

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

/** A topic that is created on first use is not partitioned, so a missing one has 0 partitions if it may be created. */
export function partitionsOf(catalog: Catalog, name: TopicName, mayCreate: boolean): number {
  if (!catalog.exists(name) && !mayCreate) throw topicNotFound(name);
  return catalog.partitionCount(name);
}

/** Full names, with each partition in place of its topic. */
export function listTopics(catalog: Catalog, namespace: string, domain: Domain): string[] {
  return [...catalog.namespace(namespace).topics.values()]
    .filter(({ name }) => domain === "All" || name.persistent === (domain === "Persistent"))
    .map(({ name }) => name.fullName)
    .sort();
}
