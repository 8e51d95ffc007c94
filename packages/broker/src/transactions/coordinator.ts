import type { Clock, TopicName } from "@pulsekit/contracts";
import type { Int64, ServerError } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import type { Counters } from "../storage/counters.ts";
import type { Journal } from "../storage/journal.ts";
import type { Records, SavedRecords } from "../storage/records.ts";
import { type Participants, Transaction } from "./transaction.ts";

/** Clients count its partitions to learn how many coordinators there are. */
export const COORDINATOR_TOPIC = "persistent://pulsar/system/transaction_coordinator_assign";
export const COORDINATOR_ID = 0;
const MAX_OPEN = 100_000;
const MAX_OUTCOMES = 100_000;

export interface TransactionId {
  readonly txnHigh?: Int64 | undefined;
  readonly txnLow?: Int64 | undefined;
}

/** A command to the coordinator. */
interface TransactionRequest extends TransactionId {
  readonly scalable?: boolean | undefined;
}

/** Checks that both halves of the id are present, because 0 is a valid value for either half. */
export function isTransactional({ txnHigh, txnLow }: TransactionId): boolean {
  return txnHigh !== undefined && txnLow !== undefined;
}

export function checkCoordinator(id: Int64 = COORDINATOR_ID): void {
  if (id !== COORDINATOR_ID) throw new Refusal("TransactionCoordinatorNotFound", `There is no coordinator ${id}`);
}

interface Open {
  readonly transaction: Transaction;
  readonly scalable: boolean;
  readonly cancelTimeout: () => void;
  /** The keys of its saved steps. */
  readonly steps: number[];
}

/**
 * The broker's one transaction coordinator. Like Pulsar's, it forgets a classic transaction once that has ended, and
 * remembers how a scalable one ended.
 */
export class Coordinator {
  readonly #clock: Clock;
  readonly #journal: Journal;
  readonly #counters: Counters;
  readonly #open = new Map<Int64, Open>();
  /** Whether each of the latest scalable transactions was committed. */
  readonly #outcomes = new Map<Int64, boolean>();

  constructor(clock: Clock, journal: Journal, counters: Counters) {
    this.#clock = clock;
    this.#journal = journal;
    this.#counters = counters;
  }

  begin(timeoutMs: number, scalable: boolean): TransactionId {
    if (this.#open.size === MAX_OPEN)
      throw new Refusal("NotAllowedError", `The embedded broker holds at most ${MAX_OPEN} open transactions`);
    const record = {
      number: this.#counters.next("transaction"),
      deadline: this.#clock.now() + timeoutMs,
      scalable: scalable || undefined,
    };
    this.#add(record);
    this.#journal.save("transaction", record.number, () => record);
    return idOf(record.number);
  }

  /**
   * Finds an open transaction. Refuses with `error` if it is not open. Refuses with `NotAllowedError` if it is a
   * classic transaction and the topic is scalable, or the other way round.
   */
  find(id: TransactionId, topic: TopicName, error: ServerError = "TransactionNotFound"): Transaction {
    const { transaction, scalable } = this.#find(id, error);
    if (scalable === (topic.scalable ?? false)) return transaction;
    const kind = scalable ? "scalable" : "classic";
    throw new Refusal("NotAllowedError", `A transaction for ${kind} topics cannot include ${topic.fullName}`);
  }

  /** Throws a `Refusal` unless the transaction is open, or is remembered. */
  check(request: TransactionRequest): void {
    if (this.#outcomeOf(request) === undefined) this.#findOfKind(request);
  }

  end(id: TransactionRequest, commit: boolean): void {
    const outcome = this.#outcomeOf(id);
    if (outcome === commit) return;
    if (outcome !== undefined)
      throw new Refusal(
        "InvalidTxnStatus",
        `Transaction (${id.txnHigh},${id.txnLow}) is ${outcome ? "COMMITTED" : "ABORTED"}`,
      );
    const { transaction, scalable, cancelTimeout, steps } = this.#findOfKind(id);
    const number = Number(id.txnLow);
    if (scalable) this.#remember(number, commit);
    transaction.end(commit);
    cancelTimeout();
    this.#open.delete(number);
    this.#journal.save("transaction", number, () => undefined);
    for (const order of steps) this.#journal.save("transactionStep", order, () => undefined);
  }

  /** Opens the saved transactions again. One whose time has run out is then aborted. */
  restore(saved: SavedRecords, participants: Participants): void {
    for (const record of saved("transaction")) this.#add(record);
    for (const step of saved("transactionStep").toSorted((a, b) => a.order - b.order)) {
      const open = this.#open.get(step.transaction);
      open?.steps.push(step.order);
      open?.transaction.restore(step, participants);
    }
  }

  close(): void {
    for (const { cancelTimeout } of this.#open.values()) cancelTimeout();
    this.#open.clear();
  }

  #find({ txnHigh, txnLow = -1 }: TransactionId, error: ServerError): Open {
    const open = txnHigh === COORDINATOR_ID ? this.#open.get(txnLow) : undefined;
    if (open) return open;
    throw new Refusal(error, `Transaction (${txnHigh},${txnLow}) is not open: it has ended or timed out`);
  }

  /** Pulsar has separate coordinators for classic and scalable transactions, and neither knows the other's. */
  #findOfKind(request: TransactionRequest): Open {
    const open = this.#find(request, "TransactionNotFound");
    if (open.scalable === (request.scalable ?? false)) return open;
    throw new Refusal("TransactionNotFound", `Transaction (${request.txnHigh},${request.txnLow}) is of the other kind`);
  }

  #outcomeOf({ txnHigh, txnLow = -1, scalable }: TransactionRequest): boolean | undefined {
    return scalable && txnHigh === COORDINATOR_ID ? this.#outcomes.get(txnLow) : undefined;
  }

  #remember(number: number, commit: boolean): void {
    if (this.#outcomes.size === MAX_OUTCOMES) this.#outcomes.clear();
    this.#outcomes.set(number, commit);
  }

  #add({ number, deadline, scalable }: Records["transaction"]): void {
    const steps: number[] = [];
    const transaction = new Transaction((step) => {
      if (!this.#journal.hasStore) return;
      const order = this.#counters.next("transactionStep");
      steps.push(order);
      this.#journal.save("transactionStep", order, () => ({ ...step, transaction: number, order }));
    });
    const timeLeftMs = Math.max(deadline - this.#clock.now(), 0);
    const cancelTimeout = this.#clock.after(timeLeftMs, () => this.end({ ...idOf(number), scalable }, false));
    this.#open.set(number, { transaction, scalable: scalable ?? false, cancelTimeout, steps });
  }
}

function idOf(number: number): TransactionId {
  return { txnHigh: COORDINATOR_ID, txnLow: number };
}
