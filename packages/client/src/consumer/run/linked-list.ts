/** What an item of a `LinkedList` carries. Both are absent while it is in no list. */
export interface Links<Item> {
  older: Item | undefined;
  newer: Item | undefined;
}

/**
 * Items in the order of their adding, any of which can be removed at once. A `Set` would do, but one that gains and loses an
 * item for each message keeps making new tables, and once one of those has been promoted, the collector promotes them all.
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
