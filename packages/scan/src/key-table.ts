import { randomInt } from "node:crypto";

const NONE = -1;
const MIN_CELLS = 1024;
/** Chosen at random, so that no producer can know which keys collide. */
const SEED = randomInt(2 ** 31);

/**
 * A hash table from a key to its number. A `Map` is several times slower at this, and larger. Each key arrives as a new
 * string, which a `Map` hashes in a native call and then compares with strings that are scattered over the heap.
 */
export class KeyTable {
  size = 0;
  readonly #keys: readonly string[];
  /** Each cell is a pair: a key's hash, and the key's number plus one. At most half of the cells are in use. */
  #cells = new Int32Array(2 * MIN_CELLS);

  /** `keys[number]` must be the key that has that number. */
  constructor(keys: readonly string[]) {
    this.#keys = keys;
  }

  /** Gives -1 for a key that was never added. */
  get(key: string): number {
    const cells = this.#cells;
    const hash = hashOf(key);
    for (let at = (hash << 1) & (cells.length - 1); ; at = (at + 2) & (cells.length - 1)) {
      const number = (cells[at + 1] as number) - 1;
      if (number === NONE || (cells[at] === hash && this.#keys[number] === key)) return number;
    }
  }

  /** The key must be new. */
  add(key: string, number: number): void {
    if (++this.size * 4 > this.#cells.length) {
      const old = this.#cells;
      this.#cells = new Int32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 2) if (old[at + 1]) this.#put(old[at] as number, old[at + 1] as number);
    }
    this.#put(hashOf(key), number + 1);
  }

  #put(hash: number, value: number): void {
    const cells = this.#cells;
    let at = (hash << 1) & (cells.length - 1);
    while (cells[at + 1] !== 0) at = (at + 2) & (cells.length - 1);
    cells[at] = hash;
    cells[at + 1] = value;
  }
}

function hashOf(key: string): number {
  let hash = SEED;
  for (let index = 0; index < key.length; index++) {
    hash = Math.imul(hash ^ key.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
