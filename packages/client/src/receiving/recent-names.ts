const MAX_NAMES = 10_000;

/** A set that forgets its oldest name when it is full. */
export class RecentNames {
  readonly #names = new Set<string>();

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** Says whether the name is new. */
  add(name: string): boolean {
    if (this.#names.has(name)) return false;
    const [oldest = ""] = this.#names;
    if (this.#names.size >= MAX_NAMES) this.#names.delete(oldest);
    this.#names.add(name);
    return true;
  }
}
