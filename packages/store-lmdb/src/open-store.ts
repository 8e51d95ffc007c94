import { isUint8Array } from "node:util/types";
import { type OpenStore, PulsekitError, type StoreChange, type StoreRange } from "@pulsekit/contracts";
import { type Cancel, systemClock } from "@pulsekit/support";
import { storeError } from "./errors.ts";
import { type Entry, readRange } from "./read-range.ts";
import { Sections } from "./sections.ts";

const MIN_SAVE_DELAY_MS = 250;
const MAX_SAVE_DELAY_MS = 10_000;
/** A save blocks the thread, so the next one waits this many times as long as the last one took. */
const DELAY_PER_SAVE_TIME = 9;
/** These bound the changed pages that LMDB keeps in memory until a save. */
const MAX_UNSAVED_CHANGES = 250_000;
const MAX_UNSAVED_BYTES = 64 * 1024 * 1024;

interface Unsaved {
  changes: number;
  bytes: number;
  readonly cancelSave: Cancel;
}

/** Decides when batches are saved, and stops all use of the store at its first failure. */
export class OpenLmdbStore implements OpenStore {
  readonly #folder: string;
  readonly #unlock: () => Promise<void>;
  /** The open sections or, once the store cannot be used, the error that says why. */
  #sections: Sections | PulsekitError;
  #unsaved: Unsaved | undefined;
  #saveDelayMs = MIN_SAVE_DELAY_MS;
  #closing: Promise<void> | undefined;

  constructor(folder: string, unlock: () => Promise<void>) {
    this.#folder = folder;
    this.#unlock = unlock;
    this.#sections = Sections.open(folder);
  }

  get(section: string, key: Uint8Array): Buffer | undefined {
    const sections = this.#usable();
    checkBytes(key);
    try {
      return sections.get(section, key);
    } catch (error) {
      throw this.#fail(error);
    }
  }

  count(section: string): number {
    return this.#usable().find(section)?.count ?? 0;
  }

  range(section: string, { from, before }: StoreRange = {}): IterableIterator<Entry> {
    const sections = this.#usable();
    const copy = (key: Uint8Array | undefined): Buffer | undefined =>
      key === undefined ? undefined : Buffer.from(checkBytes(key));
    return this.#guarded(sections, readRange(sections, section, { from: copy(from), before: copy(before) }));
  }

  write(changes: readonly StoreChange[]): void {
    const sections = this.#usable();
    let bytes = 0;
    for (const { section, key, value } of changes) {
      if (typeof section !== "string") throw new PulsekitError("INVALID_OPTION", "A section's name must be a string");
      bytes += checkBytes(key).length + (value === undefined ? 0 : checkBytes(value).length);
    }
    sections.checkRoomFor(changes);
    if (changes.length === 0) return;
    this.#unsaved ??= {
      changes: 0,
      bytes: 0,
      cancelSave: systemClock.after(this.#saveDelayMs, () => this.#saveLater()),
    };
    const unsaved = this.#unsaved;
    unsaved.changes += changes.length;
    unsaved.bytes += bytes;
    try {
      for (const change of changes) sections.apply(change);
    } catch (error) {
      throw this.#fail(error);
    }
    if (unsaved.changes >= MAX_UNSAVED_CHANGES || unsaved.bytes >= MAX_UNSAVED_BYTES) this.#save();
  }

  /**
   * Creates a new data file, which frees the old one's disk space. It is the only way to keep using a damaged store.
   */
  clear(): void {
    if (!this.#isDamaged()) this.#usable();
    this.#stop(this.#closedError());
    try {
      this.#sections = Sections.create(this.#folder);
    } catch (error) {
      throw this.#fail(error);
    }
  }

  async flush(): Promise<void> {
    this.#save();
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      try {
        // Damage was already thrown to the caller that found it. Any other failure is thrown here, because a save that
        // failed on its timer had no caller.
        if (!this.#isDamaged()) this.#save();
      } finally {
        this.#stop(this.#closedError());
        await this.#unlock();
      }
    })();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** A read ends when the store is cleared, as all that it has yet to read is gone. */
  *#guarded(sections: Sections, entries: Iterator<Entry>): Generator<Entry> {
    while (this.#usable() === sections) {
      let next: IteratorResult<Entry>;
      try {
        next = entries.next();
      } catch (error) {
        throw this.#fail(error);
      }
      if (next.done) return;
      yield next.value;
    }
  }

  #save(): void {
    const sections = this.#usable();
    if (!this.#unsaved) return;
    this.#forgetUnsaved();
    const start = systemClock.now();
    try {
      sections.save();
    } catch (error) {
      throw this.#fail(error);
    }
    const delayMs = DELAY_PER_SAVE_TIME * (systemClock.now() - start);
    this.#saveDelayMs = Math.min(Math.max(delayMs, MIN_SAVE_DELAY_MS), MAX_SAVE_DELAY_MS);
  }

  #saveLater(): void {
    try {
      this.#save();
    } catch {
      // The error is kept, and the next call to the store throws it.
    }
  }

  #usable(): Sections {
    if (this.#sections instanceof Sections) return this.#sections;
    throw this.#sections;
  }

  #isDamaged(): boolean {
    return !(this.#sections instanceof Sections) && this.#sections.code === "STORE_DAMAGED";
  }

  #fail(cause: unknown): PulsekitError {
    const explained = this.#sections instanceof Sections ? this.#sections.file.explain(cause) : cause;
    const error = storeError(this.#folder, explained);
    this.#stop(error);
    return error;
  }

  #stop(reason: PulsekitError): void {
    const sections = this.#sections;
    this.#sections = reason;
    this.#forgetUnsaved();
    if (sections instanceof Sections) sections.file.close();
  }

  #forgetUnsaved(): void {
    this.#unsaved?.cancelSave();
    this.#unsaved = undefined;
  }

  #closedError(): PulsekitError {
    return new PulsekitError("CLOSED", `The store in ${this.#folder} is closed`);
  }
}

function checkBytes(bytes: Uint8Array): Uint8Array {
  // The second test is slower, but it also recognises arrays from another realm, such as Jest's.
  if (bytes instanceof Uint8Array || isUint8Array(bytes)) return bytes;
  throw new PulsekitError("INVALID_OPTION", "A store's keys and values must be Buffers or Uint8Arrays");
}
