import { isDeepStrictEqual } from "node:util";
import type { TableChange } from "./types.ts";

/** Up to this size, bytes cost less time and memory as a string than in a Buffer of their own. */
const MAX_PACKED_BYTES = 1024;

// A payload is a view of a network buffer, and `Buffer.from` would make it one of a pool's slab instead.
export function ownCopy(data: Buffer): Buffer {
  const copy = Buffer.alloc(data.length);
  copy.set(data);
  return copy;
}

/** The rows of a table. Without a schema they hold bytes, and T is Buffer. */
export class Rows<T> {
  readonly #stored = new Map<string, unknown>();
  readonly #holdsBytes: boolean;

  constructor(holdsBytes: boolean) {
    this.#holdsBytes = holdsBytes;
  }

  get size(): number {
    return this.#stored.size;
  }

  has(key: string): boolean {
    return this.#stored.has(key);
  }

  get(key: string): T | undefined {
    return this.#unpack(this.#stored.get(key));
  }

  /** Keeps a copy of bytes, and any other value as it is. */
  set(key: string, value: T): void {
    if (!this.#holdsBytes) this.#stored.set(key, value);
    else {
      const bytes = value as Buffer;
      this.#stored.set(key, bytes.length <= MAX_PACKED_BYTES ? bytes.toString("latin1") : ownCopy(bytes));
    }
  }

  delete(key: string): void {
    this.#stored.delete(key);
  }

  keys(): MapIterator<string> {
    return this.#stored.keys();
  }

  *values(): MapIterator<T> {
    for (const stored of this.#stored.values()) yield this.#unpack(stored);
  }

  *entries(): MapIterator<[string, T]> {
    for (const [key, stored] of this.#stored) yield [key, this.#unpack(stored)];
  }

  /** What turns `earlier` into these rows: first the deletes, then the values that are new or differ. */
  *changesSince(earlier: Rows<T>): Generator<TableChange<T>> {
    for (const key of earlier.keys()) if (!this.has(key)) yield { key, value: null };
    for (const [key, stored] of this.#stored) {
      if (!earlier.has(key) || !isDeepStrictEqual(stored, earlier.#stored.get(key)))
        yield { key, value: this.#unpack(stored) };
    }
  }

  #unpack(stored: unknown): T {
    if (!this.#holdsBytes || typeof stored !== "string") return stored as T;
    return Buffer.alloc(stored.length, stored, "latin1") as T;
  }
}
