/** Numbers, smallest first. */
export class MinHeap {
  readonly #items: number[] = [];

  get size(): number {
    return this.#items.length;
  }

  /** Infinity when it is empty. */
  get smallest(): number {
    return this.#at(0);
  }

  push(value: number): void {
    let index = this.#items.length;
    for (let parent = (index - 1) >> 1; index > 0 && this.#at(parent) > value; parent = (index - 1) >> 1) {
      this.#items[index] = this.#at(parent);
      index = parent;
    }
    this.#items[index] = value;
  }

  pop(): number {
    const smallest = this.smallest;
    const last = this.#items.pop();
    if (last === undefined || this.#items.length === 0) return smallest;
    let index = 0;
    for (;;) {
      const left = 2 * index + 1;
      const child = this.#at(left + 1) < this.#at(left) ? left + 1 : left;
      if (this.#at(child) >= last) break;
      this.#items[index] = this.#at(child);
      index = child;
    }
    this.#items[index] = last;
    return smallest;
  }

  /** Empties it. The values come in no order. */
  takeAll(): number[] {
    return this.#items.splice(0);
  }

  #at(index: number): number {
    return this.#items[index] ?? Number.POSITIVE_INFINITY;
  }
}
