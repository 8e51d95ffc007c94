import type { PulsekitError } from "@pulsekit/contracts";
import type { Command } from "@pulsekit/proto";
import type { Connection } from "../connection/connection.ts";
import type { Lookup } from "../lookup/lookup.ts";

/** One attachment of a producer or consumer to a broker. */
export interface Channel {
  readonly connection: Connection;
  readonly id: number;
  /** Identifies the cluster. Message ids from different clusters are unrelated. */
  readonly cluster: Lookup;
}

/** The part of a producer, a consumer or a watch that its link drives. */
export interface Role {
  readonly kind: "producer" | "consumer" | "watch";
  /** Whether the role needs a connection that nothing else uses. */
  readonly ownConnection?: boolean;
  /** Connects to the role's broker. Default: the broker that owns the topic. */
  connect?(cluster: Lookup, signal: AbortSignal): Promise<Connection>;
  /** Tells the broker that the channel is no longer wanted. Default: closes the producer or consumer. */
  release?(channel: Channel): Promise<unknown> | void;
  /** Whether a refusal is expected while segments change. If so, the link tries again and reports nothing. */
  readonly tolerates?: ((error: unknown) => boolean) | undefined;
  /** Asks the broker to accept the channel. */
  attach(channel: Channel, signal: AbortSignal): Promise<void>;
  /** The channel is now current. */
  attached(channel: Channel): void;
  detached(): void;
  command(command: Command, entry: Buffer): void;
  /** Called for commands that still arrive on the previous channel, until the next attach begins. */
  lateCommand?(command: Command): void;
  /** An attempt to reconnect failed, and another will follow. */
  refused?(error: unknown): void;
  failed(error: PulsekitError): void;
}
