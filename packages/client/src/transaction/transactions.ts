import { abortable, noop, readOptions } from "@pulsekit/support";
import type { ClientContext } from "../context.ts";
import type { Cluster } from "../lookup/cluster.ts";
import { readSignal } from "../options.ts";
import { Coordinator } from "./coordinator.ts";
import { OpenTransaction, type Transaction, type TransactionOptions } from "./transaction.ts";

/** Begins a client's transactions, on each coordinator in turn. */
export class Transactions {
  readonly #context: ClientContext;
  readonly #closing: AbortSignal;
  readonly #coordinators = new Map<Cluster, Promise<Coordinator[]>>();
  #turn = 0;

  constructor(context: ClientContext, closing: AbortSignal) {
    this.#context = context;
    this.#closing = closing;
  }

  async begin(options: TransactionOptions = {}): Promise<Transaction> {
    const timeoutMs = readOptions("transaction", options, (reader) => {
      readSignal(reader);
      return reader.integer("timeoutMs", 60_000, 1);
    });
    const coordinators = await abortable(this.#discover(), options.signal);
    const coordinator = coordinators[this.#turn++ % coordinators.length] as Coordinator;
    const request = { type: "newTxn", timeoutMs, coordinator: coordinator.number } as const;
    const { txnHigh = 0, txnLow = 0 } = await coordinator.request(request, "begin a transaction", options.signal);
    const { settings, ownTransactions } = this.#context;
    const deadline = settings.clock.now() + timeoutMs;
    const transaction = new OpenTransaction(coordinator, { txnHigh, txnLow }, settings, () =>
      ownTransactions.add(transaction, deadline),
    );
    return transaction;
  }

  async run<T>(work: (transaction: Transaction) => T | Promise<T>, options?: TransactionOptions): Promise<T> {
    const transaction = await this.begin(options);
    let result: T;
    try {
      result = await work(transaction);
      options?.signal?.throwIfAborted();
    } catch (error) {
      // If the abort fails too, the broker aborts at the timeout. The caller needs the first error.
      await transaction.abort().catch(noop);
      throw error;
    }
    await transaction.commit({ signal: options?.signal });
    return result;
  }

  #discover(): Promise<Coordinator[]> {
    const cluster = this.#context.clusters.current;
    let coordinators = this.#coordinators.get(cluster);
    if (!coordinators) {
      coordinators = Coordinator.discover(this.#context, this.#closing);
      this.#coordinators.set(cluster, coordinators);
      coordinators.catch(() => this.#coordinators.delete(cluster));
    }
    return coordinators;
  }
}
