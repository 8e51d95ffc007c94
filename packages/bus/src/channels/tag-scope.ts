import { AsyncLocalStorage } from "node:async_hooks";

/** Carries a message's tags to whatever its handler sends, across `await`. */
export class TagScope {
  readonly #storage = new AsyncLocalStorage<readonly string[]>();
  readonly #own: readonly string[];

  constructor(own: readonly string[]) {
    this.#own = [...new Set(own)];
  }

  run<T>(tags: readonly string[], work: () => T): T {
    // The first `run` of a storage slows every promise in the process, so untagged traffic avoids it.
    return tags.length === 0 && this.#storage.getStore() === undefined ? work() : this.#storage.run(tags, work);
  }

  /** The tags of an outgoing message: `given`, the bus's own, and those of the message being handled. */
  outgoing(given: readonly string[] | undefined): readonly string[] {
    return union(union(given ?? [], this.#own), this.#storage.getStore() ?? []);
  }

  replying(incoming: readonly string[]): readonly string[] {
    return union(this.#own, incoming);
  }

  close(): void {
    this.#storage.disable();
  }
}

function union(first: readonly string[], second: readonly string[]): readonly string[] {
  return first.length + second.length === 0 ? first : [...new Set([...first, ...second])];
}
