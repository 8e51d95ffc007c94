import type { Socket } from "node:net";
import { type Cancel, warnOnce } from "@pulsekit/support";

interface BrokerEnd {
  readonly socket: Socket;
  readonly hasUnsent: () => boolean;
}

/** The ends of one connection that are open in this process. */
interface Ends {
  client?: Socket | undefined;
  broker?: BrokerEnd | undefined;
  /** Whether the client uses this clock too. It stays true after the client's socket has closed. */
  isShared?: boolean;
}

/** Tracks the work in progress in the brokers and clients that share one test clock. */
export class InFlight {
  readonly #held = new Set<{ readonly what: string }>();
  readonly #ports = new Set<number>();
  /** Keyed by the client's port and the broker's port. */
  readonly #connections = new Map<string, Ends>();
  /** Client sockets that are connected to something other than a broker with this clock. */
  readonly #foreign = new Set<Socket>();

  hold(what: string): Cancel {
    const work = { what };
    this.#held.add(work);
    return () => void this.#held.delete(work);
  }

  listening(port: number): Cancel {
    this.#ports.add(port);
    return () => void this.#ports.delete(port);
  }

  clientSocket(socket: Socket): void {
    if (socket.destroyed) return;
    if (socket.remoteAddress === "127.0.0.1" && this.#ports.has(socket.remotePort ?? 0)) {
      this.#add(`${socket.localPort} ${socket.remotePort}`, socket, "client", { client: socket, isShared: true });
    } else this.#foreign.add(socket.once("close", () => this.#foreign.delete(socket)));
  }

  brokerSocket(socket: Socket, hasUnsent: () => boolean): void {
    if (socket.destroyed) return;
    this.#add(`${socket.remotePort} ${socket.localPort}`, socket, "broker", { broker: { socket, hasUnsent } });
  }

  /** Names one thing that is under way, if there is any. */
  find(): string | undefined {
    for (const { what } of this.#held) return what;
    for (const ends of this.#connections.values()) if (isBusy(ends)) return "traffic between a client and the broker";
    return undefined;
  }

  /** Whether a client may have lost a connection, or an attempt at one, without having noticed yet. */
  get hasUnnoticedLoss(): boolean {
    return this.#held.size > 0 || [...this.#connections.values()].some(({ broker }) => !broker);
  }

  warnOfForeignPeers(): void {
    if (this.#foreign.size === 0) return;
    warnOnce(
      "A client with a test clock is connected to something other than a broker with that clock. So advance cannot " +
        "wait for its answers, and may time them out. Give the same clock to startBroker, and connect to it directly",
    );
  }

  #add(key: string, socket: Socket, side: "client" | "broker", known: Ends): void {
    const ends = Object.assign(this.#connections.get(key) ?? {}, known);
    this.#connections.set(key, ends);
    socket.once("close", () => {
      ends[side] = undefined;
      if (!ends.client && !ends.broker) this.#connections.delete(key);
    });
  }
}

function isBusy({ client, broker, isShared }: Ends): boolean {
  // The broker has yet to accept the client, or the client to notice that the broker has hung up.
  if (!broker) return true;
  // A client without this clock may never read what it is sent.
  if (!isShared) return false;
  const { socket } = broker;
  if (socket.destroyed || client?.destroyed) return true;
  if (client && (broker.hasUnsent() || client.bytesRead < socket.bytesWritten)) return true;
  // While an interceptor delays a command, the broker reads nothing from the socket until the clock moves.
  if (socket.isPaused()) return false;
  return !client || socket.bytesRead < client.bytesWritten;
}
