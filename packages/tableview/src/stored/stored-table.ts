import { type OpenStore, PulsekitError, type Store, type StoreChange } from "@pulsekit/contracts";
import { sleep, systemClock } from "@pulsekit/support";
import type { Report } from "../reporter.ts";
import type { Doubt, RowKeeper } from "../rows.ts";
import { type Header, headerChange, type Origin, readHeader, sectionsOf } from "./layout.ts";
import { compareOrigins } from "./origin.ts";
import { StoredRows } from "./stored-rows.ts";

const DELETES_PER_TURN = 2000;
const MAX_REPEATED_ERRORS = 100;

/** Keeps the rows of a view in a store. */
export class StoredTable<Row> implements RowKeeper<Row> {
  rows: StoredRows<Row>;
  readonly #store: OpenStore;
  readonly #name: string;
  readonly #origin: () => Origin;
  #header: Header;
  #spare: StoredRows<Row> | undefined;

  private constructor(store: OpenStore, name: string, origin: () => Origin) {
    this.#store = store;
    this.#name = name;
    this.#origin = origin;
    const header = readHeader(store, name);
    this.#header = header ?? { ...origin(), side: 0 };
    if (!header) store.write([headerChange(this.#header)]);
    this.rows = this.#rowsOn(this.#header.side);
  }

  static async open<Row>(
    store: Store,
    origin: () => Origin,
    signal: AbortSignal | undefined,
  ): Promise<StoredTable<Row>> {
    const open = await store.open({ signal });
    try {
      return new StoredTable(open, store.name, origin);
    } catch (error) {
      await Promise.allSettled([open.close()]);
      throw error;
    }
  }

  /** A reason to distrust the stored rows that can be found without asking the broker. */
  findDoubt(): Doubt | undefined {
    return compareOrigins(this.#header, this.#origin()) ?? this.rows.readDoubt();
  }

  /** Keeps the stored rows, and reports again the messages that earlier runs could not apply. */
  async keep(report: Report): Promise<void> {
    const { topic, url } = this.#origin();
    if (url !== this.#header.url) this.#writeHeader(this.#header.side);
    const { first, count } = this.rows.listSkipped(MAX_REPEATED_ERRORS);
    for (const { code, message, ...context } of first) report(new PulsekitError(code, message), context);
    const [last, more] = [first.at(-1), count - first.length];
    if (last && more > 0) {
      const text = `The last messages of ${more} more keys were not fully applied to the table in ${this.#name}`;
      report(new PulsekitError(last.code, text), { topic });
    }
    await this.dropSpare();
  }

  /** Drops the stored rows, and reports the reason. */
  async discard(doubt: Doubt, report: Report): Promise<void> {
    const { topic, url } = this.#origin();
    const before = this.#header.url;
    const isOfLog = ["trimmed", "log-replaced", "topic-gone"].includes(doubt.reason) && !this.rows.readDoubt();
    const hasMoved = isOfLog && before !== undefined && url !== undefined && before !== url;
    const moved = hasMoved ? `It was read from ${before}, and ${url} seems to be another cluster. ` : "";
    const text = `The table of ${topic} in ${this.#name} is being rebuilt, and its ${this.rows.size} rows are dropped. ${moved}${doubt.explanation}`;
    // Report first, so that a crash cannot leave the rows dropped without a report.
    report(new PulsekitError("STORE_REBUILT", text), { topic, reason: hasMoved ? "cluster" : doubt.reason });
    this.#store.clear();
    this.#writeHeader(0);
    this.rows = this.#rowsOn(0);
    await this.#store.flush();
  }

  async createSpare(): Promise<StoredRows<Row>> {
    await this.dropSpare();
    this.#spare = this.#rowsOn(1 - this.#header.side);
    return this.#spare;
  }

  swap(): void {
    if (!this.#spare) return;
    this.#spare.write();
    this.#writeHeader(this.#header.side === 0 ? 1 : 0);
    [this.rows, this.#spare] = [this.#spare, this.rows];
  }

  async dropSpare(): Promise<void> {
    this.#spare?.retire();
    this.#spare = undefined;
    for (const section of Object.values(sectionsOf(1 - this.#header.side)) as string[]) {
      for (let deletes = this.#firstDeletes(section); deletes.length > 0; deletes = this.#firstDeletes(section)) {
        this.#store.write(deletes);
        await sleep(systemClock, 0);
      }
    }
  }

  async flush(): Promise<void> {
    this.rows.write();
    await this.#store.flush();
  }

  async close(): Promise<void> {
    try {
      this.rows.write();
    } finally {
      await this.#store.close();
    }
  }

  #firstDeletes(section: string): StoreChange[] {
    const deletes: StoreChange[] = [];
    for (const [key] of this.#store.range(section))
      if (deletes.push({ section, key, value: undefined }) === DELETES_PER_TURN) break;
    return deletes;
  }

  #writeHeader(side: Header["side"]): void {
    this.#header = { ...this.#origin(), side };
    this.#store.write([headerChange(this.#header)]);
  }

  #rowsOn(side: number): StoredRows<Row> {
    return new StoredRows(this.#store, sectionsOf(side), this.#header.indexes.length > 0);
  }
}
