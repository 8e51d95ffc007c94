import { type TopicName } from "@pulsekit/contracts";
import { isRetriable } from "@pulsekit/support";
import { type Address, formatAddress, parseServiceUrl } from "../connection/address.ts";
import type { Connection, Route } from "../connection/connection.ts";
import type { ConnectionPool } from "../connection/pool.ts";
import type { Reply, Request, RequestType } from "../connection/requests.ts";
import { serverError } from "../errors.ts";
import { wouldBeCreated } from "../workarounds/unwanted-topic-creation.ts";
import { brokerAddress, type Lookup, MAX_REDIRECTS, ServiceHosts, tooManyRedirects } from "./lookup.ts";

export class BinaryLookup implements Lookup {
  readonly #hosts: ServiceHosts;
  readonly #pool: ConnectionPool;
  readonly #listenerName: string | undefined;

  constructor(addresses: readonly Address[], pool: ConnectionPool, listenerName: string | undefined) {
    this.#hosts = new ServiceHosts(addresses);
    this.#pool = pool;
    this.#listenerName = listenerName;
  }

  async reach(signal: AbortSignal): Promise<void> {
    await this.#service(signal);
  }

  anyBroker(_topic: TopicName, signal: AbortSignal): Promise<Connection> {
    return this.#service(signal);
  }

  async owner({ fullName: topic }: TopicName, signal: AbortSignal, slot?: number): Promise<Connection> {
    const action = `look up ${topic}`;
    let connection = await this.#service(signal);
    let authoritative = false;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const reply: Reply<"lookup"> = await this.#ask(
        connection,
        { type: "lookup", topic, authoritative, listenerName: this.#listenerName },
        action,
        signal,
      );
      if (reply.outcome !== "Owner" && reply.outcome !== "Redirect") throw serverError(action);
      const route = routeTo(topic, connection.route.address, reply);
      if (reply.outcome === "Owner") return this.#pool.toOwner({ ...route, slot }, signal);
      connection = await this.#pool.get(route, signal);
      authoritative = reply.authoritative ?? false;
    }
    throw tooManyRedirects(topic);
  }

  async partitionCount(name: TopicName, create: boolean, signal: AbortSignal): Promise<number> {
    const { fullName: topic, namespace, persistent } = name;
    const action = `find ${topic}`;
    const connection = await this.#service(signal);
    if (!create && (await wouldBeCreated(connection.faults, name, () => this.topicsOf(namespace, persistent, signal))))
      throw serverError(action, "TopicNotFound");
    const reply = await this.#ask(connection, { type: "partitions", topic, createTopic: create }, action, signal);
    if (reply.outcome !== "Found") throw serverError(action);
    return reply.partitions ?? 0;
  }

  async topicsOf(namespace: string, persistent: boolean, signal: AbortSignal): Promise<readonly string[]> {
    const connection = await this.#service(signal);
    const domain = persistent ? "Persistent" : "NonPersistent";
    return (
      (
        await this.#ask(
          connection,
          { type: "listTopics", namespace, domain },
          `list the topics of ${namespace}`,
          signal,
        )
      ).topics ?? []
    );
  }

  async #ask<Type extends RequestType>(
    connection: Connection,
    request: Request<Type>,
    action: string,
    signal: AbortSignal,
  ): Promise<Reply<Type>> {
    try {
      return await connection.request(request, action, signal);
    } catch (error) {
      if (isRetriable(error)) this.#passOver(connection);
      throw error;
    }
  }

  /** Other brokers may stand behind the same host name, and only a new connection can reach them. */
  #passOver(connection: Connection): void {
    this.#hosts.passOver(connection.route.address);
    this.#pool.retire(connection);
  }

  #service(signal: AbortSignal): Promise<Connection> {
    return this.#hosts.withAny((address) => this.#pool.get({ address }, signal));
  }
}

/**
 * Behind a proxy the broker's URL is only a name to give to the proxy, and its scheme is that of the proxy's own
 * connection to the broker. The client dials the address that it asked, with TLS if it asked with TLS.
 */
function routeTo(topic: string, asked: Address, reply: Reply<"lookup">): Route {
  const url = asked.tls ? reply.brokerUrlTls || reply.brokerUrl : reply.brokerUrl;
  if (!reply.proxyThroughServiceUrl || !url) return { address: brokerAddress(topic, asked.tls, reply) };
  const [proxyTo] = parseServiceUrl(url).addresses.map(formatAddress);
  return proxyTo === formatAddress(asked) ? { address: asked } : { address: asked, proxyTo };
}
