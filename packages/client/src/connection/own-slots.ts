import { PROBE_SLOT, type SlotClaim } from "./producer-slots.ts";

/** Gives consumers dedicated connections. When a consumer closes, its connection stays open for the next consumer. */
export class OwnSlots {
  readonly #free: number[] = [];
  #lowest = PROBE_SLOT;

  claim(): SlotClaim {
    const slot = this.#free.pop() ?? --this.#lowest;
    return { slot, release: () => void this.#free.push(slot) };
  }
}
