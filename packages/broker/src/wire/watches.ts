import type { Int64 } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";

const MAX_WATCHES = 100_000;

/** The watches of one kind that a connection has open, by their ids. */
export class Watches {
  readonly #ends = new Map<Int64, () => void>();

  /** Starts a watch, in place of any earlier watch with that id. `start` returns the function that ends the watch. */
  set(id: Int64, start: () => () => void): void {
    this.end(id);
    if (this.#ends.size === MAX_WATCHES)
      throw new Refusal("NotAllowedError", `The embedded broker keeps at most ${MAX_WATCHES} watches for a connection`);
    this.#ends.set(id, start());
  }

  end(id: Int64): void {
    this.#ends.get(id)?.();
    this.#ends.delete(id);
  }

  endAll(): void {
    for (const id of this.#ends.keys()) this.end(id);
  }
}
