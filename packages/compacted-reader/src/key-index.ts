import { type Message, PulsekitError } from "@pulsekit/contracts";
import { compareEntries, type MessageIdAdv } from "@pulsekit/messageid";

/** The most entries that a Map holds. */
const MAX_KEYS = 2 ** 24;
const NONE = -1;

// A slot is 32 bytes of one buffer, seen through a view for each width.
const SLOT_BYTES = 32;
const [LEDGER, ENTRY, PUBLISH_TIME] = [0, 1, 2];
const [BATCH_INDEX, NEXT] = [6, 7];

/** A key that is still to be fetched. */
export interface WantedKey {
  readonly key: string;
  readonly partition: number;
  readonly id: MessageIdAdv;
  readonly publishTime: number;
  /** Whether all that was seen of its message is a chunk. */
  readonly incomplete: boolean;
}

export function isIncomplete(message: Message): boolean {
  return message.error?.code === "INCOMPLETE_CHUNKS";
}

export function isTombstone(message: Message): boolean {
  return message.data.length === 0 && message.error === undefined;
}

/**
 * Where the latest message of each key lies. It holds no message and no object per key: a key names a slot, and the
 * slots of a key that is on several partitions form a chain. Partitions are numbered in the order of their names.
 */
export class KeyIndex {
  readonly #slots = new Map<string, number>();
  #count = 0;
  #longs = new BigInt64Array(0);
  #doubles = new Float64Array(0);
  #ints = new Int32Array(0);
  #partitions = new Int32Array(0);
  /** 1 while a slot's message has a value that has not been given out. */
  #wanted = new Uint8Array(0);
  /** Where the chunked messages start, or "earliest" if their first chunk was not seen. */
  readonly #chunkStarts = new Map<number, MessageIdAdv | "earliest">();

  get size(): number {
    return this.#slots.size;
  }

  /** Notes a message, unless a later one of its key and partition is known. */
  add(partition: number, key: string, message: Message): void {
    const first = this.#slots.get(key) ?? NONE;
    let slot = this.#follow(first, partition);
    if (slot === NONE) {
      if (first === NONE && this.#slots.size === MAX_KEYS) {
        throw new PulsekitError(
          "TOO_MANY_KEYS",
          `${message.topic} brings the read to more than ${MAX_KEYS} keys. Read one partition at a time`,
        );
      }
      slot = this.#allocate(partition, first);
      this.#slots.set(key, slot);
    } else if (this.#isBefore(message.id, slot)) return;
    this.move(slot, message);
  }

  /** Makes `message` the slot's message. */
  move(slot: number, message: Message): void {
    const { id } = message;
    this.#longs[slot * 4 + LEDGER] = id.ledgerId;
    this.#longs[slot * 4 + ENTRY] = id.entryId;
    this.#doubles[slot * 4 + PUBLISH_TIME] = message.publishTime;
    this.#ints[slot * 8 + BATCH_INDEX] = id.batchIndex;
    this.#wanted[slot] = isTombstone(message) ? 0 : 1;
    const chunkStart = isIncomplete(message) ? "earliest" : id.firstChunkMessageId;
    if (chunkStart) this.#chunkStarts.set(slot, chunkStart);
    else if (this.#chunkStarts.size > 0) this.#chunkStarts.delete(slot);
  }

  /** Leaves each key on one partition: the one whose last message was published latest, or the higher on a tie. */
  chooseWinners(): void {
    if (this.#count === this.#slots.size) return;
    for (let winner of this.#slots.values()) {
      for (let rival = this.#next(winner); rival !== NONE; rival = this.#next(rival)) {
        const lead =
          this.#publishTime(rival) - this.#publishTime(winner) || this.#partition(rival) - this.#partition(winner);
        this.#wanted[lead > 0 ? winner : rival] = 0;
        if (lead > 0) winner = rival;
      }
    }
  }

  /** The wanted slots of each partition. */
  wantedSlots(partitions: number): number[][] {
    const slots = Array.from({ length: partitions }, (): number[] => []);
    for (let slot = 0; slot < this.#count; slot++) if (this.isWanted(slot)) slots[this.#partition(slot)]?.push(slot);
    return slots;
  }

  /** The slot of a key that is still wanted, if `message` is its indexed message or a later one. */
  match(partition: number, { key, id }: Message): number | undefined {
    const slot = key === undefined ? NONE : this.#follow(this.#slots.get(key) ?? NONE, partition);
    return this.isWanted(slot) && !this.#isBefore(id, slot) ? slot : undefined;
  }

  isWanted(slot: number): boolean {
    return slot !== NONE && this.#wanted[slot] === 1;
  }

  settle(slot: number): void {
    this.#wanted[slot] = 0;
  }

  /** The entry from which a scan meets the messages of all these slots whole. */
  startOf(slots: readonly number[]): MessageIdAdv | "earliest" {
    let start: MessageIdAdv | undefined;
    for (const slot of slots) {
      const position = this.#chunkStarts.get(slot) ?? this.#entry(slot);
      if (position === "earliest") return position;
      if (!start || compareEntries(position, start) < 0) start = position;
    }
    return start ? { ledgerId: start.ledgerId, entryId: start.entryId } : "earliest";
  }

  /** The keys that are still wanted on any of these partitions. */
  *wantedKeys(partitions: ReadonlySet<number>): Generator<WantedKey> {
    for (const [key, first] of this.#slots) {
      let slot = first;
      while (slot !== NONE && !this.isWanted(slot)) slot = this.#next(slot);
      const partition = this.#partition(slot);
      if (!partitions.has(partition)) continue;
      const { ledgerId, entryId } = this.#entry(slot);
      const id = { ledgerId, entryId, batchIndex: this.#batchIndex(slot) };
      const incomplete = this.#chunkStarts.get(slot) === "earliest";
      yield { key, partition, id, publishTime: this.#publishTime(slot), incomplete };
    }
  }

  #allocate(partition: number, next: number): number {
    const slot = this.#count++;
    if (slot === this.#wanted.length) this.#grow(Math.max(1024, slot * 2));
    this.#partitions[slot] = partition;
    this.#ints[slot * 8 + NEXT] = next;
    return slot;
  }

  #grow(capacity: number): void {
    const ints = new Int32Array((capacity * SLOT_BYTES) / 4);
    const partitions = new Int32Array(capacity);
    const wanted = new Uint8Array(capacity);
    ints.set(this.#ints);
    partitions.set(this.#partitions);
    wanted.set(this.#wanted);
    this.#ints = ints;
    this.#longs = new BigInt64Array(ints.buffer);
    this.#doubles = new Float64Array(ints.buffer);
    this.#partitions = partitions;
    this.#wanted = wanted;
  }

  #follow(first: number, partition: number): number {
    let slot = first;
    while (slot !== NONE && this.#partitions[slot] !== partition) slot = this.#next(slot);
    return slot;
  }

  #isBefore(id: Message["id"], slot: number): boolean {
    const ledgerId = this.#longs[slot * 4 + LEDGER] ?? 0n;
    if (id.ledgerId !== ledgerId) return id.ledgerId < ledgerId;
    const entryId = this.#longs[slot * 4 + ENTRY] ?? 0n;
    return id.entryId !== entryId ? id.entryId < entryId : id.batchIndex < this.#batchIndex(slot);
  }

  #entry(slot: number): MessageIdAdv {
    return { ledgerId: this.#longs[slot * 4 + LEDGER] ?? 0n, entryId: this.#longs[slot * 4 + ENTRY] ?? 0n };
  }

  #batchIndex(slot: number): number {
    return this.#ints[slot * 8 + BATCH_INDEX] ?? NONE;
  }

  #publishTime(slot: number): number {
    return this.#doubles[slot * 4 + PUBLISH_TIME] ?? 0;
  }

  #partition(slot: number): number {
    return this.#partitions[slot] ?? NONE;
  }

  #next(slot: number): number {
    return this.#ints[slot * 8 + NEXT] ?? NONE;
  }
}
