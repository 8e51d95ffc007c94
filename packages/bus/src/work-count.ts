/** Counts work in progress. A promise is created only when someone waits for the count to reach zero. */
export class WorkCount {
  #count = 0;
  #idle: Promise<void> | undefined;
  #resolveIdle: (() => void) | undefined;

  get busy(): boolean {
    return this.#count > 0;
  }

  start(): void {
    this.#count++;
  }

  finish(): void {
    if (--this.#count > 0) return;
    this.#resolveIdle?.();
    this.#idle = this.#resolveIdle = undefined;
  }

  idle(): Promise<void> {
    if (this.#count === 0) return Promise.resolve();
    this.#idle ??= new Promise((resolve) => (this.#resolveIdle = resolve));
    return this.#idle;
  }
}
