import { abortable, describeError, type Logger, PulsekitError, type WaitOptions } from "@pulsekit/contracts";
import { looseBoolean, type WarningRules, warnOfUnknownOptions } from "@pulsekit/support";
import type { Envelope, EnvelopeTopics } from "../envelope/envelope.ts";
import { checkPayload, EnvelopeWriter } from "../envelope/envelope-writer.ts";
import { routingKeyMatcher } from "../envelope/routing-key.ts";
import { checkNamespace } from "../envelope/topic.ts";
import { busClosed } from "../errors.ts";
import { Activity } from "../monitor/activity.ts";
import { PUBLISH_OPTIONS, SUBSCRIBE_OPTIONS } from "../option-names.ts";
import { integerOption, invalidOption, routingKeyOption, stringsOption } from "../options.ts";
import type { BusSettings } from "../settings.ts";
import type { TransportConnection, TransportSubscribeOptions } from "../transports/transport.ts";
import { BusSubscription, type BusSubscriptionOptions, type Outcome } from "./bus-subscription.ts";
import type {
  ChannelManager,
  DrainOptions,
  MessageHandler,
  PublishOptions,
  SubscribeOptions,
  Subscription,
} from "./channel-manager.ts";
import { PublisherPool } from "./publisher-pool.ts";
import { TagScope } from "./tag-scope.ts";

const DEFAULT_CONCURRENCY = 64;
// AMQP's prefetch count has 16 bits.
const MAX_CONCURRENCY = 65_535;
const REPLY_PREFETCH = 1000;

type Purpose = "handler" | "tap" | "replies";

/** The channel manager. It also has the lower-level sending and receiving that requesters and servers share. */
export class BusChannels implements ChannelManager {
  readonly activity: Activity = new Activity();
  readonly writer: EnvelopeWriter;
  readonly tags: TagScope;
  readonly publishers: PublisherPool;
  readonly logger: Logger;
  readonly warnings: WarningRules;
  readonly #connection: TransportConnection;
  readonly #settings: BusSettings;
  readonly #subscriptions = new Map<BusSubscription, Purpose>();
  #draining = false;
  #closed = false;

  constructor(connection: TransportConnection, settings: BusSettings) {
    this.#connection = connection;
    this.#settings = settings;
    this.logger = settings.logger;
    this.warnings = settings.warnings;
    this.writer = new EnvelopeWriter(settings.service, settings.maxEnvelopeBytes);
    this.tags = new TagScope(settings.tags);
    this.publishers = new PublisherPool(connection, this.activity, settings);
  }

  async publish(topic: string, payload: object, options: PublishOptions = {}): Promise<void> {
    warnOfUnknownOptions("publish", options, PUBLISH_OPTIONS, this.warnings);
    options.signal?.throwIfAborted();
    checkNamespace(topic);
    const topics = address(topic, undefined, options);
    const envelope = this.compose(this.writer.nextId(), topics, payload, options, 0);
    await abortable(this.publishers.publish(topics.to, envelope, topics.routingKey), options.signal);
  }

  async forward(envelope: Envelope, options: WaitOptions = {}): Promise<void> {
    warnOfUnknownOptions("forward", options, { signal: true }, this.warnings);
    const { signal } = options;
    signal?.throwIfAborted();
    const { to, forward, routingKey } = envelope.topics;
    if (forward === undefined)
      throw new PulsekitError(
        "NO_FORWARD_TOPIC",
        `This message on ${to} has no topics.forward. Send it with the option via`,
      );
    checkNamespace(forward);
    await abortable(this.publishers.publish(forward, this.writer.readdress(envelope, forward), routingKey), signal);
  }

  async subscribe<Payload>(
    topic: string,
    handler: MessageHandler<Payload>,
    options: SubscribeOptions = {},
  ): Promise<Subscription> {
    if (typeof handler !== "function") throw invalidOption("handler", "a function");
    warnOfUnknownOptions("subscribe", options, SUBSCRIBE_OPTIONS, this.warnings);
    return this.receive(topic, options, async (envelope, signal): Promise<Outcome> => {
      try {
        await this.tags.run(envelope.tags, () => handler(envelope as Envelope<Payload>, signal));
        return signal.aborted ? "unfinished" : "done";
      } catch (error) {
        if (signal.aborted) return "unfinished";
        this.logger.error(
          { topic, correlationId: envelope.correlationId, err: error },
          `A handler of ${topic} failed: ${describeError(error)}`,
        );
        return "rejected";
      }
    });
  }

  /** The text of a request or a broadcast. */
  compose(
    correlationId: string,
    topics: EnvelopeTopics,
    payload: object,
    options: PublishOptions,
    defaultTtlMs: number,
  ): string {
    checkPayload(payload, topics.to);
    return this.writer.write({
      correlationId,
      tags: this.tags.outgoing(stringsOption("tags", options.tags)),
      topics,
      createdAt: Date.now(),
      // Java's MSB takes a ttl of 0 to mean "at once".
      ttl: integerOption("ttlMs", options.ttlMs ?? defaultTtlMs, 0) || null,
      ack: null,
      payload,
      traceContext: options.traceContext,
    });
  }

  async receive(
    topic: string,
    options: SubscribeOptions,
    handle: BusSubscriptionOptions["handle"],
    refuse?: BusSubscriptionOptions["refuse"],
  ): Promise<Subscription> {
    if (this.#draining) throw busClosed();
    const { name, instanceId } = this.#settings.service;
    const tap = looseBoolean("The option tap", options.tap, false, this.warnings.logger);
    const { group = tap ? false : name, concurrency = DEFAULT_CONCURRENCY, signal } = options;
    if (group !== false && (typeof group !== "string" || group === "")) throw invalidOption("group", "a name or false");
    if (tap && group !== false)
      throw invalidOption("group", "left out of a tap, which must take no message from a service");
    const subscription = {
      topic,
      kind: group === false ? "private" : "shared",
      name: group === false ? instanceId : group,
      prefetch: integerOption("concurrency", concurrency, 1, MAX_CONCURRENCY),
      bindingKeys: stringsOption("bindingKeys", options.bindingKeys),
      signal,
    } as const;
    return this.#open(subscription, tap ? "tap" : "handler", handle, refuse);
  }

  receiveReplies(topic: string, onReply: (envelope: Envelope) => void): Promise<Subscription> {
    const { service, replyGroup } = this.#settings;
    // Other instances read a reply group's topic too, and its earlier messages are not for this instance.
    const reader =
      replyGroup === undefined
        ? ({ kind: "replies", name: service.name } as const)
        : ({ kind: "private", name: service.instanceId } as const);
    return this.#open({ topic, prefetch: REPLY_PREFETCH, ...reader }, "replies", (envelope) => {
      onReply(envelope);
      return undefined;
    });
  }

  /** Lets handlers finish. Replies still arrive, for the nested requests of those handlers. */
  async drain(options: DrainOptions | undefined): Promise<void> {
    this.#draining = true;
    const handling = [...this.#subscriptions].filter(([, purpose]) => purpose !== "replies");
    await Promise.all(handling.map(([subscription]) => subscription.close(options)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([
      this.publishers.close(),
      ...[...this.#subscriptions.keys()].map((subscription) => subscription.close()),
    ]);
    await this.#connection.close();
    this.tags.close();
  }

  async #open(
    options: TransportSubscribeOptions,
    purpose: Purpose,
    handle: BusSubscriptionOptions["handle"],
    refuse?: BusSubscriptionOptions["refuse"],
  ): Promise<Subscription> {
    const { topic, bindingKeys, signal } = options;
    const tap = purpose === "tap";
    checkNamespace(topic);
    if (this.#closed) throw busClosed();
    signal?.throwIfAborted();
    const subscription: BusSubscription = new BusSubscription(
      {
        topic,
        handle,
        refuse,
        keepExpired: tap,
        matchesRoutingKey: bindingKeys && routingKeyMatcher(bindingKeys),
        maxEnvelopeBytes: this.#settings.maxEnvelopeBytes,
        logger: this.logger,
        warnings: this.warnings,
        onClosed: () => {
          this.#subscriptions.delete(subscription);
          if (!tap) this.activity.release(topic, "consumers");
        },
      },
      tap ? undefined : this.activity.acquire(topic, "consumers"),
    );
    this.#subscriptions.set(subscription, purpose);
    const onRefusal = (data: Buffer): void => subscription.refuse(data);
    try {
      await subscription.start(
        (onDelivery, opening) =>
          this.#connection.subscribe({ ...options, tap, onRefusal, signal: opening }, onDelivery),
        signal,
      );
    } catch (error) {
      await subscription.close();
      throw error;
    }
    return subscription;
  }
}

export function address(
  topic: string,
  response: string | undefined,
  { via, routingKey }: PublishOptions,
): EnvelopeTopics {
  if (via !== undefined) checkNamespace(via);
  return { to: via ?? topic, response, forward: via && topic, routingKey: routingKeyOption(routingKey) };
}
