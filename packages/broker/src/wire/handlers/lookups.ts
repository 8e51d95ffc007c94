import type { Command } from "@pulsekit/proto";
import { topicName } from "../../topics/catalog.ts";
import * as discovery from "../../topics/discovery.ts";
import type { Session } from "../session.ts";

export function lookup({ state, client }: Session, { topic, requestId, listenerName }: Command<"lookup">): void {
  const { url, tlsUrl } = discovery.ownerOf(state, topicName(topic), listenerName);
  client.send({
    type: "lookupResponse",
    requestId,
    outcome: "Owner",
    brokerUrl: url,
    brokerUrlTls: tlsUrl,
    authoritative: true,
    // Keeps a client behind whatever proxy it came through. One that names a listener wants that listener's address.
    proxyThroughServiceUrl: !listenerName,
  });
}

export function partitions({ state, client }: Session, { topic, requestId, createTopic }: Command<"partitions">): void {
  const count = discovery.partitionsOf(state.catalog, topicName(topic), createTopic ?? true);
  client.send({ type: "partitionsResponse", requestId, outcome: "Found", partitions: count });
}

/**
 * The client applies the pattern, as the protocol allows. The pattern is a Java regular expression, and matching it
 * here could run for ever.
 */
export function listTopics({ state, client }: Session, command: Command<"listTopics">): void {
  const { namespace, domain = "Persistent" } = command;
  // Unlike admin REST, this command treats a namespace that does not exist as empty.
  const exists = state.catalog.namespaceNames.includes(namespace);
  const topics = exists ? discovery.listTopics(state.catalog, namespace, domain) : [];
  const hash = discovery.listHash(topics);
  const changed = hash !== command.hash;
  const { requestId } = command;
  client.send({ type: "listTopicsResponse", requestId, topics: changed ? topics : [], filtered: false, hash, changed });
}
