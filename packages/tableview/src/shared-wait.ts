import { abortable } from "@pulsekit/support";

/**
 * Work that several callers await, each with its own signal. The work is aborted when the last caller stops waiting.
 */
export class SharedWait {
  readonly #stop = new AbortController();
  readonly #done: Promise<void>;
  #callers = 0;

  constructor(work: (signal: AbortSignal) => Promise<void>) {
    this.#done = work(this.#stop.signal);
  }

  get isAbandoned(): boolean {
    return this.#stop.signal.aborted;
  }

  async join(signal: AbortSignal | undefined): Promise<void> {
    this.#callers++;
    try {
      await abortable(this.#done, signal);
    } finally {
      if (--this.#callers === 0) this.#stop.abort();
    }
  }
}
