import { onAbort } from "./abort.ts";

/** Lets tasks wait until some state changes. A wait that is aborted leaves nothing behind. */
export class Condition {
  readonly #waiters = new Set<() => void>();

  get waiting(): number {
    return this.#waiters.size;
  }

  changed(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const wake = (): void => {
        forget();
        resolve();
      };
      this.#waiters.add(wake);
      const forget = onAbort(signal, (reason) => {
        this.#waiters.delete(wake);
        reject(reason);
      });
    });
  }

  async until(holds: () => boolean, signal?: AbortSignal): Promise<void> {
    while (!holds()) await this.changed(signal);
  }

  notify(): void {
    if (this.#waiters.size === 0) return;
    for (const wake of this.#waiters) wake();
    this.#waiters.clear();
  }
}
