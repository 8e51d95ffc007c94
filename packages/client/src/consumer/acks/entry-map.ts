import type { MessageIdAdv } from "@pulsekit/messageid";
import type { Int64 } from "@pulsekit/proto";

/** A map from entries to values, in order of insertion within a ledger. Consecutive uses of one entry cost two comparisons. */
export class EntryMap<Value> {
  readonly #ledgers = new Map<bigint, Map<Int64, Value>>();
  #size = 0;
  #ledgerId = -1n;
  #ledger: Map<Int64, Value> | undefined;
  #entryId = -1n;
  #key: Int64 = -1;
  #value: Value | undefined;

  get size(): number {
    return this.#size;
  }

  get({ ledgerId, entryId }: MessageIdAdv): Value | undefined {
    if (ledgerId !== this.#ledgerId) this.#selectLedger(ledgerId);
    else if (entryId === this.#entryId) return this.#value;
    this.#entryId = entryId;
    this.#key = keyOf(entryId);
    this.#value = this.#ledger?.get(this.#key);
    return this.#value;
  }

  set(id: MessageIdAdv, value: Value): void {
    if (this.get(id) === undefined) this.#size++;
    if (!this.#ledger) this.#ledgers.set(id.ledgerId, (this.#ledger = new Map<Int64, Value>()));
    this.#ledger.set(this.#key, value);
    this.#value = value;
  }

  delete(id: MessageIdAdv): void {
    if (this.get(id) === undefined) return;
    this.#size--;
    this.#value = undefined;
    this.#ledger?.delete(this.#key);
    if (this.#ledger?.size !== 0) return;
    this.#ledgers.delete(id.ledgerId);
    this.#ledger = undefined;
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

  #selectLedger(ledgerId: bigint): void {
    this.#ledgerId = ledgerId;
    this.#ledger = this.#ledgers.get(ledgerId);
  }
}

/** A number is a much cheaper key than a bigint. */
function keyOf(entryId: bigint): Int64 {
  const number = Number(entryId);
  return Number.isSafeInteger(number) ? number : entryId;
}
