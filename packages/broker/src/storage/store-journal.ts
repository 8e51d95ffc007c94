import { type OpenStore, PulsekitError, type Store, type StoreChange } from "@pulsekit/contracts";
import { nextTurn, noop } from "@pulsekit/support";
import type { Journal } from "./journal.ts";
import * as layout from "./layout.ts";
import type { EntryPlace, Records, SavedRecords } from "./records.ts";
import { type Payloads, StoredEntry } from "./stored-entry.ts";

/** The broker stops reading its sockets while this many bytes of entries wait for a commit. */
const MAX_UNSAVED_BYTES = 64 << 20;

/** What a store held when it was opened. */
export interface Saved {
  readonly records: SavedRecords;
  /** In the order of their arrival. Their bytes stay in the store. */
  readonly entries: Iterable<[StoredEntry, EntryPlace]>;
}

export interface JournalOptions {
  /** Called once if the store fails. Memory then holds unsaved changes, so the broker must restart from the store. */
  readonly onFailure: (error: Error) => void;
  /** An earlier failure, after which the store is only read. */
  readonly readOnly: Error | undefined;
}

/** Saves a broker's changes in a store. */
export class StoreJournal implements Journal, Payloads {
  readonly hasStore = true;
  readonly #store: OpenStore;
  readonly #name: string;
  readonly #options: JournalOptions;
  readonly #records = new Map<string, () => object | undefined>();
  readonly #entries = new Map<StoredEntry, () => EntryPlace | undefined>();
  readonly #waiting: (() => void)[] = [];
  #unsavedBytes = 0;
  #hasUnsavedLayout = false;
  #isRecording = false;
  #isClosed = false;
  #failure: Error | undefined;
  /** Set from the first unsaved change until all are saved. It never rejects. */
  #committing: Promise<void> | undefined;

  static async open(store: Store, options: JournalOptions): Promise<StoreJournal> {
    return new StoreJournal(await store.open(), store.name, options);
  }

  private constructor(store: OpenStore, name: string, options: JournalOptions) {
    this.#store = store;
    this.#name = name;
    this.#options = options;
  }

  get failure(): Error | undefined {
    return this.#failure ?? this.#options.readOnly;
  }

  get isBehind(): boolean {
    return this.#unsavedBytes >= MAX_UNSAVED_BYTES;
  }

  /** Calls `restore` with what the store holds, or `create` if it is new, and saves every change from then on. */
  async start(restore: (saved: Saved) => void, create: () => void): Promise<void> {
    const isNew = !layout.holdsBroker(this.#store, this.#name);
    if (!isNew) restore({ records: layout.readRecords(this.#store), entries: this.#readEntries() });
    this.#isRecording = !this.#options.readOnly;
    if (!isNew) return;
    create();
    this.#store.write([layout.headerChange(false), ...this.#takeChanges().changes]);
    await this.#store.flush();
  }

  save<Kind extends keyof Records>(kind: Kind, key: string | number, read: () => Records[Kind] | undefined): void {
    if (!this.#isRecording) return;
    this.#hasUnsavedLayout ||= kind === "scalableTopic";
    this.#records.set(layout.recordName(kind, key), read);
    this.#committing ??= this.#commitAll();
  }

  saveEntry(entry: StoredEntry, read: () => EntryPlace | undefined): void {
    if (!this.#isRecording) return;
    if (entry.isInMemory && !this.#entries.has(entry)) this.#unsavedBytes += entry.size;
    this.#entries.set(entry, read);
    this.#committing ??= this.#commitAll();
  }

  afterCommit(action: () => void): void {
    if (this.#failure) return;
    if (this.#committing) this.#waiting.push(action);
    else action();
  }

  readPayload(arrival: number): Buffer {
    // This error ends a compaction that was still running. It does not count as a failure of the store.
    if (this.#isClosed) throw new PulsekitError("CLOSED", "The broker has closed its store");
    try {
      return layout.readPayload(this.#store, this.#name, arrival);
    } catch (error) {
      throw this.#fail(error);
    }
  }

  /** Saves what is left, and releases the store. A failure already reported to `onFailure` is not thrown again. */
  async close(): Promise<void> {
    this.#isRecording = false;
    this.#isClosed = true;
    await this.#committing;
    await this.#store.close().catch(this.#failure ? noop : undefined);
  }

  *#readEntries(): Generator<[StoredEntry, EntryPlace]> {
    for (const [arrival, record] of layout.readEntries(this.#store))
      yield [new StoredEntry(record, this, arrival), record];
  }

  async #commitAll(): Promise<void> {
    do {
      // Wait one turn of the event loop, so that all the commands read in this turn share one commit.
      await nextTurn();
      const waiting = this.#waiting.splice(0);
      await this.#commit().catch((error: unknown) => this.#fail(error));
      if (this.#failure) return;
      for (const action of waiting) action();
    } while (this.#records.size + this.#entries.size + this.#waiting.length > 0);
    this.#committing = undefined;
  }

  async #commit(): Promise<void> {
    if (this.#failure) return;
    const { changes, written } = this.#takeChanges();
    if (changes.length === 0) return;
    this.#store.write(changes);
    for (const entry of written) entry.leaveMemory(this);
    await this.#store.flush();
  }

  #takeChanges(): { changes: StoreChange[]; written: StoredEntry[] } {
    const changes: StoreChange[] = this.#hasUnsavedLayout ? [layout.headerChange(true)] : [];
    const written: StoredEntry[] = [];
    for (const [name, read] of this.#records) changes.push(layout.recordChange(name, read()));
    for (const [entry, read] of this.#entries) {
      const place = read();
      changes.push(layout.entryChange(entry.arrival, place && { ...place, ...entry.facts }));
      if (!place) {
        changes.push(layout.payloadChange(entry.arrival, undefined));
        entry.leaveMemory(undefined);
      } else if (entry.isInMemory) {
        changes.push(layout.payloadChange(entry.arrival, entry.bytes));
        written.push(entry);
      }
    }
    this.#records.clear();
    this.#entries.clear();
    this.#unsavedBytes = 0;
    this.#hasUnsavedLayout = false;
    return { changes, written };
  }

  #fail(cause: unknown): Error {
    if (this.#failure) return this.#failure;
    this.#failure = cause instanceof Error ? cause : new Error(String(cause));
    this.#isRecording = false;
    this.#options.onFailure(this.#failure);
    return this.#failure;
  }
}
