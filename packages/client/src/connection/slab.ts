/**
 * A buffer that frames are read into, with a count of the frames that may still be in use. Only a consumer with
 * `reusePayloads` ever releases a frame, so a slab that contains any other frame is left to the garbage collector.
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

  /** Counts one more frame as in use, because something may keep a view of its bytes. */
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
