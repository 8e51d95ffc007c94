import { type KeySharedPolicy, murmur3Hash } from "@pulsekit/proto";
import { Refusal } from "../refusal.ts";
import { KEY_SLOTS, type StoredEntry } from "../storage/stored-entry.ts";
import type { Assignor } from "./assignor.ts";
import { Buckets } from "./buckets.ts";
import type { Consumer } from "./consumer.ts";

/**
 * Records which consumer has a slot's unacked entries. If the slot moves to another consumer, that consumer waits until
 * those entries are acked.
 */
interface Hold {
  readonly consumer: Consumer;
  readonly kept: number[];
  unacked: number;
}

const AUTO_SPLIT: KeySharedPolicy = { mode: "AutoSplit" };

/** Key-shared: an entry goes to the owner of its key's slot. On a segment, a whole bucket can be one slot. */
export class KeyAssignor implements Assignor {
  readonly #policy: KeySharedPolicy;
  readonly #buckets: Buckets | undefined;
  readonly #seeds = new Map<Consumer, number>();
  readonly #holds = new Map<number, Hold>();
  #joined = 0;

  constructor(policy: KeySharedPolicy = AUTO_SPLIT) {
    this.#policy = policy;
    this.#buckets = policy.byBucket ? new Buckets() : undefined;
  }

  add(consumer: Consumer): void {
    const { keyShared = AUTO_SPLIT, subscription } = consumer.request;
    const { mode, allowOutOfOrder, byBucket } = this.#policy;
    if (keyShared.mode !== mode || !keyShared.allowOutOfOrder !== !allowOutOfOrder || !keyShared.byBucket !== !byBucket)
      throw new Refusal("ConsumerBusy", `Subscription ${subscription} has consumers of a different key-shared mode`);
    if (this.#buckets) this.#buckets.add(consumer);
    else if (keyShared.mode === "Sticky") checkRanges(consumer, [...this.#seeds.keys()]);
    this.#seeds.set(consumer, murmur3Hash(`${consumer.name}-${this.#joined++}`));
  }

  remove(consumer: Consumer): void {
    this.#seeds.delete(consumer);
    this.#buckets?.remove(consumer);
  }

  ownerOf(entry: StoredEntry): Consumer | undefined {
    const slot = this.#slotOf(entry);
    if (this.#buckets) return this.#buckets.ownerOf(slot);
    return this.#policy.mode === "Sticky" ? this.#claimant(slot) : this.#highestScorer(slot);
  }

  admit(id: number, entry: StoredEntry, consumer: Consumer): boolean {
    if (this.#policy.allowOutOfOrder) return true;
    const slot = this.#slotOf(entry);
    const hold = this.#holds.get(slot) ?? { consumer, kept: [], unacked: 0 };
    this.#holds.set(slot, hold);
    if (hold.consumer === consumer) hold.unacked++;
    else hold.kept.push(id);
    return hold.consumer === consumer;
  }

  release(entry: StoredEntry): readonly number[] {
    const slot = this.#slotOf(entry);
    const hold = this.#holds.get(slot);
    if (!hold || --hold.unacked > 0) return [];
    this.#holds.delete(slot);
    return hold.kept;
  }

  takeKept(): readonly number[] {
    return [...this.#holds.values()].flatMap(({ kept }) => kept.splice(0));
  }

  #slotOf(entry: StoredEntry): number {
    return this.#buckets ? this.#buckets.indexOf(entry) : entry.keySlot;
  }

  #claimant(slot: number): Consumer | undefined {
    for (const consumer of this.#seeds.keys())
      if (rangesOf(consumer).some(({ start, end }) => start <= slot && slot <= end)) return consumer;
    return undefined;
  }

  /** Rendezvous hashing: a consumer that joins or leaves moves only its own share of the slots. */
  #highestScorer(slot: number): Consumer | undefined {
    let owner: Consumer | undefined;
    let highest = -1;
    for (const [consumer, seed] of this.#seeds) {
      const mixed = Math.imul(seed ^ slot, 0x9e3779b1);
      const score = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0;
      if (score <= highest) continue;
      highest = score;
      owner = consumer;
    }
    return owner;
  }
}

function rangesOf({ request }: Consumer): NonNullable<KeySharedPolicy["ranges"]> {
  return request.keyShared?.ranges ?? [];
}

function checkRanges(consumer: Consumer, others: readonly Consumer[]): void {
  if (rangesOf(consumer).length === 0)
    throw new Refusal("ConsumerAssignError", "A sticky key-shared consumer needs at least one hash range");
  let previousEnd = -1;
  for (const { start, end } of [consumer, ...others].flatMap(rangesOf).sort((a, b) => a.start - b.start)) {
    if (start < 0 || end < start || end >= KEY_SLOTS)
      throw new Refusal("ConsumerAssignError", `Hash range [${start}, ${end}] must rise within 0 to ${KEY_SLOTS - 1}`);
    if (start <= previousEnd)
      throw new Refusal("ConsumerAssignError", `Hash range [${start}, ${end}] overlaps another`);
    previousEnd = end;
  }
}
