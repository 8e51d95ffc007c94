import { decodeEntry } from "@pulsekit/proto";
import { Deque } from "@pulsekit/support";
import type { RawEntry } from "./raw-entry.ts";

/** The entries of one attachment that wait to be decoded: first any from memory, then those from the broker. */
export class Arrivals {
  readonly #entries = new Deque<RawEntry>();
  /** How many messages each of the first entries holds. Counting reads the metadata, so it is done only on demand. */
  readonly #counts = new Deque<number>();
  #counted = 0;

  get next(): RawEntry | undefined {
    return this.#entries.at(0);
  }

  get isReplaying(): boolean {
    return (this.next?.passes ?? 0) > 0;
  }

  get messageCount(): number {
    for (let raw; (raw = this.#entries.at(this.#counts.length)); ) {
      const count = messagesIn(raw);
      this.#counts.push(count);
      this.#counted += count;
    }
    return this.#counted;
  }

  push(raw: RawEntry): void {
    this.#entries.push(raw);
  }

  shift(): void {
    this.#entries.shift();
    this.#counted -= this.#counts.shift() ?? 0;
  }

  /** Empties the queue, and gives the entries whose decoding has never begun. */
  takeFresh(): RawEntry[] {
    this.#counts.remove();
    this.#counted = 0;
    return this.#entries.remove().filter(({ passes }) => passes === 0);
  }
}

/** A damaged entry counts as no messages. The damage is reported when the entry is decoded. */
export function messagesIn({ bytes }: RawEntry): number {
  try {
    return decodeEntry(bytes).metadata.batchSize ?? 1;
  } catch {
    return 0;
  }
}
