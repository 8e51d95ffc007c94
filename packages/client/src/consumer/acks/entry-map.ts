import type { MessageIdAdv } from "@pulsekit/messageid";
import { type Int64, type Position, toInt64 } from "@pulsekit/proto";

/**
 * A map from entries to values, in order of insertion within a ledger. Its keys are numbers, which are much cheaper than
 * bigints. Consecutive uses of one entry cost two comparisons.
 */
export class EntryMap<Value> {
  readonly #ledgers = new Map<Int64, Map<Int64, Value>>();
  #size = 0;
  // The entry that was used last: its id, its keys, and what they lead to.
  #ledgerId = -1n;
  #entryId = -1n;
  #ledgerKey: Int64 = -1;
  #entryKey: Int64 = -1;
  #ledger: Map<Int64, Value> | undefined;
  #value: Value | undefined;

  get size(): number {
    return this.#size;
  }

  get({ ledgerId, entryId }: MessageIdAdv): Value | undefined {
    if (ledgerId !== this.#ledgerId || entryId !== this.#entryId) this.#select(ledgerId, entryId);
    return this.#value;
  }

  /** The entry's position, with numbers in place of bigints where they fit. */
  positionOf(id: MessageIdAdv): Position {
    this.get(id);
    return { ledgerId: this.#ledgerKey, entryId: this.#entryKey };
  }

  set(id: MessageIdAdv, value: Value): void {
    if (this.get(id) === undefined) this.#size++;
    if (!this.#ledger) this.#ledgers.set(this.#ledgerKey, (this.#ledger = new Map<Int64, Value>()));
    this.#ledger.set(this.#entryKey, value);
    this.#value = value;
  }

  /** Takes a position that `positionOf` returned. */
  delete({ ledgerId, entryId }: Position): void {
    const isSelected = ledgerId === this.#ledgerKey;
    const ledger = isSelected ? this.#ledger : this.#ledgers.get(ledgerId);
    if (!ledger?.delete(entryId)) return;
    this.#size--;
    if (isSelected && entryId === this.#entryKey) this.#value = undefined;
    if (ledger.size > 0) return;
    this.#ledgers.delete(ledgerId);
    if (isSelected) this.#ledger = undefined;
  }

  values(): Value[] {
    return [...this.#ledgers.values()].flatMap((ledger) => [...ledger.values()]);
  }

  clear(): void {
    this.#ledgers.clear();
    this.#size = 0;
    this.#ledger = undefined;
    this.#value = undefined;
  }

  #select(ledgerId: bigint, entryId: bigint): void {
    if (ledgerId !== this.#ledgerId) {
      this.#ledgerId = ledgerId;
      this.#ledgerKey = toInt64(ledgerId);
      this.#ledger = this.#ledgers.get(this.#ledgerKey);
    }
    // This is usually the next entry, and adding 1 costs less than converting a bigint.
    const key = this.#entryKey;
    const isNext = typeof key === "number" && key < Number.MAX_SAFE_INTEGER && entryId === this.#entryId + 1n;
    this.#entryKey = isNext ? key + 1 : toInt64(entryId);
    this.#entryId = entryId;
    this.#value = this.#ledger?.get(this.#entryKey);
  }
}
