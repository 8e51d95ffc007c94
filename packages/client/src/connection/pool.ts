import type { PulsekitError } from "@pulsekit/contracts";
import { abortable } from "@pulsekit/support";
import { formatAddress } from "./address.ts";
import { Connection, type ConnectionSettings, type Route } from "./connection.ts";
import { SHARED_SLOT } from "./producer-slots.ts";

/** One connection for each route. Callers share an attempt that is under way. */
export class ConnectionPool {
  readonly #settings: ConnectionSettings;
  readonly #open = new Map<string, Connection>();
  readonly #opening = new Map<string, Promise<Connection>>();
  readonly #stop = new AbortController();

  constructor(settings: ConnectionSettings) {
    this.#settings = settings;
  }

  get size(): number {
    return [...this.#open.values()].filter((connection) => !connection.closed).length;
  }

  async get(route: Route, signal: AbortSignal | undefined): Promise<Connection> {
    const key = `${route.address.tls} ${formatAddress(route.address)} ${route.proxyTo} ${route.slot ?? SHARED_SLOT}`;
    const open = this.#open.get(key);
    if (open && !open.closed) return open;
    let opening = this.#opening.get(key);
    if (!opening) {
      opening = this.#connect(key, route).finally(() => this.#opening.delete(key));
      this.#opening.set(key, opening);
    }
    return abortable(opening, signal);
  }

  /** Closes the connections that there are. New ones can still be made. */
  disconnect(cause: PulsekitError): void {
    for (const connection of this.#open.values()) connection.close(cause);
    this.#open.clear();
  }

  close(cause: PulsekitError): void {
    this.#stop.abort(cause);
    this.disconnect(cause);
  }

  async #connect(key: string, route: Route): Promise<Connection> {
    const connection = await Connection.open(route, this.#settings, this.#stop.signal);
    for (const [otherKey, other] of this.#open) if (other.closed) this.#open.delete(otherKey);
    this.#open.set(key, connection);
    if (this.#stop.signal.aborted) this.disconnect(this.#stop.signal.reason as PulsekitError);
    return connection;
  }
}
