/** Promises that are under way. */
export class WorkSet {
  readonly #running = new Set<Promise<void>>();

  get size(): number {
    return this.#running.size;
  }

  add<T>(work: Promise<T>): Promise<T> {
    const forget = (): void => void this.#running.delete(settled);
    const settled: Promise<void> = work.then(forget, forget);
    this.#running.add(settled);
    return work;
  }

  /** Resolves once those that are under way now have settled, either way. */
  settled(): Promise<unknown> {
    return Promise.all(this.#running);
  }
}
