import { closeSync, existsSync, fstatSync, openSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { noop } from "@pulsekit/support";
import { open, type RootDatabase } from "lmdb";
import { damaged, hasCode, isFull } from "./errors.ts";
import { PageChecker } from "./page-checker.ts";
import { PAGE_BYTES } from "./page-layout.ts";
import { CATALOG_KEY, checkedBody, copyOf } from "./records.ts";

export const DATA_FILE = "data.mdb";
const LOCK_FILE_BYTES = 3 * PAGE_BYTES;
const MAX_READ_BYTES = 1024 * 1024;
const IF_NEW = { noOverwrite: true };

// LMDB's "binary" encodings allocate separate memory for each key and value, which costs more than the read itself.
const KEYS = {
  writeKey(key: Buffer, target: Uint8Array, start: number): number {
    target.set(key, start);
    return start + key.length;
  },
  readKey: (source: Uint8Array, start: number, end: number): Buffer => copyOf(source, start, end),
};
const VALUES = { encode: (bytes: Buffer): Buffer => bytes, decode: (bytes: Buffer): Buffer => bytes };

export interface CheckedRecord {
  readonly lmdbKey: Buffer;
  readonly body: Buffer;
}

/** LMDB's file, with one write transaction that stays open until `commit`. Every record that it gives is checked. */
export class DataFile {
  readonly #folder: string;
  readonly #database: RootDatabase<Buffer, Buffer>;
  readonly #descriptor: number;
  #checker: PageChecker | undefined;
  #transaction: { commit(): void; abort(): void } | undefined;

  /** `bytes` is the length that the file is known to have reached. If it is 0, a new file is created. */
  constructor(folder: string, bytes: number) {
    const path = join(folder, DATA_FILE);
    if (bytes === 0) rmSync(path, { force: true });
    else checkBeforeMapping(folder, path, bytes);
    // LMDB would make this file sparse and map it, which on a full disk ends the process with SIGBUS.
    rmSync(`${path}-lock`, { force: true });
    writeFileSync(`${path}-lock`, Buffer.alloc(LOCK_FILE_BYTES), { mode: 0o600 });
    // LMDB's binding crashes if it cannot write a new file's header, so check for room first.
    if (bytes === 0) checkRoom(folder, 0, 4 * PAGE_BYTES);
    this.#folder = folder;
    const unlisted = { permissionsMode: 0o600 };
    this.#database = open<Buffer, Buffer>({
      path,
      noSubdir: true,
      pageSize: PAGE_BYTES,
      keyEncoder: KEYS,
      encoder: VALUES,
      // A commit is on the disk when it returns, which the manifest relies on.
      overlappingSync: false,
      ...unlisted,
    });
    this.#descriptor = openSync(path, "r");
  }

  get bytes(): number {
    return fstatSync(this.#descriptor).size;
  }

  get(lmdbKey: Buffer): Buffer | undefined {
    const record = this.#database.getBinaryFast(lmdbKey);
    return record && this.#check(lmdbKey, record);
  }

  /** Throws if a damaged page could hide this key, or could break a read of `count` records that starts at it. */
  checkPages(lmdbKey: Buffer, count: number): void {
    this.#checker ??= new PageChecker(this.#folder, this.#descriptor);
    this.#checker.check(lmdbKey, count);
  }

  /** Up to `limit` records from `start` on, and fewer if they are large. No cursor stays open. */
  read(start: Buffer, limit: number): CheckedRecord[] {
    this.checkPages(start, limit);
    const records: CheckedRecord[] = [];
    let bytes = 0;
    for (const { key: lmdbKey, value } of this.#database.getRange({ start })) {
      bytes += value.length;
      if (records.push({ lmdbKey, body: this.#check(lmdbKey, value) }) >= limit || bytes >= MAX_READ_BYTES) break;
    }
    return records;
  }

  /** Says whether the key is new. */
  put(lmdbKey: Buffer, record: Buffer): boolean {
    this.#begin();
    // LMDB's types say that `putSync` returns nothing, but it returns whether it wrote the record.
    const isNew: unknown = this.#database.putSync(lmdbKey, record, IF_NEW);
    if (isNew !== true) this.#database.putSync(lmdbKey, record);
    return isNew === true;
  }

  /** Says whether the key was there. */
  remove(lmdbKey: Buffer): boolean {
    this.#begin();
    return this.#database.removeSync(lmdbKey);
  }

  commit(): void {
    const transaction = this.#transaction;
    this.#transaction = undefined;
    this.#checker = undefined;
    transaction?.commit();
  }

  /**
   * LMDB reports a short write as EIO. This tries one more write, and returns that error instead if the disk is full.
   */
  explain(error: unknown): unknown {
    try {
      if (hasCode(error, "EIO")) checkRoom(this.#folder, this.bytes, PAGE_BYTES);
      return error;
    } catch (cause) {
      return isFull(cause) ? cause : error;
    }
  }

  /** Drops what is not committed. */
  close(): void {
    this.#transaction?.abort();
    this.#transaction = undefined;
    // With no asynchronous work under way, the file is closed before this returns.
    this.#database.close().catch(noop);
    closeSync(this.#descriptor);
  }

  /**
   * LMDB keeps a transaction open until the callback's promise settles. This stand-in for a promise takes the
   * functions that commit and abort, so that either can be done synchronously.
   */
  #begin(): void {
    if (this.#transaction) return;
    const then = (commit: () => void, abort: (reason: unknown) => void): void => {
      this.#transaction = {
        commit,
        abort() {
          try {
            abort(undefined);
          } catch {
            // LMDB's abort function always rethrows the reason that it is given.
          }
        },
      };
    };
    // oxlint-disable-next-line unicorn/no-thenable
    this.#database.transactionSync(() => ({ then }));
  }

  #check(lmdbKey: Buffer, record: Uint8Array): Buffer {
    const body = checkedBody(lmdbKey, record);
    if (!body) throw damaged(this.#folder, "a row does not match its checksum");
    return body;
  }
}

/** Reading a mapped page that the file does not have ends the process with SIGBUS. */
function checkBeforeMapping(folder: string, path: string, bytes: number): void {
  if (!existsSync(path)) throw damaged(folder, `${DATA_FILE} is missing`);
  const { size } = statSync(path);
  if (size < bytes) throw damaged(folder, `${DATA_FILE} was cut short, from ${bytes} bytes to ${size}`);
  // Open for writing as a check, because LMDB's binding crashes on a file that it may not write to.
  const descriptor = openSync(path, "r+");
  try {
    new PageChecker(folder, descriptor).check(CATALOG_KEY, 1);
  } finally {
    closeSync(descriptor);
  }
}

/** Throws the file system's error if a file in the folder cannot take `bytes` more at `position`. */
function checkRoom(folder: string, position: number, bytes: number): void {
  const path = join(folder, "room.tmp");
  const descriptor = openSync(path, "w", 0o600);
  try {
    for (let done = 0; done < bytes; )
      done += writeSync(descriptor, Buffer.alloc(bytes - done), 0, null, position + done);
  } finally {
    closeSync(descriptor);
    rmSync(path, { force: true });
  }
}
