import { parseTopicName, type TopicName } from "@pulsekit/contracts";
import { type RetryPolicy, retrying, withSignals } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import type { Reply, Request } from "../connection/requests.ts";
import type { ClientContext } from "../context.ts";
import { causedError, clientError, hasCode } from "../errors.ts";
import type { Lookup } from "../lookup/lookup.ts";

const ASSIGNMENT_TOPIC = "persistent://pulsar/system/transaction_coordinator_assign";

type TxnRequestType = "newTxn" | "addPartitionsToTxn" | "addSubscriptionsToTxn" | "endTxn";

/** One transaction coordinator. It lives on the broker that owns its partition of the assignment topic. */
export class Coordinator {
  readonly #partition: TopicName;
  readonly #lookup: Lookup;
  readonly #policy: RetryPolicy;
  readonly #closing: AbortSignal;
  #connection: Connection | undefined;

  /** Every coordinator of the cluster that is in use now. */
  static async discover({ catalog, clusters, settings }: ClientContext, closing: AbortSignal): Promise<Coordinator[]> {
    const { lookup } = clusters.current;
    const partitions = await catalog
      .partitionsOf(parseTopicName(ASSIGNMENT_TOPIC), false, closing)
      .catch((error: unknown) => {
        if (hasCode(error, "TOPIC_NOT_FOUND")) return [];
        if (hasCode(error, "NOT_AUTHORIZED"))
          throw clientError(
            "NOT_AUTHORIZED",
            `Transactions need \`produce\` on ${ASSIGNMENT_TOPIC}, where clients find the coordinators. Grant it to the role`,
            { cause: error },
          );
        throw error;
      });
    if (!partitions.some(({ partition }) => partition >= 0)) {
      throw clientError(
        "UNSUPPORTED",
        "This cluster has no transaction coordinator. Start its brokers with transactionCoordinatorEnabled=true",
      );
    }
    return partitions.map((partition) => new Coordinator(partition, lookup, settings, closing));
  }

  constructor(partition: TopicName, lookup: Lookup, policy: RetryPolicy, closing: AbortSignal) {
    this.#partition = partition;
    this.#lookup = lookup;
    this.#policy = policy;
    this.#closing = closing;
  }

  get number(): number {
    return this.#partition.partition;
  }

  request<Type extends TxnRequestType>(
    request: Request<Type>,
    action: string,
    signal?: AbortSignal,
  ): Promise<Reply<Type>> {
    const isCommit = "action" in request && request.action === "Commit";
    let unanswered: unknown;
    return withSignals([signal, this.#closing], (stop) =>
      retrying(this.#policy, stop, async () => {
        let connection: Connection | undefined;
        try {
          connection = await this.#connect(stop);
          return await connection.request(request, action, stop);
        } catch (error) {
          this.#connection = undefined;
          // A coordinator forgets a transaction once it has ended, whichever way.
          if (isCommit && unanswered && hasCode(error, "TRANSACTION_ENDED"))
            throw causedError(
              "TRANSACTION_UNCONFIRMED",
              `The request to ${action} may have taken effect, but its answer was lost`,
              unanswered,
            );
          if (connection) unanswered = error;
          throw error;
        }
      }),
    );
  }

  async #connect(signal: AbortSignal): Promise<Connection> {
    if (this.#connection && !this.#connection.closed) return this.#connection;
    const connection = await this.#lookup.owner(this.#partition, signal);
    await connection.request(
      { type: "coordinatorConnect", coordinator: this.number },
      `start transaction coordinator ${this.number}`,
      signal,
    );
    this.#connection = connection;
    return connection;
  }
}
