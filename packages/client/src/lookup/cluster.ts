import type { PulsekitError } from "@pulsekit/contracts";
import { withSignal } from "../auth/authentication.ts";
import { type Address, parseServiceUrl, type ServiceUrl } from "../connection/address.ts";
import type { ConnectionSettings } from "../connection/connection.ts";
import { ConnectionPool } from "../connection/pool.ts";
import { BinaryLookup } from "./binary-lookup.ts";
import { HttpLookup } from "./http-lookup.ts";
import type { Lookup } from "./lookup.ts";

export interface ClusterSettings extends ConnectionSettings {
  readonly url: string;
  readonly listenerName: string | undefined;
}

/** One Pulsar cluster: how to look topics up in it, and the connections to it. */
export class Cluster {
  readonly url: string;
  readonly pool: ConnectionPool;
  readonly lookup: Lookup;
  readonly #settings: ClusterSettings;
  readonly #successors = new Map<string, Lookup>();
  readonly #stop = new AbortController();

  constructor(settings: ClusterSettings) {
    this.url = settings.url;
    this.#settings = { ...settings, auth: settings.auth && withSignal(settings.auth, this.#stop.signal) };
    this.pool = new ConnectionPool(this.#settings);
    this.lookup = this.#lookupAt(parseServiceUrl(settings.url));
  }

  /** The lookup of the cluster that a topic has migrated to. It keeps this one's credentials. */
  successor(address: Address): Lookup {
    const key = JSON.stringify(address);
    const lookup = this.#successors.get(key) ?? this.#lookupAt({ protocol: "pulsar", addresses: [address] });
    this.#successors.set(key, lookup);
    return lookup;
  }

  close(cause: PulsekitError): void {
    this.pool.close(cause);
    this.#stop.abort(cause);
  }

  #lookupAt({ protocol, addresses }: ServiceUrl): Lookup {
    const { listenerName } = this.#settings;
    return protocol === "http"
      ? new HttpLookup(addresses, this.pool, this.#settings, listenerName)
      : new BinaryLookup(addresses, this.pool, listenerName);
  }
}
