import { AsyncLocalStorage } from "node:async_hooks";
import type { Deadline } from "../typed/deadline.ts";

interface Handling {
  readonly tags: readonly string[];
  readonly deadline: Deadline | undefined;
}

/** Carries a message's tags, and a typed request's deadline, to whatever its handler sends, across `await`. */
export class TagScope {
  readonly #storage = new AsyncLocalStorage<Handling>();
  readonly #own: readonly string[];

  constructor(own: readonly string[]) {
    this.#own = [...new Set(own)];
  }

  /** The deadline of the typed request being handled. */
  get deadline(): Deadline | undefined {
    return this.#storage.getStore()?.deadline;
  }

  /**
   * Runs a message's handler. It inherits no tags or deadline from the code that subscribed or that sent the message.
   */
  run<T>(tags: readonly string[], work: () => T): T {
    // The first `run` of a storage slows every promise in the process, so untagged traffic avoids it.
    if (tags.length === 0 && this.#storage.getStore() === undefined) return work();
    return this.#storage.run({ tags, deadline: undefined }, work);
  }

  runWithin<T>(deadline: Deadline, work: () => T): T {
    return this.#storage.run({ tags: this.#storage.getStore()?.tags ?? [], deadline }, work);
  }

  /** The tags of an outgoing message: `given`, the bus's own, and those of the message being handled. */
  outgoing(given: readonly string[] | undefined): readonly string[] {
    return union(union(given ?? [], this.#own), this.#storage.getStore()?.tags ?? []);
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
