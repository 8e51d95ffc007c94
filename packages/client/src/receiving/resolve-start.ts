import type { TopicName } from "@pulsekit/contracts";
import { earliestMessageId, latestMessageId, type MessageIdAdv } from "@pulsekit/messageid";
import { abortable, isRetriable, noop, retrying } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import type { Reply, Request } from "../connection/requests.ts";
import type { ClientContext } from "../context.ts";
import { hasCode } from "../errors.ts";
import { idAt } from "../ids.ts";
import type { ReceivingSettings } from "./options.ts";
import { readerSubscription, readerSubscriptionName, type Start } from "./start.ts";

/** What it takes to ask a broker about a partition, beside the subscription that reads it. */
export interface Probe {
  readonly context: Pick<ClientContext, "settings" | "nextId">;
  readonly connection: Connection;
  readonly topic: TopicName;
  readonly settings: ReceivingSettings & { readonly subscriptionPrefix?: string | undefined };
  readonly signal: AbortSignal;
}

type Positions = Reply<"lastPosition">;

/**
 * Turns "latest" or a time into an id, with a subscription made for the purpose. A reconnect then resumes from that
 * id, where asking for "latest" again would skip what was published meanwhile.
 */
export async function resolveStart(start: Start, probe: Probe): Promise<{ id: MessageIdAdv; inclusive: boolean }> {
  const { topic, signal } = probe;
  if (start.kind === "id") return start;
  if (start.kind === "earliest" || !topic.persistent) return { id: earliestMessageId, inclusive: false };
  signal.throwIfAborted();
  // An abort ends only the wait: a subscription that stopped halfway would leave its cursor on the broker.
  const { position, ackedUpTo = position } = await abortable(
    start.kind === "time" ? findTime(start.time, probe) : ProbeSubscription.make(probe, findEnd),
    signal,
  );
  if (start.kind === "time" || !start.inclusive || position.entryId < 0)
    return { id: idAt(ackedUpTo, topic), inclusive: false };
  return { id: { ...idAt(position, topic), batchIndex: position.batchIndex }, inclusive: true };
}

async function findEnd(subscription: ProbeSubscription): Promise<Positions> {
  return subscription.positions(await subscription.join(latestMessageId));
}

/**
 * A seek closes the active consumer. If that was the only one, the broker keeps a cursor that nobody owns: a cut
 * leaves it there to hold back deletion, and an unload loses its place. A standby keeps the subscription alive instead.
 */
async function findTime(time: number, probe: Probe): Promise<Positions> {
  try {
    return await ProbeSubscription.make(probe, async (subscription) => {
      await subscription.join(latestMessageId, { kind: "Failover", priority: 0 });
      const standby = await subscription.join(latestMessageId, { kind: "Failover", priority: 1 });
      await subscription.seek(standby, time);
      return subscription.positions(standby);
    });
  } catch (error) {
    // A namespace may forbid failover, or a second consumer.
    if (!hasCode(error, "NOT_ALLOWED", "CONSUMER_BUSY")) throw error;
    return findTimeAlone(time, probe);
  }
}

function findTimeAlone(time: number, probe: Probe): Promise<Positions> {
  return ProbeSubscription.make(probe, async (subscription) => {
    await subscription.seek(await subscription.join(latestMessageId), time);
    // The broker turns a consumer away while it clears up after the seek. The start counts only if an unload has lost
    // the cursor, and then too early is better than too late.
    return retrying(
      probe.context.settings,
      undefined,
      async () => subscription.positions(await subscription.join(earliestMessageId)),
      (error) => isRetriable(error) && !probe.connection.closed,
    );
  });
}

/** A passing subscription, whose consumers take no messages. */
class ProbeSubscription {
  readonly #probe: Probe;
  readonly #subscription: string;
  readonly #action: string;
  readonly #consumerIds: number[] = [];

  static async make<T>(probe: Probe, work: (subscription: ProbeSubscription) => Promise<T>): Promise<T> {
    const subscription = new ProbeSubscription(probe);
    try {
      return await work(subscription);
    } finally {
      await Promise.all(subscription.#consumerIds.map((consumerId) => subscription.#leave(consumerId)));
    }
  }

  private constructor(probe: Probe) {
    this.#probe = probe;
    this.#subscription = readerSubscriptionName(probe.settings);
    this.#action = `find the start on ${probe.topic.fullName}`;
  }

  /** Gives the new consumer's id. */
  async join(start: MessageIdAdv, role?: Pick<Request<"subscribe">, "kind" | "priority">): Promise<number> {
    const { connection, context, topic, settings } = this.#probe;
    const consumerId = context.nextId();
    this.#consumerIds.push(consumerId);
    const request = readerSubscription(topic, consumerId, start, settings, this.#subscription);
    await connection.request({ ...request, ...role }, this.#action);
    return consumerId;
  }

  async seek(consumerId: number, publishTime: number): Promise<void> {
    await this.#probe.connection.request({ type: "seek", consumerId, publishTime }, this.#action);
  }

  positions(consumerId: number): Promise<Positions> {
    return this.#probe.connection.request({ type: "lastPosition", consumerId }, this.#action);
  }

  async #leave(consumerId: number): Promise<void> {
    await this.#probe.connection.request({ type: "closeConsumer", consumerId }, this.#action).catch(noop);
  }
}
