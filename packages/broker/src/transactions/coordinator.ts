import type { Int64, ServerError } from "@pulsekit/proto";
import { MAX_DELAY_MS } from "@pulsekit/support";
import { Refusal } from "../refusal.ts";
import { Transaction } from "./transaction.ts";

/** Clients count its partitions to learn how many coordinators there are. */
export const COORDINATOR_TOPIC = "persistent://pulsar/system/transaction_coordinator_assign";
const COORDINATOR_ID = 0;
const MAX_OPEN = 100_000;

export interface TransactionId {
  readonly txnHigh?: Int64 | undefined;
  readonly txnLow?: Int64 | undefined;
}

/** Presence decides, because zero is a valid half. */
export function isTransactional({ txnHigh, txnLow }: TransactionId): boolean {
  return txnHigh !== undefined && txnLow !== undefined;
}

export function checkCoordinator(id: Int64 = COORDINATOR_ID): void {
  if (id !== COORDINATOR_ID) throw new Refusal("TransactionCoordinatorNotFound", `There is no coordinator ${id}`);
}

/** The broker's one transaction coordinator. Like Pulsar's, it forgets a transaction once that has ended. */
export class Coordinator {
  readonly #open = new Map<Int64, { readonly transaction: Transaction; readonly timeout: NodeJS.Timeout }>();
  #next = 0;

  begin(timeoutMs: number): TransactionId {
    if (this.#open.size === MAX_OPEN)
      throw new Refusal("NotAllowedError", `The embedded broker holds at most ${MAX_OPEN} open transactions`);
    const id = { txnHigh: COORDINATOR_ID, txnLow: this.#next++ };
    const timeout = setTimeout(() => this.end(id, false), Math.min(Math.max(timeoutMs, 0), MAX_DELAY_MS));
    this.#open.set(id.txnLow, { transaction: new Transaction(), timeout });
    return id;
  }

  /** Refuses with `error` if the transaction is not open. */
  find({ txnHigh, txnLow = -1 }: TransactionId, error: ServerError = "TransactionNotFound"): Transaction {
    const open = txnHigh === COORDINATOR_ID ? this.#open.get(txnLow) : undefined;
    if (open) return open.transaction;
    throw new Refusal(error, `Transaction (${txnHigh},${txnLow}) is not open: it has ended or timed out`);
  }

  end(id: TransactionId, commit: boolean): void {
    const { txnLow = -1 } = id;
    this.find(id).end(commit);
    clearTimeout(this.#open.get(txnLow)?.timeout);
    this.#open.delete(txnLow);
  }

  close(): void {
    for (const { timeout } of this.#open.values()) clearTimeout(timeout);
    this.#open.clear();
  }
}
