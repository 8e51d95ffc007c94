import { Refusal } from "../refusal.ts";
import { KEY_SLOTS, type StoredEntry } from "../storage/stored-entry.ts";
import type { Consumer } from "./consumer.ts";

/**
 * Divides the buckets of a segment among consumers. Every consumer declares all the buckets. The consumers are sorted
 * by name, and each gets a contiguous run of buckets.
 */
export class Buckets {
  readonly #consumers: Consumer[] = [];
  #starts: readonly number[] = [];

  add(consumer: Consumer): void {
    const starts = startsOf(consumer);
    if (this.#consumers.length > 0 && String(starts) !== String(this.#starts))
      throw new Refusal("ConsumerAssignError", "The consumer names other buckets than its subscription has");
    this.#starts = starts;
    this.#consumers.push(consumer);
    this.#consumers.sort(
      (a, b) =>
        Number(a.name > b.name) - Number(a.name < b.name) ||
        Number(a.request.consumerId) - Number(b.request.consumerId),
    );
  }

  remove(consumer: Consumer): void {
    this.#consumers.splice(this.#consumers.indexOf(consumer), 1);
  }

  indexOf({ bucketHash }: StoredEntry): number {
    return Math.max(
      this.#starts.findLastIndex((start) => start <= bucketHash),
      0,
    );
  }

  ownerOf(index: number): Consumer | undefined {
    return this.#consumers[Math.ceil(((index + 1) * this.#consumers.length) / this.#starts.length) - 1];
  }
}

function startsOf({ request }: Consumer): number[] {
  const ranges = request.keyShared?.ranges ?? [];
  const isGapless = ranges.every(({ start, end }, at) => start <= end && start === (ranges[at - 1]?.end ?? -1) + 1);
  if (isGapless && ranges.at(-1)?.end === KEY_SLOTS - 1) return ranges.map(({ start }) => start);
  throw new Refusal("ConsumerAssignError", `The buckets must cover 0 to ${KEY_SLOTS - 1} in order, with no gap`);
}
