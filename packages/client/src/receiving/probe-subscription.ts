import type { TopicName } from "@pulsekit/contracts";
import type { MessageIdAdv } from "@pulsekit/messageid";
import type { Int64, Position } from "@pulsekit/proto";
import { Condition, noop, settledWithin } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import type { Reply, Request } from "../connection/requests.ts";
import type { ClientContext } from "../context.ts";
import type { ReceivingSettings } from "./options.ts";
import { readerSubscription, readerSubscriptionName, type SeekFields } from "./start.ts";

/** What is needed to ask a broker about a partition, separately from the subscription that reads the partition. */
export interface Probe {
  readonly context: Pick<ClientContext, "settings" | "nextId" | "catalog">;
  readonly connection: Connection;
  readonly topic: TopicName;
  readonly settings: ReceivingSettings & { readonly subscriptionPrefix?: string | undefined };
  readonly signal: AbortSignal;
}

/** The partition's last id, as `position`, and the subscription's mark-delete position, as `ackedUpTo`. */
export type Positions = Reply<"lastPosition">;

/** The same probe, for the compacted view of the partition or for its plain log. */
export function withView(probe: Probe, readCompacted: boolean): Probe {
  return { ...probe, settings: { ...probe.settings, readCompacted } };
}

/** A non-durable subscription that is made for one question, and then closed. */
export class ProbeSubscription {
  /** The entry that `fetchOne` has brought. */
  fetched: { readonly position: Position; readonly bytes: Buffer } | undefined;
  /** The last entry that has come. */
  lastFetched: Position | undefined;
  readonly #probe: Probe;
  readonly #subscription: string;
  readonly #action: string;
  readonly #consumerIds: number[] = [];
  readonly #arrival = new Condition();

  /** `purpose` completes "Cannot ... topic" in errors. */
  static async make<T>(
    probe: Probe,
    purpose: string,
    work: (subscription: ProbeSubscription) => Promise<T>,
  ): Promise<T> {
    const subscription = new ProbeSubscription(probe, purpose);
    try {
      return await work(subscription);
    } finally {
      await Promise.all(subscription.#consumerIds.map((consumerId) => subscription.#leave(consumerId)));
    }
  }

  private constructor(probe: Probe, purpose: string) {
    this.#probe = probe;
    this.#subscription = readerSubscriptionName(probe.settings);
    this.#action = `${purpose} ${probe.topic.fullName}`;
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

  async seek(consumerId: number, target: SeekFields): Promise<void> {
    await this.#probe.connection.request({ type: "seek", consumerId, ...target }, this.#action);
  }

  positions(consumerId: number): Promise<Positions> {
    return this.#probe.connection.request({ type: "lastPosition", consumerId }, this.#action);
  }

  /** How many entries are not acked, delivered or not. */
  async backlog(consumerId: number): Promise<Int64 | undefined> {
    return (await this.#probe.connection.request({ type: "consumerStats", consumerId }, this.#action)).backlog;
  }

  /** Grants one permit. If the broker closes the consumer instead, the next request fails. */
  fetchOne(consumerId: number): void {
    this.fetch(consumerId, 1);
  }

  /** Grants `permits` permits. Only the first entry that arrives is kept in `fetched`. */
  fetch(consumerId: number, permits: number): void {
    const { connection } = this.#probe;
    connection.listen(consumerId, {
      command: (command, bytes) => {
        if (command.type === "message") {
          this.fetched ??= { position: command.position, bytes };
          this.lastFetched = command.position;
        }
        this.#arrival.notify();
      },
      closed: () => this.#arrival.notify(),
    });
    connection.send({ type: "flow", consumerId, permits });
  }

  /** Waits until `fetched` is set, but no longer than `timeoutMs`. */
  async awaitEntry(timeoutMs: number): Promise<void> {
    if (!this.fetched) await this.awaitNextEntry(timeoutMs);
    this.#probe.signal.throwIfAborted();
  }

  /** Resolves with whether another entry has come within `timeoutMs`. */
  async awaitNextEntry(timeoutMs: number): Promise<boolean> {
    const { context, signal } = this.#probe;
    const before = this.lastFetched;
    await settledWithin(context.settings.pauseClock, timeoutMs, this.#arrival.changed(signal));
    // This releases a wait that the timeout has ended.
    this.#arrival.notify();
    signal.throwIfAborted();
    return this.lastFetched !== before;
  }

  async #leave(consumerId: number): Promise<void> {
    const { connection } = this.#probe;
    connection.unlisten(consumerId);
    await connection.request({ type: "closeConsumer", consumerId }, this.#action).catch(noop);
  }
}
