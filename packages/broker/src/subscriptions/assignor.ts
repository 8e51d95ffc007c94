import type { StoredEntry } from "../storage/stored-entry.ts";
import type { Consumer } from "./consumer.ts";

/** Decides which consumer of a shared or key-shared subscription gets an entry. */
export interface Assignor {
  /** Throws a `Refusal` if the consumer does not fit with the others. */
  add(consumer: Consumer): void;
  remove(consumer: Consumer): void;
  /** The consumer need not be ready: the entry then waits for it. */
  ownerOf(entry: StoredEntry, isReady: (consumer: Consumer) => boolean): Consumer | undefined;
  /** Asked just before a delivery. On false the assignor keeps the id, and gives it back later. */
  admit(id: number, entry: StoredEntry, consumer: Consumer): boolean;
  /** An admitted entry is no longer with its consumer. Gives the kept ids that waited for that. */
  release(entry: StoredEntry): readonly number[];
  /** Gives back every kept id. */
  takeKept(): readonly number[];
}
