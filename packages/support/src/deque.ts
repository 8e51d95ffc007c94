const MIN_CAPACITY = 8;

/** A ring buffer. `Array.shift` is linear on long arrays. */
export class Deque<T> {
  #items = new Array<T | undefined>(MIN_CAPACITY);
  /** One less than the capacity, which is a power of two. */
  #mask = MIN_CAPACITY - 1;
  #head = 0;
  #length = 0;

  get length(): number {
    return this.#length;
  }

  at(index: number): T | undefined {
    return index < this.#length ? this.#items[(this.#head + index) & this.#mask] : undefined;
  }

  push(item: T): void {
    if (this.#length === this.#items.length) this.#grow();
    this.#items[(this.#head + this.#length++) & this.#mask] = item;
  }

  unshift(item: T): void {
    if (this.#length === this.#items.length) this.#grow();
    this.#head = (this.#head - 1) & this.#mask;
    this.#items[this.#head] = item;
    this.#length++;
  }

  shift(): T | undefined {
    if (this.#length === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head] = undefined;
    this.#head = (this.#head + 1) & this.#mask;
    this.#length--;
    return item;
  }

  toArray(): T[] {
    return Array.from({ length: this.#length }, (_, index) => this.at(index) as T);
  }

  /** Removes and returns the items that match, by default all. */
  remove(matches: (item: T) => boolean = () => true): T[] {
    const items = this.toArray();
    const removed: T[] = [];
    this.#items = new Array<T | undefined>(MIN_CAPACITY);
    this.#mask = MIN_CAPACITY - 1;
    this.#head = 0;
    this.#length = 0;
    for (const item of items) {
      if (matches(item)) removed.push(item);
      else this.push(item);
    }
    return removed;
  }

  #grow(): void {
    const items = new Array<T | undefined>(this.#items.length * 2);
    for (let index = 0; index < this.#length; index++) items[index] = this.at(index);
    this.#items = items;
    this.#mask = items.length - 1;
    this.#head = 0;
  }
}
