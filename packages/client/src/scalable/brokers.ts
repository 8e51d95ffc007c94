// Finds the brokers that answer for scalable topics.
import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import type { Connection } from "../connection/connection.ts";
import type { ClientContext } from "../context.ts";
import { clientError, hasCode } from "../errors.ts";
import { type BrokerUrls, brokerAddress, type Lookup, routeTo } from "../lookup/lookup.ts";

/** A connection on which to ask about scalable topics, or `undefined` if the cluster is too old to have them. */
export async function findScalableBroker(
  lookup: Lookup,
  topic: TopicName,
  signal: AbortSignal,
): Promise<Connection | undefined> {
  // An older broker closes the connection on a command that it does not know.
  const service = await lookup.anyBroker(topic, signal);
  if (!service.hasScalableTopics) return undefined;
  if (!service.endsAtProxy) return service;
  // A proxy's handshake describes only the proxy. So try a lookup: an older broker behind it refuses the name.
  return lookup
    .owner(parseTopicName(topic.parent), signal)
    .catch((error: unknown) => (hasCode(error, "INVALID_TOPIC_NAME") ? undefined : Promise.reject(error)));
}

/** Like `findScalableBroker`, but throws `UNSUPPORTED` for an older cluster. */
export async function scalableBroker(lookup: Lookup, topic: TopicName, signal: AbortSignal): Promise<Connection> {
  const connection = await findScalableBroker(lookup, topic, signal);
  if (connection) return connection;
  throw clientError(
    "UNSUPPORTED",
    `${topic.parent} names a scalable topic, and this cluster has none. They need Pulsar 5 or later, on the proxy too. Upgrade it, or use a persistent:// name`,
  );
}

/**
 * Connects to a broker that Pulsar has named outside a lookup. A lookup of `topic` shows whether brokers are reached
 * through a proxy. The owner of `topic` is used instead if there is no URL, or if the URL is not that of the client's
 * listener.
 */
export async function namedBroker(
  { clusters, settings }: Pick<ClientContext, "clusters" | "settings">,
  topic: TopicName,
  urls: BrokerUrls,
  signal: AbortSignal,
): Promise<Connection> {
  const { lookup, pool } = clusters.current;
  const owner = await lookup.owner(topic, signal);
  if (!(urls.brokerUrl || urls.brokerUrlTls) || settings.listenerName !== undefined) return owner;
  const { address, proxyTo } = owner.route;
  if (address.tls && proxyTo === undefined && !urls.brokerUrlTls) {
    // Pulsar 5.0.1 leaves the TLS URL out of a layout. The brokers of a cluster usually share one TLS port.
    const { host } = brokerAddress(topic.fullName, false, urls);
    return pool.toOwner({ address: { ...address, host } }, signal);
  }
  const route = routeTo(topic.fullName, address, { ...urls, proxyThroughServiceUrl: proxyTo !== undefined });
  return pool.toOwner(route, signal);
}
