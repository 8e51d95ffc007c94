const MAX_ANSWERS = 1000;

/**
 * Caches results and failures. The keys come from the contents of letters, so their number is unlimited, and the cache
 * clears itself when it is full.
 */
export class BoundedCache<Answer> {
  readonly #answers = new Map<string, Promise<Answer>>();

  get(key: readonly unknown[], find: () => Promise<Answer>): Promise<Answer> {
    const name = JSON.stringify(key);
    if (!this.#answers.has(name) && this.#answers.size >= MAX_ANSWERS) this.#answers.clear();
    const answer = this.#answers.get(name) ?? find();
    this.#answers.set(name, answer);
    return answer;
  }
}
