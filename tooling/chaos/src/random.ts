import { createHash } from "node:crypto";

/** Numbers that depend only on a seed and a purpose, so that one part's draws do not shift another's. */
export class Random {
  #state: number;

  constructor(seed: number, purpose: string) {
    this.#state = createHash("sha256").update(`${seed} ${purpose}`).digest().readUInt32BE() || 1;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const ranked = items.map((item) => ({ item, rank: this.fraction() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
