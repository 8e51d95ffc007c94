import { type DeadLetterAdmin, type DeadLetterClient, isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { compareEntries, type MessageId, parseMessageId } from "@pulsekit/messageid";
import { isScalableName, systemClock, withTimeout } from "@pulsekit/support";

const ADMIN_TIMEOUT_MS = 5000;
const MISSING = Symbol("no such topic");
const DURABLE_EXISTS = /\bDurable subscription with the same name already exists/;
const HAS_CONSUMER = /Exclusive consumer is already connected|is of different type/;

/** Whether a subscribe was refused because another consumer has the subscription, and not by a limit. */
export function isTaken(error: unknown): boolean {
  return isPulsekitError(error, "CONSUMER_BUSY") && HAS_CONSUMER.test(error.message);
}

/** Looks up a topic's subscriptions without creating a durable one. */
export class Subscriptions {
  readonly #client: Pick<DeadLetterClient, "subscribe">;
  #admin: DeadLetterAdmin | undefined;

  constructor(client: Pick<DeadLetterClient, "subscribe">, admin: DeadLetterAdmin | undefined) {
    this.#client = client;
    this.#admin = admin;
  }

  /**
   * The durable subscriptions, each with the names of its consumers, or `undefined` if the admin API gives no answer.
   */
  async of(topic: string, signal: AbortSignal | undefined): Promise<Map<string, string[]> | undefined> {
    const stats = await this.#stats(topic, signal);
    return stats === MISSING ? new Map() : stats;
  }

  /** Whether the admin API shows that the broker has yet to read the entry `last` for this subscription. */
  async isBehind(last: MessageId, subscription: string, signal: AbortSignal | undefined): Promise<boolean> {
    // Pulsar does not show the cursors of a scalable topic.
    if (isScalableName(last.topic)) return false;
    const stats = await this.#ask(signal, ({ topics }, stop) =>
      topics.internalStats(last.topic ?? "", { signal: stop }),
    );
    const cursors = stats === MISSING ? undefined : stats?.cursors;
    // Pulsar encodes a cursor's name as in a URL query string.
    const encoded = String(new URLSearchParams({ name: subscription })).slice("name=".length);
    const next = (cursors?.[encoded] ?? cursors?.[subscription])?.readPosition;
    return typeof next === "string" && /^\d+:\d+$/.test(next) && compareEntries(parseMessageId(next), last) <= 0;
  }

  /**
   * Whether one partition has this durable subscription. The binary protocol cannot list subscriptions, but it can
   * probe for one: the broker refuses a non-durable subscription with the same name.
   *
   * The admin API is asked first, because the probe has two drawbacks. It needs permission to use the name. And if the
   * broker accepts it, it occupies the name for a moment, so a consumer that is just starting could be refused.
   */
  async exists(partition: string, subscription: string, signal: AbortSignal | undefined): Promise<boolean> {
    const { scalable, parent } = parseTopicName(partition);
    const stats = await this.#stats(scalable ? parent : partition, signal);
    // If the admin URL does not belong to this cluster, every topic looks missing. So "missing" proves nothing.
    const isListed = stats && stats !== MISSING ? stats.has(subscription) : undefined;
    // A scalable topic can have the subscription while one of its segments does not.
    if (isListed === false || (isListed && !scalable)) return isListed;
    try {
      const probe = { topic: partition, subscription, durable: false, receiverQueueSize: 0, signal };
      await (await this.#client.subscribe({ ...probe, type: "exclusive", createTopic: false })).close();
      return false;
    } catch (error) {
      if (isPulsekitError(error, "NOT_ALLOWED") && DURABLE_EXISTS.test(error.message)) return true;
      // If the name is taken by a non-durable subscription, its consumer is another probe like this one.
      if (isTaken(error) || isPulsekitError(error, "TOPIC_NOT_FOUND")) return false;
      throw error;
    }
  }

  #stats(topic: string, signal: AbortSignal | undefined): Promise<Map<string, string[]> | typeof MISSING | undefined> {
    return this.#ask(signal, async ({ topics }, stop) => {
      const { subscriptions } = await topics.stats(topic, { signal: stop });
      return new Map(
        Object.entries(subscriptions)
          .filter(([name, each]) => name !== "__compaction" && (each.durable ?? each.isDurable) !== false)
          .map(([name, { consumers }]) => [name, consumers.map(({ consumerName }) => consumerName)]),
      );
    });
  }

  async #ask<Answer>(
    signal: AbortSignal | undefined,
    question: (admin: DeadLetterAdmin, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | typeof MISSING | undefined> {
    const admin = this.#admin;
    if (!admin) return undefined;
    const limit = { clock: systemClock, timeoutMs: ADMIN_TIMEOUT_MS, timedOut: () => new Error("No answer"), signal };
    try {
      return await withTimeout(limit, (stop) => question(admin, stop));
    } catch (error) {
      signal?.throwIfAborted();
      if (isPulsekitError(error, "NOT_FOUND")) return MISSING;
      // Stop asking an unreachable admin API, because each request would wait for its timeout.
      if (!isPulsekitError(error, "NOT_AUTHORIZED")) this.#admin = undefined;
      return undefined;
    }
  }
}
