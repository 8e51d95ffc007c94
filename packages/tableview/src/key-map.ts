import { randomInt } from "node:crypto";

const MIN_SLOTS = 16;
const PAGE_BITS = 12;
const PAGE_MASK = (1 << PAGE_BITS) - 1;
/** Below this number of deleted entries, closing the holes is not worth a pass over the map. */
const MIN_HOLES = 64;

/**
 * Entries keep their numbers until the holes are closed, which renumbers them. `ended` then records the holes and the
 * next numbering, so that a running iterator can find its place again.
 */
interface Numbering {
  ended?: { readonly holes: readonly number[]; readonly next: Numbering };
}

/**
 * A map with string keys that keeps insertion order and can change during iteration, like a `Map`. Once it is large, it
 * fills twice as fast. A `Map` reads other keys from the heap at each collision and each time it grows, and waiting for
 * that memory takes most of a large load. This map keeps the hashes together in one array.
 */
export class KeyMap<Value> {
  size = 0;
  /** Random, so that nobody can prepare keys that collide. */
  readonly #seed = randomInt(2 ** 30);
  /**
   * Each slot is a pair: a key's hash, and its entry's number plus one, which is 0 in a free slot. A new key takes the
   * first free slot at or after the one that its hash selects.
   */
  #slots = new Int32Array(2 * MIN_SLOTS);
  /** Alternating keys and values, in insertion order. A deleted entry leaves a hole, whose key is `undefined`. */
  #pages: unknown[][] = [];
  #entries = 0;
  #numbering: Numbering = {};

  has(key: string): boolean {
    return this.#entryOf(key) >= 0;
  }

  get(key: string): Value | undefined {
    const entry = this.#entryOf(key);
    return entry < 0 ? undefined : (this.#page(entry)[offsetOf(entry) + 1] as Value);
  }

  set(key: string, value: Value): void {
    const hash = this.#hash(key);
    const slots = this.#slots;
    const slot = this.#slotOf(key, hash);
    const entry = (slots[slot + 1] as number) - 1;
    if (entry >= 0) this.#page(entry)[offsetOf(entry) + 1] = value;
    else {
      this.#append(key, value);
      slots[slot] = hash;
      slots[slot + 1] = this.#entries;
      if (++this.size > (slots.length / 2) * 0.7) this.#rehash(slots.length * 2);
    }
  }

  delete(key: string): void {
    const slot = this.#slotOf(key, this.#hash(key));
    const entry = (this.#slots[slot + 1] as number) - 1;
    if (entry < 0) return;
    this.#page(entry).fill(undefined, offsetOf(entry), offsetOf(entry) + 2);
    this.#free(slot);
    const holes = this.#entries - --this.size;
    if (holes >= MIN_HOLES && holes > this.size) this.#closeHoles();
  }

  /** Yields the result of `pick` for each entry. */
  *iterate<Item>(pick: (key: string, value: Value) => Item): MapIterator<Item> {
    let numbering = this.#numbering;
    for (let entry = 0; ; entry++) {
      for (; numbering.ended; numbering = numbering.ended.next) entry -= countBelow(numbering.ended.holes, entry);
      if (entry >= this.#entries) return;
      const page = this.#page(entry);
      const key = page[offsetOf(entry)] as string | undefined;
      if (key !== undefined) yield pick(key, page[offsetOf(entry) + 1] as Value);
    }
  }

  #hash(key: string): number {
    let hash = this.#seed;
    for (let i = 0; i < key.length; i++) {
      hash = Math.imul(hash ^ key.charCodeAt(i), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  /** The key's entry number, or -1 if there is none. As with a `Map`, a JavaScript caller may pass any type of key. */
  #entryOf(key: string): number {
    return typeof key === "string" ? (this.#slots[this.#slotOf(key, this.#hash(key)) + 1] as number) - 1 : -1;
  }

  /** The slot that holds the key or, if the key is absent, the free slot where it would go. */
  #slotOf(key: string, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const entry = (slots[slot + 1] as number) - 1;
      if (entry < 0 || (slots[slot] === hash && this.#page(entry)[offsetOf(entry)] === key)) return slot;
    }
  }

  #page(entry: number): unknown[] {
    return this.#pages[entry >>> PAGE_BITS] as unknown[];
  }

  #append(key: unknown, value: unknown): void {
    const entry = this.#entries++;
    // The first page starts empty and grows as needed, so that a small table stays small.
    if (offsetOf(entry) === 0) this.#pages.push(entry === 0 ? [] : new Array<unknown>(2 << PAGE_BITS));
    const page = this.#page(entry);
    page[offsetOf(entry)] = key;
    page[offsetOf(entry) + 1] = value;
  }

  /** Frees a slot. A search stops at a free slot, so later keys that it would no longer reach are moved back. */
  #free(freed: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let gap = freed;
    for (let slot = (gap + 2) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const distanceFromHome = (slot - ((slots[slot] as number) << 1)) & mask;
      if (distanceFromHome < ((slot - gap) & mask)) continue;
      slots.copyWithin(gap, slot, slot + 2);
      gap = slot;
    }
    slots[gap + 1] = 0;
  }

  #rehash(length: number, renumbered?: Int32Array): void {
    const old = this.#slots;
    const slots = new Int32Array(length);
    const mask = length - 2;
    for (let from = 0; from < old.length; from += 2) {
      const number = old[from + 1] as number;
      if (number === 0) continue;
      const hash = old[from] as number;
      let slot = (hash << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = hash;
      slots[slot + 1] = renumbered ? (renumbered[number - 1] as number) : number;
    }
    this.#slots = slots;
  }

  #closeHoles(): void {
    const [pages, renumbered] = [this.#pages, new Int32Array(this.#entries)];
    const holes: number[] = [];
    this.#pages = [];
    this.#entries = 0;
    for (let entry = 0; entry < renumbered.length; entry++) {
      const page = pages[entry >>> PAGE_BITS] as unknown[];
      if (page[offsetOf(entry)] === undefined) holes.push(entry);
      else this.#append(page[offsetOf(entry)], page[offsetOf(entry) + 1]);
      renumbered[entry] = this.#entries;
    }
    let slots = MIN_SLOTS;
    while (slots < 2 * this.size) slots *= 2;
    this.#rehash(2 * slots, renumbered);
    const next = {};
    this.#numbering.ended = { holes, next };
    this.#numbering = next;
  }
}

function offsetOf(entry: number): number {
  return (entry & PAGE_MASK) << 1;
}

function countBelow(ascending: readonly number[], limit: number): number {
  const count = ascending.findIndex((number) => number >= limit);
  return count < 0 ? ascending.length : count;
}
