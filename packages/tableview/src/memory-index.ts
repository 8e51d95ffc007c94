/** The keys under each term, in memory. */
export class MemoryIndex {
  /** A term with only one key stores that key instead of a set, because many indexes are unique. */
  readonly #keys = new Map<string, string | Set<string>>();
  /** The terms of each key. They cannot be computed again, because the row may have been changed in place since. */
  readonly #terms = new Map<string, readonly string[]>();

  keysOf(term: string): Iterable<string> {
    const keys = this.#keys.get(term) ?? [];
    return typeof keys === "string" ? [keys] : keys;
  }

  set(key: string, terms: readonly string[]): void {
    this.delete(key);
    if (terms.length === 0) return;
    this.#terms.set(key, terms);
    for (const term of terms) {
      const keys = this.#keys.get(term);
      if (keys === undefined) this.#keys.set(term, key);
      else if (typeof keys === "string") this.#keys.set(term, new Set([keys, key]));
      else keys.add(key);
    }
  }

  delete(key: string): void {
    for (const term of this.#terms.get(key) ?? []) {
      const keys = this.#keys.get(term);
      if (typeof keys === "object") keys.delete(key);
      if (typeof keys !== "object" || keys.size === 0) this.#keys.delete(term);
    }
    this.#terms.delete(key);
  }
}
