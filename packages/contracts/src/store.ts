import type { Resource, WaitOptions } from "./resource.ts";

/** A place for data that outlives the process, such as `lmdbStore(folder)`. Nothing is touched until `open`. */
export interface Store {
  /** The name that errors and logs use for the store, such as its folder. */
  readonly name: string;
  /**
   * Opens the store, and makes it if it does not exist. It has one user at a time, and can be opened again once that
   * user has closed it. Fails with `STORE_LOCKED`, `STORE_DAMAGED`, `STORE_TOO_NEW`, `STORE_FULL` or `STORE_FAILED`.
   */
  open(options?: WaitOptions): Promise<OpenStore>;
}

/** One change in a batch. */
export interface StoreChange {
  readonly section: string;
  readonly key: Uint8Array;
  /** `undefined` deletes the key. An empty value is a value. */
  readonly value: Uint8Array | undefined;
}

/** Which keys of a section to read. */
export interface StoreRange {
  /** The first key, which need not exist. Default: the section's first. */
  readonly from?: Uint8Array | undefined;
  /** The read stops before this key. Default: it goes through the section's last. */
  readonly before?: Uint8Array | undefined;
}

/**
 * Keys and values of bytes, in up to 16 named sections. A section that was never written to is empty. Keys have any
 * length, zero included, and are ordered as by `Buffer.compare`. The store keeps no array that it is given, and the
 * buffers that it gives belong to the caller.
 *
 * Once a call has found damage, reads and writes throw `STORE_DAMAGED` until `clear()`. Once a write has failed, with
 * `STORE_FULL` or `STORE_FAILED`, every call throws that error, because batches that reads have already seen may be
 * lost. `close()` flushes first, and releases the store even if that fails. After it, calls throw `CLOSED`.
 */
export interface OpenStore extends Resource {
  get(section: string, key: Uint8Array): Buffer | undefined;
  /** How many keys the section has. It does not read them. */
  count(section: string): number;
  /**
   * Reads lazily, in key order. The iterator holds no lock, so it may be paused or dropped. Keys that are written
   * meanwhile may show with their old or their new state. A read of a whole section checks that no key is missing.
   */
  range(section: string, range?: StoreRange): IterableIterator<[key: Buffer, value: Buffer]>;
  /**
   * Applies the changes in order, as one batch, which reads see at once. The store saves batches in groups, soon
   * afterwards, so a small batch is cheap. A crash keeps all batches up to some point, and nothing of the later ones.
   * The store bounds the memory that unsaved batches take, so a writer need not flush for that.
   */
  write(changes: readonly StoreChange[]): void;
  /** Empties every section, as one batch. */
  clear(): void;
  /** Resolves once every batch so far would survive a crash. */
  flush(): Promise<void>;
}
