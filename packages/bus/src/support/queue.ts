/** First in, first out, at constant cost, which `Array.shift` does not give on long arrays. */
export class Queue<T> {
  #incoming: T[] = [];
  // Reversed, so that the oldest item is popped.
  #outgoing: T[] = [];

  get length(): number {
    return this.#incoming.length + this.#outgoing.length;
  }

  push(item: T): void {
    this.#incoming.push(item);
  }

  unshift(item: T): void {
    this.#outgoing.push(item);
  }

  shift(): T | undefined {
    if (this.#outgoing.length === 0) [this.#outgoing, this.#incoming] = [this.#incoming.reverse(), this.#outgoing];
    return this.#outgoing.pop();
  }
}
