import { parseTopicName, partitionName } from "@pulsekit/contracts";
import { type RetryPolicy, retrying, withSignals } from "@pulsekit/support";
import type { Connection } from "../connection/connection.ts";
import type { Reply, Request } from "../connection/requests.ts";
import type { ClientContext } from "../context.ts";
import { causedError, clientError, hasCode } from "../errors.ts";
import { namedBroker } from "../scalable/brokers.ts";
import { askOnce } from "../scalable/first-update.ts";

const ASSIGNMENT_TOPIC = "persistent://pulsar/system/transaction_coordinator_assign";

type TxnRequestType = "newTxn" | "addPartitionsToTxn" | "addSubscriptionsToTxn" | "endTxn";

/** Where one coordinator is. */
interface CoordinatorAddress {
  readonly number: number;
  readonly scalable: boolean;
  findBroker(signal: AbortSignal): Promise<Connection>;
}

/** One transaction coordinator. */
export class Coordinator {
  readonly number: number;
  /** Whether this is a coordinator for scalable topics. */
  readonly scalable: boolean;
  readonly #address: CoordinatorAddress;
  readonly #policy: RetryPolicy;
  readonly #closing: AbortSignal;
  #connection: Connection | undefined;

  /**
   * The classic coordinators of the cluster that is in use now. Each runs on the broker that owns its partition of the
   * assignment topic.
   */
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
    if (!partitions.some(({ partition }) => partition >= 0)) throw noCoordinatorError();
    return partitions.map((name) => {
      const findBroker = (signal: AbortSignal): Promise<Connection> => lookup.owner(name, signal);
      return new Coordinator({ number: name.partition, scalable: false, findBroker }, settings, closing);
    });
  }

  /** Like `discover`, for the coordinators of scalable topics. Any broker can list them. */
  static async discoverScalable(context: ClientContext, closing: AbortSignal): Promise<Coordinator[]> {
    const { clusters, settings } = context;
    const { lookup } = clusters.current;
    const anyTopic = parseTopicName(partitionName(ASSIGNMENT_TOPIC, 0));
    const list = async (signal: AbortSignal) => {
      const connection = await lookup.owner(anyTopic, signal);
      if (!connection.hasScalableTopics)
        throw clientError("UNSUPPORTED", "A scalable transaction needs Pulsar 5 or later");
      const watch = { type: "watchCoordinators", watchId: context.nextId() } as const;
      return (await askOnce(connection, watch, "list the transaction coordinators", settings, signal)).snapshot;
    };
    const length = (await retrying(settings, closing, () => list(closing)))?.count ?? 0;
    if (length === 0) throw noCoordinatorError();
    return Array.from({ length }, (_, number) => {
      const findBroker = async (signal: AbortSignal): Promise<Connection> => {
        const urls = (await list(signal))?.brokers?.find(({ coordinator }) => coordinator === number);
        return namedBroker(context, anyTopic, urls ?? {}, signal);
      };
      return new Coordinator({ number, scalable: true, findBroker }, settings, closing);
    });
  }

  constructor(address: CoordinatorAddress, policy: RetryPolicy, closing: AbortSignal) {
    this.number = address.number;
    this.scalable = address.scalable;
    this.#address = address;
    this.#policy = policy;
    this.#closing = closing;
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
          return await connection.request<Type>({ ...request, scalable: this.scalable || undefined }, action, stop);
        } catch (error) {
          this.#connection = undefined;
          // A coordinator forgets a transaction once it has ended, whether it was committed or aborted.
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
    const connection = await this.#address.findBroker(signal);
    await connection.request(
      { type: "coordinatorConnect", coordinator: this.number, scalable: this.scalable || undefined },
      `start transaction coordinator ${this.number}`,
      signal,
    );
    this.#connection = connection;
    return connection;
  }
}

function noCoordinatorError(): Error {
  return clientError(
    "UNSUPPORTED",
    "This cluster has no transaction coordinator. Start its brokers with transactionCoordinatorEnabled=true",
  );
}
