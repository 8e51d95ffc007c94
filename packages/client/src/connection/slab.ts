/**
 * A buffer that frames are read into, and a count of those that may still be in use. Only a consumer with `reusePayloads`
 * ever releases a frame, so a slab with any other frame in it is left to the garbage collector.
 */
export class Slab {
  readonly bytes: Buffer;
  readonly #reuse: (bytes: Buffer) => void;
  #held = 0;
  #isFilling = true;
  #wasReleased = false;

  constructor(bytes: Buffer, reuse: (bytes: Buffer) => void) {
    this.bytes = bytes;
    this.#reuse = reuse;
  }

  /** Counts a frame of which something may keep a view. */
  hold(): void {
    this.#held++;
  }

  /** Call it at most once for each `hold`. */
  release(): void {
    this.#held--;
    this.#wasReleased = true;
    this.#reuseIfFree();
  }

  /** The socket has moved on to another slab. */
  filled(): void {
    this.#isFilling = false;
    this.#reuseIfFree();
  }

  #reuseIfFree(): void {
    if (this.#held === 0 && this.#wasReleased && !this.#isFilling) this.#reuse(this.bytes);
  }
}
