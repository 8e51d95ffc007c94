const MAX_ANSWERS = 1000;

/** Remembers answers and failures by a key that letters choose, so it starts over when it is full. */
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
