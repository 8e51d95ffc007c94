import type { Command } from "@pulsekit/proto";

/** What producers and consumers need of their client's connection. */
export interface ClientSocket {
  readonly address: string;
  /** The version string that the client sent when it connected. */
  version: string;
  /** Whether deliveries should wait for the client to read what was written. */
  readonly congested: boolean;
  /** Whether the client has left so much unread that the broker has stopped reading its commands. */
  readonly overloaded: boolean;
  send(command: Command, entry?: Buffer): void;
  /** Hangs up unless the client shows a sign of life soon, which frees whatever a dead client holds. */
  probe(): void;
}

/** Where clients reach a broker. */
export interface BrokerAddress {
  /** Such as `pulsar://127.0.0.1:6650`. */
  readonly url: string;
  /** Such as `pulsar+ssl://127.0.0.1:6651`. Default: none. */
  readonly tlsUrl?: string | undefined;
}
