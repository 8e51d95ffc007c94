import { type Message, PulsekitError } from "@pulsekit/contracts";
import type { MessageId, MessageIdAdv } from "@pulsekit/messageid";
import { KeyTable } from "./key-table.ts";
import type { TopicPartition } from "./list-partitions.ts";

const MAX_KEYS = 2 ** 24;
const NONE = -1;

// Each slot takes 40 bytes of one buffer. Typed arrays over that buffer access its 8-byte and its 4-byte fields.
const [WIDE_FIELDS, NARROW_FIELDS] = [5, 10];
const [LEDGER, ENTRY, PUBLISH_TIME] = [0, 1, 2];
const [BATCH_INDEX, NEXT, PARTITION, FIRST] = [6, 7, 8, 9];

/** Whether only a part of a chunked message is left, as after compaction. */
export function isIncomplete(message: Message): boolean {
  return message.error?.code === "INCOMPLETE_CHUNKS";
}

/** Whether a message deletes its key. */
export function isTombstone(message: Message): boolean {
  return message.data.length === 0 && message.error === undefined;
}

/**
 * Records the position of the latest message of each key on each partition. It keeps no messages and no object per key.
 * Instead, a key has one fixed-size record, called a slot, for each partition that it is on, and the slots of one key
 * are linked in a chain.
 *
 * Slots are numbered from 0, and -1 means no slot. A partition's number is its position in the list that
 * `listPartitions` returns.
 */
export class KeySlots {
  readonly #keys: string[] = [];
  readonly #firsts = new KeyTable(this.#keys);
  #longs = new BigInt64Array(0);
  #doubles = new Float64Array(0);
  #ints = new Int32Array(0);

  /** How many keys there are. */
  get size(): number {
    return this.#firsts.size;
  }

  /** How many slots there are. */
  get count(): number {
    return this.#keys.length;
  }

  /** The slot of a key on one partition. */
  find(partition: number, key: string): number {
    return this.#follow(this.#firsts.get(key), partition);
  }

  /** Records a message and returns its slot. Returns -1 if a later message with the same key and partition is known. */
  add(partition: number, key: string, message: Message): number {
    const first = this.#firsts.get(key);
    let slot = this.#follow(first, partition);
    if (slot === NONE) {
      if (first === NONE && this.#firsts.size === MAX_KEYS) {
        throw new PulsekitError(
          "TOO_MANY_KEYS",
          `${message.topic} brings the read to more than ${MAX_KEYS} keys. Read one partition at a time`,
        );
      }
      slot = this.#allocate(partition, key, first);
    } else if (this.compare(message.id, slot) < 0) return NONE;
    this.move(slot, message);
    return slot;
  }

  /** Makes `message` the slot's message. */
  move(slot: number, { id, publishTime }: Message): void {
    this.#longs[slot * WIDE_FIELDS + LEDGER] = id.ledgerId;
    this.#longs[slot * WIDE_FIELDS + ENTRY] = id.entryId;
    this.#doubles[slot * WIDE_FIELDS + PUBLISH_TIME] = publishTime;
    this.#ints[slot * NARROW_FIELDS + BATCH_INDEX] = id.batchIndex;
  }

  /** Negative if `id` comes before the slot's message, 0 if it is that message, and positive if it comes after. */
  compare(id: MessageId, slot: number): number {
    const ledgerId = this.#longs[slot * WIDE_FIELDS + LEDGER] ?? 0n;
    if (id.ledgerId !== ledgerId) return id.ledgerId < ledgerId ? -1 : 1;
    const entryId = this.#longs[slot * WIDE_FIELDS + ENTRY] ?? 0n;
    if (id.entryId !== entryId) return id.entryId < entryId ? -1 : 1;
    return id.batchIndex - (this.#ints[slot * NARROW_FIELDS + BATCH_INDEX] ?? NONE);
  }

  /**
   * Whether the message of `slot` supersedes the message of `rival`, which is another slot of the same key. A segment's
   * message supersedes those of the segment's ancestors, whatever the producers' clocks say. Otherwise the later
   * publish time decides, and on a tie the higher partition.
   */
  beats(slot: number, rival: number, partitions: readonly Pick<TopicPartition, "ancestors">[] = []): boolean {
    const [own, other] = [this.partition(slot), this.partition(rival)];
    // Two segments have the same key only if the lower is an ancestor of the higher, or both are migrated partitions.
    const isOrdered = (partitions[Math.max(own, other)]?.ancestors.length ?? 0) > 0;
    return ((isOrdered ? 0 : this.publishTime(slot) - this.publishTime(rival)) || own - other) > 0;
  }

  /** The id of the slot's message. */
  id(slot: number): MessageIdAdv {
    return {
      ledgerId: this.#longs[slot * WIDE_FIELDS + LEDGER] ?? 0n,
      entryId: this.#longs[slot * WIDE_FIELDS + ENTRY] ?? 0n,
      batchIndex: this.#ints[slot * NARROW_FIELDS + BATCH_INDEX] ?? NONE,
    };
  }

  /** The publish time of the slot's message. */
  publishTime(slot: number): number {
    return this.#doubles[slot * WIDE_FIELDS + PUBLISH_TIME] ?? 0;
  }

  /** The partition that the slot is on. */
  partition(slot: number): number {
    return this.#ints[slot * NARROW_FIELDS + PARTITION] ?? NONE;
  }

  /** The key that the slot is for. */
  key(slot: number): string {
    return this.#keys[slot] ?? "";
  }

  /** The first slot in the chain of this slot's key. A key's first slot never changes. */
  first(slot: number): number {
    return this.#ints[slot * NARROW_FIELDS + FIRST] ?? NONE;
  }

  /** The next slot of the same key. */
  next(slot: number): number {
    return this.#ints[slot * NARROW_FIELDS + NEXT] ?? NONE;
  }

  #allocate(partition: number, key: string, first: number): number {
    const slot = this.#keys.push(key) - 1;
    if (slot * NARROW_FIELDS === this.#ints.length) {
      const ints = new Int32Array(Math.max(1024, slot * 2) * NARROW_FIELDS);
      ints.set(this.#ints);
      this.#ints = ints;
      this.#longs = new BigInt64Array(ints.buffer);
      this.#doubles = new Float64Array(ints.buffer);
    }
    this.#ints[slot * NARROW_FIELDS + PARTITION] = partition;
    this.#ints[slot * NARROW_FIELDS + FIRST] = first === NONE ? slot : first;
    this.#ints[slot * NARROW_FIELDS + NEXT] = first === NONE ? NONE : this.next(first);
    if (first === NONE) this.#firsts.add(key, slot);
    else this.#ints[first * NARROW_FIELDS + NEXT] = slot;
    return slot;
  }

  #follow(first: number, partition: number): number {
    let slot = first;
    while (slot !== NONE && this.partition(slot) !== partition) slot = this.next(slot);
    return slot;
  }
}
