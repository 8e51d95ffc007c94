/** What an item of a `LinkedList` carries. Both are absent while it is in no list. */
export interface Links<Item> {
  older: Item | undefined;
  newer: Item | undefined;
}

/**
 * A list in insertion order, from which any item can be removed in constant time. A `Set` would work, but a set that
 * gains and loses an item for each message keeps allocating new hash tables. Once the garbage collector has promoted
 * one of those tables to the old generation, it promotes all later ones too.
 */
export class LinkedList<Item extends Links<Item>> {
  #oldest: Item | undefined;
  #newest: Item | undefined;
  #size = 0;

  get size(): number {
    return this.#size;
  }

  get oldest(): Item | undefined {
    return this.#oldest;
  }

  add(item: Item): void {
    item.older = this.#newest;
    if (this.#newest) this.#newest.newer = item;
    else this.#oldest = item;
    this.#newest = item;
    this.#size++;
  }

  /** False if it was not in the list. */
  delete(item: Item): boolean {
    const { older, newer } = item;
    if (!older && this.#oldest !== item) return false;
    if (older) older.newer = newer;
    else this.#oldest = newer;
    if (newer) newer.older = older;
    else this.#newest = older;
    item.older = item.newer = undefined;
    this.#size--;
    return true;
  }

  toArray(): Item[] {
    const items: Item[] = [];
    for (let item = this.#oldest; item; item = item.newer) items.push(item);
    return items;
  }
}
