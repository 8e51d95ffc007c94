import { isPulsekitError, type TopicName } from "@pulsekit/contracts";
import { type Address, formatAddress, parseServiceUrl } from "../connection/address.ts";
import type { Connection, Route } from "../connection/connection.ts";
import { clientError } from "../errors.ts";

export const MAX_REDIRECTS = 20;

/** How a broker is named in an answer. */
export interface BrokerUrls {
  readonly brokerUrl?: string | undefined;
  readonly brokerUrlTls?: string | undefined;
}

/** Questions to a cluster, over the binary protocol or HTTP. Each is asked once, and the caller does any retries. */
export interface Lookup {
  /** Fails unless one of the service URL's hosts answers. */
  reach(signal: AbortSignal): Promise<void>;
  /**
   * Fails unless a broker answers. A proxy or a load balancer may be reachable while all brokers behind it are down.
   */
  probe(signal: AbortSignal): Promise<void>;
  /** A connection to the broker that owns a topic or partition: by default, the one in the shared slot. */
  owner(topic: TopicName, signal: AbortSignal, slot?: number): Promise<Connection>;
  /** A connection on which to ask about a topic without loading it. */
  anyBroker(topic: TopicName, signal: AbortSignal): Promise<Connection>;
  /** 0 for a topic that is not partitioned. */
  partitionCount(topic: TopicName, create: boolean, signal: AbortSignal): Promise<number>;
  /** The full names of a namespace's topics, with each partition listed separately. */
  topicsOf(namespace: string, persistent: boolean, signal: AbortSignal): Promise<readonly string[]>;
  /** The JSON of one of a topic's admin routes. Available only with an HTTP service URL. */
  askAdmin?(topic: TopicName, route: string, signal: AbortSignal): Promise<unknown>;
}

/** The hosts of a service URL. The one that last worked is tried first. */
export class ServiceHosts {
  readonly #addresses: readonly Address[];
  #preferred = 0;

  constructor(addresses: readonly Address[]) {
    this.#addresses = addresses;
  }

  /** A host that connects but cannot serve, such as a broker that is shutting down, is asked last from now on. */
  passOver(address: Address): void {
    if (formatAddress(this.#addresses[this.#preferred] as Address) === formatAddress(address))
      this.#preferred = (this.#preferred + 1) % this.#addresses.length;
  }

  async withAny<T>(attempt: (address: Address) => Promise<T>): Promise<T> {
    const failures: Error[] = [];
    const first = this.#preferred;
    for (const address of [...this.#addresses.slice(first), ...this.#addresses.slice(0, first)]) {
      try {
        const result = await attempt(address);
        this.#preferred = this.#addresses.indexOf(address);
        return result;
      } catch (error) {
        if (!isPulsekitError(error) || !error.retriable || this.#addresses.length === 1) throw error;
        failures.push(error);
      }
    }
    const message = failures.map((failure) => failure.message).join("; ");
    throw clientError("CONNECTION_FAILED", `No host of the service URL answered. ${message}`, {
      retriable: true,
      cause: new AggregateError(failures),
    });
  }
}

/** The broker address in a lookup answer. A client that connected with TLS never follows an address without TLS. */
export function brokerAddress(topic: string, tls: boolean, urls: BrokerUrls): Address {
  const url = tls ? urls.brokerUrlTls : urls.brokerUrl;
  const [address] = url?.startsWith(tls ? "pulsar+ssl://" : "pulsar://") ? parseServiceUrl(url).addresses : [];
  if (!address)
    throw clientError(
      "LOOKUP_FAILED",
      `The broker of ${topic} advertises no ${tls ? "pulsar+ssl" : "pulsar"}:// address. Check its listeners. ` +
        "Behind Pulsar's proxy, connect to its pulsar:// or pulsar+ssl:// port: an HTTP lookup leads past the proxy",
    );
  return address;
}

export function tooManyRedirects(subject: string): Error {
  return clientError("LOOKUP_FAILED", `The lookup of ${subject} was redirected ${MAX_REDIRECTS} times`, {
    retriable: true,
  });
}

/**
 * The route to the broker that a lookup answer names. Behind a proxy, the broker's URL is only a name to pass to the
 * proxy, and its scheme describes the proxy's own connection to the broker. The client then connects to the address
 * that answered the lookup, with the same TLS setting.
 */
export function routeTo(
  topic: string,
  asked: Address,
  reply: BrokerUrls & { readonly proxyThroughServiceUrl?: boolean | undefined },
): Route {
  const url = asked.tls ? reply.brokerUrlTls || reply.brokerUrl : reply.brokerUrl;
  if (!reply.proxyThroughServiceUrl || !url) return { address: brokerAddress(topic, asked.tls, reply) };
  const [proxyTo] = parseServiceUrl(url).addresses.map(formatAddress);
  return proxyTo === formatAddress(asked) ? { address: asked } : { address: asked, proxyTo };
}
