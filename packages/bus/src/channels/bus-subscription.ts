import { setMaxListeners } from "node:events";
import { abortable, describeError, type Logger, PulsekitError } from "@pulsekit/contracts";
import {
  globalClock,
  noop,
  settledWithin,
  type WarningRules,
  warnOfUnknownOptions,
  withSignals,
} from "@pulsekit/support";
import { type Envelope, isExpired } from "../envelope/envelope.ts";
import { parseEnvelope } from "../envelope/parse-envelope.ts";
import { busClosed } from "../errors.ts";
import { TopicActivity } from "../monitor/activity.ts";
import type { Delivery, TransportSubscription } from "../transports/transport.ts";
import { WorkCount } from "../work-count.ts";
import type { DrainOptions, Subscription } from "./channel-manager.ts";

const DEFAULT_DRAIN_MS = 30_000;
const INTERRUPT_GRACE_MS = 1000;
const REFUSAL_WARNING_MS = 10_000;

/**
 * How the handling of a message ended. A "failed" message counts as an error but is confirmed. An "unfinished" message
 * stays unsettled, so that another instance receives it.
 */
export type Outcome = "done" | "failed" | "rejected" | "unfinished";

export interface BusSubscriptionOptions {
  readonly topic: string;
  readonly maxEnvelopeBytes: number;
  readonly keepExpired: boolean;
  readonly matchesRoutingKey: ((routingKey: string) => boolean) | undefined;
  readonly logger: Logger;
  readonly warnings: WarningRules;
  /** Never rejects. If it returns no promise, the message is confirmed at once and is not counted as a request. */
  readonly handle: (envelope: Envelope, signal: AbortSignal) => Promise<Outcome> | undefined;
  /** Tells the sender that no handler will see its message. */
  readonly refuse: ((envelope: Envelope) => void) | undefined;
  readonly onClosed: () => void;
}

/** Parses each delivery, checks its expiry, runs the handler and settles the delivery. Closing drains the handlers. */
export class BusSubscription implements Subscription {
  readonly topic: string;
  readonly #options: BusSubscriptionOptions;
  readonly #activity: TopicActivity;
  readonly #running = new WorkCount();
  readonly #interruption = new AbortController();
  #abortOpening: ((reason: unknown) => void) | undefined;
  #source: Promise<TransportSubscription> | undefined;
  #closing: Promise<void> | undefined;
  /** Whether the transport delivers what it holds during a drain. */
  #finishes = false;
  #stopped = false;
  #warnedOfRefusalAt = Number.NEGATIVE_INFINITY;

  constructor(options: BusSubscriptionOptions, activity: TopicActivity = new TopicActivity()) {
    this.topic = options.topic;
    this.#options = options;
    this.#activity = activity;
    setMaxListeners(0, this.#interruption.signal);
  }

  /** `subscribe` gets a signal that aborts with `signal`, or when the subscription is closed first. */
  async start(
    subscribe: (onDelivery: (delivery: Delivery) => void, signal: AbortSignal) => Promise<TransportSubscription>,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    this.#source = withSignals([signal], (opening, abort) => {
      this.#abortOpening = abort;
      return subscribe((delivery) => this.#receive(delivery), opening);
    });
    try {
      this.#finishes = (await this.#source).finish !== undefined;
    } finally {
      this.#abortOpening = undefined;
    }
  }

  async close(options: DrainOptions = {}): Promise<void> {
    warnOfUnknownOptions("close", options, { signal: true }, this.#options.warnings);
    const { signal } = options;
    this.#closing ??= this.#drain(signal === undefined);
    await abortable(this.#closing, signal).catch(() => {
      this.#interrupt();
      return this.#closing;
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Deals with a message that the transport has no room for. */
  refuse(data: Buffer): void {
    const { topic, maxEnvelopeBytes, matchesRoutingKey, refuse, logger } = this.#options;
    let envelope: Envelope;
    try {
      envelope = parseEnvelope(data, topic, maxEnvelopeBytes);
    } catch {
      this.#activity.rejected++;
      return;
    }
    if (matchesRoutingKey?.(envelope.topics.routingKey ?? "") === false) return;
    const now = Date.now();
    this.#activity.rejected++;
    if (!isExpired(envelope, now)) refuse?.(envelope);
    if (now - this.#warnedOfRefusalAt < REFUSAL_WARNING_MS) return;
    this.#warnedOfRefusalAt = now;
    const cause = this.#closing
      ? "a shutdown has interrupted its handlers"
      : "its queue is full. Raise concurrency or maxQueuedRequests, or add an instance";
    logger.warn(
      { topic },
      `Messages on ${topic} are being ${refuse ? "answered with 503" : "dropped"}, because ${cause}`,
    );
  }

  #receive(delivery: Delivery): void {
    if (this.#stopped) return;
    // After an interruption, deliveries come only from a transport that cannot give messages back to the broker.
    if (this.#interruption.signal.aborted) return this.refuse(delivery.data);
    const { topic, maxEnvelopeBytes, keepExpired, matchesRoutingKey, handle } = this.#options;
    let envelope: Envelope;
    try {
      envelope = parseEnvelope(delivery.data, topic, maxEnvelopeBytes);
    } catch (error) {
      return this.#reject(delivery, describeError(error));
    }
    if (matchesRoutingKey?.(envelope.topics.routingKey ?? "") === false) return delivery.confirm();
    const now = Date.now();
    this.#activity.lastConsumedAt = now;
    if (!keepExpired && isExpired(envelope, now))
      return this.#reject(
        delivery,
        `A message on ${topic} expired: its ttl has passed, or the sender's clock is behind`,
      );

    const startedAt = performance.now();
    const handling = handle(envelope, this.#interruption.signal);
    if (handling === undefined) return delivery.confirm();
    this.#running.start();
    void handling.then((outcome) => {
      if (outcome !== "unfinished") {
        this.#activity.countHandled(performance.now() - startedAt, outcome !== "done");
        if (outcome === "rejected") delivery.reject();
        else delivery.confirm();
      }
      this.#running.finish();
    });
  }

  #reject(delivery: Delivery, reason: string): void {
    this.#activity.rejected++;
    delivery.reject();
    this.#options.logger.warn({ topic: this.topic }, reason);
  }

  #interrupt(): void {
    this.#interruption.abort(new PulsekitError("INTERRUPTED", `A shutdown interrupted the handlers of ${this.topic}`));
  }

  async #drain(useDefaultDeadline: boolean): Promise<void> {
    const deadline = useDefaultDeadline ? setTimeout(() => this.#interrupt(), DEFAULT_DRAIN_MS) : undefined;
    try {
      this.#abortOpening?.(busClosed());
      this.#stopped = !this.#finishes;
      const source = await this.#source?.catch(() => undefined);
      if (source?.finish) await abortable(source.finish(), this.#interruption.signal).catch(noop);
      else source?.stop();
      const idle = this.#running.idle();
      await abortable(idle, this.#interruption.signal).catch(() =>
        settledWithin(globalClock, INTERRUPT_GRACE_MS, idle),
      );
      if (source) await source.close();
    } catch (error) {
      this.#options.logger.warn({ topic: this.topic, err: error }, `Could not leave ${this.topic} cleanly`);
    } finally {
      clearTimeout(deadline);
      this.#options.onClosed();
    }
  }
}
