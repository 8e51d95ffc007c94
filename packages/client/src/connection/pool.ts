import type { PulsekitError } from "@pulsekit/contracts";
import { abortable } from "@pulsekit/support";
import { Dialer } from "@pulsekit/support/net";
import { clientError } from "../errors.ts";
import { formatAddress } from "./address.ts";
import { Connection, type ConnectionSettings, type Route } from "./connection.ts";
import { SHARED_SLOT } from "./producer-slots.ts";

/** Keeps one connection for each route. Callers share a connection attempt that is under way. */
export class ConnectionPool {
  readonly #settings: ConnectionSettings;
  readonly #open = new Map<string, Connection>();
  readonly #opening = new Map<string, Promise<Connection>>();
  /** Connections that `get` no longer returns, but that may still be waiting for replies. */
  readonly #retired = new Set<Connection>();
  readonly #toOwners = new WeakSet<Connection>();
  readonly #dialer = new Dialer();
  readonly #stop = new AbortController();

  constructor(settings: ConnectionSettings) {
    this.#settings = settings;
  }

  get size(): number {
    return [...this.#open.values(), ...this.#retired].filter((connection) => !connection.closed).length;
  }

  async get(route: Route, signal: AbortSignal | undefined): Promise<Connection> {
    const key = keyOf(route);
    const open = this.#open.get(key);
    if (open && !open.closed) return open;
    let opening = this.#opening.get(key);
    if (!opening) {
      opening = this.#connect(key, route).finally(() => this.#opening.delete(key));
      this.#opening.set(key, opening);
    }
    return abortable(opening, signal);
  }

  /** Like `get`, for the route to a topic's owner that a lookup returned. */
  async toOwner(route: Route, signal: AbortSignal | undefined): Promise<Connection> {
    const connection = await this.get(route, signal);
    this.#toOwners.add(connection);
    return connection;
  }

  /**
   * Makes the next `get` open a new connection, trying the host name's other IP addresses first. A connection to a
   * topic's owner is never retired: its address names one particular broker, and it may carry producers and consumers.
   */
  retire(connection: Connection): void {
    const key = keyOf(connection.route);
    if (this.#open.get(key) !== connection || this.#toOwners.has(connection)) return;
    this.#open.delete(key);
    this.#dialer.passOver(connection.remoteAddress);
    for (const other of this.#retired) if (other.closed) this.#retired.delete(other);
    this.#retired.add(connection);
    const message = `Left the connection to ${formatAddress(connection.route.address)}, whose broker could not serve`;
    connection.closeWhenAnswered(clientError("CONNECTION_LOST", message, { retriable: true }));
  }

  /** Closes the existing connections. New ones can still be made. */
  disconnect(cause: PulsekitError): void {
    for (const connection of [...this.#open.values(), ...this.#retired]) connection.close(cause);
    this.#open.clear();
    this.#retired.clear();
  }

  close(cause: PulsekitError): void {
    this.#stop.abort(cause);
    this.disconnect(cause);
  }

  async #connect(key: string, route: Route): Promise<Connection> {
    const connection = await Connection.open(route, this.#settings, this.#dialer, this.#stop.signal);
    for (const [otherKey, other] of this.#open) if (other.closed) this.#open.delete(otherKey);
    this.#open.set(key, connection);
    if (this.#stop.signal.aborted) this.disconnect(this.#stop.signal.reason as PulsekitError);
    return connection;
  }
}

function keyOf({ address, proxyTo, slot = SHARED_SLOT }: Route): string {
  return `${address.tls} ${formatAddress(address)} ${proxyTo} ${slot}`;
}
