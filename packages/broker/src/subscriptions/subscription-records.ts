import type { Journal } from "../storage/journal.ts";
import type { OpenEntriesRecord, SubscriptionRecord } from "../storage/records.ts";
import type { Cursor } from "./cursor.ts";

/** A cursor's unacked entries are saved in pages of this many ids, so saving an ack costs the same in any backlog. */
const PAGE_IDS = 256;

/** A subscription as it is now. */
type Snapshot = Omit<SubscriptionRecord, "number" | "frontier"> & { readonly cursor: Cursor };

/** Keeps the records of one durable subscription in step with it. */
export class SubscriptionRecords {
  readonly number: number;
  readonly #journal: Journal;
  /** The pages that have a record, or will have one after the next commit. */
  #pages: Set<number> | undefined;
  #read: (() => Snapshot) | undefined;

  constructor(journal: Journal, number: number, read: () => Snapshot) {
    this.number = number;
    this.#journal = journal;
    this.#read = read;
  }

  /** Saves the subscription's record. With `id`, it also saves the page that holds that entry. */
  changed(id?: number): void {
    this.#journal.save("subscription", this.number, () => {
      if (!this.#read) return undefined;
      const { cursor, ...rest } = this.#read();
      return { number: this.number, ...rest, frontier: cursor.frontier };
    });
    if (id !== undefined) this.#savePage(Math.floor(id / PAGE_IDS));
  }

  /** Saves the subscription's record and every page, after the cursor has been replaced. */
  changedWhole(): void {
    this.changed();
    for (const page of this.#pages ?? []) this.#savePage(page);
  }

  delete(): void {
    this.#read = undefined;
    this.changedWhole();
  }

  restore(cursor: Cursor, pages: readonly OpenEntriesRecord[]): void {
    for (const { page, entries } of pages.toSorted((a, b) => a.page - b.page)) {
      (this.#pages ??= new Set()).add(page);
      for (const [id, ...words] of entries) cursor.reopen(id, words.length > 0 ? words.map(BigInt) : undefined);
    }
  }

  #savePage(page: number): void {
    (this.#pages ??= new Set()).add(page);
    this.#journal.save("openEntries", `${this.number}/${page}`, () => {
      const entries = this.#read ? openEntries(this.#read().cursor, page) : [];
      if (entries.length > 0) return { subscription: this.number, page, entries };
      this.#pages?.delete(page);
      return undefined;
    });
  }
}

function openEntries(cursor: Cursor, page: number): OpenEntriesRecord["entries"] {
  const entries: [number, ...string[]][] = [];
  const end = Math.min((page + 1) * PAGE_IDS, cursor.frontier);
  for (let id = page * PAGE_IDS; id < end; id++)
    if (!cursor.isAcked(id)) entries.push([id, ...(cursor.openMembers(id) ?? []).map(String)]);
  return entries;
}
