import type { Resource, WaitOptions } from "@pulsekit/contracts";
import type { Envelope } from "../envelope/envelope.ts";

/** Plain publish and subscribe, for patterns that are not request and response. */
export interface ChannelManager {
  /** Sends a message that expects no reply. Resolves once the broker has taken it. */
  publish(topic: string, payload: object, options?: PublishOptions): Promise<void>;
  /** Sends a received message on to its `topics.forward`. Replies go straight to the first sender. */
  forward(envelope: Envelope, options?: WaitOptions): Promise<void>;
  /** A message is confirmed when its handler returns. If the handler throws, it is logged, counted and dropped. */
  subscribe<Payload = unknown>(
    topic: string,
    handler: MessageHandler<Payload>,
    options?: SubscribeOptions,
  ): Promise<Subscription>;
}

/** `signal` aborts when a shutdown interrupts the handler. */
export type MessageHandler<Payload = unknown> = (envelope: Envelope<Payload>, signal: AbortSignal) => unknown;

/** How a message is labelled and routed. */
export interface PublishOptions extends WaitOptions {
  /** Added to the bus's own tags, and to those of the message being handled. */
  readonly tags?: readonly string[] | undefined;
  /** Receivers drop the message once it is this old; 0 is never. Default: for a request its timeout, otherwise 0. */
  readonly ttlMs?: number | undefined;
  /** Matched against subscribers' `bindingKeys`. Default: none. */
  readonly routingKey?: string | undefined;
  /** An intermediary's topic. The message goes there, with the final topic in `topics.forward`. Default: none. */
  readonly via?: string | undefined;
  /** Tracing headers such as `traceparent`. They travel as `meta.traceContext`, which MSB ignores. Default: none. */
  readonly traceContext?: Readonly<Record<string, string>> | undefined;
}

/** Which messages a subscription gets, and how many at a time. */
export interface SubscribeOptions extends WaitOptions {
  /**
   * Subscribers of one group share the messages, and each group gets a copy. With false, this subscriber gets a copy
   * of its own and leaves no backlog. Default: the service's name.
   */
  readonly group?: string | false | undefined;
  /**
   * Whether the subscription only watches. A tap implies `group: false`, sees expired messages, never replies and is
   * hidden from monitors. Default false.
   */
  readonly tap?: boolean | undefined;
  /** The most handlers that run at a time. Default 64. */
  readonly concurrency?: number | undefined;
  /** Patterns such as `eu.*` or `#.failed`. All members of a group need the same ones. Default: every message. */
  readonly bindingKeys?: readonly string[] | undefined;
}

/** A running subscription or responder server. */
export interface Subscription extends Resource {
  readonly topic: string;
  /** Stops intake and waits for running handlers. */
  close(options?: DrainOptions): Promise<void>;
}

/** How long a shutdown waits for running handlers. */
export interface DrainOptions {
  /**
   * When it aborts, handlers are interrupted through their own signal and get one more second. What they have not
   * finished goes to another member of the group. Default: a signal that aborts after 30 s.
   */
  readonly signal?: AbortSignal | undefined;
}
