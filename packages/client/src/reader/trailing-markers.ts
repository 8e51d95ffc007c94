import type { Position } from "@pulsekit/proto";

/** With more transactions than this, the count is too low. That only costs an extra subscription to find the end. */
const MAX_TRANSACTIONS = 1000;

/**
 * Counts the commit markers that must lie after the last entry read. A message of a transaction is delivered only once
 * its marker is stored, and no marker lies among entries that were delivered without a gap.
 */
export class TrailingMarkers {
  readonly #transactions = new Set<string>();
  #last: Position | undefined;
  #generation = 0;

  read(entry: Position, transaction: string | undefined, generation: number): void {
    const last = this.#last;
    if (!last && transaction === undefined) return;
    const follows =
      last !== undefined &&
      generation === this.#generation &&
      BigInt(entry.ledgerId) === BigInt(last.ledgerId) &&
      Number(entry.entryId) === Number(last.entryId) + 1;
    if (!follows) this.#transactions.clear();
    if (transaction !== undefined && this.#transactions.size < MAX_TRANSACTIONS) this.#transactions.add(transaction);
    this.#last = this.#transactions.size > 0 ? entry : undefined;
    this.#generation = generation;
  }

  /** Where the log of this generation ends if it holds nothing more than those markers. */
  end(generation: number): Position | undefined {
    const last = this.#last;
    if (!last || generation !== this.#generation) return undefined;
    return { ledgerId: last.ledgerId, entryId: Number(last.entryId) + this.#transactions.size };
  }
}
