import type { Logger, WaitOptions } from "@pulsekit/contracts";

/** A way to reach a broker. Each bus opens its own connection, so several buses can share one transport. */
export interface Transport {
  connect(options: TransportConnectOptions): Promise<TransportConnection>;
}

/** What a bus tells its transport. */
export interface TransportConnectOptions extends WaitOptions {
  readonly logger: Logger;
}

/** Moves envelopes as opaque text, and recovers from broker faults by itself. */
export interface TransportConnection {
  /** False while the transport knows that it cannot deliver. */
  readonly healthy: boolean;
  /**
   * Set this if the broker keeps no backlog. Requests beyond these limits then wait in the caller. Default: no limits.
   */
  readonly requestLimits?: RequestLimits | undefined;
  /** Called when requests to `topic` get no reply. The sentence that it returns is added to their timeout errors. */
  explainSilence?(topic: string, options: WaitOptions): Promise<string | undefined>;
  openPublisher(topic: string, options: WaitOptions): Promise<TransportPublisher>;
  /** Resolves once every message published from then on will be delivered. `onDelivery` does not throw. */
  subscribe(
    options: TransportSubscribeOptions,
    onDelivery: (delivery: Delivery) => void,
  ): Promise<TransportSubscription>;
  /** The bus closes its publishers and subscriptions first. */
  close(): Promise<void>;
}

/** How many requests to one namespace may await a reply at a time. A single request is allowed whatever its size. */
export interface RequestLimits {
  readonly count: number;
  readonly bytes: number;
}

/** Sends to one topic, in order. */
export interface TransportPublisher {
  /** Resolves once the broker has taken the message, also if nobody subscribes. */
  publish(envelope: string, routingKey: string | undefined): Promise<void>;
  /** Settles every pending `publish`. */
  close(): Promise<void>;
}

/** What to receive, and with whom to share it. */
export interface TransportSubscribeOptions extends WaitOptions {
  readonly topic: string;
  /**
   * - "shared": subscriptions of one `name` split the messages, and take over what another left unsettled.
   * - "private": a copy for this subscription alone, which leaves nothing behind.
   * - "replies": as "private", for the one reader of a reply topic, who settles each delivery at once.
   */
  readonly kind: "shared" | "private" | "replies";
  /** The group; for "private" the instance id, and for "replies" the service's name. */
  readonly name: string;
  /** The most deliveries that may be unsettled at a time. */
  readonly prefetch: number;
  /** For a broker that can filter by routing key. The bus filters too, so a transport may ignore them. */
  readonly bindingKeys?: readonly string[] | undefined;
  /** Whether the subscription only watches the topic, so that no sender should wait for it. Default false. */
  readonly tap?: boolean | undefined;
  /**
   * Call this with a message that the transport can neither hold nor give back to the broker. A service answers that
   * message with 503. It does not throw.
   */
  readonly onRefusal?: ((data: Buffer) => void) | undefined;
}

/** One received message. It is settled at most once, and then never comes again. */
export interface Delivery {
  readonly data: Buffer;
  confirm(): void;
  /** Settles a message that could not be used. */
  reject(): void;
}

/** A flow of deliveries. */
export interface TransportSubscription {
  /** Ends the flow and leaves new messages to the rest of the group. Earlier deliveries can still be settled. */
  stop(): void;
  /**
   * For a transport that cannot give messages back to the broker. The bus calls it instead of `stop`. It goes on
   * delivering the messages that the transport holds, and resolves after the last one.
   */
  finish?(): Promise<void>;
  /** Gives unsettled deliveries back to the group. */
  close(): Promise<void>;
}
