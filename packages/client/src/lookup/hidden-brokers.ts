import { partitionName, type TopicName } from "@pulsekit/contracts";
import { abortable } from "@pulsekit/support";
import { type BrokerAge, faultsOfAge } from "../broker-faults.ts";
import type { Connection } from "../connection/connection.ts";
import { hasCode } from "../errors.ts";

/** No topic has this partition, and no release creates anything when it is asked about a partition. */
const MISSING_PARTITION = 2_000_000_000;

/**
 * Works out the faults of the broker behind a connection through Pulsar's proxy. The proxy answers the handshake with
 * its own version and features, which say nothing about the broker's.
 */
export class HiddenBrokers {
  readonly #stated: BrokerAge | undefined;
  // Decided once for each connection, because a reader must find the end of a topic and wait for it by the same rules.
  readonly #decisions = new WeakMap<Connection, Promise<void>>();

  constructor(stated: BrokerAge | undefined) {
    this.#stated = stated;
  }

  /** Sets the connection's faults. `topic` must be a topic that the client's role is allowed to look up. */
  identify(connection: Connection, topic: TopicName, signal: AbortSignal): Promise<void> {
    const decision = this.#decisions.get(connection) ?? this.#decide(connection, topic);
    this.#decisions.set(connection, decision);
    return abortable(decision, signal);
  }

  async #decide(connection: Connection, topic: TopicName): Promise<void> {
    connection.faults = faultsOfAge(this.#stated ?? (await askAge(connection, topic)));
  }
}

/**
 * Asks about a partition that does not exist. Brokers since 3.0.6 and 3.3.1 report it missing, and older ones do not.
 */
async function askAge(connection: Connection, { parent, scalable }: TopicName): Promise<BrokerAge> {
  if (scalable) return "4-or-later";
  const request = { type: "partitions", topic: partitionName(parent, MISSING_PARTITION), createTopic: false } as const;
  try {
    await connection.request(request, `find ${request.topic}`);
    return "before-3.0.6";
  } catch (error) {
    return hasCode(error, "TOPIC_NOT_FOUND") ? "3.0.6-or-later" : "unknown";
  }
}
