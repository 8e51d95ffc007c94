/** The keys under each term, in memory. */
export class MemoryIndex {
  /** A term with one key has no set, as many indexes are unique. */
  readonly #keys = new Map<string, string | Set<string>>();
  /** Kept, because a row may have been changed in place since its terms were made. */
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
