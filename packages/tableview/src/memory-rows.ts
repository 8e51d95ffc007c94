import { KeyMap } from "./key-map.ts";
import { MemoryIndex } from "./memory-index.ts";
import type { RowKeeper, Rows } from "./rows.ts";

/** Up to this size, bytes cost less time and memory as a string than in a Buffer of their own. */
const MAX_PACKED_BYTES = 1024;

// A payload shares the memory of a network buffer. A copy made by `Buffer.from` would share a pooled slab instead.
export function ownCopy(data: Buffer): Buffer {
  const copy = Buffer.alloc(data.length);
  copy.set(data);
  return copy;
}

/** Rows that are kept in memory. Without a schema and a `map`, each row is the payload's bytes, and Row is Buffer. */
class MemoryRows<Row> implements Rows<Row> {
  readonly progress = undefined;
  readonly #stored = new KeyMap<unknown>();
  readonly #holdsBytes: boolean;
  #index: MemoryIndex | undefined;

  constructor(holdsBytes: boolean) {
    this.#holdsBytes = holdsBytes;
  }

  get size(): number {
    return this.#stored.size;
  }

  has(key: string): boolean {
    return this.#stored.has(key);
  }

  get(key: string): Row | undefined {
    return this.#unpack(this.#stored.get(key));
  }

  /** Keeps a copy of bytes, and any other value as it is. */
  set(key: string, row: Row, terms: readonly string[] | undefined): void {
    if (!this.#holdsBytes) this.#stored.set(key, row);
    else {
      const bytes = row as Buffer;
      this.#stored.set(key, bytes.length <= MAX_PACKED_BYTES ? bytes.toString("latin1") : ownCopy(bytes));
    }
    if (terms) (this.#index ??= new MemoryIndex()).set(key, terms);
  }

  delete(key: string): void {
    this.#stored.delete(key);
    this.#index?.delete(key);
  }

  keys(): MapIterator<string> {
    return this.#stored.iterate((key) => key);
  }

  values(): MapIterator<Row> {
    return this.#stored.iterate((_, stored) => this.#unpack(stored));
  }

  entries(): MapIterator<[string, Row]> {
    return this.#stored.iterate((key, stored) => [key, this.#unpack(stored)]);
  }

  find(term: string): [string, Row][] {
    return Array.from(this.#index?.keysOf(term) ?? [], (key) => [key, this.#unpack(this.#stored.get(key))]);
  }

  #unpack(stored: unknown): Row {
    if (!this.#holdsBytes || typeof stored !== "string") return stored as Row;
    return Buffer.alloc(stored.length, stored, "latin1") as Row;
  }
}

/** Keeps the rows of a view that has no store. */
export class MemoryKeeper<Row> implements RowKeeper<Row> {
  rows: Rows<Row>;
  readonly #holdsBytes: boolean;
  #spare: Rows<Row> | undefined;

  constructor(holdsBytes: boolean) {
    this.#holdsBytes = holdsBytes;
    this.rows = new MemoryRows(holdsBytes);
  }

  async createSpare(): Promise<Rows<Row>> {
    this.#spare = new MemoryRows(this.#holdsBytes);
    return this.#spare;
  }

  swap(): void {
    this.rows = this.#spare ?? this.rows;
  }

  async dropSpare(): Promise<void> {
    this.#spare = undefined;
  }

  async flush(): Promise<void> {}

  async close(): Promise<void> {}
}
