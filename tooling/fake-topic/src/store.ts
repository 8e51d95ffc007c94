import { type OpenStore, PulsekitError, type Store, type StoreChange, type StoreRange } from "@pulsekit/contracts";

/** Keys and values are kept as hex, which sorts as the bytes do. */
type Sections = Map<string, Map<string, string>>;
type Batch = readonly (readonly [section: string, key: string, value: string | undefined])[] | "clear";

/** A store in memory. `copy` gives the state that a crash after any batch would have left. */
export class FakeStore implements Store {
  readonly name = "the fake store";
  isOpen = false;
  /** How many keys have been read. */
  reads = 0;
  /** Runs before each batch, and may throw. */
  beforeWrite: () => void = () => {};
  readonly #batches: Batch[] = [];
  readonly #sections: Sections = new Map();
  #flushed = 0;

  /** How many batches it has been given, and how many of them a crash could not lose. */
  get batches(): { written: number; flushed: number } {
    return { written: this.#batches.length, flushed: this.#flushed };
  }

  /** A new store with the first batches of this one. */
  copy(batches: number = this.#batches.length): FakeStore {
    const copy = new FakeStore();
    for (const batch of this.#batches.slice(0, batches)) copy.#apply(batch);
    copy.#flushed = copy.#batches.length;
    return copy;
  }

  /** All of its contents, as hex. */
  toJSON(): Record<string, Record<string, string>> {
    const filled = [...this.#sections].filter(([, keys]) => keys.size > 0);
    return Object.fromEntries(filled.map(([name, keys]) => [name, Object.fromEntries(keys)]));
  }

  static fromJSON(json: Record<string, Record<string, string>>): FakeStore {
    const store = new FakeStore();
    for (const [section, keys] of Object.entries(json))
      store.#apply(Object.entries(keys).map(([key, value]) => [section, key, value]));
    return store;
  }

  async open(): Promise<OpenStore> {
    if (this.isOpen) throw new PulsekitError("STORE_LOCKED", "The fake store is in use");
    this.isOpen = true;
    let isClosed = false;
    const check = (): void => {
      if (isClosed) throw new PulsekitError("CLOSED", "The fake store is closed");
    };
    const section = (name: string): Map<string, string> => {
      check();
      return this.#section(name);
    };
    const get = (name: string, key: string): Buffer | undefined => {
      const value = section(name).get(key);
      this.reads++;
      return value === undefined ? undefined : Buffer.from(value, "hex");
    };
    const write = (batch: Batch): void => {
      check();
      this.beforeWrite();
      this.#apply(batch);
    };
    const close = async (): Promise<void> => {
      if (!isClosed) [this.#flushed, this.isOpen] = [this.#batches.length, false];
      isClosed = true;
    };
    return {
      get: (name, key) => get(name, hex(key)),
      count: (name) => section(name).size,
      *range(name: string, { from, before }: StoreRange = {}): Generator<[Buffer, Buffer]> {
        const isInside = (key: string): boolean => (!from || key >= hex(from)) && (!before || key < hex(before));
        for (const key of [...section(name).keys()].filter(isInside).sort()) {
          const value = get(name, key);
          if (value) yield [Buffer.from(key, "hex"), value];
        }
      },
      write: (changes: readonly StoreChange[]) =>
        write(changes.map(({ section: name, key, value }) => [name, hex(key), value && hex(value)])),
      clear: () => write("clear"),
      flush: async () => {
        check();
        this.#flushed = this.#batches.length;
      },
      close,
      [Symbol.asyncDispose]: close,
    };
  }

  #section(name: string): Map<string, string> {
    const keys = this.#sections.get(name) ?? new Map<string, string>();
    this.#sections.set(name, keys);
    return keys;
  }

  #apply(batch: Batch): void {
    this.#batches.push(batch);
    if (batch === "clear") return this.#sections.clear();
    for (const [section, key, value] of batch) {
      if (value === undefined) this.#section(section).delete(key);
      else this.#section(section).set(key, value);
    }
  }
}

function hex(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("hex");
}
