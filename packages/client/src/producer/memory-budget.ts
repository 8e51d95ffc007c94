/** The bytes that all producers of a client may hold. Producers that find it full are served in turn. */
export class MemoryBudget {
  readonly #limit: number;
  readonly #waiting = new Set<() => void>();
  #used = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get used(): number {
    return this.#used;
  }

  /**
   * Reserves `bytes` if they fit, with `spare` more bytes free for a later `take`. After a failure, the caller can pass
   * `claimant` to `wait`, and `claimant` is then called when it is worth trying again. A message larger than the whole
   * budget is admitted when nothing else is pending, or it could never be sent.
   */
  tryReserve(bytes: number, spare: number, claimant: () => void): boolean {
    if (this.#waiting.size > 0 && this.#first() !== claimant) return false;
    if (this.#used > 0 && this.#used + bytes + spare > this.#limit) return false;
    this.#used += bytes;
    if (this.#waiting.size > 0) this.#waiting.delete(claimant);
    return true;
  }

  /** Counts bytes that are in use already, whether they fit or not. */
  take(bytes: number): void {
    this.#used += bytes;
  }

  wait(claimant: () => void): void {
    this.#waiting.add(claimant);
  }

  stopWaiting(claimant: () => void): void {
    if (this.#waiting.delete(claimant)) this.release(0);
  }

  release(bytes: number): void {
    this.#used -= bytes;
    for (let claimant = this.#first(); claimant; claimant = this.#first()) {
      const used = this.#used;
      claimant();
      if (this.#used === used && this.#first() === claimant) return;
    }
  }

  #first(): (() => void) | undefined {
    return this.#waiting.size === 0 ? undefined : this.#waiting.values().next().value;
  }
}
