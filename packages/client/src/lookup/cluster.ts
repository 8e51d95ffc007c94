import type { PulsekitError } from "@pulsekit/contracts";
import { type Authentication, HttpClient } from "@pulsekit/support/net";
import { type Address, parseServiceUrl, type ServiceUrl } from "../connection/address.ts";
import type { ConnectionSettings } from "../connection/connection.ts";
import { ConnectionPool } from "../connection/pool.ts";
import { BinaryLookup, type BinaryLookupSettings } from "./binary-lookup.ts";
import { HttpLookup } from "./http-lookup.ts";
import type { Lookup } from "./lookup.ts";

/** Enough for the names of some 200,000 topics. */
const MAX_HTTP_BODY_BYTES = 16 * 1024 * 1024;

export interface ClusterSettings extends ConnectionSettings, BinaryLookupSettings {
  readonly url: string;
}

/** One Pulsar cluster: how to look topics up in it, and the connections to it. */
export class Cluster {
  readonly url: string;
  readonly pool: ConnectionPool;
  readonly lookup: Lookup;
  readonly #settings: ClusterSettings;
  readonly #http: HttpClient;
  readonly #successors = new Map<string, Lookup>();
  readonly #stop = new AbortController();

  constructor(settings: ClusterSettings) {
    this.url = settings.url;
    this.#settings = { ...settings, auth: settings.auth && withSignal(settings.auth, this.#stop.signal) };
    this.pool = new ConnectionPool(this.#settings);
    this.#http = new HttpClient({ tls: settings.tls, maxBodyBytes: MAX_HTTP_BODY_BYTES });
    this.lookup = this.#lookupAt(parseServiceUrl(settings.url));
  }

  /**
   * The lookup for the cluster that a topic has migrated to. It uses this cluster's credentials, but not this cluster's
   * `brokerVersion`.
   */
  successor(address: Address): Lookup {
    const key = JSON.stringify(address);
    const lookup =
      this.#successors.get(key) ?? new BinaryLookup([address], this.pool, { ...this.#settings, brokerAge: undefined });
    this.#successors.set(key, lookup);
    return lookup;
  }

  close(cause: PulsekitError): void {
    this.pool.close(cause);
    this.#stop.abort(cause);
    this.#http.close();
  }

  #lookupAt({ protocol, addresses }: ServiceUrl): Lookup {
    const { listenerName } = this.#settings;
    return protocol === "http"
      ? new HttpLookup(addresses, this.#http, this.pool, this.#settings, listenerName)
      : new BinaryLookup(addresses, this.pool, this.#settings);
  }
}

/** The same authentication, with `signal` passed at each call. */
function withSignal(auth: Authentication, signal: AbortSignal): Authentication {
  return { method: auth.method, credentials: (challenge) => auth.credentials(challenge, { signal }) };
}
