import { type TopicName } from "@pulsekit/contracts";
import { isRetriable, withTimeout } from "@pulsekit/support";
import type { BrokerAge } from "../broker-faults.ts";
import { type Address } from "../connection/address.ts";
import type { Connection, ConnectionSettings } from "../connection/connection.ts";
import type { ConnectionPool } from "../connection/pool.ts";
import { PROBE_SLOT } from "../connection/producer-slots.ts";
import type { Reply, Request, RequestType } from "../connection/requests.ts";
import { dialError } from "../connection/transport.ts";
import { hasCode, serverError } from "../errors.ts";
import { wouldBeCreated } from "../workarounds/unwanted-topic-creation.ts";
import { HiddenBrokers } from "./hidden-brokers.ts";
import { type Lookup, MAX_REDIRECTS, routeTo, ServiceHosts, tooManyRedirects } from "./lookup.ts";

/** The health check. A broker answers a schema request from any role, whether or not the topic or namespace exists. */
const PROBE = { type: "getSchema", topic: "persistent://public/default/pulsekit-probe" } as const;

export interface BinaryLookupSettings extends Pick<ConnectionSettings, "clock" | "connectTimeoutMs"> {
  readonly listenerName: string | undefined;
  /** The age of the brokers behind a proxy, from the `brokerVersion` option. */
  readonly brokerAge: BrokerAge | undefined;
}

export class BinaryLookup implements Lookup {
  readonly #hosts: ServiceHosts;
  readonly #pool: ConnectionPool;
  readonly #settings: BinaryLookupSettings;
  readonly #hidden: HiddenBrokers;

  constructor(addresses: readonly Address[], pool: ConnectionPool, settings: BinaryLookupSettings) {
    this.#hosts = new ServiceHosts(addresses);
    this.#pool = pool;
    this.#settings = settings;
    this.#hidden = new HiddenBrokers(settings.brokerAge);
  }

  async reach(signal: AbortSignal): Promise<void> {
    await this.#service(signal);
  }

  async probe(stop: AbortSignal): Promise<void> {
    const { clock, connectTimeoutMs: timeoutMs } = this.#settings;
    await this.#hosts.withAny(async (address) => {
      const connection = await this.#pool.get({ address, slot: PROBE_SLOT }, stop);
      const timedOut = (): Error => dialError(address, `no answer within ${timeoutMs} ms`);
      try {
        await withTimeout({ clock, timeoutMs, timedOut, signal: stop }, (signal) =>
          connection.request(PROBE, "answer a check", signal),
        );
      } catch (error) {
        // Only a broker gives these errors, so they prove that one is up. A proxy without a broker answers "not ready".
        if (hasCode(error, "TOPIC_NOT_FOUND", "NOT_AUTHORIZED", "NOT_ALLOWED", "TOO_MANY_REQUESTS")) return;
        this.#pool.retire(connection);
        throw error;
      }
    });
  }

  anyBroker(_topic: TopicName, signal: AbortSignal): Promise<Connection> {
    return this.#service(signal);
  }

  async owner(name: TopicName, signal: AbortSignal, slot?: number): Promise<Connection> {
    const topic = name.fullName;
    const action = `look up ${topic}`;
    let connection = await this.#service(signal);
    let authoritative = false;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const reply: Reply<"lookup"> = await this.#ask(
        connection,
        { type: "lookup", topic, authoritative, listenerName: this.#settings.listenerName },
        action,
        signal,
      );
      if (reply.outcome !== "Owner" && reply.outcome !== "Redirect") throw serverError(action);
      const route = routeTo(topic, connection.route.address, reply);
      if (reply.outcome === "Owner") {
        const owner = await this.#pool.toOwner({ ...route, slot }, signal);
        if (connection.endsAtProxy) await this.#hidden.identify(owner, name, signal);
        return owner;
      }
      connection = await this.#pool.get(route, signal);
      authoritative = reply.authoritative ?? false;
    }
    throw tooManyRedirects(topic);
  }

  async partitionCount(name: TopicName, create: boolean, signal: AbortSignal): Promise<number> {
    const service = await this.#service(signal);
    if (!service.endsAtProxy) return this.#countOn(service, name, create, signal);
    // An old proxy drops the flag that forbids creating the topic, and a new proxy may pass the flag to an old broker.
    // An old proxy also reports a missing topic as "not ready". Asking a broker on a connection through the proxy
    // avoids these faults.
    try {
      if (create) return await this.#countOn(service, name, create, signal);
    } catch (error) {
      if (!hasCode(error, "BROKER_NOT_READY")) throw error;
    }
    return this.#countOn(await this.owner(name, signal), name, create, signal);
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

  async #countOn(connection: Connection, name: TopicName, create: boolean, signal: AbortSignal): Promise<number> {
    const { fullName: topic, namespace, persistent } = name;
    const action = `find ${topic}`;
    if (!create && (await wouldBeCreated(connection.faults, name, () => this.topicsOf(namespace, persistent, signal))))
      throw serverError(action, "TopicNotFound");
    const reply = await this.#ask(connection, { type: "partitions", topic, createTopic: create }, action, signal);
    if (reply.outcome !== "Found") throw serverError(action);
    return reply.partitions ?? 0;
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
