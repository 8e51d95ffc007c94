/// <reference lib="esnext.disposable" preserve="true" />

import type { TopicName, WaitOptions } from "@pulsekit/contracts";
import type { Int64 } from "@pulsekit/proto";
import { abortable, noop, shownName, type WarningRules, WorkSet } from "@pulsekit/support";
import { signalOf } from "../call-options.ts";
import { causedError, clientError, hasCode } from "../errors.ts";
import { isMigrated } from "../scalable/layout.ts";
import type { Coordinator } from "./coordinator.ts";

/** Sends and acks that take effect together or not at all. Pass it as the `transaction` option of each. */
export interface Transaction extends AsyncDisposable {
  /** The transaction's id, as Pulsar prints it: `(coordinator,number)`. */
  readonly id: string;
  /**
   * Waits for every send and ack of the transaction, then commits. If any of them failed, aborts the transaction and
   * rejects with `TRANSACTION_ABORTED`.
   */
  commit(options?: WaitOptions): Promise<void>;
  /**
   * Aborts the transaction. The messages that it sent are never delivered, and those that it acked are redelivered.
   * Leaving an `await using` block without a commit also aborts it.
   */
  abort(options?: WaitOptions): Promise<void>;
}

/** The options of a transaction. */
export interface TransactionOptions extends WaitOptions {
  /** The broker aborts a transaction that is still open after this long. Default 60,000. */
  readonly timeoutMs?: number | undefined;
  /**
   * True for a transaction on scalable topics, and false for one on classic topics. Pulsar cannot commit both kinds
   * together. Default: true while the client has a producer or a consumer on a scalable topic.
   */
  readonly scalable?: boolean | undefined;
}

/** Makes a send or an ack part of a transaction. */
export interface InTransaction {
  readonly transaction?: Transaction | undefined;
}

export interface TxnId {
  readonly txnHigh: Int64;
  readonly txnLow: Int64;
}

export class OpenTransaction implements Transaction {
  readonly id: string;
  readonly txnId: TxnId;
  readonly #coordinator: Coordinator;
  readonly #rules: WarningRules;
  readonly #onFirstSend: () => void;
  readonly #enlisted = new Map<string, Promise<unknown>>();
  /** The full names of the topics that it has sent to, without their partition suffixes. */
  readonly #sentTo = new Set<string>();
  readonly #running = new WorkSet();
  readonly #outcomeListeners: ((committed: boolean, isCertain: boolean) => void)[] = [];
  readonly #abortPreparations: (() => Promise<void>)[] = [];
  #failure: { cause: unknown } | undefined;
  #ending: { action: "Commit" | "Abort"; done: Promise<void> } | undefined;

  /** The transaction behind a user's option. Throws if it cannot take more work. */
  static from(transaction: Transaction): OpenTransaction {
    if (!(transaction instanceof OpenTransaction))
      throw clientError("INVALID_OPTION", "transaction must come from client.transaction or client.beginTransaction");
    if (transaction.#ending) throw transaction.#ended();
    return transaction;
  }

  constructor(coordinator: Coordinator, txnId: TxnId, rules: WarningRules, onFirstSend: () => void) {
    this.#onFirstSend = onFirstSend;
    this.#rules = rules;
    this.#coordinator = coordinator;
    this.txnId = txnId;
    this.id = `(${txnId.txnHigh},${txnId.txnLow})`;
  }

  /** Pulsar would confirm a send to a classic topic in a scalable transaction, and never deliver it. */
  checkCanUse(partition: TopicName): void {
    const isScalable = partition.scalable === true && !isMigrated({ topic: partition });
    if (isScalable === this.#coordinator.scalable) return;
    const kind = isScalable
      ? "is a scalable topic"
      : partition.scalable
        ? "has this message from before its migration"
        : "is a classic topic";
    const error = clientError(
      "UNSUPPORTED",
      `${shownName(partition)} ${kind}, which transaction ${this.id} cannot take. Pulsar cannot commit scalable and classic topics together. For this one, begin a transaction with { scalable: ${isScalable} }`,
    );
    this.#failure ??= { cause: error };
    throw error;
  }

  /**
   * The coordinator must know of a partition before the first send to it, and of a subscription before the first ack.
   */
  enlist(partition: TopicName, subscription?: string): Promise<unknown> {
    this.checkCanUse(partition);
    const topic = partition.fullName;
    const key = JSON.stringify([topic, subscription]);
    const action = `add ${topic} to transaction ${this.id}`;
    if (subscription === undefined && !this.#enlisted.has(key)) {
      if (this.#sentTo.size === 0) this.#onFirstSend();
      this.#sentTo.add(partition.parent);
    }
    const enlisted =
      this.#enlisted.get(key) ??
      (subscription === undefined
        ? this.#coordinator.request({ type: "addPartitionsToTxn", ...this.txnId, partitions: [topic] }, action)
        : this.#coordinator.request(
            { type: "addSubscriptionsToTxn", ...this.txnId, subscriptions: [{ topic, subscription }] },
            action,
          ));
    this.#enlisted.set(key, enlisted);
    return enlisted;
  }

  /** The topics that the transaction has sent to. The list is empty once it has been told to commit or abort. */
  get heldBack(): string[] {
    return this.#ending ? [] : [...this.#sentTo];
  }

  /** Makes the commit depend on a send or an ack. */
  track<T>(operation: Promise<T>): Promise<T> {
    operation.catch((cause: unknown) => (this.#failure ??= { cause }));
    return this.#running.add(operation);
  }

  /** The abort waits for `prepare`, which must not reject. */
  beforeAbort(prepare: () => Promise<void>): void {
    this.#abortPreparations.push(prepare);
  }

  /** `isCertain` is false after a commit whose answer was lost, which may have taken effect all the same. */
  onOutcome(listener: (committed: boolean, isCertain: boolean) => void): void {
    this.#outcomeListeners.push(listener);
  }

  commit(options?: WaitOptions): Promise<void> {
    return this.#endOnce("Commit", signalOf("commit", options, this.#rules));
  }

  abort(options?: WaitOptions): Promise<void> {
    return this.#endOnce("Abort", signalOf("abort", options, this.#rules));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#ending) await this.abort();
  }

  #endOnce(action: "Commit" | "Abort", signal: AbortSignal | undefined): Promise<void> {
    this.#ending ??= { action, done: this.#end(action) };
    if (this.#ending.action === action) return abortable(this.#ending.done, signal);
    // An abort in the `catch` of a failed commit has nothing left to do, and must not hide that commit's error.
    const refuse = (): Promise<never> => Promise.reject(this.#ended());
    return abortable(this.#ending.done.then(refuse, action === "Abort" ? noop : refuse), signal);
  }

  async #end(action: "Commit" | "Abort"): Promise<void> {
    await this.#running.settled();
    const commit = action === "Commit" && !this.#failure;
    if (!commit) await Promise.all(this.#abortPreparations.map((prepare) => prepare()));
    let committed = false;
    let isCertain = true;
    try {
      await this.#coordinator.request(
        { type: "endTxn", ...this.txnId, action: commit ? "Commit" : "Abort" },
        `${commit ? "commit" : "abort"} transaction ${this.id}`,
      );
      committed = commit;
    } catch (error) {
      isCertain = !commit || hasCode(error, "TRANSACTION_ENDED", "TRANSACTION_ABORTED");
      // A transaction that timed out is already aborted, and one whose coordinator is unreachable will time out.
      if (commit || (action === "Abort" && !hasCode(error, "TRANSACTION_ENDED"))) throw error;
    } finally {
      for (const listener of this.#outcomeListeners) listener(committed, isCertain);
    }
    if (action === "Commit" && this.#failure)
      throw causedError("TRANSACTION_ABORTED", `Transaction ${this.id} was aborted`, this.#failure.cause);
  }

  #ended(): Error {
    return clientError(
      "TRANSACTION_ENDED",
      `Transaction ${this.id} has already been told to ${this.#ending?.action.toLowerCase()}`,
    );
  }
}
